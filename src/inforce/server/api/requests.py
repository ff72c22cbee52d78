"""What the routes share in reading a request: strict bodies, and writes that are safe to repeat."""

import secrets
from typing import Annotated

from fastapi import Header
from pydantic import BaseModel, ConfigDict

from inforce.hosting import Attempt

Key = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        max_length=200,
        description="Any text that is unique to this request. Sent again, to any replica, the request records nothing.",
    ),
]


class Body(BaseModel):
    """A misspelt field is refused: passing over it could rule the wrong way."""

    model_config = ConfigDict(extra="forbid")


def attempt(key: str | None, request: BaseModel | str) -> Attempt:
    """What tells a repeat of this request. One with no key is never taken for a repeat."""
    return Attempt(key or secrets.token_hex(16), request if isinstance(request, str) else _canonical(request))


def _canonical(request: BaseModel) -> str:
    return ascii(sorted(request.model_dump(mode="json", exclude_defaults=True).items()))
