"""The verdict commands."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

import click

from inforce import Action, CheckKind, Claim, Enforced, Kind, Motion, NotFoundError, Ruling, State, Workspace
from inforce.cli.enforce import check_lines, reminder_to_export
from inforce.cli.output import claim_lines, counted, emit, json_option, reason_option, safe, workspace
from inforce.core.json_values import to_plain

_ids_argument = click.argument("ids", nargs=-1, required=True, metavar="ID...")
_MOST_SHOWN = 20


@click.command()
@_ids_argument
@reason_option
@json_option
def accept(ids: tuple[str, ...], reason: str, as_json: bool) -> None:
    """Rule that claims are in force. A rename or a firm rule is then enforced."""
    ws = workspace()
    ruling = ws.rule([Motion(Action.ACCEPT, id) for id in ids], reason)
    _report_accepted(ws, ruling, "Accepted.", as_json, several=len(ids) > 1)


@click.command()
@_ids_argument
@reason_option
@json_option
def reject(ids: tuple[str, ...], reason: str, as_json: bool) -> None:
    """Rule that claims are not in force. If inforce misread one, use `dismiss`."""
    ws = workspace()
    ruling = ws.rule([Motion(Action.REJECT, id) for id in ids], reason)
    _report(ws, ruling, "Rejected.", as_json, several=len(ids) > 1)


@click.command()
@_ids_argument
@reason_option
@json_option
def dismiss(ids: tuple[str, ...], reason: str, as_json: bool) -> None:
    """Say that conflicts, renames or captured decisions are misreadings.

    A conflict's holds lift, a rename becomes an ordinary sentence, and a captured decision leaves force.
    """
    ws = workspace()
    _report(ws, ws.rule([Motion(Action.DISMISS, id) for id in ids], reason), "Dismissed.", as_json, several=True)


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="ID... TEXT")
@click.option("--old", default="", metavar="NAME", help="In place of TEXT: the name that the sentence ID retires.")
@click.option("--new", default="", metavar="NAME", help="In place of TEXT: the name that it brings in.")
@reason_option
@json_option
def amend(words: tuple[str, ...], old: str, new: str, reason: str, as_json: bool) -> None:
    """Record the right decision, accepted, in place of claims or of every side of conflicts."""
    has_text = len(words) > 1 and not (old or new)
    ids, text = (words[:-1], words[-1]) if has_text else (words, "")
    ws = workspace()
    ruling = ws.rule([Motion(Action.AMEND, id, text=text, old=old, new=new) for id in ids], reason)
    _report_accepted(ws, ruling, "Amended.", as_json)


@click.command()
@click.argument("old")
@click.argument("new")
@reason_option
@json_option
def supersede(old: str, new: str, reason: str, as_json: bool) -> None:
    """Rule that the claim NEW replaces the claim OLD."""
    ws = workspace()
    _report(ws, ws.rule([Motion(Action.SUPERSEDE, old, successor=new)], reason), "Superseded.", as_json, several=True)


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
    ws = workspace()
    kept = tuple(claim for claim in (*keep, *more) if claim != "none")
    _report(ws, ws.rule([Motion(Action.RESOLVE, id, keep=kept)], reason), "Resolved.", as_json, several=True)


@click.command()
@click.argument("verdict", required=False)
@json_option
def undo(verdict: str | None, as_json: bool) -> None:
    """Take back your latest verdict, or the one that `show` lists as VERDICT."""
    ws = workspace()
    undone = ws.undo(verdict)
    _report(ws, undone, f"Undid {undone.verdict.action}.", as_json, several=True)


@click.command()
@click.argument("id")
@json_option
def pin(id: str, as_json: bool) -> None:
    """Tell every agent session of this claim when it starts."""
    ws = workspace()
    _report(ws, ws.rule([Motion(Action.PIN, id)]), "Pinned.", as_json)


@click.command()
@click.argument("id")
@json_option
def unpin(id: str, as_json: bool) -> None:
    """Deliver this claim only when it is relevant."""
    ws = workspace()
    _report(ws, ws.rule([Motion(Action.UNPIN, id)]), "Unpinned.", as_json)


@click.command()
@click.argument("id")
@click.argument("pattern")
@click.option("--glob", help="Only in the files that match this.")
@reason_option
@json_option
def ban(id: str, pattern: str, glob: str | None, reason: str, as_json: bool) -> None:
    """Deny agents' writes that match the regular expression PATTERN, citing the accepted claim ID."""
    ws = workspace()
    ruling = ws.rule([Motion(Action.BAN, id, pattern=pattern, glob=glob)], reason)
    _report(ws, ruling, f"Banned {safe(pattern)}.", as_json)


