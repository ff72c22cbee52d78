"""What every request passes before any route or body is read. A path needs a token unless it is listed here."""

import time
from urllib.parse import unquote

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from inforce.hosting import Grant, Role
from inforce.server import origins
from inforce.server.access import Authenticator, bearer_token, cookie_name
from inforce.server.metrics import Metrics
from inforce.server.options import Options
from inforce.server.replies import RefusalError, failure
from inforce.server.sign_in import sign_in_form

MEGABYTE = 1024 * 1024
_OPEN_PATHS = ("/healthz", "/openapi.json", "/signin", "/signout", "/favicon.ico")
_OPEN_FOLDER = "/static/"
_LARGER_BODIES = {"ingest": 16 * MEGABYTE, "events": 64 * MEGABYTE, "import": 256 * MEGABYTE}
_ROLE_FOR_LARGER_BODY = {"import": Role.OWNER}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class Gate:
    def __init__(self, app: ASGIApp, options: Options, authenticator: Authenticator, metrics: Metrics) -> None:
        self._app, self._options, self._authenticator, self._metrics = app, options, authenticator, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request, began, started = Request(scope), time.perf_counter(), False

        async def send_guarded(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started, headers = True, MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                self._metrics.answered(scope, message["status"], time.perf_counter() - began)
            await send(message)

        try:
            await self._check(request)
            await self._app(scope, _limited(request, receive), send_guarded)
        except ClientDisconnect:
            pass
        except Exception as error:
            response = _refusal(request, error)
            if not started:
                await response(scope, receive, send_guarded)

    async def _check(self, request: Request) -> None:
        path = request.scope["path"]
        if path != "/healthz":  # a probe calls by whatever name its network has, and learns nothing
            origins.check_host(request, self._options)
        bearer, cookie = bearer_token(request), request.cookies.get(cookie_name(request), "")
        by_cookie = bearer is None and bool(cookie)
        origins.check_site(request, self._options, by_cookie and request.method not in origins.SAFE_METHODS)
        if path not in _OPEN_PATHS and not path.startswith(_OPEN_FOLDER):
            request.state.caller = await self._authenticator.admit(request, cookie if bearer is None else bearer)
            _check_shown_name(request, request.state.caller.grant)


def _check_shown_name(request: Request, grant: Grant) -> None:
    """Refuse a page that would act as someone who has since signed in from another tab."""
    shown = request.headers.get("inforce-shown-as")
    if shown is not None and unquote(shown) != f"{grant.role} {grant.name}":
        raise RefusalError(401, f"This browser is now signed in as {grant.name}; reload the page.")


def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, RefusalError) and error.status_code == 401 and request.scope["path"] == "/":
        return sign_in_form()
    return failure(error)


def _limited(request: Request, receive: Receive) -> Receive:
    """``receive``, refusing a body over the limit. It counts what arrives, since a length need not be declared."""
    route, caller = request.scope["path"].rpartition("/")[2], getattr(request.state, "caller", None)
    may_send_more = caller and caller.grant.role.covers(_ROLE_FOR_LARGER_BODY.get(route, Role.WRITER))
    limit = _LARGER_BODIES.get(route, MEGABYTE) if may_send_more else MEGABYTE
    too_large = RefusalError(413, f"The request is over the limit of {limit // MEGABYTE} MB; send it in parts.")
    declared, size = request.headers.get("content-length", ""), 0
    if declared.isdecimal() and int(declared) > limit:
        raise too_large

    async def receive_within_limit() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > limit:
            raise too_large
        return message

    return receive_within_limit
