"""The text of a workspace's settings file, as an owner last sent it to the server."""

from inforce.store.store import Store
from inforce.store.tables import Tables


class TeamSettings(Tables):
    def __init__(self, store: Store) -> None:
        super().__init__(store.database, store.number)

    def text(self) -> str | None:
        rows = self._db.run("SELECT content FROM team_settings WHERE workspace = ?", self._workspace)
        return rows[0][0] if rows else None

    def put(self, text: str) -> None:
        self._db.run(
            "INSERT INTO team_settings VALUES (?, ?) ON CONFLICT (workspace) DO UPDATE SET content = excluded.content",
            *(self._workspace, text),
        )
