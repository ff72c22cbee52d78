"""The verdict commands."""

from collections.abc import Iterator

import click

from inforce import home
from inforce.cli.output import claim_lines, counted, emit, json_option, open_workspace, reason_option, safe
from inforce.core.claims import Claim, Kind, State
from inforce.core.plain import to_plain
from inforce.core.rulings import Ruling
from inforce.ledger.checkout import Checkout
from inforce.verdicts import giving


@click.command()
@click.argument("id")
@reason_option
@json_option
def accept(id: str, reason: str, as_json: bool) -> None:
    """Rule that a claim is in force. An accepted rename is enforced."""
    checkout = open_workspace()
    claim = _concerned(checkout, giving.accept(checkout, id, reason))[0]
    if claim.kind is not Kind.RENAME:
        emit(claim, as_json, lambda: ["Accepted.", *claim_lines(claim, 2), *_left_to_do(checkout, [claim])])
        return
    from inforce.checks.retired_names import remaining_uses

    uses = remaining_uses(checkout, claim)
    remain = f"{counted(uses, 'use')} of “{safe(str(claim.old))}” {'remains' if uses == 1 else 'remain'}"
    lines = ["Accepted.", *claim_lines(claim, 2), f"{remain}: inforce check" if uses else f"{remain}."]
    emit(to_plain(claim) | {"remaining_uses": uses}, as_json, lambda: [*lines, *_left_to_do(checkout, [claim])])


@click.command()
@click.argument("id")
@reason_option
@json_option
def reject(id: str, reason: str, as_json: bool) -> None:
    """Rule that a claim is not in force."""
    checkout = open_workspace()
    _report(checkout, giving.reject(checkout, id, reason), "Rejected.", as_json)


@click.command()
@click.argument("old")
@click.argument("new")
@reason_option
@json_option
def supersede(old: str, new: str, reason: str, as_json: bool) -> None:
    """Rule that the claim NEW replaces the claim OLD."""
    checkout = open_workspace()
    _report(checkout, giving.supersede(checkout, old, new, reason), "Superseded.", as_json, several=True)


@click.command()
@click.argument("id")
@click.argument("more", nargs=-1, metavar="")
@click.option(
    "--keep",
    multiple=True,
    is_flag=False,
    flag_value="none",
    metavar="ID...",
    help="The claims that hold; `--keep none` rejects them all.",
)
@reason_option
@json_option
def resolve(id: str, more: tuple[str, ...], keep: tuple[str, ...], reason: str, as_json: bool) -> None:
    """Close a conflict by keeping one side, both or neither. Its holds lift."""
    if not keep:
        raise click.UsageError("Say what holds with --keep ID, or --keep none.")
    checkout = open_workspace()
    ruling = giving.resolve(checkout, id, [claim for claim in (*keep, *more) if claim != "none"], reason)
    _report(checkout, ruling, "Resolved.", as_json, several=True)


@click.command()
@click.argument("verdict", required=False)
@json_option
def undo(verdict: str | None, as_json: bool) -> None:
    """Take back your latest verdict, or the one that `show` lists as VERDICT."""
    checkout = open_workspace()
    undone = giving.undo(checkout, verdict)
    _report(checkout, undone, f"Undid {undone.verdict.action}.", as_json, several=True)


@click.command()
@click.argument("id")
@json_option
def pin(id: str, as_json: bool) -> None:
    """Tell every agent session of this claim when it starts."""
    checkout = open_workspace()
    _report(checkout, giving.pin(checkout, id), "Pinned.", as_json)


@click.command()
@click.argument("id")
@json_option
def unpin(id: str, as_json: bool) -> None:
    """Deliver this claim only when it is relevant."""
    checkout = open_workspace()
    _report(checkout, giving.unpin(checkout, id), "Unpinned.", as_json)


@click.command()
@click.argument("id")
@click.argument("pattern")
@click.option("--glob", help="Only in the files that match this.")
@reason_option
@json_option
def ban(id: str, pattern: str, glob: str | None, reason: str, as_json: bool) -> None:
    """Deny agents' writes that match the regular expression PATTERN, citing the accepted claim ID."""
    checkout = open_workspace()
    _report(checkout, giving.ban(checkout, id, pattern, glob, reason), f"Banned {safe(pattern)}.", as_json)


def _concerned(checkout: Checkout, ruling: Ruling) -> list[Claim]:
    view = checkout.view()
    return view.claims(ruling.verdict.claims) or view.everything().claims(ruling.verdict.claims)


def _report(checkout: Checkout, ruling: Ruling, done: str, as_json: bool, several: bool = False) -> None:
    claims = _concerned(checkout, ruling)

    def lines() -> Iterator[str]:
        yield done
        for claim in claims:
            yield from claim_lines(claim, 2)
        yield from _left_to_do(checkout, claims)

    emit(claims if several else claims[0], as_json, lines)


def _left_to_do(checkout: Checkout, claims: list[Claim]) -> Iterator[str]:
    accepted = {claim.id for claim in claims if claim.state is State.ACCEPTED}
    for conflict in checkout.view().conflicts() if accepted else ():
        if kept := next((claim.id for claim in conflict.claims if claim.id in accepted), None):
            yield f"Another claim still disagrees. To reject it: inforce resolve {conflict.id} --keep {kept}"
    is_exported = checkout.root and (checkout.root / home.RULINGS_FILE).exists()
    if is_exported and any(claim.kind is Kind.RENAME for claim in claims):
        yield f"{home.RULINGS_FILE} does not have this verdict yet: inforce export --rulings"
