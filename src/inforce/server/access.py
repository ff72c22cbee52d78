"""Who is asking. A route takes ``Reader``, ``Writer`` or ``Owner``, and gets the workspace in that person's name."""

from dataclasses import dataclass
from typing import Annotated, Any

from anyio import CapacityLimiter, to_thread
from fastapi import Depends, Path, Request, Security
from fastapi.security import HTTPBearer

from inforce.hosting import Grant, Host, HostedWorkspace, Role
from inforce.server.options import Options
from inforce.server.rate import RateLimit
from inforce.server.replies import RefusalError

_BURST_SECONDS = 3
_WRONG_TOKENS_A_SECOND, _WRONG_TOKENS_AT_ONCE = 2, 300
_CHALLENGE = {"WWW-Authenticate": "Bearer"}
_bearer = HTTPBearer(auto_error=False, scheme_name="token", description="From `inforce token create`.")


@dataclass(frozen=True, slots=True)
class Visit:
    workspace: HostedWorkspace
    grant: Grant
    token: str


class Door:
    """Checks each token against the database, so a revoked one stops working on every replica at once."""

    def __init__(self, host: Host, options: Options) -> None:
        self._host = host
        self._requests = RateLimit(options.rate, options.rate * _BURST_SECONDS)
        self._wrong_tokens = RateLimit(_WRONG_TOKENS_A_SECOND, _WRONG_TOKENS_AT_ONCE)
        self.threads = CapacityLimiter(8)  # for quick look-ups, which must not queue behind models

    async def admit(self, request: Request, token: str) -> Visit:
        if not token:
            raise RefusalError(401, "A token is needed; send it as `Authorization: Bearer TOKEN`.", headers=_CHALLENGE)
        visit = await self.recognise(token)
        if not visit:
            self._wrong_tokens.spend(request.client and request.client.host)
            message = "That token is unknown, revoked or expired; ask for a new one."
            raise RefusalError(401, message, headers=_CHALLENGE)
        self._requests.spend((visit.workspace.id, visit.grant.name))
        return visit

    async def recognise(self, token: str) -> Visit | None:
        return await to_thread.run_sync(self._look_up, token, limiter=self.threads)

    def _look_up(self, token: str) -> Visit | None:
        opened = self._host.opened_by(token)
        return Visit(*opened, token) if opened else None


def cookie_name(request: Request) -> str:
    """Browsers share cookies between ports, and two servers on one machine must not sign each other out."""
    port = request.headers.get("host", "").rpartition(":")[2]
    return f"inforce_{port}" if port.isdecimal() else "inforce"


def bearer_token(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


async def _visit(request: Request, _: Annotated[object, Depends(_bearer)]) -> Visit:
    visit: Visit = request.state.visit
    return visit


def _needing(role: Role) -> Any:
    async def visit_to(
        workspace: Annotated[str, Path(description="The `id` in inforce.toml. `GET /v1/workspaces` gives it too.")],
        visit: Annotated[Visit, Depends(_visit)],
    ) -> Visit:
        if workspace.lower() != visit.workspace.id:
            raise RefusalError(403, "The token is for another workspace; ask for one that is for this.")
        if not visit.grant.role.covers(role):
            raise RefusalError(403, f"Only {role.holder} can do this, and the token is {visit.grant.role.holder}'s.")
        return visit

    return Security(visit_to, scopes=[role.value])


Anyone = Annotated[Visit, Security(_visit, scopes=[Role.READER.value])]  # for routes that name no workspace
Reader = Annotated[Visit, _needing(Role.READER)]
Writer = Annotated[Visit, _needing(Role.WRITER)]
Owner = Annotated[Visit, _needing(Role.OWNER)]
