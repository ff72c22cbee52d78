"""``decisions``."""

from collections.abc import Iterator, Sequence
from datetime import datetime

import click

from inforce import Grouping, RegisterFilter, RegisterGroup
from inforce.cli.output import bold, claim_lines, counted, dim, emit, json_option, safe, workspace

_DAY = click.DateTime(["%Y-%m-%d"])


@click.command()
@click.argument("words", nargs=-1, metavar="[TEXT]")
@click.option(
    "--by",
    "grouping",
    type=click.Choice([each.value for each in Grouping]),
    default="record",
    help="How to group them.",
)
@click.option("--as-of", type=_DAY, metavar="DAY", help="Those in force on that day.")
@click.option("--after", type=_DAY, metavar="DAY", help="Only those decided on that day or later.")
@click.option("--scope", default="", help="Only those whose scope or paths have this text.")
@click.option("--ruled-by", default="", metavar="NAME", help="Only those that this person accepted.")
@click.option("--enforced/--not-enforced", default=None, help="Only those with a check, or only those without.")
@click.option("--since", metavar="REF", help="Only what this branch has decided or ended since it left REF.")
@click.option("--markdown", is_flag=True, help="Print a page to commit, or to paste into a pull request.")
@json_option
def decisions(
    words: tuple[str, ...],
    grouping: str,
    as_of: datetime | None,
    after: datetime | None,
    scope: str,
    ruled_by: str,
    enforced: bool | None,
    since: str | None,
    markdown: bool,
    as_json: bool,
) -> None:
    """List the rules and decisions in force, or those that have every word of TEXT."""
    on, first_day = (day.date() if day else None for day in (as_of, after))
    wanted = RegisterFilter(
        text=" ".join(words), on=on, after=first_day, scope=scope, ruled_by=ruled_by, enforced=enforced
    )
    register = workspace().register()
    if markdown:
        page = register.markdown(wanted, Grouping(grouping), since)
        emit({"markdown": page}, as_json, lambda: map(safe, page.splitlines()))
        return
    groups = register.groups(wanted, Grouping(grouping), since)
    claims = [entry.claim for group in groups for entry in group.entries]
    is_filtered = wanted != RegisterFilter() or since
    nothing = "No decision matches." if is_filtered else "No decision is in force yet: inforce ingest"

    def lines() -> Iterator[str]:
        ended = register.ended(since, wanted) if since else []
        yield from _lines(groups)
        if ended:
            yield bold("No longer in force")
            for each in ended:
                yield from (f"  {safe(each.statement)}", dim(f"    {safe(each.place)}: {safe(each.why)}"))
            yield ""
        yield f"{counted(len(claims), 'decision')} in force." if claims or ended else nothing

    emit(claims, as_json, lines)


def _lines(groups: Sequence[RegisterGroup]) -> Iterator[str]:
    for group in groups:
        yield bold(group.title)
        for entry in group.entries:
            *words, facts = claim_lines(entry.claim, 2)
            marks = [
                f"by {entry.ruling.actor}" if entry.ruling else "",
                f"since {entry.since}" if entry.since else "",
                f"for {entry.scope}" if entry.scope else "",
                "enforced" if entry.is_enforced else "",
                f"also in {counted(len(entry.copies), 'other place')}" if entry.copies else "",
            ]
            yield from words
            yield facts + dim("".join(f", {mark}" for mark in marks if mark))
        yield ""
