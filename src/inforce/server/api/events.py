"""The log: read it, follow it live, push to it, and move it whole."""

from dataclasses import dataclass
from io import BytesIO
from typing import Annotated, Any

from anyio import to_thread
from fastapi import APIRouter, Header, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import Field

from inforce.hosting import Event, Refusal
from inforce.server.access import Owner, Reader, Writer
from inforce.server.api.requests import Body
from inforce.server.replies import MOST_ITEMS, Failure, reply

LARGEST_SEQ = 2**62
_STREAM, _LINES = "text/event-stream", "application/x-ndjson"
_WITNESS = r"^([0-9]{1,18}:[0-9a-f]{64})?$"
_ABOUT_WITNESS = "A `witness` from an earlier answer: 409 if the server no longer has that log, as after a restore."
_DIVERGED: dict[int | str, dict[str, Any]] = {409: {"model": Failure, "description": "See `witness`"}}

router = APIRouter(tags=["events"])


@dataclass(frozen=True, slots=True, kw_only=True)
class Item(Event):
    """One event. Each free text in `body` is `{text, salt}`, or `{erased}` once it has been erased."""

    seq: int
    hash: str


@dataclass(frozen=True, slots=True)
class Events:
    """Pass `next` as `after` to go on. You have caught up when it equals `head`."""

    items: list[Item]
    next: int
    head: int
    witness: str


class Push(Body):
    events: list[dict[str, Any]] = Field(max_length=MOST_ITEMS, description="As `GET` gives them.")
    witness: str = Field("", pattern=_WITNESS, description=_ABOUT_WITNESS)
    seen: int | None = Field(None, ge=0, le=LARGEST_SEQ, description="As for a verdict.")


@dataclass(frozen=True, slots=True)
class Receipt:
    added: int
    refused: list[Refusal]
    witness: str


@dataclass(frozen=True, slots=True)
class Imported:
    added: int


@router.get("/events", response_model=Events, responses={200: {"content": {_STREAM: {}}}, **_DIVERGED})
def list_events(
    request: Request,
    caller: Reader,
    after: Annotated[int, Query(ge=0, le=LARGEST_SEQ, description="Only events with a higher `seq`.")] = 0,
    limit: Annotated[int, Query(ge=1, le=MOST_ITEMS)] = 100,
    witness: Annotated[str, Query(pattern=_WITNESS, description=_ABOUT_WITNESS)] = "",
    resume: Annotated[int | None, Header(alias="Last-Event-ID", ge=0, le=LARGEST_SEQ)] = None,
) -> Response:
    """A page of events in order. With `Accept: text/event-stream`, a live feed of the same items that any replica
    can resume from `Last-Event-ID`.
    """
    after = after if resume is None else resume
    head, current = caller.workspace.position(witness)
    if _STREAM in request.headers.get("accept", ""):
        feed = request.app.state.feeds.follow(caller, after)
        return StreamingResponse(feed, media_type=_STREAM, headers={"X-Accel-Buffering": "no"})
    items = caller.workspace.events_after(after, min(limit, head - after))
    return reply({"items": items, "next": items[-1]["seq"] if items else after, "head": head, "witness": current})


@router.post("/events", response_model=Receipt, responses=_DIVERGED)
def push_events(request: Request, caller: Writer, push: Push) -> Response:
    """What a joined checkout sends. Known ids are passed over. Only an owner's verdicts and erasures are taken, and
    an event in another's name is recorded as `THEM (via YOU)`.
    """
    caller.workspace.position(push.witness)
    added, refused = caller.workspace.admit(caller.grant, push.events, push.seen)
    request.app.state.scanning.wake()
    return reply(Receipt(added, refused, caller.workspace.position()[1]))


@router.get("/export", response_class=Response, responses={200: {"content": {_LINES: {}}}})
def export_log(caller: Reader) -> Response:
    """The whole log as JSON Lines, as `inforce export` writes it."""
    return StreamingResponse(caller.workspace.export(), media_type=_LINES)


@router.post(
    "/import",
    response_model=Imported,
    openapi_extra={"requestBody": {"required": True, "content": {_LINES: {"schema": {"type": "string"}}}}},
)
async def import_log(request: Request, caller: Owner) -> Response:
    """Load an export as it is, names included, all or none. Known ids are passed over."""
    return reply(Imported(await to_thread.run_sync(caller.workspace.import_log, BytesIO(await request.body()))))
