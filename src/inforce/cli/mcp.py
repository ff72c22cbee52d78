"""``mcp``."""

import os

import click


@click.command()
@click.argument("folder", default=".", type=click.Path(file_okay=False))
def mcp(folder: str) -> None:
    """Serve MCP on standard input and output: ask, check, propose, conflicts, show and put_to_person."""
    from inforce.mcp.server import build

    build(os.path.abspath(folder)).run()
