"""``review``: a list in a pipe, and one key for each verdict at a terminal."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import click

from inforce.cli.output import bold, claim_lines, conflict_lines, dim, emit, json_option, open_workspace, safe
from inforce.core.claims import Claim
from inforce.core.errors import InforceError
from inforce.core.results import Conflict
from inforce.ledger.checkout import Checkout
from inforce.verdicts import giving
from inforce.verdicts.review import Edit, Review
from inforce.verdicts.review import review as waiting_for_review

_NOTHING = "Nothing waits for a verdict."


@dataclass(frozen=True)
class _Item:
    lines: list[str]
    command: str
    keys: dict[str, tuple[str, Callable[..., object]]]  # each key's name, and the verdict that it gives


@click.command()
@click.option("--list", "only_list", is_flag=True, help="Print the list without asking for verdicts.")
@json_option
def review(only_list: bool, as_json: bool) -> None:
    """Go through the conflicts, renames, session proposals and edited claims that wait for a verdict."""
    checkout = open_workspace()
    if as_json or only_list or not (sys.stdin.isatty() and sys.stdout.isatty()):
        waiting = waiting_for_review(checkout)
        lines = [line for item in _items(checkout, waiting) for line in (*item.lines, f"  {dim(item.command)}", "")]
        emit(waiting, as_json, lambda: lines[:-1] or [_NOTHING])
    else:
        _interview(checkout)


def _interview(checkout: Checkout) -> None:
    skipped: set[str] = set()
    while items := [item for item in _items(checkout, waiting_for_review(checkout)) if item.command not in skipped]:
        item = items[0]
        keys = [*((key, name) for key, (name, _) in item.keys.items()), ("s", "skip"), ("u", "undo"), ("q", "quit")]
        click.echo("\n".join(["", dim(f"{len(items)} to go"), *item.lines]))
        click.echo("  ".join(f"{bold(key)} {name}" for key, name in keys))
        try:
            match click.getchar().lower():
                case "q":
                    return
                case "s":
                    skipped.add(item.command)
                case "u":
                    click.echo(f"Undid {giving.undo(checkout).verdict.action}.")
                case key if key in item.keys:
                    item.keys[key][1](reason=click.prompt("Reason (optional)", default="", show_default=False))
        except InforceError as error:
            click.echo(safe(str(error)), err=True)
    click.echo(f"{len(skipped)} skipped." if skipped else _NOTHING)


def _items(checkout: Checkout, waiting: Review) -> Iterator[_Item]:
    yield from (_conflict(checkout, conflict) for conflict in waiting.conflicts)
    yield from (_edit(checkout, edit) for edit in waiting.edits)
    yield from (_claim(checkout, claim, f"Rename: {claim.old} to {claim.new}") for claim in waiting.renames)
    yield from (_claim(checkout, claim, "Proposal") for claim in waiting.proposals)


def _conflict(checkout: Checkout, conflict: Conflict) -> _Item:
    ids = [claim.id for claim in conflict.claims]
    keep = partial(giving.resolve, checkout, conflict.id)
    keys: dict[str, tuple[str, Callable[..., object]]]
    keys = {str(number): (f"keep {claim}", partial(keep, [claim])) for number, claim in enumerate(ids[:9], 1)}
    keys |= {"b": ("all hold", partial(keep, ids)), "n": ("none holds", partial(keep, []))}
    return _Item(conflict_lines(conflict), f"inforce resolve {conflict.id} --keep CLAIM", keys)


def _edit(checkout: Checkout, edit: Edit) -> _Item:
    item = _claim(checkout, edit.edited, "An accepted sentence was edited")
    item.lines[1:1] = claim_lines(edit.accepted, 2)
    return item


def _claim(checkout: Checkout, claim: Claim, title: str) -> _Item:
    return _Item(
        [bold(title), *claim_lines(claim, 2)],
        f"inforce accept {claim.id}, or reject",
        {
            "a": ("accept", partial(giving.accept, checkout, claim.id)),
            "r": ("reject", partial(giving.reject, checkout, claim.id)),
        },
    )
