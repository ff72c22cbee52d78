"""``brief``."""

import click

from inforce import Hooks
from inforce.cli.output import emit, json_option, workspace


@click.command()
@click.option("--client", type=click.Choice(Hooks.CLIENTS), default=Hooks.CLIENTS[0], help="Whose session it is.")
@click.option("--all", "whole", is_flag=True, help="With no budget, and with what the client loads by itself.")
@json_option
def brief(client: str, whole: bool, as_json: bool) -> None:
    """Print what a new agent session is told."""
    text = workspace().brief(client, whole=whole)
    emit({"brief": text}, as_json, text.splitlines)
