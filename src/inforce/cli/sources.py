"""``sources``."""

import click

from inforce import Source
from inforce.cli.output import emit, json_option, table, workspace


@click.command()
@json_option
def sources(as_json: bool) -> None:
    """List the files that this checkout has read, with their status and authority."""
    found = workspace().sources()
    emit(found, as_json, lambda: _source_lines(found) if found else ["Nothing has been read yet: inforce ingest"])


def _source_lines(found: list[Source]) -> list[str]:
    rows = (
        (each.status, each.authority, each.path, f"superseded by {each.superseded_by}" if each.superseded_by else "")
        for each in found
    )
    return table(("Status", "Authority", "File", ""), rows)
