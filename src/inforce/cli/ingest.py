"""``init`` and ``ingest``."""

from collections.abc import Iterator
from pathlib import Path

import click

from inforce import InforceError, Workspace
from inforce.cli.output import ProgressLine, counted, emit, json_option, workspace


@click.command()
@json_option
def init(as_json: bool) -> None:
    """Start a workspace in this folder. In a clone that already has one, attach to it."""
    existing = Workspace.find_root()
    ws = Workspace.create(existing or ".")
    found = {"root": str(ws.root), "id": ws.id, "created": existing is None}
    done = f"Attached to the workspace at {existing}." if existing else f"Wrote {ws.SETTINGS_FILE}; commit it."
    emit(found, as_json, lambda: [f"{done} Next: inforce ingest"])


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@json_option
def ingest(paths: tuple[str, ...], as_json: bool) -> None:
    """Read files and folders.

    With no PATH, refresh what was read before, or find decision records, docs and agent instruction files.
    """
    ws = workspace()
    report = ws.ingest([Path(path).absolute() for path in paths], ProgressLine())
    if report.skipped and not (report.read or report.unchanged or report.removed):
        raise InforceError("No file could be read; mend those named above, or give another path.")

    def lines() -> Iterator[str]:
        others = {"unchanged": report.unchanged, "gone": report.removed, "skipped": len(report.skipped)}
        if not (report.read or any(others.values())):
            yield "Found no documents. Name the files or folders to read: inforce ingest PATH"
            return
        rest = "".join(f", {number:,} {what}" for what, number in others.items() if number)
        yield f"Read {counted(report.claims, 'claim')} from {counted(report.read, 'file')}{rest}."
        if report.not_compared:
            yield f"{counted(report.not_compared, 'sentence')} in another language: searchable, but not compared."
        waiting = ws.review()
        counts = {
            "conflict": len(waiting.conflicts),
            "rename": len(waiting.renames),
            "edit": len(waiting.edits),
            "enforceable rule": len(waiting.checks),
        }
        if found := [counted(number, noun) for noun, number in counts.items() if number]:
            yield f"{' and '.join(found)} to look at: inforce review"

    emit(report, as_json, lines)
