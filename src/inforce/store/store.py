"""One workspace's store."""

import secrets
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace

from inforce.core.erasure import Erasure
from inforce.core.event_bodies import Erased, body_of
from inforce.core.events import CHAIN_START, Event, EventKind, LogEntry
from inforce.store.backlog import Backlog
from inforce.store.database import Database
from inforce.store.log import Log
from inforce.store.postings import Postings
from inforce.store.projections import Projections
from inforce.store.records import Records
from inforce.store.schema import SCHEMA_LOCK, migrate

_MOST_COMMITS = 20


class Store:
    def __init__(self, database: Database, workspace: str) -> None:
        migrate(database)
        self.database = database
        # The instance tells this copy of the workspace from those on other machines.
        self.number, self.instance = _register(database, workspace)
        self.log = Log(database, self.number)
        self.records = Records(database, self.number)
        self.postings = Postings(database, self.number)
        self.backlog = Backlog(database, self.number)
        self.search = database.search(self.number)
        self._projections = Projections(database, self.number)
        self._projections.fill_in_fingerprints()

    def transaction(self) -> AbstractContextManager[None]:
        """One writer at a time in each workspace. Keep it short, and run no model inside it."""
        return self.database.transaction(self.number)

    def append(self, events: Sequence[Event]) -> list[LogEntry]:
        """Record the events that are new here, all or none. After an erasure, call ``database.shred``."""
        with self.transaction():
            known = self.log.known([event.id for event in events])
            fresh = list({event.id: event for event in events if event.id not in known}.values())
            erasing: list[Erased] = [body_of(event) for event in fresh if event.kind is EventKind.ERASED]
            erasure = self.erasure(erasing)
            if erasure.claims:
                fresh = [replace(event, body=erasure.scrub(event.body)) for event in fresh]
            entries = self.log.extend(fresh)
            for entry in entries:
                self._projections.apply(entry)
            if erasing:
                self._erase(erasure)
            return entries

    def erasure(self, coming: Sequence[Erased] = ()) -> Erasure:
        """Everything that must never be stored again."""
        bodies = [*(body_of(entry.event) for entry in self.log.entries(EventKind.ERASED)), *coming]
        readings = self.records.readings(
            [claim for body in coming if body.claims or body.everywhere for claim in body.all_claims]
        )
        return Erasure(
            claims=frozenset(claim for body in bodies for claim in body.all_claims),
            fingerprints=frozenset(each for body in bodies for each in (body.fingerprint, *body.more_fingerprints)),
            everywhere=frozenset(body.fingerprint for body in bodies if body.claims or body.everywhere),
            quotes=frozenset(reading.wording.quote for reading in readings),
        )

    def rebuild(self) -> None:
        """Make the projections again from the log."""
        with self.transaction():
            self._projections.clear()
            for entry in self.log.entries():
                self._projections.apply(entry)

    def _erase(self, erasure: Erasure) -> None:
        touched: set[str] = set()
        for entry in self.log.entries():
            before = entry.event.body
            after = erasure.scrub(before)
            if after != before:
                self.log.replace_body(entry.seq, after)
                if entry.event.kind is EventKind.READ:
                    both = zip(before.get("claims", ()), after.get("claims", ()), strict=True)
                    touched.update(old["claim"] for old, new in both if old != new)
                elif "claim" in before:
                    touched.add(before["claim"])
                elif before.get("amendment") != after.get("amendment"):
                    touched.add(before["amendment"]["claim"])
        for forget in (self.search.remove, self.postings.remove, self.backlog.forget):
            forget(sorted(touched))
        self.rebuild()


def commit_size(total: int, least: int) -> int:
    """How many of these items to write in one transaction.

    A commit rewrites each page of an index that it touches, and ids are scattered over them all. With a fixed size,
    the bytes written would grow as the square of the total.
    """
    return max(least, total // _MOST_COMMITS)


def _register(database: Database, workspace: str) -> tuple[int, str]:
    find = "SELECT number, instance FROM workspaces WHERE id = ?"
    rows = database.run(find, workspace)
    if not rows:
        with database.transaction(SCHEMA_LOCK):
            database.run(
                """INSERT INTO workspaces SELECT coalesce(max(number), 0) + 1, ?, ?, 0, ? FROM workspaces WHERE true
                   ON CONFLICT DO NOTHING""",
                *(workspace, secrets.token_hex(8), CHAIN_START),
            )
            rows = database.run(find, workspace)
    return rows[0][0], rows[0][1]
