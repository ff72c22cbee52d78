"""``sources``, ``claims`` and ``show``."""

from collections.abc import Iterator

import click

from inforce.cli.output import bold, claim_lines, conflict_lines, dim, emit, json_option, open_workspace, safe, wrapped
from inforce.core.claims import Kind, State
from inforce.core.plain import to_plain
from inforce.core.sources import Source
from inforce.ledger.history import History, history
from inforce.ledger.lookup import find_conflict, search_claims


@click.command()
@json_option
def sources(as_json: bool) -> None:
    """List the files that this checkout has read, with their status and authority."""
    found = sorted(open_workspace().view().sources.values(), key=lambda source: source.path)
    emit(found, as_json, lambda: map(_source_line, found) if found else ["Nothing has been read yet: inforce ingest"])


@click.command()
@click.argument("text", default="")
@click.option("--kind", type=click.Choice([kind.value for kind in Kind]), help="Only claims of this kind.")
@click.option("--state", type=click.Choice([state.value for state in State]), help="Only claims in this state.")
@json_option
def claims(text: str, kind: str | None, state: str | None, as_json: bool) -> None:
    """List the claims, or those that have every word of TEXT."""
    found = search_claims(open_workspace(), text, Kind(kind) if kind else None, State(state) if state else None)
    emit(found, as_json, lambda: [line for claim in found for line in claim_lines(claim)] or ["No claim matches."])


@click.command()
@click.argument("id")
@json_option
def show(id: str, as_json: bool) -> None:
    """Show a claim with its whole history, or a conflict."""
    checkout = open_workspace()
    if id.lower().startswith("c-"):
        conflict, _ = find_conflict(checkout, id)
        emit(conflict, as_json, lambda: conflict_lines(conflict))
    else:
        found = history(checkout, id)
        emit(to_plain(found.claim) | {"history": found.steps}, as_json, lambda: _history_lines(found))


def _source_line(source: Source) -> str:
    successor = f"  superseded by {source.superseded_by}" if source.superseded_by else ""
    return f"{source.status:<9} {source.authority:<9} {safe(source.path)}{dim(successor)}"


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
    yield from (wrapped(f"{name:<10} {value}") for name, value in facts.items() if value)
    yield ""
    for step in found.steps:
        signed = ", ".join(filter(None, (step.actor, step.verdict and f"verdict {step.verdict[:8]}")))
        when = f"{step.time.astimezone():%Y-%m-%d %H:%M}"
        yield "  ".join(filter(None, (dim(when), bold(step.action), safe(step.detail), signed and dim(f"({signed})"))))
