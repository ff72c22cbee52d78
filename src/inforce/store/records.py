"""Queries on the projections. ``until`` is the second clock: only what was recorded by then."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from inforce.core.claims import Kind, Wording
from inforce.core.documents import Header
from inforce.core.event_bodies import Pair
from inforce.core.events import timestamp
from inforce.core.json_values import from_plain
from inforce.core.results import Label
from inforce.store.database import Row
from inforce.store.tables import Tables

_READING = "SELECT claim, version, time, line, wording, origin, seq FROM readings WHERE workspace = ?"
_PAIR = "SELECT time, a, b, label, reason FROM pairs WHERE workspace = ?"
_END_OF_TIME = "9999"


@dataclass(frozen=True, slots=True)
class Reading:
    """A claim as it stood in one version of a source, or as it was said once."""

    claim: str
    version: str
    time: datetime
    line: int | None
    wording: Wording
    origin: dict[str, Any] | None  # None for a source's claim
    seq: int


@dataclass(frozen=True, slots=True)
class Withdrawal:
    """A speaker changed a decision or took it back or, with a ``fate``, deleted its branch."""

    claim: str
    seq: int
    actor: str
    successor: str | None
    fate: str | None


@dataclass(frozen=True, slots=True)
class Version:
    version: str
    path: str
    lineage: str
    checksum: str


@dataclass(frozen=True, slots=True)
class Lister:
    checkout: str
    seq: int
    branch: str | None
    places: tuple[str, ...]


class Records(Tables):
    def readings(self, claims: Sequence[str], until: datetime | None = None) -> list[Reading]:
        """The readings of these claims in the order of the log, which a clock that was set back cannot upset."""
        rows = self._db.run_in(f"{_READING} AND claim IN (...)", self._workspace, among=claims)
        latest = _limit(until)
        return [_reading(row) for row in sorted(rows, key=lambda row: row[-1]) if row[2] <= latest]

    def readings_of_version(self, version: str) -> list[Reading]:
        rows = self._db.run(f"{_READING} AND version = ? ORDER BY ordinal", self._workspace, version)
        return [_reading(row) for row in rows]

    def claim_ids(self, kind: Kind | None = None, after: int = 0) -> list[str]:
        """Every claim, those of one kind, or those read or said after an event of the log."""
        only, value = ("kind = ?", kind.value) if kind else ("seq > ?", after)
        return self._column(f"SELECT DISTINCT claim FROM readings WHERE workspace = ? AND {only}", value)

    def claim_ids_in(self, version: str) -> list[str]:
        return self._column("SELECT claim FROM readings WHERE workspace = ? AND version = ? ORDER BY ordinal", version)

    def claim_ids_near(self, version: str, claim: str, reach: int) -> list[str]:
        sql = """SELECT near.claim FROM readings it JOIN readings near USING (workspace, version)
                 WHERE workspace = ? AND version = ? AND it.claim = ?
                   AND near.ordinal BETWEEN it.ordinal - ? AND it.ordinal + ? ORDER BY near.ordinal"""
        return self._column(sql, version, claim, reach, reach)

    def copy_ids(self, fingerprints: Sequence[str]) -> list[str]:
        """The claims whose statement has, or once had, one of these fingerprints."""
        sql = "SELECT DISTINCT claim FROM readings WHERE workspace = ? AND fingerprint IN (...)"
        return [claim for (claim,) in self._db.run_in(sql, self._workspace, among=fingerprints)]

    def session_claim_ids(self) -> list[str]:
        return self._column("SELECT DISTINCT claim FROM readings WHERE workspace = ? AND origin IS NOT NULL")

    def withdrawals(self, claims: Sequence[str], until: datetime | None = None) -> list[Withdrawal]:
        sql = """SELECT claim, seq, actor, successor, fate FROM withdrawals
                 WHERE workspace = ? AND time <= ? AND claim IN (...)"""
        return [Withdrawal(*row) for row in sorted(self._db.run_in(sql, self._workspace, _limit(until), among=claims))]

    def withdrawn_for(self, successor: str) -> list[str]:
        return self._column("SELECT claim FROM withdrawals WHERE workspace = ? AND successor = ?", successor)

    def said_before(self, seq: int, limit: int) -> list[Reading]:
        """What sessions decided just before an event of the log, the latest first."""
        sql = f"{_READING} AND seq < ? AND origin IS NOT NULL ORDER BY seq DESC LIMIT ?"
        return [_reading(row) for row in self._db.run(sql, self._workspace, seq, limit)]

    def claim_ids_starting(self, prefix: str) -> list[str]:
        sql = "SELECT DISTINCT claim FROM readings WHERE workspace = ? AND claim >= ? AND claim < ? LIMIT 50"
        return self._column(sql, prefix, prefix + "z")

    def versions(self) -> dict[str, Version]:
        sql = "SELECT version, path, lineage, checksum FROM versions WHERE workspace = ? ORDER BY path, version"
        return {row[0]: Version(*row) for row in self._db.run(sql, self._workspace)}

    def headers(self, versions: Sequence[str]) -> dict[str, tuple[str, Header]]:
        """The path and header of each version."""
        sql = "SELECT version, path, header FROM versions WHERE workspace = ? AND version IN (...)"
        rows = self._db.run_in(sql, self._workspace, among=versions)
        return {version: (path, from_plain(Header, json.loads(header))) for version, path, header in rows}

    def listers(self) -> list[Lister]:
        """Every checkout that has listed its files, the most recent first."""
        sql = "SELECT checkout, seq, branch, places FROM checkouts WHERE workspace = ? ORDER BY seq DESC"
        rows = self._db.run(sql, self._workspace)
        return [Lister(checkout, seq, branch, tuple(json.loads(places))) for checkout, seq, branch, places in rows]

    def listings(self, checkout: str | None, until: datetime | None = None) -> list[tuple[str, str | None]]:
        """Each path and the version that it changed to, oldest first, in one checkout or in all."""
        return [(path, version) for path, version, _ in self._listings(checkout, until)]

    def listing_times(
        self, checkout: str | None, until: datetime | None = None
    ) -> list[tuple[str, str | None, datetime]]:
        """As ``listings``, with the time of each change."""
        rows = self._listings(checkout, until)
        return [(path, version, datetime.fromisoformat(time)) for path, version, time in rows]

    def _listings(self, checkout: str | None, until: datetime | None) -> list[Row]:
        only, values = ("AND checkout = ?", [checkout]) if checkout is not None else ("", [])
        sql = f"SELECT path, version, time FROM listings WHERE workspace = ? {only} AND time <= ? ORDER BY seq, path"
        return self._db.run(sql, self._workspace, *values, _limit(until))

    def edits(self, checkout: str, until: datetime | None = None) -> dict[str, str]:
        sql = "SELECT earlier, later FROM edits WHERE workspace = ? AND checkout = ? AND time <= ? ORDER BY seq"
        return dict(self._db.run(sql, self._workspace, checkout, _limit(until)))

    def pairs(self, until: datetime | None = None) -> list[Pair]:
        """The pairs whose latest comparison found a conflict, or a possible one."""
        return _disagreeing(_timed_pairs(self._db.run(f"{_PAIR} AND time <= ?", self._workspace, _limit(until))))

    def pairs_with(self, claims: Sequence[str]) -> list[Pair]:
        return _disagreeing(self.pair_history(claims))

    def pair_history(self, claims: Sequence[str]) -> list[tuple[datetime, Pair]]:
        found = (self._db.run_in(f"{_PAIR} AND {side} IN (...)", self._workspace, among=claims) for side in "ab")
        return _timed_pairs([row for rows in found for row in rows])

    def _column(self, sql: str, *values: object) -> list[str]:
        return [value for (value,) in self._db.run(sql, self._workspace, *values)]


def _limit(until: datetime | None) -> str:
    return timestamp(until) if until else _END_OF_TIME


def _reading(row: Row) -> Reading:
    claim, version, time, line, wording, origin, seq = row
    worded = from_plain(Wording, json.loads(wording))
    return Reading(claim, version, datetime.fromisoformat(time), line, worded, origin and json.loads(origin), seq)


def _timed_pairs(rows: list[Row]) -> list[tuple[datetime, Pair]]:
    return [
        (datetime.fromisoformat(time), Pair(a=a, b=b, label=Label(label), reason=reason))
        for time, a, b, label, reason in sorted(set(rows))
    ]


def _disagreeing(history: list[tuple[datetime, Pair]]) -> list[Pair]:
    latest = {(pair.a, pair.b): pair for _, pair in history}
    return [pair for pair in latest.values() if pair.label in (Label.CONFLICT, Label.POSSIBLE)]
