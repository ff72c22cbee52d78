"""Record a session's decisions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from inforce import team
from inforce.capture import recent_turns
from inforce.capture.finding import find_decisions
from inforce.capture.own_words import own_words
from inforce.capture.repeats import repeated
from inforce.core.claims import Claim, Kind, Speaker, State, Wording, words_of
from inforce.core.documents import LONGEST_QUOTE
from inforce.core.errors import InforceError
from inforce.core.event_bodies import RestatementRejected
from inforce.core.events import Event, EventKind
from inforce.core.identity import fingerprint, short_id
from inforce.indexing.backlog import settle_soon
from inforce.language.restatement_guard import objection
from inforce.ledger.checkout import Checkout
from inforce.ledger.session_context import said_here, taken_back
from inforce.ledger.user_text import LONGEST_TURN, cleaned, one_line
from inforce.renames.finding import renames_in
from inforce.second_opinion import assist

_WAS_ERASED = "That text was erased from this workspace, so it is not stored again; word it afresh."
_SPEAKERS = {"user": Speaker.PERSON, "pick": Speaker.PERSON, "assistant": Speaker.AGENT, "agent": Speaker.AGENT}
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
    if _is_erased(checkout, wording):
        raise InforceError(_WAS_ERASED)
    session = _session_name(session)
    claim, wording, refusals = _new_claim(checkout, wording, session, restate=statement is None)
    said = checkout.event(EventKind.DECIDED, said_here(checkout, claim, wording, session, speaker))
    claims = _record(checkout, [said, *refusals], [claim])
    if not claims:  # erased meanwhile
        raise InforceError(_WAS_ERASED)
    recent_turns.remember(
        checkout, session, recent_turns.Turn("", speaker is Speaker.AGENT, {claim: claims[0].statement}, claim)
    )
    return claims[0]


def capture(checkout: Checkout, text: str, role: str = "user", session: str = "") -> list[Claim]:
    """The turn's decisions, with the earlier claim for each one that is said again."""
    if role not in _SPEAKERS:
        raise InforceError(f"Unknown role {role!r}; use 'user' or 'assistant'.")
    speaker, turn = _SPEAKERS[role], cleaned(text, "A turn", LONGEST_TURN)
    session, spoken = _session_name(session), own_words(turn)
    own = cache(partial(_own_claims, checkout))

    def proposals() -> dict[str, str]:
        return {claim.id: claim.statement for claim in own() if claim.is_session_proposal}

    captured = find_decisions(spoken, role, recent_turns.earlier(checkout, session), proposals)
    upheld = assist.upheld_captures([decision.wording for decision in captured.decisions], spoken)
    withdrawals = [taken_back(claim, session) for claim in captured.withdrawn if claim in proposals()]
    events, ids = [checkout.event(EventKind.DECIDED, withdrawal) for withdrawal in withdrawals], []
    for decision in captured.decisions:
        earlier = repeated(decision.wording, own())
        is_echo = earlier and earlier.speaker is Speaker.PERSON and speaker is Speaker.AGENT
        if is_echo or decision.wording not in upheld or _is_erased(checkout, decision.wording):
            continue
        claim, wording, refusals = _renewed(earlier) if earlier else _new_claim(checkout, decision.wording, session)
        replaces = tuple(old for old in decision.replaces if old != claim and old in proposals())
        said = said_here(checkout, claim, wording, session, speaker, captured=True, replaces=replaces)
        events += [checkout.event(EventKind.DECIDED, said), *refusals]
        ids.append(claim)
    claims = [claim for claim in _record(checkout, events, ids) if claim.kind is not Kind.REMARK]  # dismissed before
    closing = claims[-1].id if claims and captured.ends_on_a_decision else None
    statements = {claim.id: claim.statement for claim in claims}
    recent_turns.remember(checkout, session, recent_turns.Turn(spoken, speaker is Speaker.AGENT, statements, closing))
    return claims


def _own_claims(checkout: Checkout) -> list[Claim]:
    """What this person's sessions have decided and no verdict has put out of force, the ones in force first."""
    view = checkout.view()
    own = [claim for claim in view.session_claims() if claim.author == checkout.actor]
    unruled = (claim for claim in own if claim.state is State.ACCEPTED or claim.id not in view.rulings.states)
    return sorted(unruled, key=lambda claim: claim.state is State.SUPERSEDED)


def _session_name(session: str) -> str:
    return one_line(session, "A session name", _LONGEST_SESSION_NAME, secret=False)


def _is_erased(checkout: Checkout, wording: Wording) -> bool:
    return fingerprint(wording.quote) in checkout.store.erasure().fingerprints


def _renewed(claim: Claim) -> tuple[str, Wording, list[Event]]:
    return claim.id, Wording(**words_of(claim)), []


def _new_claim(
    checkout: Checkout, found: Wording, session: str, restate: bool = True
) -> tuple[str, Wording, list[Event]]:
    """Its id, its wording, and an event for each restatement that the guard refused."""
    guarded, refused = _guarded(found)
    claim = short_id(session or checkout.actor, fingerprint(guarded.quote), fingerprint(guarded.statement), found.old)
    wording, refused_too = assist.restated(guarded) if restate else (guarded, None)
    refusals = [
        checkout.event(EventKind.RESTATEMENT_REJECTED, RestatementRejected(claim=claim, statement=text, reason=why))
        for text, why in filter(None, (refused, refused_too))
    ]
    return claim, wording, refusals


def _record(checkout: Checkout, events: Sequence[Event], ids: Sequence[str]) -> list[Claim]:
    if not events:
        return []
    checkout.record(events)
    settle_soon(checkout, ids)
    return checkout.view().claims(ids)


def _guarded(wording: Wording) -> tuple[Wording, tuple[str, str] | None]:
    if wording.statement != wording.quote and (why := objection(wording.statement, [wording.quote, *wording.context])):
        return replace(wording, statement=wording.quote, context=()), (wording.statement, why)
    return wording, None
