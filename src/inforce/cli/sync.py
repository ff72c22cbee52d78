"""``sync``."""

import click

from inforce.cli.output import counted, emit, json_option, workspace


@click.command()
@json_option
def sync(as_json: bool) -> None:
    """Read changed documents and queued turns, talk to the team server, and bring the hooks up to date."""
    report = workspace().sync()
    read = f"{counted(report.turns, 'queued turn')} and {counted(report.files, 'changed file')}"
    emit(report, as_json, lambda: [f"Up to date; read {read}."])
