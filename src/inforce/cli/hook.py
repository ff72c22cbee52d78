"""``hook``."""

import click

from inforce import Hooks

# For its help alone: the entry point starts a hook before any of this loads.
hook = click.Command(
    "hook",
    params=[click.Argument(["client"], type=click.Choice(Hooks.CLIENTS))],
    help="Handle one event, read as the client's own JSON from standard input. `install` sets this up.",
)
