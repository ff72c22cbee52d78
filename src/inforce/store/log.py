"""The hash-chained event log."""

import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from inforce.core.errors import StoreError
from inforce.core.events import CHAIN_START, Event, EventKind, LogEntry, chain_hash, timestamp
from inforce.store.database import Row
from inforce.store.tables import Tables, as_json

_COLUMNS = "seq, hash, id, kind, time, actor, body"
_PAGE = 200


class Log(Tables):
    def head(self) -> int:
        """The sequence number of the last event."""
        return self.tip()[0]

    def tip(self) -> tuple[int, str]:
        """The last event's sequence number and hash."""
        ((seq, hashed),) = self._db.run("SELECT seq, hash FROM workspaces WHERE number = ?", self._workspace)
        return seq, hashed

    def last(self, kind: EventKind) -> int:
        rows = self._db.run("SELECT max(seq) FROM events WHERE workspace = ? AND kind = ?", self._workspace, kind.value)
        return int(rows[0][0] or 0)

    def page(self, after: int, limit: int, kind: EventKind | None = None) -> list[LogEntry]:
        return [_entry(row) for row in self._rows(after, limit, kind)]

    def entries(self, kind: EventKind | None = None, after: int = 0) -> Iterator[LogEntry]:
        while page := self.page(after, _PAGE, kind):
            yield from page
            after = page[-1].seq

    def known(self, ids: Sequence[str]) -> set[str]:
        rows = self._db.run_in("SELECT id FROM events WHERE workspace = ? AND id IN (...)", self._workspace, among=ids)
        return {event for (event,) in rows}

    def starting(self, prefix: str) -> list[LogEntry]:
        """The events whose id starts like this."""
        sql = f"SELECT {_COLUMNS} FROM events WHERE workspace = ? AND id >= ? AND id < ? ORDER BY id"
        return [_entry(row) for row in self._db.run(sql, self._workspace, prefix, prefix + "~")]

    def hash_at(self, seq: int) -> str | None:
        rows = self._db.run("SELECT hash FROM events WHERE workspace = ? AND seq = ?", self._workspace, seq)
        return rows[0][0] if rows else None

    def extend(self, events: Iterable[Event]) -> list[LogEntry]:
        """Give each event its order and hash. The caller holds the transaction and has dropped duplicates."""
        seq, previous = self.tip()
        entries = []
        for event in events:
            seq, previous = seq + 1, chain_hash(previous, event)
            entries.append(LogEntry(seq, previous, event))
        self._db.run_many(
            f"INSERT INTO events (workspace, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [(self._workspace, *_row(entry)) for entry in entries],
        )
        self._db.run("UPDATE workspaces SET seq = ?, hash = ? WHERE number = ?", seq, previous, self._workspace)
        return entries

    def replace_body(self, seq: int, body: object) -> None:
        """For erasure alone: any other change breaks the chain."""
        self._db.run("UPDATE events SET body = ? WHERE workspace = ? AND seq = ?", as_json(body), self._workspace, seq)

    def verify(self) -> str | None:
        """What is wrong with the chain, or None when it is whole."""
        head, head_hash = self.tip()
        seq, previous = 0, CHAIN_START
        while seq < head:
            rows = self._rows(seq, min(_PAGE, head - seq), None)
            if not rows:
                return f"event {seq + 1} is missing"
            for row in rows:
                seq += 1
                if row[0] != seq:
                    return f"event {seq} is missing"
                if not _follows(previous, row):
                    return f"event {seq} was altered"
                previous = row[1]
        if self._rows(head, 1, None) and self.head() == head:
            return f"event {head + 1} was not written by inforce"
        return None if previous == head_hash else f"event {head} was altered"

    def _rows(self, after: int, limit: int, kind: EventKind | None) -> list[Row]:
        only, values = ("AND kind = ?", [kind.value]) if kind else ("", [])
        return self._db.run(
            f"SELECT {_COLUMNS} FROM events WHERE workspace = ? {only} AND seq > ? ORDER BY seq LIMIT ?",
            *(self._workspace, *values, after, limit),
        )


def _row(entry: LogEntry) -> Row:
    event = entry.event
    return entry.seq, entry.hash, event.id, event.kind.value, timestamp(event.time), event.actor, as_json(event.body)


def _entry(row: Row) -> LogEntry:
    seq, hashed, event, kind, time, actor, body = row
    try:
        when = datetime.fromisoformat(time)
        return LogEntry(
            seq, hashed, Event(id=event, kind=EventKind(kind), time=when, actor=actor, body=json.loads(body))
        )
    except (TypeError, ValueError):
        raise StoreError(f"Event {seq} of the log cannot be read; run `inforce doctor`.") from None


def _follows(previous: str, row: Row) -> bool:
    try:
        entry = _entry(row)
        return chain_hash(previous, entry.event) == entry.hash
    except (StoreError, KeyError):
        return False
