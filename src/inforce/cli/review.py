"""``review``: a list in a pipe, and one key for each verdict at a terminal."""

import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import click

from inforce import (
    Action,
    Check,
    CheckKind,
    Claim,
    Conflict,
    EditedClaim,
    Enforced,
    InforceError,
    Kind,
    Motion,
    Review,
    Workspace,
)
from inforce.cli.enforce import check_lines
from inforce.cli.output import bold, claim_lines, conflict_lines, copy_lines, dim, emit, json_option, safe, workspace

_NOTHING = "Nothing waits for a verdict."
_KEYS_FOR_EVERY_ITEM = {"+": "record a decision", "s": "skip", "u": "undo", "q": "quit"}
_EVERYWHERE = "*"


@dataclass(frozen=True)
class _Choice:
    name: str
    motion: Motion
    complete: Callable[[Motion], Motion] = lambda motion: motion  # asks for what the motion still lacks


@dataclass(frozen=True)
class _Item:
    lines: list[str]
    command: str
    choices: dict[str, _Choice]  # by key
    may_get_checks: str = ""  # a claim's id, if accepting it may attach checks that the lines do not show


@click.command()
@click.option("--list", "only_list", is_flag=True, help="Print the list without asking for verdicts.")
@json_option
def review(only_list: bool, as_json: bool) -> None:
    """Go through the conflicts, checks, renames, proposals and edited claims that wait for a verdict."""
    ws = workspace()
    if as_json or only_list or not (sys.stdin.isatty() and sys.stdout.isatty()):
        waiting = ws.review()
        lines = [line for item in _items(waiting) for line in (*item.lines, f"  {dim(item.command)}", "")]
        emit(waiting, as_json, lambda: lines[:-1] or [_NOTHING])
    else:
        _interview(ws)


def _interview(ws: Workspace) -> None:
    skipped: set[str] = set()
    while items := [item for item in _items(ws.review()) if item.command not in skipped]:
        item = items[0]
        if item.may_get_checks:
            offer = ws.checks_of(item.may_get_checks)
            lines = [*item.lines, *check_lines(offer)]
            item = replace(item, lines=lines, choices=item.choices | {"c": _editing(offer)})
        names = {key: choice.name for key, choice in item.choices.items()} | _KEYS_FOR_EVERY_ITEM
        click.echo("\n".join(["", dim(f"{len(items)} to go"), *item.lines]))
        click.echo("  ".join(f"{bold(key)} {name}" for key, name in names.items()))
        try:
            match click.getchar().lower():
                case "q":
                    return
                case "s":
                    skipped.add(item.command)
                case "u":
                    click.echo(f"Undid {ws.undo().verdict.action}.")
                case "+":
                    click.echo("\n".join(claim_lines(ws.decide(click.prompt("The decision")))))
                case key if key in item.choices:
                    motion = item.choices[key].complete(item.choices[key].motion)
                    ws.rule([motion], click.prompt("Reason (optional)", default="", show_default=False))
        except InforceError as error:
            click.echo(safe(str(error)), err=True)
    click.echo(f"{len(skipped)} skipped." if skipped else _NOTHING)


def _items(waiting: Review) -> Iterator[_Item]:
    for item in waiting.in_order():
        match item:
            case Conflict():
                yield _conflict(item)
            case EditedClaim():
                yield _edit(item)
            case Enforced():
                yield _offer(item)
            case Claim(kind=Kind.RENAME):
                yield _rename(item, waiting.copies.get(item.id, []))
            case Claim():
                yield _proposal(item, waiting.copies.get(item.id, []))


def _conflict(conflict: Conflict) -> _Item:
    def keeping(name: str, *claims: str) -> _Choice:
        return _Choice(name, Motion(Action.RESOLVE, conflict.id, keep=claims))

    ids = [side[0].id for side in conflict.sides]
    choices = {str(number): keeping(f"keep {claim}", claim) for number, claim in enumerate(ids[:9], 1)}
    choices |= {"b": keeping("all hold", *ids), "n": keeping("none holds")}
    choices |= {"d": _dismissal(conflict.id, "not a conflict"), "e": _amendment(conflict.id)}
    return _Item(conflict_lines(conflict), f"inforce resolve {conflict.id} --keep CLAIM, or dismiss, or amend", choices)


