"""``claims`` and ``show``."""

from collections.abc import Iterator
from itertools import combinations

import click

from inforce import Comparison, Conflict, History, Kind, State, Step, Workspace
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
        emit(judged, as_json, lambda: [*claim_lines(ws.claim(id)), *claim_lines(ws.claim(other)), _why(judged)])
    elif Conflict.is_id(id):
        conflict = ws.conflict(id)
        emit(conflict, as_json, lambda: [*conflict_lines(conflict), "", *_pair_lines(ws, conflict)])
    else:
        found = ws.show(id)
        emit(to_plain(found.claim) | {"history": found.steps}, as_json, lambda: _history_lines(found))


def _pair_lines(ws: Workspace, conflict: Conflict) -> Iterator[str]:
    ids = [side[0].id for side in conflict.sides[:_MOST_SIDES_EXPLAINED]]
    for first, second in combinations(ids, 2):
        yield f"{dim(f'{first} and {second}')}  {_why(ws.explain(first, second))}"


def _why(judged: Comparison) -> str:
    return f"{bold(judged.label)}: {safe(judged.reason)}"


def _history_lines(found: History) -> Iterator[str]:
    claim, source = found.claim, found.claim.source
    yield from claim_lines(claim)
    yield ""
    facts = {
        "Statement": claim.statement if claim.statement != claim.quote else "",
        "Rename": f"{claim.old} to {claim.new}" if claim.old else "",
        "Under": " > ".join(filter(None, (source.title if source else "", *claim.headings))),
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


def _step_line(step: Step) -> str:
    parts = [dim(f"{step.time.astimezone():%Y-%m-%d %H:%M}"), bold(step.action), safe(step.detail)]
    signature = [step.actor] if step.actor else []
    if step.verdict:
        signature.append(f"verdict {step.verdict[:8]}")
    if signature:
        parts.append(dim(f"({', '.join(signature)})"))
    return "  ".join(filter(None, parts))
