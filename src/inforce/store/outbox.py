"""A laptop's side of the exchange with its team server. It lives beside the log, so the two cannot drift apart."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass

from inforce.core.events import LogEntry
from inforce.store.store import Store
from inforce.store.tables import Tables

_AT_ONCE = 200


@dataclass(frozen=True, slots=True)
class SyncPosition:
    pulled: int = 0  # in the server's log
    pushed: int = 0  # in this log
    witness: str = ""  # the furthest point seen in the server's log, which a restored server no longer has
    settings: str = ""  # a digest of the settings that were last sent


class Outbox(Tables):
    def __init__(self, store: Store) -> None:
        super().__init__(store.database, store.number)
        self._store = store

    def cursor(self) -> SyncPosition:
        sql = "SELECT pulled, pushed, witness, settings FROM team_cursor WHERE workspace = ?"
        rows = self._db.run(sql, self._workspace)
        return SyncPosition(*rows[0]) if rows else SyncPosition()

    def move(self, cursor: SyncPosition) -> None:
        with self._store.transaction():
            self._db.run("DELETE FROM team_cursor WHERE workspace = ?", self._workspace)
            self._db.run("INSERT INTO team_cursor VALUES (?, ?, ?, ?, ?)", self._workspace, *astuple(cursor))

    def start_over(self, *, offer_refused: bool) -> None:
        """Forget what the server was known to have."""
        only = "" if offer_refused else "AND refusal IS NULL"
        with self._store.transaction():
            self._db.run(f"DELETE FROM deliveries WHERE workspace = ? {only}", self._workspace)
            self.move(SyncPosition())

    def next_to_send(self, after: int) -> tuple[list[LogEntry], int]:
        """The unsent events in the next stretch of the log, and where that stretch ends."""
        entries = self._store.log.page(after, _AT_ONCE)
        sql = "SELECT event FROM deliveries WHERE workspace = ? AND event IN (...)"
        done = {event for (event,) in self._db.run_in(sql, self._workspace, among=[e.event.id for e in entries])}
        return [entry for entry in entries if entry.event.id not in done], entries[-1].seq if entries else after

    def unsent(self) -> int:
        sql = """SELECT count(*) FROM events e WHERE workspace = ? AND seq > ?
                 AND NOT EXISTS (SELECT 1 FROM deliveries d WHERE d.workspace = e.workspace AND d.event = e.id)"""
        return int(self._db.run(sql, self._workspace, self.cursor().pushed)[0][0])

    def unscanned(self, name: str, limit: int) -> list[str]:
        """Claims that came from others and cannot be searched yet, the newest first."""
        sql = """SELECT claim FROM backlog b WHERE workspace = ?
                 AND (SELECT actor FROM events e WHERE e.workspace = b.workspace AND e.seq = b.seq) <> ?
                 ORDER BY seq DESC LIMIT ?"""
        return [claim for (claim,) in self._db.run(sql, self._workspace, name, limit)]

    def delivered(self, events: Iterable[str]) -> None:
        with self._store.transaction():
            self._db.run_many(
                """INSERT INTO deliveries VALUES (?, ?, NULL)
                   ON CONFLICT (workspace, event) DO UPDATE SET refusal = NULL""",
                [(self._workspace, event) for event in events],
            )

    def refused(self, reasons: Mapping[str, str]) -> None:
        """An event that nobody would miss has an empty reason, and is not reported."""
        with self._store.transaction():
            self._db.run_many(
                "INSERT INTO deliveries VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                [(self._workspace, event, reason) for event, reason in reasons.items()],
            )

    def kept(self) -> dict[str, int]:
        """How many events stay on this machine, for each reason."""
        sql = "SELECT refusal, count(*) FROM deliveries WHERE workspace = ? AND refusal > '' GROUP BY refusal"
        return dict(sorted(self._db.run(sql, self._workspace)))
