"""The embedded database: one SQLite file for one workspace."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from inforce.core.errors import StoreError
from inforce.store.database import Database, Row
from inforce.store.search import Search
from inforce.store.sqlite_search import SqliteSearch

_WAIT_SECONDS = 120
# On macOS only fullfsync gets a commit past the drive's own cache.
_SETTINGS = ("PRAGMA synchronous = FULL", "PRAGMA fullfsync = ON", "PRAGMA cache_size = -32000")
_DAMAGED = "is damaged; move it aside, then run `inforce import` on an export, or `inforce ingest`"
_UNWRITABLE = "cannot be written; make its folder writable, or set INFORCE_HOME to one that is"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another process; try again when that has finished",
    sqlite3.SQLITE_FULL: "is on a full disk; free some space and try again",
    sqlite3.SQLITE_IOERR: "is on a disk that is full or failing; free some space and try again",
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


class Sqlite(Database):
    dialect = "sqlite"

    def __init__(self, path: Path) -> None:
        self.path = path
        self._local = threading.local()

    def run(self, sql: str, *values: object) -> list[Row]:
        try:
            return self._connection().execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise self._explained(error) from None

    def run_many(self, sql: str, rows: Iterable[Row]) -> None:
        try:
            self._connection().executemany(sql, rows)
        except sqlite3.Error as error:
            raise self._explained(error) from None

    @contextmanager
    def transaction(self, lock: int) -> Iterator[None]:
        if getattr(self._local, "writing", False):
            yield
            return
        self.run("BEGIN IMMEDIATE")
        self._local.writing = True
        try:
            yield
            self.run("COMMIT")
        except BaseException:
            self._connection().rollback()
            raise
        finally:
            self._local.writing = False

    def has_table(self, name: str) -> bool:
        return bool(self.run("SELECT 1 FROM sqlite_master WHERE name = ?", name))

    def search(self, workspace: int) -> Search:
        return SqliteSearch(self)

    def shred(self) -> str:
        self.run("INSERT INTO claim_terms (claim_terms) VALUES ('rebuild')")
        self.run("VACUUM")
        ((is_busy, _, _),) = self.run("PRAGMA wal_checkpoint(TRUNCATE)")
        return f"The erased text stays in {self.path}-wal until every process has closed the store." if is_busy else ""

    def close(self) -> None:
        if getattr(self._local, "pid", None) == os.getpid():
            self._local.connection.close()
        self._local = threading.local()  # other threads' connections close as they are dropped

    def _connection(self) -> sqlite3.Connection:
        if getattr(self._local, "pid", None) != os.getpid():
            self._local.connection, self._local.pid = self._connect(), os.getpid()
        connection: sqlite3.Connection = self._local.connection
        return connection

    def _connect(self) -> sqlite3.Connection:
        try:
            return self._connect_writable()
        except sqlite3.OperationalError as error:
            if _code(error) == sqlite3.SQLITE_BUSY or not self.path.exists():
                raise
        # A sandbox or a full disk must not stop questions. Without a write-ahead log to share, read the file as it is.
        with suppress(sqlite3.OperationalError):
            return self._open("mode=ro", "SELECT 1 FROM sqlite_master")
        return self._open("immutable=1", "SELECT 1 FROM sqlite_master")

    def _connect_writable(self) -> sqlite3.Connection:
        deadline = time.monotonic() + _WAIT_SECONDS
        while True:
            try:
                return self._open("mode=rwc", "PRAGMA journal_mode = WAL", *_SETTINGS)
            except sqlite3.OperationalError as error:
                # Switching a new file to WAL does not wait for the lock as other statements do.
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    def _open(self, options: str, *first: str) -> sqlite3.Connection:
        address = f"{self.path.absolute().as_uri()}?{options}"
        connection = sqlite3.connect(address, timeout=_WAIT_SECONDS, isolation_level=None, uri=True, factory=_Closing)
        for statement in first:
            connection.execute(statement).fetchone()
        return connection

    def _explained(self, error: sqlite3.Error) -> StoreError:
        cause = _CAUSES.get(_code(error), f"failed ({error}); run `inforce doctor`")
        return StoreError(f"The store at {self.path} {cause}.")


class _Closing(sqlite3.Connection):
    def __del__(self) -> None:
        with suppress(sqlite3.Error):
            self.close()


def _code(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
