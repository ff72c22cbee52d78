"""The stores that a server holds: those in one PostgreSQL database, or those in the user's data folder."""

import os
from pathlib import Path

from inforce import home
from inforce.core.errors import InforceError, StoreError
from inforce.ledger.checkout import store_file
from inforce.store.database import Database
from inforce.store.schema import migrate
from inforce.store.sqlite import Sqlite
from inforce.store.store import Store
from inforce.team.serving.served import Served


class Stores:
    """What it keeps in memory is only a cache of the database, so any number of replicas can share one."""

    def __init__(self, url: str | None = None, root: Path | None = None) -> None:
        """``root`` is the folder of the workspace at hand, if there is one."""
        self._root = root
        self.at_hand = home.workspace_id(str(root)) if root else None
        self._shared = _postgres(url) if url else None
        self._open: dict[str, tuple[Served, int]] = {}

    def ensure(self, workspace: str) -> Served:
        if self._shared is None:
            os.makedirs(home.workspace_folder(workspace), mode=0o700, exist_ok=True)
        return self.find(workspace) or self._load(workspace)

    def find(self, workspace: str) -> Served | None:
        """The workspace, if it exists. This never creates one."""
        if workspace not in self._open:
            return self._load(workspace) if self._exists(workspace) else None
        served, known_head = self._open[workspace]
        store = served.store
        rows = store.database.run("SELECT number, instance, seq FROM workspaces WHERE id = ?", workspace)
        number, instance, head = rows[0] if rows else (None, None, 0)
        if (number, instance) == (store.number, store.instance) and head >= known_head:
            self._open[workspace] = served, head
            return served
        self._open.pop(workspace, None)  # the database was restored, so what is cached may never have happened
        return self.find(workspace)

    def all(self) -> list[Served]:
        """Every workspace; in the data folder, only those that this server has been asked about."""
        return self._among("SELECT id FROM workspaces")

    def with_queued_work(self) -> list[Served]:
        found = self._among("SELECT id FROM workspaces WHERE EXISTS (SELECT 1 FROM backlog WHERE workspace = number)")
        return [served for served in found if served.store.backlog.size()]

    def ping(self) -> None:
        """Raises StoreError if the database is away."""
        if self._shared:
            self._shared.run("SELECT 1")
        elif self.at_hand:
            self.find(self.at_hand)

    def close(self) -> None:
        if self._shared:
            self._shared.close()

    def _among(self, sql: str) -> list[Served]:
        ids = [row[0] for row in self._shared.run(sql)] if self._shared else list(self._open)
        return [served for served in map(self.find, ids) if served]

    def _exists(self, workspace: str) -> bool:
        if self._shared:
            return bool(self._shared.run("SELECT 1 FROM workspaces WHERE id = ?", workspace))
        return store_file(workspace).exists()

    def _load(self, workspace: str) -> Served:
        store = Store(self._shared or Sqlite(store_file(workspace)), workspace)
        served = Served(store, workspace, self._root if workspace == self.at_hand else None)
        return self._open.setdefault(workspace, (served, 0))[0]


def _postgres(url: str) -> Database:
    scheme, is_url, rest = url.partition("://")
    if is_url and scheme.partition("+")[0] in ("postgres", "postgresql"):
        url = f"postgresql://{rest}"  # without the driver that some frameworks name in the scheme
    elif is_url or "=" not in url:
        raise InforceError("--database takes a URL such as postgresql://USER@HOST/NAME; without it, none is needed.")
    try:
        from inforce.store.postgres import Postgres
    except ImportError:
        raise InforceError('PostgreSQL needs an extra; in the inforce folder, run pip install ".[postgres]".') from None
    database = Postgres(url)
    try:
        migrate(database)
    except StoreError:
        database.close()
        raise
    return database
