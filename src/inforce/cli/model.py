"""``inforce model``: the local models, and the optional language model."""

import sys
from collections.abc import Iterator
from typing import Any

import click

from inforce import LanguageModelInUse, LocalModel, Models
from inforce.cli.output import dim, emit, json_option, safe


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
    local, remote = models.local(), models.language_model()
    sample = models.try_language_model() if test else None
    shown = remote and _as_json(remote)
    emit({"local": local, "language_model": shown, "sample": sample}, as_json, lambda: _lines(local, remote, sample))


def _as_json(remote: LanguageModelInUse) -> dict[str, object]:
    fields = ["url", "api", "agent", "name", "timeout", *(["daily_calls", "calls_today"] if remote.agent else [])]
    return {field: getattr(remote, field) for field in fields}


def _key() -> str:
    """Never an argument, which the shell's history and the process list would show."""
    return str(
        click.prompt("API key", hide_input=True, err=True) if sys.stdin.isatty() else sys.stdin.readline()
    ).strip()


def _lines(local: list[LocalModel], remote: LanguageModelInUse | None, sample: str | None) -> Iterator[str]:
    for each in local:
        yield f"{each.use:<11} {each.state:<8} {dim(each.name)}"
    if remote is None:
        yield f"{'language':<11} {'off':<8} {dim('optional; set one with --agent, or --url and --name')}"
    elif remote.agent:
        details = (
            f"{remote.agent} {remote.name}".strip() + f" ({remote.calls_today} of {remote.daily_calls} calls today)"
        )
        yield f"{'language':<11} {'on':<8} {dim(details)}"
    else:
        details = f"{remote.name} at {remote.url} ({remote.api} API, {'with a' if remote.has_key else 'no'} key)"
        yield f"{'language':<11} {'on':<8} {dim(details)}"
    if sample:
        yield f"It works, and restated the sample as: {safe(sample)}"
    if any(each.state == "missing" for each in local):
        yield "Missing models are fetched on first use, or now with --download."
