"""Verdicts into the committed rulings file, and out of it into the store."""

import logging
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from inforce.core.errors import InforceError, StoreError
from inforce.core.event_bodies import packed
from inforce.core.events import Event, EventKind, new_event
from inforce.core.identity import short_id
from inforce.core.json_values import to_plain
from inforce.core.rulings import Ruling
from inforce.ledger import rulings_file
from inforce.ledger.checkout import Checkout
from inforce.ledger.erasure.reach import reach
from inforce.ledger.rulings_file import NAME, Contents
from inforce.store.outbox import Outbox

__all__ = ["NAME", "merge_if_possible", "write"]

_FROM_FILE = "only an owner's `inforce join` sends what came from the rulings file"

log = logging.getLogger("inforce")


def write(checkout: Checkout) -> Path:
    """Write the rulings file, and return its path. It is merged first, so no ruling that can be read is dropped."""
    if checkout.root is None:
        raise InforceError("A server has no folder for a rulings file; export it from a checkout.")
    contents = rulings_file.read(checkout.root)
    _merge(checkout, contents)
    if contents.damage:
        log.warning("%s was written again without its damaged lines; compare it with the committed one.", NAME)
    return rulings_file.write(checkout.root, checkout.store, checkout.view(), contents)


def merge_if_possible(checkout: Checkout) -> None:
    """Record what is new in the file. Neither a damaged file nor a read-only store should stop a question."""
    if checkout.root is None:
        return
    try:
        contents = rulings_file.read(checkout.root)
        if contents.damage:  # the line that was lost may be the undo of one that was not
            raise InforceError(contents.damage)
        with suppress(StoreError):
            _merge(checkout, contents)
    except InforceError as error:
        log.warning("%s", error)


def _merge(checkout: Checkout, contents: Contents) -> None:
    known = checkout.store.log.known([ruling.id for ruling in contents.rulings])
    fresh = [ruling for ruling in contents.rulings if ruling.id not in known]
    ruled_on = {claim: ruling for ruling in reversed(fresh) for claim in ruling.verdict.claims}
    stored = {reading.claim for reading in checkout.store.records.readings(list(ruled_on))}
    events = [
        replace(_event(EventKind.QUOTED, said, ruled_on[said.claim]), id=short_id(said.claim, "quoted", length=32))
        for said in contents.claims
        if said.claim in ruled_on and said.claim not in stored
    ]
    events += [_event(EventKind.RULED, packed(ruling.verdict), ruling) for ruling in fresh]
    if events:
        _keep_from_team(checkout, events)
        checkout.record(events)
    erased = _erase(checkout, contents.erased)
    if events or erased:
        from inforce.indexing.backlog import settle, settle_soon

        settle_soon(checkout, list(ruled_on))
        if erased:
            settle(checkout)


def _keep_from_team(checkout: Checkout, events: list[Event]) -> None:
    """Keep these events on this machine. Anyone who can commit can edit the file that they came from."""
    if checkout.joined:
        Outbox(checkout.store).refused({e.id: _FROM_FILE if e.kind is EventKind.RULED else "" for e in events})


def _erase(checkout: Checkout, ids: list[str]) -> bool:
    """Follow another clone's erasures, and return whether any was new. A team's come from its server alone."""
    if not ids or checkout.joined:
        return False
    view = checkout.view()
    bodies = [reach(view, claim).body() for claim in view.everything().claims(ids)]
    if bodies:
        log.warning("Erasing here what %s says was erased in another clone.", NAME)
        checkout.erase([checkout.event(EventKind.ERASED, body) for body in bodies])
    return bool(bodies)


def _event(kind: EventKind, body: object, ruling: Ruling) -> Event:
    return replace(new_event(kind, to_plain(body, sparse=True), ruling.actor, ruling.time), id=ruling.id)
