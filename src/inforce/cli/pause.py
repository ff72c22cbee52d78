"""``pause`` and ``resume``."""

import click

from inforce import Hooks
from inforce.cli.output import emit, json_option


@click.command()
@json_option
def pause(as_json: bool) -> None:
    """Turn the hooks off in this workspace: nothing is delivered, captured or denied."""
    Hooks().pause()
    emit({"paused": True}, as_json, lambda: ["The hooks are off until `inforce resume`."])


@click.command()
@json_option
def resume(as_json: bool) -> None:
    """Turn the hooks on again."""
    Hooks().resume()
    emit({"paused": False}, as_json, lambda: ["The hooks are on."])
