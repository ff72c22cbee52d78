"""The job queue: claims that are recorded but not yet indexed and scanned. Any process may do any of it, twice."""

import threading
from collections.abc import Mapping, Sequence

from inforce.store.database import Database
from inforce.store.tables import Tables


class Backlog(Tables):
    def __init__(self, database: Database, workspace: int) -> None:
        super().__init__(database, workspace)
        self.lock = threading.RLock()  # threads that take turns find their work done, rather than all doing all of it

    def waiting(self) -> dict[str, int]:
        """Each claim, oldest first, with the event that queued it."""
        return dict(self._db.run("SELECT claim, seq FROM backlog WHERE workspace = ? ORDER BY seq", self._workspace))

    def size(self) -> int:
        return int(self._db.run("SELECT count(*) FROM backlog WHERE workspace = ?", self._workspace)[0][0])

    def redo(self, claims: Sequence[str]) -> None:
        self.forget(claims)
        self._db.run_many("INSERT INTO backlog VALUES (?, ?, 0)", [(self._workspace, claim) for claim in claims])

    def forget(self, claims: Sequence[str]) -> None:
        for table in ("scanned", "backlog"):
            self._db.run_in(
                f"DELETE FROM {table} WHERE workspace = ? AND claim IN (...)", self._workspace, among=claims
            )

    def signatures(self, claims: Sequence[str]) -> dict[str, str]:
        """What each claim looked like when it was last scanned."""
        sql = "SELECT claim, signature FROM scanned WHERE workspace = ? AND claim IN (...)"
        return dict(self._db.run_in(sql, self._workspace, among=claims))

    def signed_without(self, prefix: str) -> list[str]:
        sql = "SELECT claim FROM scanned WHERE workspace = ? AND substr(signature, 1, ?) <> ?"
        return [claim for (claim,) in self._db.run(sql, self._workspace, len(prefix), prefix)]

    def finish(self, done: Mapping[str, int], signatures: Mapping[str, str]) -> None:
        """Take these claims off the queue and keep their signatures. One that a later event queued again stays."""
        self._db.run_many(
            "DELETE FROM backlog WHERE workspace = ? AND claim = ? AND seq = ?",
            [(self._workspace, claim, seq) for claim, seq in done.items()],
        )
        self._db.run_many(
            """INSERT INTO scanned VALUES (?, ?, ?)
               ON CONFLICT (workspace, claim) DO UPDATE SET signature = excluded.signature""",
            [(self._workspace, claim, signature) for claim, signature in signatures.items()],
        )
