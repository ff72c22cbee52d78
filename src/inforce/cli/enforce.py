"""``checks`` and ``enforce``: see a claim's checks, and change them."""

import shlex
from collections.abc import Iterable, Iterator

import click

from inforce import Check, CheckKind, Claim, Enforced, Kind, Ruling, Workspace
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
        lines = [line for each in listed for line in (*_claim_with_checks(each), "")]
        nothing = ["No check is in force. `inforce review` offers any that it found."]
        emit(listed, as_json, lambda: lines[:-1] or nothing)
        return
    one = ws.suggest_checks(id) if suggest else ws.checks_of(id)
    to_confirm = [dim(f"  To confirm: {_command_for(check)}") for check in one.checks] if suggest else []
    emit(one, as_json, lambda: [*_claim_with_checks(one), *to_confirm])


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
    ruling = ws.edit_checks(
        ids,
        add=[(CheckKind(kind), pattern) for kind, pattern in added],
        remove=removed,
        drop=drop,
        paths=paths,
        everywhere=everywhere,
        warns=warns,
        reason=reason,
    )
    claims = {claim.id: claim for claim in map(ws.claim, ids)}
    results = [ws.checks_of(id) for id in claims]
    lines = [line for each in results for line in _claim_with_checks(each)]
    lines += reminder_to_export(ws, ruling, claims.values())
    emit(results if len(ids) > 1 else results[0], as_json, lambda: lines)


def reminder_to_export(ws: Workspace, ruling: Ruling, claims: Iterable[Claim]) -> Iterator[str]:
    """A line, if the project has a rulings file and this verdict on these claims changes what CI would find."""
    verdict = ruling.verdict
    concerns_a_rename = verdict.not_renames or any(claim.kind is Kind.RENAME for claim in claims)
    changes_findings = verdict.checks is not None or concerns_a_rename
    if changes_findings and (ws.root / ws.RULINGS_FILE).exists():
        yield f"{ws.RULINGS_FILE} does not have this verdict yet: inforce export --rulings"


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


def _claim_with_checks(enforced: Enforced) -> Iterator[str]:
    yield from claim_lines(enforced.claim)
    yield from check_lines(enforced)
    if not enforced.checks:
        yield "  No check."


def _command_for(check: Check) -> str:
    paths = [part for glob in check.paths for part in ("--path", glob)]
    return safe(shlex.join(["inforce", "enforce", check.claim, "--add", check.kind, check.pattern, *paths]))
