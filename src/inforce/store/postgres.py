"""The shared database: PostgreSQL with pgvector, holding any number of workspaces."""

import logging
import re
import threading
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool, PoolTimeout

from inforce.core.errors import InforceError, StoreError
from inforce.store.database import Database, Row
from inforce.store.postgres_search import PostgresSearch
from inforce.store.search import Search

Connection = psycopg.Connection[Row]

_MOST_CONNECTIONS, _MOST_JOBS = 16, 4
_RECONNECT_SECONDS = 8
_SHRED_SECONDS = 3  # the longest wait for other sessions
_WRITING, _WORKING = 0x696E6601, 0x696E6602  # our two families of advisory locks
_DEFAULTS = {
    "application_name": "inforce",
    "client_encoding": "UTF8",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "tcp_user_timeout": "30000",
}
# The timeouts free a workspace's lock when the replica that holds it vanishes without closing its connection.
_SESSION = """SET jit = off; SET default_transaction_isolation = 'read committed';
    SET idle_in_transaction_session_timeout = '60s'; SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 5"""
_WITH_TEXT = ("events", "versions", "readings", "pairs", "claim_terms", "postings", "vectors")
_FILES = "SELECT name, pg_relation_filenode(name::regclass) FROM unnest(?::text[]) AS name"
# VACUUM keeps every row that such a session or replication slot might still read. Autovacuum has no user.
_OLDER_THAN = """SELECT 1 FROM (SELECT age(?::xid8::xid) AS mark) AS erasure WHERE
    EXISTS (SELECT FROM pg_replication_slots WHERE age(xmin) > mark)
    OR EXISTS (SELECT FROM pg_stat_activity WHERE pid <> pg_backend_pid() AND usename IS NOT NULL AND (
        age(backend_xid) > mark OR age(backend_xmin) > mark AND (datname IS NULL OR datname = current_database())))"""
# Hosted databases install extensions in a schema of their own. It goes last, so our tables stay where they are.
_FIND_PGVECTOR = """SELECT
    set_config('search_path', current_setting('search_path') || ', ' || quote_ident(nspname), false)
    FROM pg_extension JOIN pg_namespace ON pg_namespace.oid = extnamespace
    WHERE extname = 'vector' AND nspname <> ALL (current_schemas(true))"""
_NEEDS_PGVECTOR = "install pgvector 0.7 or later, and have a superuser run CREATE EXTENSION vector in this database"

logging.getLogger("psycopg.pool").setLevel(logging.ERROR)  # it warns of each connection that a restart broke


