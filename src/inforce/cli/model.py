"""``inforce model``: the local models, and the optional language model."""

import sys
from collections.abc import Iterator
from typing import Any

import click

from inforce import LanguageModelInUse, LocalModel, Models
from inforce.cli.output import emit, json_option, safe, table


@click.command()
@click.option("--download", is_flag=True, help="Fetch the local models now, and repair damaged ones.")
@click.option("--agent", type=click.Choice(Models.AGENTS), help="Use your own coding agent as the language model.")
@click.option("--daily-calls", type=int, metavar="N", help="The most calls to the agent in one day.  [default: 100]")
@click.option("--url", help="Use the language model at this address, such as http://localhost:11434/v1.")
@click.option("--name", help="The language model's name, on that server or in that agent.")
@click.option("--api", type=click.Choice(["openai", "anthropic"]), help="The protocol. The URL usually tells.")
@click.option("--key", "has_key", is_flag=True, help="Ask for an API key, or read it from standard input.")
@click.option("--timeout", type=float, metavar="SECONDS", help="How long to wait for one reply.  [default: 30]")
@click.option("--test", is_flag=True, help="Have the language model restate one sample.")
@click.option("--clear", is_flag=True, help="Stop using a language model, and forget its key.")
@json_option
def model(download: bool, has_key: bool, test: bool, clear: bool, as_json: bool, **changes: Any) -> None:
    """Show or set the models in use.

    The local models need no setting up. A language model is optional: it restates decisions, may veto a hold, a
    rename or a capture, and picks the answer among the best passages. Those texts are sent to it.
    """
    models = Models()
    if clear:
        models.clear_language_model()
    if has_key or any(value is not None for value in changes.values()):
        models.set_language_model(key=_key() if has_key else None, **changes)
    if download:
        models.download()
    local, language = models.local(), models.language_model()
    sample = models.try_language_model() if test else None
    found = {"local": local, "language_model": _as_json(language) if language else None, "sample": sample}
    emit(found, as_json, lambda: _lines(local, language, sample))


def _as_json(language: LanguageModelInUse) -> dict[str, object]:
    fields = ["url", "api", "agent", "name", "timeout"]
    if language.agent:
        fields += ["daily_calls", "calls_today"]
    return {field: getattr(language, field) for field in fields}


def _key() -> str:
    """Read the API key. It is never an argument, which the shell's history and the process list would show."""
    typed: str = click.prompt("API key", hide_input=True, err=True) if sys.stdin.isatty() else sys.stdin.readline()
    return typed.strip()


def _lines(local: list[LocalModel], language: LanguageModelInUse | None, sample: str | None) -> Iterator[str]:
    rows = [(each.use, each.state, each.name) for each in local]
    rows.append(("language", "on" if language else "off", _described(language)))
    yield from table(("Use", "State", "Model"), rows, min_widths=(10, 7))
    if sample:
        yield f"It works, and restated the sample as: {safe(sample)}"
    if any(each.state == "missing" for each in local):
        yield "Missing models are fetched on first use, or now with --download."


def _described(language: LanguageModelInUse | None) -> str:
    if language is None:
        return "optional; set one with --agent, or --url and --name"
    if language.agent:
        name = f"{language.agent} {language.name}".strip()
        return f"{name} ({language.calls_today} of {language.daily_calls} calls today)"
    key = "with a key" if language.has_key else "no key"
    return f"{language.name} at {language.url} ({language.api} API, {key})"
