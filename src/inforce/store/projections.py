"""Turn events into the rows that queries read. Replaying the log gives the same rows."""

import json
from dataclasses import replace

from inforce.core.claims import Kind, Wording
from inforce.core.event_bodies import Compared, Listed, Read, Said, Verdict, as_said, body_of
from inforce.core.events import EventKind, LogEntry, timestamp
from inforce.core.identity import statement_fingerprint
from inforce.core.json_values import to_plain
from inforce.store.database import Row
from inforce.store.tables import Tables, as_json

_TABLES = ("versions", "readings", "listings", "checkouts", "edits", "pairs", "withdrawals")


class Projections(Tables):
    def apply(self, entry: LogEntry) -> None:
        seq, time = entry.seq, timestamp(entry.event.time)
        match body_of(entry.event):
            case Read() as read:
                self._read(read, seq, time)
            case Listed() as listed:
                self._listed(listed, seq, time)
            case Said() as said:
                self._said(said, entry, time)
            case Verdict() as verdict:
                self._ruled(verdict, entry, time)
            case Compared(pairs=pairs):
                self._insert("pairs", [(pair.a, pair.b, time, pair.label.value, pair.reason) for pair in pairs])

    def clear(self) -> None:
        for table in _TABLES:
            self._db.run(f"DELETE FROM {table} WHERE workspace = ?", self._workspace)

    def fill_in_fingerprints(self) -> None:
        """For the readings that an earlier release stored."""
        sql = "SELECT claim, version, wording FROM readings WHERE workspace = ? AND fingerprint IS NULL"
        if rows := self._db.run(sql, self._workspace):
            with self._db.transaction(self._workspace):
                self._db.run_many(
                    "UPDATE readings SET fingerprint = ? WHERE workspace = ? AND claim = ? AND version = ?",
                    [
                        (statement_fingerprint(json.loads(said)["statement"]), self._workspace, *key)
                        for *key, said in rows
                    ],
                )

    def _read(self, read: Read, seq: int, time: str) -> None:
        header = as_json(to_plain(read.header, sparse=True))
        self._insert("versions", [(read.version, read.path, read.lineage, read.checksum, header)])
        self._add_readings(
            [
                (placed.claim, read.version, seq, time, ordinal, placed.line, *_columns(placed.wording))
                for ordinal, placed in enumerate(read.claims)
                if placed.wording.quote
            ],
            seq,
        )

    def _said(self, said: Said, entry: LogEntry, time: str) -> None:
        successor = said.claim if said.claim not in said.replaces else None
        withdrawal = (entry.seq, time, entry.event.actor, successor, said.fate and said.fate.value)
        self._insert("withdrawals", [(claim, *withdrawal) for claim in said.replaces])
        if said.wording.quote:
            origin: dict[str, object] = {
                "session": said.session,
                "speaker": said.speaker,
                "branch": said.branch,
                "path": said.path,
            }
            origin["author"] = entry.event.actor if said.session is not None else None
            origin |= _circumstances(said, entry)
            place = (said.claim, entry.event.id, entry.seq, time, 0, said.line)
            self._add_readings([(*place, *_columns(said.wording, as_json(origin)))], entry.seq)

    def _ruled(self, verdict: Verdict, entry: LogEntry, time: str) -> None:
        """Queue the claims again, since a verdict can change a claim's kind, and so what it is compared with."""
        if verdict.amendment:
            self._said(as_said(verdict.amendment), entry, time)
        sql = "SELECT DISTINCT claim FROM readings WHERE workspace = ? AND kind <> ? AND claim IN (...)"
        rows = self._db.run_in(sql, self._workspace, Kind.DECISION.value, among=verdict.claims)
        self._queue([claim for (claim,) in rows], entry.seq)

    def _listed(self, listed: Listed, seq: int, time: str) -> None:
        self._insert("listings", [(listed.checkout, seq, file.path, time, file.version) for file in listed.files])
        self._insert("edits", [(listed.checkout, seq, edit.earlier, edit.later, time) for edit in listed.edits])
        self._db.run(
            """INSERT INTO checkouts VALUES (?, ?, ?, ?, ?) ON CONFLICT (workspace, checkout)
               DO UPDATE SET seq = excluded.seq, branch = excluded.branch, places = excluded.places""",
            *(self._workspace, listed.checkout, seq, listed.branch, as_json(listed.places)),
        )

    def _add_readings(self, rows: list[Row], seq: int) -> None:
        self._insert("readings", rows)
        self._queue([row[0] for row in rows], seq)

    def _queue(self, claims: list[str], seq: int) -> None:
        self._db.run_many(
            "INSERT INTO backlog VALUES (?, ?, ?) ON CONFLICT (workspace, claim) DO UPDATE SET seq = excluded.seq",
            [(self._workspace, claim, seq) for claim in claims],
        )

    def _insert(self, table: str, rows: list[Row]) -> None:
        if rows:
            self._db.run_many(
                f"INSERT INTO {table} VALUES (?{', ?' * len(rows[0])}) ON CONFLICT DO NOTHING",
                [(self._workspace, *row) for row in rows],
            )


def _circumstances(said: Said, entry: LogEntry) -> dict[str, object]:
    is_amendment = entry.event.kind is EventKind.RULED
    known = {"captured": said.captured, "alongside": said.alongside, "amends": is_amendment}
    return {name: value for name, value in known.items() if value}


def _columns(wording: Wording, origin: str | None = None) -> Row:
    """A reading's kind, wording, origin and fingerprint."""
    whole = wording if wording.statement else replace(wording, statement=wording.quote)
    if "" in (*whole.context, *whole.headings):  # parts of it were erased
        whole = replace(whole, context=tuple(filter(None, whole.context)), headings=tuple(filter(None, whole.headings)))
    return wording.kind.value, as_json(to_plain(whole, sparse=True)), origin, statement_fingerprint(whole.statement)
