"""``export``, ``import`` and ``erase``."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from typing import BinaryIO

import click

from inforce import Claim, Workspace
from inforce.cli.output import ProgressLine, claim_lines, counted, emit, json_option, workspace

_MOST_SHOWN = 20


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


@click.command()
@click.argument("id")
@click.option("--containing", is_flag=True, help="Also erase every other claim that has its words.")
@click.option("--dry-run", is_flag=True, help="List those other claims, and erase nothing.")
@json_option
def erase(id: str, containing: bool, dry_run: bool, as_json: bool) -> None:
    """Remove a claim's text, and every copy of it, from all that inforce has stored. This cannot be undone."""
    ws = workspace()
    if dry_run:
        others = ws.containing(id)
        emit({"containing": others}, as_json, lambda: _others(others) if others else ["No other claim has its words."])
        return
    can_ask = sys.stdin.isatty() and sys.stdout.isatty() and not as_json
    others = ws.containing(id) if can_ask and not containing else []
    if others:
        click.echo("\n".join(_others(others)))
        containing = click.confirm("Erase these too?")
    report = ws.erase(id, containing)

    def lines() -> Iterator[str]:
        erased = counted(len(report.erased), "claim")
        yield f"Erased {erased}. The text will not be read in again; your own files still have it."
        if report.containing and not can_ask:
            yield from _others(report.containing)
            yield "They were kept. To remove one: inforce erase ID"

    emit(report, as_json, lines)


def _others(claims: Sequence[Claim]) -> Iterator[str]:
    yield f"Its words are also in {counted(len(claims), 'other claim')}:"
    yield from (line for claim in claims[:_MOST_SHOWN] for line in claim_lines(claim, 2))
    if len(claims) > _MOST_SHOWN:
        yield f"  and {len(claims) - _MOST_SHOWN:,} more"
