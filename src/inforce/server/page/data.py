"""What the page reads. These routes are shipped with the page and may change with it, so they are outside the API."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from inforce import Grouping
from inforce.hosting import PageViews
from inforce.server.access import Anyone
from inforce.server.api.reading import Wanted, caught_up
from inforce.server.replies import MOST_ITEMS, reply

_ROWS = 200

router = APIRouter()


def _views(caller: Anyone) -> PageViews:
    return caught_up(caller).page_views()


Shown = Annotated[PageViews, Depends(_views)]


@router.get("/inbox")
def read_inbox(views: Shown, text: str = "", limit: Annotated[int, Query(ge=0, le=MOST_ITEMS)] = 100) -> Response:
    return reply(views.inbox(text, limit))


@router.get("/verdict")
def read_verdict(views: Shown, id: str) -> Response:
    return reply(views.verdict_status(id))


@router.get("/decisions")
def read_decisions(
    views: Shown,
    wanted: Wanted,
    by: Grouping = Grouping.RECORD,
    group: str | None = None,
    start: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    return reply(views.screen(wanted, by, group, start, _ROWS))


@router.get("/decision")
def read_decision(views: Shown, id: str) -> Response:
    return reply(views.decision(id))


@router.get("/source")
def read_source(views: Shown, path: str, line: int = 0) -> Response:
    return reply(views.source(path, line))


@router.get("/map")
def read_map(views: Shown) -> Response:
    return reply(views.map())


@router.get("/answer")
def read_answer(views: Shown, question: str, as_of: date | None = None, scope: str | None = None) -> Response:
    return reply(views.answer(question, as_of, scope))


@router.get("/timeline")
def read_timeline(views: Shown, question: str, scope: str | None = None) -> Response:
    return reply(views.timeline(question, scope))


@router.get("/health")
def read_health(views: Shown) -> Response:
    return reply(views.health())


@router.get("/retired-names")
def read_retired_names(views: Shown) -> Response:
    """Apart from the rest of health, since it reads every file."""
    return reply(views.retired_names())


@router.get("/uses")
def read_uses(views: Shown, claim: str) -> Response:
    return reply({"uses": views.uses_of_old_name(claim)})
