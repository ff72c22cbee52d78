"""``decide``, ``capture`` and ``conflicts``."""

import sys
from collections.abc import Iterator

import click

from inforce.cli.output import claim_lines, conflict_lines, emit, json_option, open_workspace
from inforce.core.claims import Claim, State
from inforce.core.results import Conflict
from inforce.ledger.checkout import Checkout

_session_option = click.option("--session", default="", help="A later decision replaces its own session's earlier one.")


@click.command()
@click.argument("text")
@_session_option
@click.option("--statement", help="A self-contained form of TEXT. It may not say more.")
@json_option
def decide(text: str, session: str, statement: str | None, as_json: bool) -> None:
    """Record one decision, and hold it if it conflicts with another."""
    from inforce.capture.decide import decide

    checkout = open_workspace()
    before = [] if as_json else checkout.view().session_claims()
    claim = decide(checkout, text, session, statement)
    emit(claim, as_json, lambda: [*_recorded(checkout, [claim]), *_replaced(checkout, before)])


@click.command()
@click.argument("text", default="-")
@_session_option
@click.option("--role", type=click.Choice(["user", "assistant"]), default="user", help="Whose turn it is.")
@json_option
def capture(text: str, session: str, role: str, as_json: bool) -> None:
    """Find and record the decisions in TEXT, or on standard input."""
    from inforce.capture.decide import capture
    from inforce.documents.encodings import decode

    checkout = open_workspace()
    claims = capture(checkout, decode(sys.stdin.buffer.read())[0] if text == "-" else text, role, session)
    emit(claims, as_json, lambda: _recorded(checkout, claims) if claims else ["Found no decision."])


@click.command()
@click.option("--possible", is_flag=True, help="Also list the doubtful pairs, which hold nothing.")
@json_option
def conflicts(possible: bool, as_json: bool) -> None:
    """List the open conflicts, oldest first."""
    found = open_workspace().view().conflicts(possible)
    emit(found, as_json, lambda: _listed(found) if found else ["No open conflicts."])


def _recorded(checkout: Checkout, claims: list[Claim]) -> Iterator[str]:
    held = {claim.id for claim in claims if claim.held}
    if free := [claim for claim in claims if not claim.held]:
        yield "Recorded."
        yield from (line for claim in free for line in claim_lines(claim, 2))
    if held:
        yield "Recorded and held, because it conflicts:"
        yield from _listed([c for c in checkout.view().conflicts() if any(claim.id in held for claim in c.claims)])


def _replaced(checkout: Checkout, before: list[Claim]) -> Iterator[str]:
    now = checkout.view().claims(claim.id for claim in before if claim.is_session_proposal)
    if replaced := [claim for claim in now if claim.state is State.SUPERSEDED]:
        yield "It replaces this session's earlier decision:"
        yield from (line for claim in replaced for line in claim_lines(claim, 2))


def _listed(found: list[Conflict]) -> Iterator[str]:
    for conflict in found:
        yield from conflict_lines(conflict)
        yield ""
    yield f"To rule: inforce resolve {found[0].id if len(found) == 1 else 'CONFLICT'} --keep CLAIM --reason WHY"