class Postgres(Database):
    dialect = "postgres"

    def __init__(self, url: str, patience: float = _RECONNECT_SECONDS) -> None:
        """A statement waits up to ``patience`` seconds for a database that is restarting."""
        self._patience = patience
        self._local = threading.local()
        self._thread_locks: defaultdict[int, threading.Lock] = defaultdict(threading.Lock)
        self._job_places = threading.Semaphore(_MOST_JOBS)
        self._away_since: float | None = None
        options = _checked_options(url)
        self._pool: ConnectionPool[Connection] = ConnectionPool(
            kwargs={**options, "autocommit": True},
            configure=_configure,
            min_size=1,
            max_size=_MOST_CONNECTIONS,
            reconnect_timeout=1,  # the pool's own retries would back off for minutes
            open=True,
        )

    def run(self, sql: str, *values: object) -> list[Row]:
        try:
            if connection := self._writing():
                return _rows(connection, sql, values)
            with self._after(sql, values) as (_, rows):
                return rows
        except psycopg.Error as error:
            raise _explained(error) from None

    def run_many(self, sql: str, rows: Iterable[Row]) -> None:
        rows = list(rows)
        if not rows:
            return
        try:
            if connection := self._writing():
                connection.cursor().executemany(_marked(sql), rows)
                return
            with self._after("SELECT 1") as (connection, _), connection.transaction():
                connection.cursor().executemany(_marked(sql), rows)
        except psycopg.Error as error:
            raise _explained(error) from None

    def run_in(self, sql: str, *values: object, among: Sequence[object]) -> list[Row]:
        return self.run(sql.replace("IN (...)", "= ANY(?)"), *values, list(among)) if among else []

    def define(self, statement: str) -> None:
        """Ids and times must sort byte by byte, whatever the database's language."""
        self.run(re.sub(r"\bTEXT\b", 'TEXT COLLATE "C"', statement))

    @contextmanager
    def transaction(self, lock: int) -> Iterator[None]:
        if self._writing():
            yield
            return
        begin = f"BEGIN; SELECT pg_advisory_xact_lock({_WRITING}, {lock:d})"
        try:
            # Threads queue here, so that those who wait hold no connection.
            with self._thread_locks[lock], self._after(begin) as (connection, _):
                self._local.connection = connection
                try:
                    yield
                    if connection.execute("COMMIT").statusmessage != "COMMIT":
                        raise StoreError("PostgreSQL rolled the change back; try again.")
                finally:
                    self._local.connection = None
                    with suppress(psycopg.Error):
                        connection.rollback()
        except psycopg.Error as error:
            raise _explained(error) from None

    @contextmanager
    def job(self, key: int) -> Iterator[bool]:
        """A job holds a connection for its lock and needs more for its work, so only a few may run at once."""
        with ExitStack() as cleanup:
            taken = False
            if self._job_places.acquire(blocking=False):
                cleanup.callback(self._job_places.release)
                try:
                    lock = self._after("SELECT pg_try_advisory_lock(?, ?)", (_WORKING, key))
                    connection, ((taken,),) = cleanup.enter_context(lock)
                except psycopg.Error as error:
                    raise _explained(error) from None
                cleanup.callback(_unlock, connection)
            if not taken:
                cleanup.close()
            yield taken

    def has_table(self, name: str) -> bool:
        sql = "SELECT 1 FROM pg_tables WHERE tablename = ? AND schemaname = current_schema()"
        return bool(self.run(sql, name))

    def search(self, workspace: int) -> Search:
        return PostgresSearch(self, workspace)

    def shred(self) -> str:
        """Rewrites each table. It does not wait out a backup, since everyone else would queue behind it."""
        before = set(self.run(_FILES, list(_WITH_TEXT)))
        is_unseen = self._older_transactions_end()
        try:
            with self._after(f"SET lock_timeout = '{_SHRED_SECONDS}s'") as (connection, _):
                try:
                    for table in _WITH_TEXT:
                        connection.execute(f"VACUUM (FULL, ANALYZE) {table}")
                finally:
                    connection.execute("RESET lock_timeout")
        except errors.LockNotAvailable:
            return "The erased text stays in PostgreSQL's files while a table is busy; run VACUUM FULL later."
        except psycopg.Error as error:
            raise _explained(error) from None
        # VACUUM passes over a table that this role does not own, and a table that it rewrote has a new file.
        if before.intersection(self.run(_FILES, list(_WITH_TEXT))):
            return "The erased text stays in PostgreSQL's files until the tables' owner runs VACUUM FULL."
        if not is_unseen:
            return "The erased text stays in PostgreSQL's files for an older transaction; run VACUUM FULL once it ends."
        return ""

    def close(self) -> None:
        self._pool.close()

    def _older_transactions_end(self) -> bool:
        """Whether all that can see the rows as they were have ended, after a short wait."""
        ((mark,),) = self.run("SELECT pg_snapshot_xmax(pg_current_snapshot())::text")
        deadline = time.monotonic() + _SHRED_SECONDS
        while self.run(_OLDER_THAN, mark):
            if time.monotonic() > deadline:
                return False
            time.sleep(0.05)
        return True

    def _writing(self) -> Connection | None:
        return getattr(self._local, "connection", None)

    @contextmanager
    def _after(self, sql: str, values: Sequence[object] = ()) -> Iterator[tuple[Connection, list[Row]]]:
        """A connection on which this statement has run. It is tried again on those that a restart broke."""
        connection, rows = self._first_to_run(sql, values)
        try:
            yield connection, rows
        finally:
            self._pool.putconn(connection)

    def _first_to_run(self, sql: str, values: Sequence[object]) -> tuple[Connection, list[Row]]:
        began, broken = time.monotonic(), 0
        while True:
            try:
                connection = self._pool.getconn(timeout=1)
            except PoolTimeout:
                # Counted from the start of the outage, so that during a long one requests do not pile up.
                since = self._away_since = min(self._away_since or began, began)
                if time.monotonic() - since > self._patience:
                    raise
                continue
            try:
                rows = _rows(connection, sql, values)
            except BaseException as error:
                lost = isinstance(error, psycopg.OperationalError) and connection.broken
                self._pool.putconn(connection)
                broken += 1
                if not lost or broken > 2 * _MOST_CONNECTIONS:
                    raise
            else:
                self._away_since = None
                return connection, rows


def _checked_options(url: str) -> dict[str, str]:
    """The options for a connection. One is made outside the pool, which would hide the cause of a failure."""
    try:
        options = _DEFAULTS | {key: str(value) for key, value in conninfo_to_dict(url).items()}
    except psycopg.Error:
        raise StoreError("The database URL cannot be read; write it as postgresql://USER@HOST:PORT/NAME.") from None
    try:
        with psycopg.connect(psycopg.conninfo.make_conninfo("", **options)) as connection:
            encoding = connection.info.parameter_status("server_encoding")
    except psycopg.Error as error:
        raise StoreError(f"Cannot connect to PostgreSQL ({_first_line(error)}); check the database URL.") from None
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise StoreError(f"The database's encoding is {encoding}; create one with ENCODING 'UTF8'.")
    return options


def _configure(connection: Connection) -> None:
    connection.execute(_SESSION)
    connection.execute(_FIND_PGVECTOR)


def _unlock(connection: Connection) -> None:
    with suppress(psycopg.Error):  # a lost connection has lost its locks
        connection.execute("SELECT pg_advisory_unlock_all()")


def _rows(connection: Connection, sql: str, values: Sequence[object]) -> list[Row]:
    cursor = connection.execute(_marked(sql), values) if values else connection.execute(sql, prepare=False)
    return cursor.fetchall() if cursor.description else []


@lru_cache(maxsize=512)
def _marked(sql: str) -> str:
    return sql.replace("%", "%%").replace("?", "%s")


def _explained(error: psycopg.Error) -> InforceError:
    cause = _first_line(error)
    if isinstance(error, psycopg.DataError | errors.ProgramLimitExceeded):
        return InforceError(f"The database cannot hold that value ({cause}); shorten or correct it.")
    if 'extension "vector"' in cause or "halfvec" in cause:
        return StoreError(f"PostgreSQL lacks pgvector ({cause}); {_NEEDS_PGVECTOR}.")
    if isinstance(error, errors.DiskFull):
        return StoreError("PostgreSQL's disk is full; free some space and try again.")
    if isinstance(error, psycopg.OperationalError):
        return StoreError(f"PostgreSQL is not answering ({cause}); try again when it is back.")
    return StoreError(f"PostgreSQL refused a statement ({cause}); check its log and this user's privileges.")


def _first_line(error: psycopg.Error) -> str:
    return str(error).strip().partition("\n")[0]
