"""``checks`` and ``enforce``: see a claim's checks, and change them."""

import shlex
from collections.abc import Iterator
from dataclasses import replace

import click

from inforce import Action, Check, CheckKind, Enforced, Motion, home
from inforce.cli.output import claim_lines, counted, dim, emit, json_option, reason_option, safe, workspace


@click.command()
@click.argument("id", required=False)
@click.option("--suggest", is_flag=True, help="Ask the language model for checks of the claim ID. Changes nothing.")
@json_option
def checks(id: str | None, suggest: bool, as_json: bool) -> None:
    """List the checks in force, or those that the claim ID has or would get."""
    if suggest and not id:
        raise click.UsageError("--suggest needs a claim's ID.")
    ws = workspace()
    if id is None:
        listed = ws.checks()
        lines = [line for each in listed for line in (*claim_lines(each.claim), *check_lines(each), "")]
        emit(
            listed, as_json, lambda: lines[:-1] or ["No check is in force. `inforce review` offers any that it found."]
        )
        return
    one = ws.suggest_checks(id) if suggest else ws.checks_of(id)
    ending = [dim(f"  To confirm: {_command_for(check)}") for check in one.checks if suggest]
    emit(
        one, as_json, lambda: [*claim_lines(one.claim), *check_lines(one), *(ending if one.checks else ["  No check."])]
    )


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@click.option(
    "--add",
    "added",
    multiple=True,
    type=(click.Choice([kind.value for kind in CheckKind]), str),
    metavar="KIND PATTERN",
    help="Add a check: command, dependency, call, path, value or pattern.",
)
@click.option("--remove", "removed", multiple=True, metavar="PATTERN", help="Take out the check with this pattern.")
@click.option("--drop", is_flag=True, help="Take out every check. With --add, replace them.")
@click.option(
    "--path",
    "paths",
    multiple=True,
    metavar="GLOB",
    help="Only in these paths; `!GLOB` exempts. With --add, of the new checks.",
)
@click.option("--everywhere", is_flag=True, help="In all paths again.")
@click.option("--warn/--deny", "warns", default=None, help="Only point it out, or deny and fail again.")
@reason_option
@json_option
def enforce(
    ids: tuple[str, ...],
    added: tuple[tuple[str, str], ...],
    removed: tuple[str, ...],
    drop: bool,
    paths: tuple[str, ...],
    everywhere: bool,
    warns: bool | None,
    reason: str,
    as_json: bool,
) -> None:
    """Accept each claim ID with its checks narrowed, edited, dropped or set to warn, in one verdict."""
    ws = workspace()
    claims = {each.claim.id: each.checks for each in (ws.checks_of(id, count=False) for id in ids)}
    if unknown := set(removed).difference(check.pattern for present in claims.values() for check in present):
        raise click.UsageError(
            f"It has no check {min(unknown)!r}; `inforce checks {ids[0]} --json` gives the patterns."
        )
    if not (all(claims.values()) or added or drop):
        raise click.UsageError("Its sentence gives no check; write one with --add KIND PATTERN.")

    def edited(check: Check) -> Check:
        only_exempts = all(glob.startswith("!") for glob in paths)
        kept = [glob for glob in check.paths if not everywhere and (only_exempts or glob.startswith("!"))]
        return replace(
            check, paths=tuple(dict.fromkeys([*kept, *paths])), warns=check.warns if warns is None else warns
        )

    def motion(claim: str) -> Motion:
        kept = [check for check in claims[claim] if not drop and check.pattern not in removed]
        new = [Check(claim=claim, kind=CheckKind(kind), pattern=pattern) for kind, pattern in added]
        return Motion(Action.ACCEPT, claim, checks=(*kept, *map(edited, new)) if new else tuple(map(edited, kept)))

    ws.rule([motion(claim) for claim in claims], reason)
    results = [ws.checks_of(claim) for claim in claims]
    lines = [
        line
        for each in results
        for line in (*claim_lines(each.claim), *(check_lines(each) if each.checks else ["  No check."]))
    ]
    if (ws.root / home.RULINGS_FILE).exists():
        lines.append(f"{home.RULINGS_FILE} does not have this verdict yet: inforce export --rulings")
    emit(results if len(ids) > 1 else results[0], as_json, lambda: lines)


def check_lines(enforced: Enforced) -> Iterator[str]:
    if enforced.rule.split() != enforced.claim.quote.split():
        yield f"  In full: {safe(enforced.rule)}"
    for description in enforced.descriptions:
        yield f"  Check: {safe(description)}"
    if enforced.places:
        verb = "goes" if enforced.places == 1 else "go"
        yield f"  {counted(enforced.places, 'place')} {verb} against it today: inforce check"
    elif enforced.places == 0:
        yield "  0 places go against it today."


def _command_for(check: Check) -> str:
    paths = [part for glob in check.paths for part in ("--path", glob)]
    return safe(shlex.join(["inforce", "enforce", check.claim, "--add", check.kind, check.pattern, *paths]))
