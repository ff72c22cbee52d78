"""Record a session's decisions."""

from collections.abc import Sequence
from dataclasses import replace

from inforce import team
from inforce.capture import turns
from inforce.capture.finding import find_decisions
from inforce.core.bodies import RestatementRejected, Said
from inforce.core.claims import Claim, Kind, Speaker, Wording
from inforce.core.documents import LONGEST_QUOTE
from inforce.core.errors import InforceError
from inforce.core.events import Event, EventKind
from inforce.core.identity import fingerprint, short_id
from inforce.indexing.settle import settle_soon
from inforce.language.restatement_guard import objection
from inforce.ledger.checkout import Checkout
from inforce.ledger.typed import LONGEST_TURN, cleaned, one_line
from inforce.renames.finding import renames_in
from inforce.second_opinion import assist

_SPEAKERS = {"user": Speaker.PERSON, "assistant": Speaker.AGENT, "agent": Speaker.AGENT}
_LONGEST_SESSION_NAME = 200


def decide(
    checkout: Checkout, text: str, session: str = "", statement: str | None = None, speaker: Speaker = Speaker.PERSON
) -> Claim:
    team.require(checkout, team.Role.WRITER, "record a decision")
    quote = one_line(text, "A decision", LONGEST_QUOTE)
    if not quote:
        raise InforceError("The decision is empty; say in one sentence what was decided.")
    wording = Wording(quote=quote, statement=quote)
    if renames := renames_in(quote):
        wording = replace(wording, kind=Kind.RENAME, old=renames[0].old, new=renames[0].new)
    if statement is not None:
        wording = replace(wording, statement=one_line(statement, "A statement", 2 * LONGEST_QUOTE) or quote)
        if why := objection(wording.statement, [quote]):
            raise InforceError(
                f"The statement does not say what the quote says: {why.rstrip('.')}. Nothing was stored."
            )
    claims = _record(checkout, [wording], session, speaker, restate=statement is None)
    if not claims:
        raise InforceError("That text was erased from this workspace, so it is not stored again; word it afresh.")
    return claims[0]


def capture(checkout: Checkout, text: str, role: str = "user", session: str = "") -> list[Claim]:
    if role not in _SPEAKERS:
        raise InforceError(f"Unknown role {role!r}; use 'user' or 'assistant'.")
    speaker = _SPEAKERS[role]
    turn = cleaned(text, "A turn", LONGEST_TURN)
    found = find_decisions(turn, "user" if speaker is Speaker.PERSON else "assistant", turns.earlier(checkout, session))
    claims = _record(checkout, found, session, speaker)
    turns.remember(checkout, session, [turn])
    return claims


def _record(
    checkout: Checkout, wordings: Sequence[Wording], session: str, speaker: Speaker, restate: bool = True
) -> list[Claim]:
    if not wordings:
        return []
    session = one_line(session, "A session name", _LONGEST_SESSION_NAME, secret=False)
    erased = checkout.store.erasure().fingerprints
    events: list[Event] = []
    ids = []
    for found in wordings:
        if fingerprint(found.quote) in erased:
            continue
        guarded, refused = _guarded(found)
        claim = short_id(
            session or checkout.actor, fingerprint(guarded.quote), fingerprint(guarded.statement), found.old
        )
        wording, refused_too = assist.restated(guarded) if restate else (guarded, None)
        said = Said(claim=claim, wording=wording, session=session, speaker=speaker, branch=checkout.branch)
        events.append(checkout.event(EventKind.DECIDED, said))
        for statement, reason in filter(None, (refused, refused_too)):
            refusal = RestatementRejected(claim=claim, statement=statement, reason=reason)
            events.append(checkout.event(EventKind.RESTATEMENT_REJECTED, refusal))
        ids.append(claim)
    checkout.record(events)
    settle_soon(checkout, ids)
    claims = checkout.view().claims(ids)
    turns.remember(checkout, session, [claim.statement for claim in claims], decided=True)
    return claims


def _guarded(wording: Wording) -> tuple[Wording, tuple[str, str] | None]:
    if wording.statement != wording.quote and (why := objection(wording.statement, [wording.quote, *wording.context])):
        return replace(wording, statement=wording.quote, context=()), (wording.statement, why)
    return wording, None
