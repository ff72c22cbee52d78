"""The server itself, and which workspace a token opens."""

from dataclasses import dataclass

from anyio import fail_after, to_thread
from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from inforce import StoreError
from inforce.hosting import Grant
from inforce.server.access import Anyone, Caller, Reader
from inforce.server.replies import Failure, Page, reply

_HEALTH_SECONDS = 2

router = APIRouter()


@dataclass(frozen=True, slots=True)
class Health:
    status: str


@dataclass(frozen=True, slots=True)
class Workspace:
    """`head` is the number of the last event. `you` is the token's name and role."""

    id: str
    head: int
    you: Grant


@router.get("/healthz", response_model=Health, responses={503: {"model": Failure}}, tags=["service"])
async def health(request: Request) -> Response:
    """200 while the database answers. It needs no token."""
    state = request.app.state
    try:
        with fail_after(_HEALTH_SECONDS):
            await to_thread.run_sync(state.host.ping, abandon_on_cancel=True, limiter=state.authenticator.threads)
    except TimeoutError:
        raise StoreError("The database did not answer the health check.") from None
    return reply(Health("ok"))


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}}, tags=["service"])
def metrics(request: Request, caller: Anyone) -> Response:
    """In Prometheus's text format."""
    return Response(request.app.state.metrics.text(caller.workspace), media_type=CONTENT_TYPE_LATEST)


@router.get("/v1/workspaces", response_model=Page[Workspace], tags=["workspaces"])
def list_workspaces(caller: Anyone) -> Response:
    """The one workspace that the token is for. `inforce token create` adds a workspace to a server."""
    return reply(Page([_workspace(caller)], None, 1))


@router.get("/v1/workspaces/{workspace}", response_model=Workspace, tags=["workspaces"])
def get_workspace(caller: Reader) -> Response:
    return reply(_workspace(caller))


def _workspace(caller: Caller) -> Workspace:
    return Workspace(caller.workspace.id, caller.workspace.head(), caller.grant)
