"""Writes that are safe to repeat."""

import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from inforce.core.errors import InforceError
from inforce.core.events import Event
from inforce.core.identity import short_id
from inforce.ledger.checkout import Checkout

_KEY_PART = len("01234567-89ab-cdef")


class KeyReusedError(InforceError):
    """One key came with two different requests."""


@dataclass(frozen=True, slots=True)
class Attempt:
    """Half of each event's id comes from the key and half from the request, so the log itself remembers keys."""

    key: str
    request: str

    def recorded(self, checkout: Checkout) -> Event | None:
        """The first event that this request wrote, if it has been carried out."""
        first = next(self.event_ids(checkout.actor))
        under_key = {entry.event.id: entry.event for entry in checkout.store.log.starting(first[:_KEY_PART])}
        if under_key and first not in under_key:
            raise KeyReusedError("That Idempotency-Key was used for another request; use a new one.")
        return under_key.get(first)

    def event_ids(self, actor: str) -> Iterator[str]:
        key = short_id(actor, self.key, length=16)
        return (str(uuid.UUID(key + short_id(self.key, self.request, number, length=16))) for number in count())
