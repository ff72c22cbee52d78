"""A workspace as a server sees it: no folder of its own, and a different person behind each request."""

import copy
import threading
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from inforce.core.event_bodies import Verdict
from inforce.core.events import Event, EventKind
from inforce.ledger import settings
from inforce.ledger.checkout import Checkout
from inforce.ledger.settings import Settings
from inforce.ledger.source_versions import SERVER_CHECKOUT
from inforce.store.store import Store
from inforce.store.team_settings import TeamSettings
from inforce.store.tokens import AccessTokens
from inforce.team.serving.admission import refuse_if_crossed

_ONCE_A_REQUEST = (EventKind.DECIDED, EventKind.RESTATEMENT_REJECTED, EventKind.RULED, EventKind.ERASED)


class Served(Checkout):
    def __init__(self, store: Store, workspace: str, files: Path | None) -> None:
        super().__init__(store, workspace, None, SERVER_CHECKOUT)
        self.tokens = AccessTokens(store, workspace)
        # Where the server was started in the workspace's folder, that checkout: its files can be searched.
        self.local = Checkout(store, workspace, files, SERVER_CHECKOUT) if files else None
        self.uploading = threading.Lock()
        self._parsed: dict[str, Settings] = {}
        self._event_ids: Iterator[str] | None = None
        self._seen: int | None = None

    @property
    def settings(self) -> Settings:
        """Those that an owner last sent, else those of the folder at hand."""
        text = TeamSettings(self.store).text()
        if text is None:
            return self.local.settings if self.local else super().settings
        if text not in self._parsed:
            self._parsed[text] = settings.parse(text)
        return self._parsed[text]

    def acting(self, actor: str, event_ids: Iterator[str] | None = None, seen: int | None = None) -> "Served":
        """A copy for one request. A repeated request gives its events the same ids, so the log drops them."""
        twin = copy.copy(self)
        twin.actor, twin._event_ids, twin._seen = actor, event_ids, seen
        return twin

    def event(self, kind: EventKind, body: object, time: datetime | None = None) -> Event:
        if isinstance(body, Verdict) and self._seen is not None:
            refuse_if_crossed(self, body, self._seen)
        event = super().event(kind, body, time)
        return replace(event, id=next(self._event_ids)) if self._event_ids and kind in _ONCE_A_REQUEST else event
