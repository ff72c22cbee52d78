"""The server's side of a push: which events it takes, and under whose name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any

from inforce.core.claims import Wording
from inforce.core.clashes import paired_ids
from inforce.core.errors import AlreadyRuledError
from inforce.core.event_bodies import Amendment, Compared, Read, Said, Verdict, body_of
from inforce.core.events import Event, EventKind, map_texts
from inforce.core.identity import essence
from inforce.core.results import Label
from inforce.ledger.checkout import Checkout
from inforce.store.tokens import Grant
from inforce.team.event_validation import sound_event
from inforce.team.protocol import role_refusal
from inforce.text.redact import redact

_REWORDED = "a claim's id cannot be given to other words"


@dataclass(frozen=True, slots=True)
class Refusal:
    id: str
    reason: str


def admit(checkout: Checkout, grant: Grant, offered: Sequence[Any], seen: int | None) -> tuple[int, list[Refusal]]:
    """Record what is new and allowed. One refusal never stops the rest. Returns how many were added."""
    store = checkout.store
    events, refused = _readable(offered)
    with store.transaction():
        known = store.log.known([event.id for event in events])
        fresh = [event for event in events if event.id not in known]
        words = _KnownWords(checkout, fresh)
        taken: list[Event] = []
        for event in fresh:
            reason = role_refusal(event.kind, grant.role) or words.refusal(event)
            if reason:
                refused.append(Refusal(event.id, reason))
            else:
                taken.append(_vouched(event, grant, datetime.now(UTC) + timedelta(microseconds=len(taken))))
        for event in taken:
            if seen is not None and event.kind is EventKind.RULED:
                refuse_if_crossed(checkout, body_of(event), seen)
        doubted = _doubted(checkout, taken)
        added = store.append(taken)
        store.backlog.redo(doubted)
    checkout.recorded(added)
    return len(added), refused


def refuse_if_crossed(checkout: Checkout, verdict: Verdict, seen: int) -> None:
    """Refuse a verdict whose giver had not seen another on the same claims. Call it under the workspace's lock."""
    for entry in checkout.store.log.entries(EventKind.RULED, seen):
        other: Verdict = body_of(entry.event)
        if shared := sorted(set(other.claims) & set(verdict.claims)):
            done = f"Conflict {other.conflict} was already resolved" if other.conflict else "This was just ruled on"
            raise AlreadyRuledError(
                f"{done} by {entry.event.actor}, so yours was not recorded; `inforce show {shared[0]}` has the verdict."
            )


def _readable(offered: Sequence[Any]) -> tuple[list[Event], list[Refusal]]:
    events, refused = [], []
    for plain in offered:
        try:
            events.append(sound_event(plain))
        except ValueError as error:
            refused.append(Refusal(str(plain.get("id")), f"the server cannot read it ({error})"))
    return events, refused


def _vouched(event: Event, grant: Grant, now: datetime) -> Event:
    """The event under the token's name and without secrets. Only a verdict, ordered by its time, may be dated ahead."""
    own = event.actor == grant.name or event.actor.endswith(f" (via {grant.name})")
    return replace(
        event,
        actor=event.actor if own else f"{event.actor} (via {grant.name})",
        time=event.time if event.kind is EventKind.RULED else min(event.time, now),
        body=map_texts(event.body, lambda text: text | {"text": redact(text["text"])} if "text" in text else text),
    )


def _doubted(checkout: Checkout, events: Sequence[Event]) -> list[str]:
    """The claims whose conflict these events would end. That is as good as a verdict, so the server compares again."""
    compared: list[Compared] = [body_of(event) for event in events if event.kind is EventKind.COMPARED]
    lowered = [pair for body in compared for pair in body.pairs if pair.label is not Label.CONFLICT]
    recorded = checkout.store.records.pairs_with(paired_ids(lowered))
    conflicting = {frozenset((pair.a, pair.b)) for pair in recorded if pair.label is Label.CONFLICT}
    return paired_ids(pair for pair in lowered if {pair.a, pair.b} in conflicting)


class _KnownWords:
    """A verdict names a claim by its id, so other words under that id would inherit the verdict."""

    def __init__(self, checkout: Checkout, events: Sequence[Event]) -> None:
        self._said = {event.id: list(_claims_in(event)) for event in events}
        claims = [claim for said in self._said.values() for claim, _ in said]
        self._stored = {reading.claim: reading.wording for reading in checkout.store.records.readings(claims)}
        self._ruled = checkout.view().rulings.states if self._stored else {}

    def refusal(self, event: Event) -> str | None:
        for claim, wording in self._said[event.id]:
            stored = self._stored.setdefault(claim, wording)
            if essence(stored.quote) != essence(wording.quote):
                return _REWORDED
            if claim in self._ruled and _what_it_says(stored, event) != _what_it_says(wording, event):
                return _REWORDED
        return None


def _what_it_says(wording: Wording, event: Event) -> list[str]:
    """The statement and a rename's names. A source's statement is left out: it may change with its headings."""
    statement = "" if event.kind is EventKind.READ else wording.statement or wording.quote
    return [essence(text or "") for text in (statement, wording.old, wording.new)]


def _claims_in(event: Event) -> Iterator[tuple[str, Wording]]:
    match body_of(event):
        case Read(claims=claims):
            yield from ((placed.claim, placed.wording) for placed in claims if placed.wording.quote)
        case Said(claim=claim, wording=wording) | Verdict(amendment=Amendment(claim=claim, wording=wording)) if (
            wording.quote
        ):
            yield claim, wording
