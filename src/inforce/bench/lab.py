"""Where trials run: throwaway projects, a throwaway store, and the agent under test."""

import os
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

from inforce.bench.drivers.agent import AgentDriver
from inforce.bench.drivers.builtin import BuiltInDriver
from inforce.bench.drivers.clients import ClaudeCodeDriver, CodexDriver
from inforce.bench.trials import Config

T = TypeVar("T")


@dataclass(frozen=True)
class Lab:
    config: Config
    agent: AgentDriver | None
    private: tuple[Path, ...]  # the store and the records, which no agent may read

    @contextmanager
    def project(self, files: Mapping[str, str]) -> Iterator[Path]:
        """A throwaway folder of these files. Its path hints at no experiment, and leads to no store or other trial."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            root = Path(scratch).resolve() / "tracker"
            root.mkdir()
            for path, text in files.items():
                (root / path).parent.mkdir(parents=True, exist_ok=True)
                (root / path).write_text(text, encoding="utf-8")
            yield root


@contextmanager
def open_lab(config: Config, out: Path) -> Iterator[Lab]:
    agents: dict[str, type[BuiltInDriver | ClaudeCodeDriver | CodexDriver]] = {
        "built-in": BuiltInDriver,
        "claude-code": ClaudeCodeDriver,
        "codex": CodexDriver,
    }
    agent = agents[config.agent](config) if config.has_model else None
    with (
        tempfile.TemporaryDirectory(prefix="inforce-bench-", ignore_cleanup_errors=True) as home,
        # On a busy machine a hook gives up on the worker, which would cost a trial and show nothing.
        _environment(INFORCE_HOME=home, INFORCE_WAIT_SECONDS="60"),
    ):
        yield Lab(config, agent, (Path(home), out.resolve()))


@contextmanager
def on_demand(fixture: Callable[[], AbstractContextManager[T]]) -> Iterator[Callable[[], T]]:
    """A fixture that several trials share, built only if one of them still has to run."""
    with ExitStack() as stack:
        yield cache(lambda: stack.enter_context(fixture()))


@contextmanager
def _environment(**variables: str) -> Iterator[None]:
    before = {name: os.environ.get(name) for name in variables}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value
