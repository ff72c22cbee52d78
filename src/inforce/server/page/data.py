"""What the page reads. These routes are shipped with the page and may change with it, so they are outside the API."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query, Response

from inforce.register.answers import shown_answer
from inforce.register.health import health, retired_names, uses_of_old_name
from inforce.register.inbox import inbox
from inforce.register.timeline import timeline
from inforce.server.access import Anyone
from inforce.server.api.reading import caught_up
from inforce.server.replies import MOST_ITEMS, reply

router = APIRouter()


@router.get("/inbox")
def read_inbox(visit: Anyone, text: str = "", limit: Annotated[int, Query(ge=0, le=MOST_ITEMS)] = 100) -> Response:
    return reply(inbox(caught_up(visit), text, limit))


@router.get("/answer")
def read_answer(visit: Anyone, question: str, as_of: date | None = None, scope: str | None = None) -> Response:
    return reply(shown_answer(caught_up(visit), question, as_of, scope))


@router.get("/timeline")
def read_timeline(visit: Anyone, question: str, scope: str | None = None) -> Response:
    return reply(timeline(caught_up(visit), question, scope))


@router.get("/health")
def read_health(visit: Anyone) -> Response:
    return reply(health(caught_up(visit), visit.checkout.local))


@router.get("/retired-names")
def read_retired_names(visit: Anyone) -> Response:
    """Apart from the rest of health, since it reads every file."""
    return reply(retired_names(visit.checkout, visit.checkout.local))


@router.get("/uses")
def read_uses(visit: Anyone, claim: str) -> Response:
    return reply({"uses": uses_of_old_name(visit.checkout, visit.checkout.local, claim)})
