"""Brings one checkout's snapshot up to date, writing only what has changed."""

import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from inforce import files
from inforce.core.errors import StoreError
from inforce.core.event_bodies import body_of
from inforce.core.events import EventKind
from inforce.hook.shared.snapshot import SCHEMA
from inforce.hook.shared.state import REVISION, HookState, circumstances
from inforce.ingest import freshness
from inforce.ledger.checkout import Checkout
from inforce.ledger.snapshots import LOCK_SECONDS
from inforce.text import words
from inforce.worker.snapshot import firm_rules, index
from inforce.worker.snapshot.hold_subjects import held_terms
from inforce.worker.snapshot.notes import Notes

_RENAMES = "SELECT old, new FROM renames"
_EXPLAINED = "SELECT id, path FROM explained JOIN claims ON id = claim WHERE path IS NOT NULL"


def refresh(checkout: Checkout) -> bool:
    """Bring holds and rulings up to date. Returns False if many claims are still to be indexed: call it again."""
    state, root = HookState(str(checkout.folder)), str(checkout.root)
    path = Path(state.snapshot(root))
    with files.Lock(state.snapshot_lock, LOCK_SECONDS) as has_lock:
        if not has_lock:
            raise StoreError("The hooks' snapshot is locked by another process; try again when that has finished.")
        try:
            _seed(path)
            with suppress(sqlite3.DatabaseError, _OutdatedError):
                return _refresh(checkout, state, path)
            for stale in path.parent.glob(f"{path.name}*"):
                stale.unlink()
            return _refresh(checkout, state, path)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Cannot write {path} ({error}); free some space, or make its folder writable.") from None


def refresh_fully(checkout: Checkout) -> None:
    while not refresh(checkout):
        time.sleep(files.POLL_SECONDS)  # lets the worker in, with a newer verdict


class _OutdatedError(Exception):
    """The snapshot was made from another store, or by another release."""


def _seed(path: Path) -> None:
    """Start a new worktree's snapshot from a copy of another's, from which it differs little."""
    path.parent.mkdir(mode=0o700, exist_ok=True)
    others = [] if path.exists() else sorted(path.parent.glob("*.db"), key=os.path.getmtime)
    if others:
        with suppress(sqlite3.DatabaseError), closing(_connect(others[-1])) as other, closing(_connect(path)) as own:
            other.backup(own)


def _connect(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=10)
    # It can always be made again, and readers are kept out only while a change is written.
    database.executescript("PRAGMA synchronous = OFF; PRAGMA cache_spill = OFF;")
    return database


def _refresh(checkout: Checkout, state: HookState, path: Path) -> bool:
    # In this order, so that the snapshot never claims to have seen more than it has.
    now: dict[str, Any] = {"changes": state.change_count(), "circumstances": circumstances(str(checkout.root))}
    log = checkout.store.log
    now |= {
        "head": log.head(),
        "made_from": f"{checkout.store.instance} {log.last(EventKind.ERASED)} {REVISION} {words.REVISION}",
        "revision": REVISION,
        "root": os.fsencode(str(checkout.root)),
        "actor": checkout.actor,
        "brief_tokens": checkout.settings.brief_tokens,
        "listed": f"{checkout.id} {log.last(EventKind.LISTED)} {now['circumstances']}",
        "ruled": f"{log.last(EventKind.RULED)} {log.last(EventKind.COMPARED)}",
        "lapse_days": checkout.settings.lapse_days,
        "joined": checkout.joined,
        **checkout.settings.guard,
    }
    with closing(_connect(path)) as database:
        database.executescript(SCHEMA)  # fails on the tables of another release, and so they are made again
        then = dict(database.execute("SELECT key, value FROM meta"))
        if then and (then["made_from"] != now["made_from"] or then["head"] > now["head"]):
            raise _OutdatedError
        with database:
            now |= _update(checkout, database, then, now)
            database.executemany("REPLACE INTO meta VALUES (?, ?)", now.items() - then.items())
    return not now["unindexed"]


def _update(
    checkout: Checkout, database: sqlite3.Connection, then: dict[str, Any], now: dict[str, Any]
) -> dict[str, Any]:
    store, view, after = checkout.store, checkout.view(), then.get("head", 0)
    said = store.records.claim_ids(after=after) if now["head"] > after else []
    lapsed = index.lapsed(database)
    touched = list(lapsed)
    sources: set[str] = set()
    if then and any(then[key] != now[key] for key in ("lapse_days", "actor")):
        touched += store.records.session_claim_ids()
    if then.get("listed") != now["listed"]:
        claims, sources = index.in_changed_sources(database, view, store.records)
        touched += claims
    touched += [claim for entry in store.log.entries(EventKind.RULED, after) for claim in body_of(entry.event).claims]
    decided = store.log.entries(EventKind.DECIDED, after) if then else []
    ended = [claim for entry in decided for claim in entry.event.body.get("replaces", ())]
    touched += ended
    _make_equal(database, "stamps", list(freshness.stamps(checkout).items()))
    counts = {"has_documents": int(bool(view.listing.places))}
    has_moved = any(then.get(key) != now[key] for key in ("listed", "ruled"))
    if lapsed or ended or has_moved or store.records.pairs_with(said):
        firm = firm_rules.load(database)
        notes, renames = Notes(checkout, view, firm), set(database.execute(_RENAMES))
        _make_equal(database, "firm_rules", firm_rules.rows(firm, view))
        explained = set(database.execute(_EXPLAINED))
        for table, rows in notes.tables().items():
            _make_equal(database, table, rows)
        renamed = {old for old, _ in renames ^ set(database.execute(_RENAMES))}
        touched = [*notes.disputed, *index.naming(database, renamed), *touched]
        sources |= {path for _, path in explained ^ set(database.execute(_EXPLAINED))}
        holds = [conflict for conflict in view.conflicts() if any(claim.held for claim in conflict.claims)]
        _make_equal(database, "held_terms", held_terms(holds))
        counts |= {"guarded": len(notes.guarded), "holds": len(holds)}
    return counts | index.update(database, checkout, [*touched, *said], sources)


def _make_equal(database: sqlite3.Connection, table: str, rows: list[tuple[Any, ...]]) -> None:
    cursor = database.execute(f"SELECT * FROM {table}")
    stored, columns = set(cursor), [column[0] for column in cursor.description]
    matching = " AND ".join(f"{column} = ?" for column in columns)
    database.executemany(f"DELETE FROM {table} WHERE {matching}", stored - set(rows))
    database.executemany(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(columns))})", set(rows) - stored)
