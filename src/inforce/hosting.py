"""The server's facade: a ``Host`` keeps many teams' workspaces, each as a ``HostedWorkspace``."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from inforce import home, team
from inforce.core.claims import Claim, Speaker
from inforce.core.errors import InforceError
from inforce.core.event_bodies import body_of
from inforce.core.events import Event, timestamp
from inforce.core.motions import Motion
from inforce.core.results import Conflict, as_conflict_id
from inforce.core.rulings import Ruling, ruling_of
from inforce.ledger import settings
from inforce.ledger.checkout import local_user
from inforce.page_views.views import PageViews
from inforce.store.roles import Role
from inforce.store.team_settings import TeamSettings
from inforce.store.tokens import AccessTokens, Grant, workspace_of
from inforce.team.serving import announcing, pages
from inforce.team.serving.admission import Refusal, admit
from inforce.team.serving.attempts import Attempt, KeyReusedError
from inforce.team.serving.pages import OtherLogError
from inforce.team.serving.served import Served
from inforce.team.serving.stores import Stores
from inforce.text.redact import redact
from inforce.workspace import Workspace

if TYPE_CHECKING:
    from inforce.erasure.erase import EraseReport
    from inforce.ingest.intake import IngestReport

__all__ = [
    "Attempt",
    "Event",
    "Grant",
    "Host",
    "HostedWorkspace",
    "KeyReusedError",
    "OtherLogError",
    "PageViews",
    "Refusal",
    "Role",
    "as_conflict_id",
    "timestamp",
]


class Host:
    """The workspaces in one PostgreSQL database or, with no ``database``, those in the user's data folder."""

    def __init__(self, database: str | None = None, root: Path | None = None) -> None:
        """``root`` is the folder of the workspace at hand, if there is one."""
        self._stores = Stores(database, root)
        self.at_hand = self._stores.at_hand

    @classmethod
    def open(cls, database: str | None = None) -> Host:
        """A host whose workspace at hand is the one in or above the working folder, if there is one."""
        root = Workspace.find_root()
        if root and not database:
            Workspace.open(root)  # a clone that nobody attached must not open the store that its id names
        return cls(database, root)

    @staticmethod
    def operator() -> Grant:
        """An owner's grant, for whoever runs the server."""
        return Grant(local_user(), Role.OWNER)

    def ensure(self, id: str) -> HostedWorkspace:
        """The workspace with this id, which is created if it is new here."""
        if not home.is_workspace_id(id.lower()):
            raise InforceError(f"The workspace's id is not a UUID; copy it from {home.SETTINGS_FILE}.")
        return HostedWorkspace(self._stores.ensure(id.lower()))

    def opened_by(self, token: str) -> tuple[HostedWorkspace, Grant] | None:
        """The token's workspace, acting in its holder's name. None if it is unknown, revoked or expired."""
        id = workspace_of(token)
        served = self._stores.find(id) if id else None
        if served is None:
            return None
        grant = served.tokens.check(token)
        return (HostedWorkspace(served.acting(grant.name)), grant) if grant else None

    def all(self) -> list[HostedWorkspace]:
        """Every workspace of the database or, in the data folder, those that this server has been asked about."""
        return list(map(HostedWorkspace, self._stores.all()))

    def with_queued_work(self) -> list[HostedWorkspace]:
        return list(map(HostedWorkspace, self._stores.with_queued_work()))

    def ping(self) -> None:
        """Raises StoreError if the database is away."""
        self._stores.ping()

    def close(self) -> None:
        self._stores.close()


class HostedWorkspace(Workspace):
    """A team's workspace. It has no folder, and any number of replicas may serve it at once."""

    _checkout: Served

    @property
    def tokens(self) -> AccessTokens:
        return self._checkout.tokens

    @property
    def joined_to(self) -> str | None:
        """The address of the team server that the folder at hand has joined, if it has."""
        member = team.member(self._checkout.local) if self._checkout.local else None
        return member.url if member else None

    def page_views(self) -> PageViews:
        """What the review page draws."""
        with self.batch():
            return PageViews(self._checkout)

    def put_settings(self, text: str) -> str:
        """Go by this text of ``inforce.toml`` from now on. Returns it as it is stored, without secrets."""
        text = redact(text)
        settings.parse(text)
        TeamSettings(self._checkout.store).put(text)
        return text

    # The log

    def head(self) -> int:
        """The number of the last event."""
        return self._checkout.store.log.head()

    def position(self, witness: str = "") -> tuple[int, str]:
        """The number of the last event, and a witness: a text that names the log up to there.

        Raises OtherLogError unless the log still has what an earlier ``witness`` names.
        """
        return pages.position(self._checkout.store.log, witness)

    def events_after(self, after: int, limit: int) -> list[dict[str, Any]]:
        """Events as JSON values. Fewer than ``limit`` when they are large."""
        return pages.events_after(self._checkout.store.log, after, limit)

    def admit(self, grant: Grant, events: Sequence[Any], seen: int | None) -> tuple[int, list[Refusal]]:
        """Record what a laptop pushed. Returns how many events were new, and those that were refused."""
        return admit(self._checkout, grant, events, seen)

    # Writes that are safe to repeat

    def upload(self, files: Mapping[str, Callable[[], bytes]], remove: Sequence[str]) -> IngestReport:
        """As ``take_in``. Each upload works off the whole backlog, so others wait, and idle replicas keep out of it."""
        store = self._checkout.store
        with self._checkout.uploading, store.database.job(store.number):
            listed = {source.path for source in self.sources()} if remove else set()
            gone = [path for path in dict.fromkeys(remove) if path in listed and path not in files]
            return self.take_in(files, gone)

    def decide_once(self, attempt: Attempt, text: str, session: str, statement: str | None, speaker: Speaker) -> Claim:
        attempt.recorded(self._checkout)  # refuses a key that another request used
        workspace = self._attempting(attempt)
        record = workspace.decide if speaker is Speaker.PERSON else workspace.propose
        return record(text, session, statement)

    def rule_once(self, attempt: Attempt, motions: Sequence[Motion], reason: str, seen: int | None) -> Ruling:
        """As ``rule``. Raises AlreadyRuledError if an event after ``seen`` rules on the same claims."""
        with self._checkout.store.transaction():
            event = attempt.recorded(self._checkout)
            return ruling_of(event) if event else self._attempting(attempt, seen).rule(motions, reason)

    def erase_once(self, attempt: Attempt, id: str, containing: bool) -> EraseReport:
        from inforce.erasure.erase import EraseReport

        if event := attempt.recorded(self._checkout):
            return EraseReport(body_of(event).all_claims, [], [])
        return self._attempting(attempt).erase(id, containing)

    def _attempting(self, attempt: Attempt, seen: int | None = None) -> Workspace:
        return Workspace(self._checkout.acting(self.actor, attempt.event_ids(self.actor), seen))

    # Background work

    def queued(self) -> int:
        """How many claims wait to be indexed and scanned."""
        return self._checkout.store.backlog.size()

    def scan_queued(self) -> None:
        """Index and compare the queued claims, unless another replica is doing so."""
        store = self._checkout.store
        with store.database.job(store.number) as taken:
            if taken:
                self.settle(soon=True)
                if self.queued():
                    self.settle()

    def start_announcing(self) -> None:
        """The first time, count every open conflict as announced."""
        announcing.start(self._checkout)

    def announce_next(self, post: Callable[[Conflict], None]) -> bool:
        """Post the oldest conflict that no replica has announced. Returns whether none is left."""
        return announcing.announce_next(self._checkout, post)
