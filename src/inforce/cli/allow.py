"""``allow``."""

import click

from inforce import Hooks
from inforce.cli.output import emit, json_option


@click.command()
@click.argument("denial", metavar="ID")
@json_option
def allow(denial: str, as_json: bool) -> None:
    """Let one denied write through. The denial gives its ID."""
    allowed = Hooks().allow(denial)
    emit({"allowed": allowed}, as_json, lambda: ["That write will pass once; ask the agent to try it again."])
