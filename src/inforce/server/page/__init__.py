"""The review page."""

from html import escape

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from inforce.server.access import Anyone

router = APIRouter(include_in_schema=False)


def sign_in_page(problem: str) -> str:
    return (
        f"<!doctype html><html lang=en><title>Sign in</title><p>{escape(problem)}</p><form method=post action=/signin>"
        "<label>Token <input name=token type=password></label><button>Sign in</button></form>"
    )


@router.get("/")
def index(visit: Anyone) -> Response:
    return HTMLResponse(f"<!doctype html><html lang=en><title>inforce</title>Signed in as {escape(visit.grant.name)}")