def _edit(edit: EditedClaim) -> _Item:
    lines = [bold("An accepted sentence was edited"), *claim_lines(edit.accepted, 2), *claim_lines(edit.edited, 2)]
    choices = _for_and_against(edit.edited) | {"e": _amendment(edit.accepted.id)}
    return _Item(lines, f"inforce accept {edit.edited.id}, or reject", choices, edit.edited.id)


def _offer(offer: Enforced) -> _Item:
    id = offer.claim.id
    warning = tuple(replace(check, warns=True) for check in offer.checks)
    choices = {
        "a": _Choice("enforce", Motion(Action.ACCEPT, id)),
        "w": _Choice("only warn", Motion(Action.ACCEPT, id, checks=warning)),
        "c": _editing(offer),
        "n": _Choice("accept with no check", Motion(Action.ACCEPT, id, checks=())),
        "r": _Choice("reject the rule", Motion(Action.REJECT, id)),
    }
    lines = [bold("A rule that can be enforced"), *claim_lines(offer.claim, 2), *check_lines(offer)]
    return _Item(lines, f"inforce accept {id}, or enforce {id} --warn, --path GLOB or --drop", choices)


def _editing(offer: Enforced) -> _Choice:
    """The choice that asks for each part of each check, or of a new one where the sentence gives none."""
    present = offer.checks or (Check(claim=offer.claim.id, kind=CheckKind.COMMAND, pattern=""),)
    return _Choice(
        "edit the check" if offer.checks else "add a check",
        Motion(Action.ACCEPT, offer.claim.id),
        lambda motion: replace(motion, checks=tuple(map(_edited, present))),
    )


def _edited(check: Check) -> Check:
    kind = click.prompt("Kind", check.kind.value, type=click.Choice([each.value for each in CheckKind]))
    pattern = click.prompt("What", safe(check.pattern) or None)
    present = safe(shlex.join(check.paths)) or _EVERYWHERE
    where = click.prompt(f"Where (globs, or {_EVERYWHERE} for everywhere)", present)
    try:
        paths = () if where == _EVERYWHERE else tuple(shlex.split(where))
    except ValueError:
        raise InforceError("A quote in those globs is not closed; try again.") from None
    return replace(check, kind=CheckKind(kind), pattern=pattern, paths=paths)


def _rename(claim: Claim, copies: Sequence[Claim]) -> _Item:
    def with_names(motion: Motion) -> Motion:
        old, new = click.prompt("Old name", safe(str(claim.old))), click.prompt("New name", safe(str(claim.new)))
        return replace(motion, old=old, new=new)

    lines = [bold(f"Rename: {claim.old} to {claim.new}"), *claim_lines(claim, 2), *copy_lines(copies)]
    editing = _Choice("edit the names", Motion(Action.AMEND, claim.id), with_names)
    choices = _for_and_against(claim) | {"d": _dismissal(claim.id, "not a rename"), "e": editing}
    return _Item(lines, f"inforce accept {claim.id}, or reject, or dismiss if it is no rename", choices)


def _proposal(claim: Claim, copies: Sequence[Claim]) -> _Item:
    lines = [bold("Proposal"), *claim_lines(claim, 2), *copy_lines(copies)]
    choices = _for_and_against(claim) | {"d": _dismissal(claim.id, "not a decision"), "e": _amendment(claim.id)}
    return _Item(lines, f"inforce accept {claim.id}, or reject, dismiss or amend", choices, claim.id)


def _for_and_against(claim: Claim) -> dict[str, _Choice]:
    return {
        "a": _Choice("accept", Motion(Action.ACCEPT, claim.id)),
        "r": _Choice("reject", Motion(Action.REJECT, claim.id)),
    }


def _dismissal(id: str, name: str) -> _Choice:
    return _Choice(name, Motion(Action.DISMISS, id))


def _amendment(id: str) -> _Choice:
    return _Choice(
        "amend", Motion(Action.AMEND, id), lambda motion: replace(motion, text=click.prompt("It is actually"))
    )
