"""``export``, ``import`` and ``erase``."""

import json
import sys
from typing import BinaryIO

import click

from inforce.cli.output import ProgressLine, counted, emit, json_option, open_workspace
from inforce.erasure.erase import erase as erase_text
from inforce.transfer import rulings_file, whole_log


@click.command()
@click.option("--rulings", is_flag=True, help=f"Write {rulings_file.NAME}, to commit; `check` reads it in CI.")
@json_option
def export(rulings: bool, as_json: bool) -> None:
    """Print the whole log as JSON Lines."""
    checkout = open_workspace()
    if rulings:
        path = rulings_file.write(checkout)
        emit({"path": str(path)}, as_json, lambda: [f"Wrote {path.name}; commit it."])
    elif as_json:
        emit([json.loads(line) for line in whole_log.export(checkout)], as_json, list)
    else:
        sys.stdout.writelines(whole_log.export(checkout))


@click.command("import")
@click.argument("file", type=click.File("rb"))
@json_option
def import_log(file: BinaryIO, as_json: bool) -> None:
    """Load an export. Events that are already here are passed over."""
    added = whole_log.load(open_workspace(), file.read(), getattr(file, "name", "The input"), ProgressLine())
    emit({"added": added}, as_json, lambda: [f"Loaded {counted(added, 'new event')}."])


@click.command()
@click.argument("id")
@json_option
def erase(id: str, as_json: bool) -> None:
    """Remove a claim's text, and every copy of it, from all that inforce has stored. This cannot be undone."""
    erased = erase_text(open_workspace(), id)
    done = f"Erased {counted(len(erased), 'claim')}. The text will not be read in again; your own files still have it."
    emit({"erased": erased}, as_json, lambda: [done])
