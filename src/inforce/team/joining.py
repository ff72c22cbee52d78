"""Join a team server, and leave it."""

import logging
import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from inforce import home
from inforce.core.errors import InforceError, NotFoundError
from inforce.indexing.backlog import settle
from inforce.ledger import membership
from inforce.ledger.checkout import Checkout
from inforce.ledger.membership import Membership, TeamError
from inforce.ledger.progress import Progress, silent
from inforce.network import is_loopback
from inforce.store.outbox import Outbox
from inforce.store.roles import Role
from inforce.store.tokens import workspace_of
from inforce.team import outage_notices
from inforce.team.client import TeamServer
from inforce.team.exchanging import Exchange
from inforce.transfer import rulings_merge


@dataclass(frozen=True, slots=True)
class JoinReport:
    url: str
    workspace: str
    name: str
    role: Role
    sent: int
    received: int
    kept: dict[str, int]


def join(folder: str | os.PathLike[str], url: str, token: str, progress: Progress = silent) -> JoinReport:
    """Join, and exchange every event afresh. Nothing changes here until the server has taken the token."""
    root = home.find_root(os.fspath(folder))
    if root is None:
        raise NotFoundError(f"No {home.SETTINGS_FILE} in or above {Path(folder).resolve()}; join from a clone.")
    member = _introduced(_address(url), token.strip(), home.workspace_id(root))
    checkout = Checkout.create(root)
    rulings_merge.merge_if_possible(checkout)
    exchange = Exchange(checkout, member, patient=True, progress=progress)
    exchange.begin()
    exchange.run()
    settle(checkout, progress)
    received = exchange.run()
    outage_notices.online(checkout)
    kept = Outbox(checkout.store).kept()
    return JoinReport(member.url, checkout.workspace, member.name, member.role, exchange.sent, received, kept)


def leave(checkout: Checkout) -> None:
    """Forget the server and the token. The store keeps everything that it has."""
    membership.remove(checkout.folder)


def _address(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or any((parts.username, parts.password, parts.query, parts.fragment)):
        raise InforceError("That is not a server's address; give one such as https://inforce.example.com.")
    if parts.scheme == "http" and not is_loopback(parts.hostname or ""):
        logging.getLogger("inforce").warning("Over http:// the token and the record travel unencrypted; use https://.")
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"


def _introduced(url: str, token: str, workspace: str | None) -> Membership:
    bound_to = workspace_of(token)
    if not bound_to:
        raise InforceError("INFORCE_TOKEN does not hold an inforce token; `inforce token create` prints one.")
    if bound_to != workspace:
        raise InforceError(f"The token is for workspace {bound_to}, not this one ({workspace}); ask for another.")
    answer = TeamServer(url, token, patient=True).call("GET", f"/workspaces/{workspace}")
    try:
        return Membership(url, token, str(answer["you"]["name"]), Role(answer["you"]["role"]))
    except (KeyError, TypeError, ValueError):
        raise TeamError(f"{url} did not answer as inforce does; check the address.") from None
