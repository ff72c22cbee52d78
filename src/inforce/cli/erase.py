"""``erase``."""

import sys
from collections.abc import Iterator, Sequence

import click

from inforce import Claim
from inforce.cli.output import claim_lines, counted, emit, json_option, workspace

_MOST_SHOWN = 20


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
