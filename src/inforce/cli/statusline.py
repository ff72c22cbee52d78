"""``statusline``."""

import click

from inforce import Hooks


@click.command()
def statusline() -> None:
    """Print the number of holds, for a client's status line.

    \b
    In Claude Code's settings.json:
      "statusLine": {"type": "command", "command": "inforce statusline"}
    """
    click.echo(Hooks().status_line())
