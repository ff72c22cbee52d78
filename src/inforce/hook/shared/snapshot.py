"""What is in force for one checkout, laid out so that a hook can read it in a few queries."""

import os
import time

from inforce import files
from inforce.hook.shared.state import REVISION

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Iterable
    from typing import Any
else:
    import _sqlite3 as sqlite3  # the package around it adds only adapters for dates, at a tenth of a hook's time

SCHEMA = """
CREATE TABLE IF NOT EXISTS meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS claims (
    id TEXT PRIMARY KEY, path TEXT, position INTEGER, session TEXT, rank INTEGER, time REAL,
    subject TEXT, quote TEXT, text TEXT, lapses REAL, topic TEXT
);
CREATE INDEX IF NOT EXISTS claims_by_lapse ON claims (lapses) WHERE lapses IS NOT NULL;
CREATE INDEX IF NOT EXISTS claims_by_rank ON claims (rank, time DESC) WHERE rank IS NOT NULL;
CREATE INDEX IF NOT EXISTS claims_by_path ON claims (path, position);
CREATE TABLE IF NOT EXISTS unindexed (id TEXT UNIQUE);
CREATE TABLE IF NOT EXISTS named (
    name TEXT, claim TEXT, pattern TEXT, PRIMARY KEY (name, claim, pattern)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS named_by_claim ON named (claim);
CREATE TABLE IF NOT EXISTS scopes (
    folder TEXT, path TEXT, pattern TEXT, PRIMARY KEY (folder, path, pattern)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS pages (
    path TEXT PRIMARY KEY, folder TEXT, name TEXT, rule TEXT, claim TEXT, weight REAL, subjects TEXT
);
CREATE INDEX IF NOT EXISTS pages_by_weight ON pages (weight, path);
CREATE TABLE IF NOT EXISTS folders (folder TEXT PRIMARY KEY, pages INTEGER) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS stamps (path TEXT PRIMARY KEY, stamp TEXT) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS held_terms (
    term TEXT, subject TEXT, needed INTEGER, PRIMARY KEY (term, subject)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS sources (path TEXT PRIMARY KEY, signature TEXT) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS firm_rules (version TEXT PRIMARY KEY, checks TEXT) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS notes (
    subject TEXT PRIMARY KEY, kind TEXT, time REAL, text TEXT, claims TEXT, quote TEXT
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS notes_by_kind ON notes (kind, time);
CREATE TABLE IF NOT EXISTS explained (claim TEXT PRIMARY KEY, subject TEXT) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS involved (session TEXT, subject TEXT, PRIMARY KEY (session, subject)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS renames (position INTEGER PRIMARY KEY, old TEXT, new TEXT, subject TEXT);
CREATE TABLE IF NOT EXISTS checks (
    position INTEGER PRIMARY KEY, kind TEXT, cue TEXT, pattern TEXT, paths TEXT, mode TEXT, subject TEXT
);
CREATE TABLE IF NOT EXISTS guarded (claim TEXT PRIMARY KEY, rule TEXT, value TEXT, subject TEXT) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS cues (cue TEXT, claim TEXT, needed INTEGER, PRIMARY KEY (cue, claim)) WITHOUT ROWID;
"""

# What the write guard looks for.
RETIRED_NAME = "retired_name"
HELD_VALUE = "held_value"
OVERRULED_VALUE = "overruled_value"
BANNED_PATTERN = "banned_pattern"
FAILED_CHECK = "failed_check"
DOUBTED_VALUE = "doubted_value"  # held only against a document's rule that nobody has ruled on, so it draws a warning
SUPERSEDED_VALUE = "superseded_value"  # documents replaced it, not a person, so it is pointed out but never denied
ACCEPTED_VALUE = "accepted_value"  # clears a line, whatever was once ruled against
# The modes of a row of checks.
DENY, WARN = "deny", "warn"
GUARD_ONLY = "guard_only"  # a ban from before there were checks
UNREVIEWED = "unreviewed"  # a document's rule that nobody has ruled on
# The kinds of note.
RULING = "ruling"  # a pin, a rename or a ban: every session is told
HOLD = "hold"
RESOLUTION = "resolution"
RELEASE = "release"  # a hold that ended with no verdict: only those who knew of it are told
DETAIL = "detail"  # told when a prompt or a file touches it

# The ranks of the claims that the brief gives. The last two are unreviewed rules of this checkout's own person.
PINNED, ACCEPTED, REPEATED, STATED = range(4)

DAMAGED = "The hooks' snapshot was damaged, and is being rebuilt."
_MOST_VALUES = 500  # SQLite limits the values of one statement


