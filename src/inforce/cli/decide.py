"""``decide`` and ``capture``."""

import sys
from collections.abc import Iterator

import click

from inforce import Claim, InforceError, Workspace
from inforce.cli.conflicts import lines_to_rule_on
from inforce.cli.output import claim_lines, emit, json_option, workspace
from inforce.decoding import decode

_MOST_BYTES = 4_000_000  # the longest turn that is captured, in the widest characters
_session_option = click.option("--session", default="", help="A later decision replaces its own session's earlier one.")


@click.command()
@click.argument("text")
@_session_option
@click.option("--statement", help="A self-contained form of TEXT. It may not say more.")
@json_option
def decide(text: str, session: str, statement: str | None, as_json: bool) -> None:
    """Record one decision, and hold it if it conflicts with another. A TEXT of - is standard input."""
    ws = workspace()
    claim = ws.decide(_standard_input() if text == "-" else text, session, statement)
    emit(claim, as_json, lambda: _recorded(ws, [claim]))


@click.command()
@click.argument("text", default="-")
@_session_option
@click.option("--role", type=click.Choice(["user", "assistant"]), default="user", help="Whose turn it is.")
@json_option
def capture(text: str, session: str, role: str, as_json: bool) -> None:
    """Find and record the decisions in TEXT, or on standard input."""
    ws = workspace()
    claims = ws.capture(_standard_input() if text == "-" else text, role, session)
    emit(claims, as_json, lambda: _recorded(ws, claims) if claims else ["Found no decision."])


def _standard_input() -> str:
    data = sys.stdin.buffer.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise InforceError(f"A turn may have at most {_MOST_BYTES // 4:,} characters; shorten it.")
    return decode(data)[0]


def _recorded(ws: Workspace, claims: list[Claim]) -> Iterator[str]:
    held = {claim.id for claim in claims if claim.held}
    free = [claim for claim in claims if not claim.held]
    if free:
        yield "Recorded."
        yield from (line for claim in free for line in claim_lines(claim, 2))
    if held:
        yield "Recorded and held, because it conflicts:"
        yield from lines_to_rule_on(ws.conflicts_of(held))
    replaced = [earlier for claim in claims if claim.times_said == 1 for earlier in ws.predecessors(claim.id)]
    for earlier in replaced:
        whose = "this session's" if earlier.session == claims[0].session else "your"
        yield f"It replaces {whose} earlier decision:"
        yield from claim_lines(earlier, 2)