def _report(ws: Workspace, ruling: Ruling, done: str, as_json: bool, several: bool = False) -> None:
    """Print the claims that the verdict concerns. As JSON they are a list with ``several``, or else the one claim."""
    claims = _concerned(ws, ruling)

    def lines() -> list[str]:
        return [done, *_listed(claims, _enforced(ws, ruling)), *_left_to_do(ws, ruling, claims)]

    emit(claims if several else claims[0], as_json, lines)


def _report_accepted(ws: Workspace, ruling: Ruling, done: str, as_json: bool, several: bool = False) -> None:
    """As ``_report``, with the checks of each accepted claim, and the uses that remain of each retired name."""
    claims, enforced = _concerned(ws, ruling), _enforced(ws, ruling)
    accepted = [claim for claim in claims if claim.id in ruling.verdict.accepted]
    uses = {claim.id: ws.remaining_uses(claim.id) for claim in accepted if claim.kind is Kind.RENAME}
    plain = [_as_json(claim, uses.get(claim.id), enforced.get(claim.id)) for claim in accepted]
    remaining = [_remaining(claim, uses[claim.id]) for claim in accepted if claim.id in uses]

    def lines() -> list[str]:
        return [done, *_listed(claims, enforced), *remaining, *_left_to_do(ws, ruling, claims)]

    emit(plain if several else plain[0], as_json, lines)


def _as_json(claim: Claim, remaining_uses: int | None, enforced: Enforced | None) -> dict[str, object]:
    fields: dict[str, object] = to_plain(claim)
    if remaining_uses is not None:
        fields["remaining_uses"] = remaining_uses
    fields["checks"] = enforced.checks if enforced else ()
    fields["places"] = enforced.places if enforced else None
    return fields


def _enforced(ws: Workspace, ruling: Ruling) -> dict[str, Enforced]:
    """By id, the claims that the verdict gave checks, unless it was undone and they are no longer accepted."""
    checked = {check.claim for check in ruling.verdict.checks or () if check.kind is not CheckKind.NAME}
    accepted = (claim.id for claim in _concerned(ws, ruling) if claim.state is State.ACCEPTED)
    return {id: ws.checks_of(id) for id in accepted if id in checked}


def _remaining(rename: Claim, uses: int) -> str:
    remain = f"{counted(uses, 'use')} of “{safe(str(rename.old))}” {'remains' if uses == 1 else 'remain'}"
    return f"{remain}: inforce check" if uses else f"{remain}."


def _concerned(ws: Workspace, ruling: Ruling) -> list[Claim]:
    claims = []
    for id in ruling.verdict.claims:
        with suppress(NotFoundError):  # it was erased
            claims.append(ws.claim(id))
    return claims


def _listed(claims: Sequence[Claim], enforced: Mapping[str, Enforced]) -> Iterator[str]:
    """The lines of the first few claims, and of every claim that has checks, with those checks."""
    shown = [claim for at, claim in enumerate(claims) if at < _MOST_SHOWN or claim.id in enforced]
    for claim in shown:
        yield from claim_lines(claim, 2)
        if claim.id in enforced:
            yield from check_lines(enforced[claim.id])
    if len(claims) > len(shown):
        yield f"  and {len(claims) - len(shown):,} more"


def _left_to_do(ws: Workspace, ruling: Ruling, claims: Sequence[Claim]) -> Iterator[str]:
    accepted = {claim.id for claim in claims if claim.state is State.ACCEPTED}
    for conflict in ws.conflicts_of(accepted):
        kept = next(claim.id for claim in conflict.claims if claim.id in accepted)
        yield f"Another claim still disagrees. To reject it: inforce resolve {conflict.id} --keep {kept}"
    yield from reminder_to_export(ws, ruling, claims)
