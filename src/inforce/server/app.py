"""The HTTP application."""

import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from importlib.metadata import version

from anyio import to_thread
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from inforce import Workspace
from inforce.hosting import Host
from inforce.server import page, sign_in
from inforce.server.access import Authenticator
from inforce.server.api import events, reading, service, verdicts, writing
from inforce.server.feed import Feeds
from inforce.server.gate import Gate
from inforce.server.jobs import Repeating, scan_queued
from inforce.server.metrics import Metrics
from inforce.server.options import Options
from inforce.server.replies import Failure, failure
from inforce.server.slack_webhook import Webhook

_WARM_UP_SECONDS = 3
_THREADS = 100  # writers wait their turn on a thread each, and must leave some for readers
_DESCRIPTION = """\
Records which decision is in force. Send `Authorization: Bearer TOKEN`. A token is for one workspace and one role, \
and each operation's `security` names the least role that may call it: readers ask, writers also ingest and \
propose, owners also rule. Fields may be added to any answer, so ignore those that you do not know."""
_FAILURES = {
    400: "The request cannot be carried out",
    401: "No token, or one that is unknown or revoked",
    403: "The token is for a lower role or another workspace, or another site made the request",
    404: "No such claim, conflict or verdict",
    413: "The body is too large",
    422: "The request does not fit this description",
    429: "Too many requests; see Retry-After",
    503: "The database is away; repeat the request, with the same Idempotency-Key",
}


def create_app(host: Host, options: Options, stopping: Callable[[], bool] = bool) -> FastAPI:
    """The application. Its live feeds end once ``stopping`` is true."""
    metrics, authenticator = Metrics(), Authenticator(host, options)
    scanning = Repeating("scan", partial(scan_queued, host), 1, metrics)
    jobs = [scanning]
    if options.webhook:
        webhook = Webhook(options.webhook, host, options.urls[0] if options.urls else None)
        jobs.append(Repeating("webhook", webhook.announce_new, 1, metrics))

    @asynccontextmanager
    async def running_jobs(_: FastAPI) -> AsyncIterator[None]:
        to_thread.current_default_thread_limiter().total_tokens = _THREADS
        warming = threading.Thread(target=Workspace.warm_up, daemon=True)
        warming.start()
        for job in jobs:
            job.start()
        yield
        for job in jobs:
            job.stop()
        warming.join(_WARM_UP_SECONDS)

    app = FastAPI(
        title="inforce",
        version=version("inforce"),
        description=_DESCRIPTION,
        docs_url=None,  # FastAPI's viewers load scripts from a CDN
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        lifespan=running_jobs,
    )
    state = app.state
    state.host, state.options, state.authenticator, state.metrics = host, options, authenticator, metrics
    state.scanning, state.feeds = scanning, Feeds(authenticator, metrics, stopping)
    app.add_middleware(Gate, options=options, authenticator=authenticator, metrics=metrics)
    for refusal in (HTTPException, RequestValidationError):
        app.add_exception_handler(refusal, lambda _, error: failure(error))
    for router in (service.router, sign_in.router, page.router):
        app.include_router(router)
    for part in (reading, writing, verdicts, events):
        app.include_router(
            part.router,
            prefix="/v1/workspaces/{workspace}",
            responses={status: {"model": Failure, "description": why} for status, why in _FAILURES.items()},
        )
    return app
