"""``join``."""

import os
import sys

import click

from inforce import InforceError, Workspace
from inforce.cli.output import ProgressLine, counted, emit, json_option, safe


@click.command()
@click.argument("url", required=False)
@click.option("--leave", is_flag=True, help="Forget the server and the token. The local store keeps all that it has.")
@json_option
def join(url: str | None, leave: bool, as_json: bool) -> None:
    """Move this checkout to the team server at URL, with its history.

    The token comes from INFORCE_TOKEN, and is kept in your data folder. Commands and hooks go on reading the local
    store, so they work offline.
    """
    if leave == bool(url):
        raise click.UsageError("Give the server's URL, or --leave.")
    if url is None:
        Workspace.open().leave()
        emit({"left": True}, as_json, lambda: ["Left. This checkout works alone again."])
        return
    joined = Workspace.join(url, _token(), progress=ProgressLine())
    moved = f"Sent {counted(joined.sent, 'event')} and received {joined.received:,}."
    emit(joined, as_json, lambda: [f"Joined {joined.url} as {safe(joined.name)}, {joined.role.holder}. {moved}"])


def _token() -> str:
    if token := os.environ.get("INFORCE_TOKEN"):
        return token
    if not sys.stdin.isatty():
        raise InforceError("INFORCE_TOKEN is not set; set it to a token from `inforce token create`.")
    return str(click.prompt("Token", hide_input=True, err=True))
