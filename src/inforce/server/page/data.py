"""What the page reads. These routes are shipped with the page and may change with it, so they are outside the API."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from inforce import Grouping, Register
from inforce.server.access import Anyone
from inforce.server.api.reading import Wanted, caught_up
from inforce.server.replies import MOST_ITEMS, reply

_ROWS = 200

router = APIRouter()


def _register(visit: Anyone) -> Register:
    return caught_up(visit).register()


Shown = Annotated[Register, Depends(_register)]


@router.get("/inbox")
def read_inbox(register: Shown, text: str = "", limit: Annotated[int, Query(ge=0, le=MOST_ITEMS)] = 100) -> Response:
    return reply(register.inbox(text, limit))


@router.get("/verdict")
def read_verdict(register: Shown, id: str) -> Response:
    return reply(register.fate(id))


@router.get("/decisions")
def read_decisions(
    register: Shown,
    wanted: Wanted,
    by: Grouping = Grouping.RECORD,
    group: str | None = None,
    start: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    return reply(register.screen(wanted, by, group, start, _ROWS))


@router.get("/decision")
def read_decision(register: Shown, id: str) -> Response:
    return reply(register.decision(id))


@router.get("/source")
def read_source(register: Shown, path: str, line: int = 0) -> Response:
    return reply(register.source(path, line))


@router.get("/map")
def read_map(register: Shown) -> Response:
    return reply(register.map())


@router.get("/answer")
def read_answer(register: Shown, question: str, as_of: date | None = None, scope: str | None = None) -> Response:
    return reply(register.answer(question, as_of, scope))


@router.get("/timeline")
def read_timeline(register: Shown, question: str, scope: str | None = None) -> Response:
    return reply(register.timeline(question, scope))


@router.get("/health")
def read_health(register: Shown) -> Response:
    return reply(register.health())


@router.get("/retired-names")
def read_retired_names(register: Shown) -> Response:
    """Apart from the rest of health, since it reads every file."""
    return reply(register.retired_names())


@router.get("/uses")
def read_uses(register: Shown, claim: str) -> Response:
    return reply({"uses": register.uses_of_old_name(claim)})
