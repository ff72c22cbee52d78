"""What the routes share in reading a request: strict bodies, and writes that are safe to repeat."""

import secrets
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Annotated

from fastapi import Header
from pydantic import BaseModel, ConfigDict

from inforce import Workspace
from inforce.core.events import Event
from inforce.core.identity import short_id
from inforce.server.access import Visit
from inforce.server.replies import RefusalError

Key = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        max_length=200,
        description="Any text that is unique to this request. Sent again, to any replica, the request records nothing.",
    ),
]
_KEY_PART = len("01234567-89ab-cdef")


class Body(BaseModel):
    """A misspelt field is refused: passing over it could rule the wrong way."""

    model_config = ConfigDict(extra="forbid")


@dataclass(frozen=True, slots=True)
class Attempt:
    """Half of each event's id comes from the key and half from the request, so the log itself remembers keys."""

    visit: Visit
    key: str
    request: str

    @classmethod
    def of(cls, visit: Visit, key: str | None, request: BaseModel | str) -> "Attempt":
        return cls(visit, key or secrets.token_hex(16), request if isinstance(request, str) else _canonical(request))

    def workspace(self, seen: int | None = None) -> Workspace:
        return Workspace(self.visit.checkout.acting(self.visit.grant.name, self._event_ids(), seen))

    def recorded(self) -> Event | None:
        """The first event that this request wrote, if it has been carried out."""
        first = next(self._event_ids())
        under_key = {entry.event.id: entry.event for entry in self.visit.checkout.store.log.starting(first[:_KEY_PART])}
        if under_key and first not in under_key:
            raise RefusalError(409, "That Idempotency-Key was used for another request; use a new one.", "key_reused")
        return under_key.get(first)

    def _event_ids(self) -> Iterator[str]:
        key = short_id(self.visit.grant.name, self.key, length=16)
        return (str(uuid.UUID(key + short_id(self.key, self.request, number, length=16))) for number in count())


def _canonical(request: BaseModel) -> str:
    return ascii(sorted(request.model_dump(mode="json", exclude_defaults=True).items()))
