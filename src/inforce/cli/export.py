"""``export`` and ``import``."""

import json
import os
import sys
from typing import BinaryIO

import click

from inforce import Workspace
from inforce.cli.output import ProgressLine, counted, emit, json_option, workspace


@click.command()
@click.option("--rulings", is_flag=True, help=f"Write {Workspace.RULINGS_FILE}, to commit; `check` reads it in CI.")
@click.option("--adr", metavar="ID", help="Write an accepted decision as the next record, and print its path.")
@json_option
def export(rulings: bool, adr: str | None, as_json: bool) -> None:
    """Print the whole log as JSON Lines."""
    if rulings and adr is not None:
        raise click.UsageError("Give --rulings or --adr, not both.")
    ws = workspace()
    if adr is not None:
        record = ws.register().export_adr(adr)
        emit({"path": str(record)}, as_json, lambda: [os.path.relpath(record)])
    elif rulings:
        path = ws.export_rulings()
        emit({"path": str(path)}, as_json, lambda: [f"Wrote {path.name}; commit it."])
    elif as_json:
        emit([json.loads(line) for line in ws.export()], as_json, list)
    else:
        sys.stdout.writelines(ws.export())


@click.command("import")
@click.argument("file", type=click.File("rb"))
@json_option
def import_log(file: BinaryIO, as_json: bool) -> None:
    """Load an export. Events that are already here are passed over."""
    added = workspace().import_log(file, ProgressLine())
    emit({"added": added}, as_json, lambda: [f"Loaded {counted(added, 'new event')}."])
