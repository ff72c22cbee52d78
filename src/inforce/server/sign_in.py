"""A browser trades a sign-in link, or a pasted token, for a session cookie that scripts cannot read."""

from datetime import timedelta
from urllib.parse import parse_qs

from anyio import to_thread
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from inforce.hosting import Grant, HostedWorkspace
from inforce.server.access import Caller, bearer_token, cookie_name
from inforce.server.page import sign_in_page
from inforce.server.replies import RefusalError

_LINK_PATH = "/signin?token="
_LINK_LASTS, _SESSION_LASTS = timedelta(hours=12), timedelta(days=14)

router = APIRouter(include_in_schema=False)


def link(address: str, workspace: HostedWorkspace, grant: Grant) -> str:
    return f"{address}{_LINK_PATH}{workspace.tokens.lend(grant, _LINK_LASTS)}"


def sign_in_form(problem: str = "") -> Response:
    return HTMLResponse(sign_in_page(problem), 401, {"WWW-Authenticate": "Bearer"})


@router.get("/signin")
async def follow_link(request: Request, token: str = "") -> Response:
    return await _sign_in(request, token) if token else sign_in_form()


@router.post("/signin")
async def submit_form(request: Request) -> Response:
    fields = parse_qs((await request.body()).decode("ascii", "replace"))
    pasted = fields.get("token", [""])[0].strip()
    return await _sign_in(request, pasted.rpartition(_LINK_PATH)[2])


@router.post("/signout")
async def sign_out(request: Request) -> Response:
    """Leads to the form even if the session has already ended."""
    token = bearer_token(request) or request.cookies.get(cookie_name(request), "")
    if caller := await request.app.state.authenticator.recognise(token):
        await to_thread.run_sync(caller.workspace.tokens.give_back, caller.token)
    response = RedirectResponse("/", 303)
    response.delete_cookie(cookie_name(request))
    return response


async def _sign_in(request: Request, token: str) -> Response:
    try:
        caller: Caller = await request.app.state.authenticator.admit(request, token)
    except RefusalError as error:
        if error.status_code != 401:
            raise
        return sign_in_form("That token or link is unknown, revoked or expired.")
    session = await to_thread.run_sync(caller.workspace.tokens.lend, caller.grant, _SESSION_LASTS)
    secure = request.url.scheme == "https" or f"https://{request.url.netloc}" in request.app.state.options.urls
    response = RedirectResponse("/", 303)
    lasts = int(_SESSION_LASTS.total_seconds())
    response.set_cookie(cookie_name(request), session, lasts, secure=secure, httponly=True, samesite="lax")
    return response
