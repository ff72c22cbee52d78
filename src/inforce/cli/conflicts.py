"""``conflicts``."""

from collections.abc import Iterator

import click

from inforce import Conflict
from inforce.cli.output import conflict_lines, emit, json_option, workspace


@click.command()
@click.option("--possible", is_flag=True, help="Also list the doubtful pairs, which hold nothing.")
@json_option
def conflicts(possible: bool, as_json: bool) -> None:
    """List the open conflicts, oldest first."""
    found = workspace().conflicts(possible)
    emit(found, as_json, lambda: lines_to_rule_on(found) if found else ["No open conflicts."])


def lines_to_rule_on(found: list[Conflict]) -> Iterator[str]:
    for conflict in found:
        yield from conflict_lines(conflict)
        yield ""
    id = found[0].id if len(found) == 1 else "CONFLICT"
    yield f"To rule: inforce resolve {id} --keep CLAIM --reason WHY"
    yield f"If they do not really disagree: inforce dismiss {id}"
