"""What the store needs of a database. Statements use ``?`` marks and SQL that both engines accept."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from inforce.store.search import Search

Row = tuple[Any, ...]

_MARKS_AT_ONCE = 900


class Database(ABC):
    """Safe to share between threads. Every failure that a user can cause is raised as ``StoreError``."""

    dialect: str

    @abstractmethod
    def run(self, sql: str, *values: object) -> list[Row]: ...

    @abstractmethod
    def run_many(self, sql: str, rows: Iterable[Row]) -> None: ...

    @abstractmethod
    def transaction(self, lock: int) -> AbstractContextManager[None]:
        """Waits for every other transaction with the same lock. A nested one joins the outer."""

    @abstractmethod
    def has_table(self, name: str) -> bool: ...

    @abstractmethod
    def search(self, workspace: int) -> Search: ...

    @abstractmethod
    def shred(self) -> str:
        """Leave no copy of deleted rows in the database's files, or return why some remain. Not in a transaction."""

    @abstractmethod
    def close(self) -> None: ...

    def define(self, statement: str) -> None:
        """Run one statement of a migration."""
        self.run(statement)

    def job(self, key: int) -> AbstractContextManager[bool]:
        """False, without waiting, if another replica is doing the job with this key."""
        return nullcontext(True)

    def run_in(self, sql: str, *values: object, among: Sequence[object]) -> list[Row]:
        """Run a statement whose last marks are ``IN (...)``, for any number of items."""
        rows: list[Row] = []
        for start in range(0, len(among), _MARKS_AT_ONCE):
            items = among[start : start + _MARKS_AT_ONCE]
            rows += self.run(sql.replace("(...)", f"({','.join('?' * len(items))})"), *values, *items)
        return rows
