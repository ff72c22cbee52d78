"""``claims`` and ``show``."""

from collections.abc import Iterable, Iterator
from itertools import chain, combinations

import click

from inforce import Claim, Comparison, Conflict, History, HistoryStep, Kind, State, Workspace
from inforce.cli.output import bold, claim_lines, conflict_lines, dim, emit, json_option, safe, table, workspace
from inforce.core.json_values import to_plain

_MOST_SIDES_EXPLAINED = 6


@click.command()
@click.argument("text", default="")
@click.option("--kind", type=click.Choice([kind.value for kind in Kind]), help="Only claims of this kind.")
@click.option("--state", type=click.Choice([state.value for state in State]), help="Only claims in this state.")
@json_option
def claims(text: str, kind: str | None, state: str | None, as_json: bool) -> None:
    """List the claims, or those that have every word of TEXT."""
    found = workspace().claims(text, Kind(kind) if kind else None, State(state) if state else None)
    emit(found, as_json, lambda: [line for claim in found for line in claim_lines(claim)] or ["No claim matches."])


@click.command()
@click.argument("id")
@click.argument("other", required=False)
@json_option
def show(id: str, other: str | None, as_json: bool) -> None:
    """Show a claim with its whole history, or a conflict. With two claims, why they were judged as they were."""
    ws = workspace()
    if other:
        judged = ws.explain(id, other)
        pair = ws.claim(id), ws.claim(other)
        emit(judged, as_json, lambda: [*chain(*map(claim_lines, pair)), "", *_read_as_lines(pair), _why(judged)])
    elif Conflict.is_id(id):
        conflict = ws.conflict(id)
        emit(conflict, as_json, lambda: [*conflict_lines(conflict), "", *_pair_lines(ws, conflict)])
    else:
        found = ws.show(id)
        emit(to_plain(found.claim) | {"history": found.steps}, as_json, lambda: _history_lines(found))


def _pair_lines(ws: Workspace, conflict: Conflict) -> Iterator[str]:
    sides = [side[0] for side in conflict.sides[:_MOST_SIDES_EXPLAINED]]
    yield from _read_as_lines(sides)
    for first, second in combinations(sides, 2):
        yield f"{dim(f'{first.id} and {second.id}')}  {_why(ws.explain(first.id, second.id))}"


def _read_as_lines(compared: Iterable[Claim]) -> Iterator[str]:
    """Each claim's statement and headings, which are what was compared, where they say more than its quote."""
    for claim in compared:
        statement = f" as “{claim.statement}”" if claim.statement != claim.quote else ""
        under = f" under {_headings(claim)}" if _headings(claim) else ""
        if statement or under:
            yield f"{dim(claim.id)}  was read{safe(statement + under)}"


def _headings(claim: Claim) -> str:
    title = claim.source.title if claim.source else ""
    return " > ".join(dict.fromkeys(filter(None, (title, *claim.headings))))


def _why(judged: Comparison) -> str:
    return f"{bold(judged.label)}: {safe(judged.reason)}"


def _history_lines(found: History) -> Iterator[str]:
    claim, source = found.claim, found.claim.source
    yield from claim_lines(claim)
    yield ""
    facts = {
        "Statement": claim.statement if claim.statement != claim.quote else "",
        "Rename": f"{claim.old} to {claim.new}" if claim.old else "",
        "Under": _headings(claim),
        "Authority": claim.authority,
        "Scope": source and (source.scope or ", ".join(source.globs)),
        "Effective": source and source.effective,
        "Expires": source and source.expires,
        "Caveat": claim.caveat,
        "Successor": claim.replaced_by,
    }
    yield from table(("", ""), [(name, str(value)) for name, value in facts.items() if value])
    yield ""
    yield from map(_step_line, found.steps)


def _step_line(step: HistoryStep) -> str:
    parts = [dim(f"{step.time.astimezone():%Y-%m-%d %H:%M}"), bold(step.action), safe(step.detail)]
    signature = [step.actor] if step.actor else []
    if step.verdict:
        signature.append(f"verdict {step.verdict[:8]}")
    if signature:
        parts.append(dim(f"({', '.join(signature)})"))
    return "  ".join(filter(None, parts))
