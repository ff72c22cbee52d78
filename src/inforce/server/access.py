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
class Caller:
    """Whoever holds the request's token, with the workspace that acts in their name."""

    workspace: HostedWorkspace
    grant: Grant
    token: str


class Authenticator:
    """Checks each token against the database, so a revoked one stops working on every replica at once."""

    def __init__(self, host: Host, options: Options) -> None:
        self._host = host
        self._requests = RateLimit(options.rate, options.rate * _BURST_SECONDS)
        self._wrong_tokens = RateLimit(_WRONG_TOKENS_A_SECOND, _WRONG_TOKENS_AT_ONCE)
        self.threads = CapacityLimiter(8)  # for quick look-ups, which must not queue behind models

    async def admit(self, request: Request, token: str) -> Caller:
        if not token:
            raise RefusalError(401, "A token is needed; send it as `Authorization: Bearer TOKEN`.", headers=_CHALLENGE)
        caller = await self.recognise(token)
        if not caller:
            self._wrong_tokens.spend(request.client and request.client.host)
            message = "That token is unknown, revoked or expired; ask for a new one."
            raise RefusalError(401, message, headers=_CHALLENGE)
        self._requests.spend((caller.workspace.id, caller.grant.name))
        return caller

    async def recognise(self, token: str) -> Caller | None:
        return await to_thread.run_sync(self._look_up, token, limiter=self.threads)

    def _look_up(self, token: str) -> Caller | None:
        opened = self._host.opened_by(token)
        return Caller(*opened, token) if opened else None


def cookie_name(request: Request) -> str:
    """A name with the port in it: browsers share cookies between ports, and two servers would sign each other out."""
    port = request.headers.get("host", "").rpartition(":")[2]
    return f"inforce_{port}" if port.isdecimal() else "inforce"


def bearer_token(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


async def _caller(request: Request, _: Annotated[object, Depends(_bearer)]) -> Caller:
    caller: Caller = request.state.caller
    return caller


def _needing(role: Role) -> Any:
    async def caller_in(
        workspace: Annotated[str, Path(description="The `id` in inforce.toml. `GET /v1/workspaces` gives it too.")],
        caller: Annotated[Caller, Depends(_caller)],
    ) -> Caller:
        if workspace.lower() != caller.workspace.id:
            raise RefusalError(403, "The token is for another workspace; ask for one that is for this.")
        if not caller.grant.role.covers(role):
            raise RefusalError(403, f"Only {role.holder} can do this, and the token is {caller.grant.role.holder}'s.")
        return caller

    return Security(caller_in, scopes=[role.value])


Anyone = Annotated[Caller, Security(_caller, scopes=[Role.READER.value])]  # for routes that name no workspace
Reader = Annotated[Caller, _needing(Role.READER)]
Writer = Annotated[Caller, _needing(Role.WRITER)]
Owner = Annotated[Caller, _needing(Role.OWNER)]
