"""The conflicts that the webhook has announced."""

from collections.abc import Iterable

from inforce.store.store import Store
from inforce.store.tables import Tables


class Announced(Tables):
    def __init__(self, store: Store) -> None:
        super().__init__(store.database, store.number)

    def all(self) -> set[str]:
        return {row[0] for row in self._db.run("SELECT conflict FROM announced WHERE workspace = ?", self._workspace)}

    def add(self, conflicts: Iterable[str]) -> None:
        rows = [(self._workspace, conflict) for conflict in sorted(conflicts)]
        self._db.run_many("INSERT INTO announced VALUES (?, ?) ON CONFLICT DO NOTHING", rows)