class Note:
    """One thing to tell an agent. A later note on the same subject takes its place."""

    def __init__(
        self, subject: str, kind: str, time: float, text: str, claims: str = "", quote: str = "", session: str = ""
    ) -> None:
        self.subject, self.kind, self.time, self.text = subject, kind, time, text
        self.claims = claims  # their ids, with spaces between
        self.quote = quote  # set if the note says no more than this, which an instruction file may have said
        self.session = session  # where an unreviewed claim was said
        self.changed = False  # a file that it quotes is no longer as it was read


class Snapshot:
    def __init__(self, path: str) -> None:
        self.path = path
        self._database = sqlite3.connect(_address(path, "mode=ro"), uri=True, timeout=0.5)
        self.meta: dict[str, Any] = dict(self.rows("SELECT key, value FROM meta"))

    def is_current(self, changes: int, circumstances: str) -> bool:
        meta = self.meta
        return bool(
            meta["changes"] >= changes and meta["circumstances"] == circumstances and time.time() < meta["lapses"]
        )

    def rows(self, sql: str, *values: object) -> "list[Any]":
        return self._database.execute(sql, values).fetchall()

    def rows_among(self, sql: str, among: "Iterable[object]") -> "list[Any]":
        """The rows for any number of values, which ``...`` stands for in the query."""
        values, found = list(among), []
        for start in range(0, len(values), _MOST_VALUES):
            part = values[start : start + _MOST_VALUES]
            found += self.rows(sql.replace("...", ",".join("?" * len(part))), *part)
        return found

    def notes(self, subjects: "Iterable[str]") -> list[Note]:
        wanted = list(dict.fromkeys(subjects))
        found = {row[0]: Note(*row) for row in self.rows_among("SELECT * FROM notes WHERE subject IN (...)", wanted)}
        return self.mark_changed([found[subject] for subject in wanted if subject in found])

    def notes_of_kind(self, kind: str, since: float = -1, most: int = -1) -> list[Note]:
        """The notes of one kind, newest first."""
        sql = "SELECT * FROM notes WHERE kind = ? AND time > ? ORDER BY time DESC LIMIT ?"
        return self.mark_changed([Note(*row) for row in self.rows(sql, kind, since, most)])

    def mark_changed(self, notes: list[Note]) -> list[Note]:
        """The same notes, each knowing whether a file that it quotes has changed."""
        sql = "SELECT id, path, stamp FROM claims JOIN stamps USING (path) WHERE id IN (...)"
        rows = self.rows_among(sql, {claim for note in notes for claim in note.claims.split()})
        changed = {claim for claim, path, stamp in rows if self.has_changed(path, stamp)}
        for note in notes:
            note.changed = not changed.isdisjoint(note.claims.split())
        return notes

    def has_changed(self, source: str, stamp: str | None) -> bool:
        """Whether a source's file has changed. One with no stamp is not a file of this checkout."""
        return stamp is not None and stamp != files.stamp(self.file(source))

    def file(self, source: str) -> str:
        return os.path.join(os.fsdecode(self.meta["root"]), source.replace("/", os.sep))

    def close(self) -> None:
        self._database.close()


def open_snapshot(path: str) -> tuple[Snapshot | None, str]:
    """The snapshot, or None until the worker has made one; and what was wrong, if it has to make it again."""
    try:
        snapshot = Snapshot(path)
    except sqlite3.OperationalError:
        return None, ""
    except sqlite3.DatabaseError:
        files.remove(path)
        return None, DAMAGED
    if snapshot.meta.get("revision") != REVISION:
        snapshot.close()
        return None, ""
    return snapshot, ""


def store_problem(path: str, cure: str = "Queued decisions are kept. Run `inforce doctor`.") -> str:
    """Why the store cannot be used, or nothing. This is only a glance at its file, and takes no lock."""
    if not os.path.isfile(path) or not os.path.getsize(path):
        return f"The store at {path} is missing. {cure}"
    database = sqlite3.connect(_address(path, "immutable=1"), uri=True)
    try:
        database.execute("PRAGMA schema_version")
    except sqlite3.DatabaseError as error:
        # Anything else may be a checkpoint in progress.
        return f"The store at {path} is damaged. {cure}" if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB else ""
    finally:
        database.close()
    return ""


def is_locked(store: str) -> bool:
    database = sqlite3.connect(_address(store, "mode=rw"), uri=True, timeout=0.3, isolation_level=None)
    try:
        database.executescript("BEGIN IMMEDIATE; ROLLBACK")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    finally:
        database.close()
    return False


def _address(path: str, options: str) -> str:
    escaped = path.replace("%", "%25").replace("?", "%3F").replace("#", "%23").replace(os.sep, "/")
    return f"file://{'' if escaped.startswith('/') else '/'}{escaped}?{options}"
