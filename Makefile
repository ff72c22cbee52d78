PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint format bench weights figures clean

demo: .venv/.installed
	@$(BIN)/inforce demo

test: .venv/.installed-dev
	$(BIN)/python -m tests.run

lint: .venv/.installed-dev
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.installed-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

bench: .venv/.installed-dev
	$(BIN)/python -m speed $(ARGS)

weights: .venv/.installed-training
	$(BIN)/python -m training rebuild $(ARGS)

figures: .venv/.installed-training
	$(BIN)/python -m training figures $(ARGS)

clean:
	rm -rf .venv .tools dist

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	@touch $@ .venv/.installed

.venv/.installed-training: .venv/.installed-dev
	$(BIN)/python -m pip install --quiet torch==2.13.0
	@touch $@
