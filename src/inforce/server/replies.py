"""The shape of every answer: JSON in the one encoding, a page at a time, and errors with a code."""

import json
import logging
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Generic, TypeVar

from fastapi import Depends, Query, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from inforce import AlreadyRuledError, InforceError, NotFoundError, StoreError
from inforce.core.json_values import to_plain
from inforce.hosting import KeyReusedError, OtherLogError, timestamp

T = TypeVar("T")

MOST_ITEMS = 1000
_CODES = {
    400: "invalid",
    401: "unauthorized",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    413: "too_large",
    421: "unknown_host",
    429: "too_many_requests",
}
_CONFLICT_CODES = {AlreadyRuledError: "already_ruled", KeyReusedError: "key_reused", OtherLogError: "diverged"}

log = logging.getLogger("inforce")


@dataclass(frozen=True, slots=True)
class Failure:
    """`code` is for programs. `message` is one line for a person: the cause and the cure."""

    code: str
    message: str


@dataclass(frozen=True)
class Page(Generic[T]):
    """Pass `next` as `cursor` for the following page. It is null on the last."""

    items: list[T]
    next: str | None
    total: int


class RefusalError(HTTPException):
    def __init__(self, status: int, message: str, code: str = "", headers: Mapping[str, str] | None = None) -> None:
        super().__init__(status, message, headers)
        self.code = code


@dataclass(frozen=True, slots=True)
class Pager:
    limit: Annotated[int, Query(ge=1, le=MOST_ITEMS)] = 100
    cursor: Annotated[str, Query(description="The `next` of the page before.")] = ""

    def page(self, items: Iterable[T], key: Callable[[T], str]) -> Response:
        """The page after the cursor. That is a sort key, so items that come and go between requests shift nothing."""
        try:
            after = urlsafe_b64decode(self.cursor + "==").decode()
        except ValueError:
            raise InforceError("The cursor is not one that this server gave; start again without it.") from None
        ordered = sorted(items, key=key)
        rest = [item for item in ordered if key(item) > after]
        more = len(rest) > self.limit
        cursor = urlsafe_b64encode(key(rest[self.limit - 1]).encode()).decode().rstrip("=") if more else None
        return reply(Page(rest[: self.limit], cursor, len(ordered)))


Paging = Annotated[Pager, Depends()]


def sortable(time: datetime | None) -> str:
    """The time as part of a cursor: a text that sorts in the order of time, with no time at all coming last."""
    return timestamp(time) if time else "None"


def reply(value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(json.dumps(value, default=to_plain, separators=(",", ":")), status, headers, "application/json")


def failure(error: Exception) -> Response:
    match error:
        case HTTPException(status_code=status):
            code = getattr(error, "code", "") or _CODES.get(status, "invalid")
            return reply(Failure(code, error.detail), status, error.headers)
        case RequestValidationError():
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"]))
            return reply(Failure("invalid", f"{where}: {first['msg']}; /openapi.json describes the request."), 422)
        case NotFoundError():
            return reply(Failure("not_found", str(error)), 404)
        case AlreadyRuledError() | KeyReusedError() | OtherLogError():
            return reply(Failure(_CONFLICT_CODES[type(error)], str(error)), 409)
        case StoreError():
            log.warning("%s", error)  # it names paths and hosts, which are for the operator alone
            message = "The server's database is not available; try again shortly."
            return reply(Failure("unavailable", message), 503, {"Retry-After": "1"})
        case InforceError():
            return reply(Failure("invalid", str(error)), 400)
    log.error("Unexpected %s while answering a request: %s", type(error).__name__, error, exc_info=error)
    return reply(Failure("internal", "The server failed; its log has the cause."), 500)
