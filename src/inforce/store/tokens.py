"""Who may do what in a workspace. Only a token's digest is stored."""

import re
import secrets
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from hashlib import sha256

from inforce.core.errors import InforceError, NotFoundError
from inforce.core.events import timestamp
from inforce.store.roles import Role
from inforce.store.store import Store
from inforce.store.tables import Tables

_TOKEN = re.compile(r"inforce_(?P<workspace>[0-9a-f]{32})_[0-9a-f]{48}")
_NAME = re.compile(r"\w[\w .@+'-]{0,63}")


@dataclass(frozen=True, slots=True)
class Grant:
    name: str
    role: Role


@dataclass(frozen=True, slots=True)
class Issued:
    name: str
    role: Role
    created: datetime


def workspace_of(token: str) -> str | None:
    """The workspace that a token says it is for, which is where to check it."""
    found = _TOKEN.fullmatch(token)
    return str(uuid.UUID(found["workspace"])) if found else None


class AccessTokens(Tables):
    """A named token lasts until it is revoked. Sign-in links and browser sessions are tokens that expire."""

    def __init__(self, store: Store, workspace: str) -> None:
        super().__init__(store.database, store.number)
        self._store = store
        self._prefix = f"inforce_{uuid.UUID(workspace).hex}_"

    def create(self, name: str, role: Role) -> str:
        if not _NAME.fullmatch(name):
            raise InforceError("A token's name may have up to 64 letters, digits, spaces and . @ + ' - _; change it.")
        with self._store.transaction():
            if any(issued.name == name for issued in self.named()):
                raise InforceError(f"{name!r} already has a token; choose another name, or revoke that token first.")
            return self._issue(Grant(name, role), None)

    def lend(self, grant: Grant, lifetime: timedelta) -> str:
        now = datetime.now(UTC)
        with self._store.transaction():
            self._db.run("DELETE FROM tokens WHERE workspace = ? AND expires < ?", self._workspace, timestamp(now))
            return self._issue(grant, timestamp(now + lifetime))

    def check(self, token: str) -> Grant | None:
        rows = self._db.run(
            "SELECT name, role FROM tokens WHERE workspace = ? AND digest = ? AND (expires IS NULL OR expires > ?)",
            *(self._workspace, _digest(token), timestamp(datetime.now(UTC))),
        )
        return Grant(rows[0][0], Role(rows[0][1])) if rows else None

    def named(self) -> list[Issued]:
        sql = "SELECT name, role, created FROM tokens WHERE workspace = ? AND expires IS NULL ORDER BY name"
        rows = self._db.run(sql, self._workspace)
        return [Issued(name, Role(role), datetime.fromisoformat(created)) for name, role, created in rows]

    def revoke(self, name: str) -> None:
        """The name's browser sessions and sign-in links end too."""
        with self._store.transaction():
            if not self._db.run("SELECT 1 FROM tokens WHERE workspace = ? AND name = ?", self._workspace, name):
                raise NotFoundError(f"No token is named {name!r} here; see `inforce token list`, or pass --database.")
            self._db.run("DELETE FROM tokens WHERE workspace = ? AND name = ?", self._workspace, name)

    def give_back(self, token: str) -> None:
        """End one token that was lent."""
        with self._store.transaction():
            sql = "DELETE FROM tokens WHERE workspace = ? AND digest = ? AND expires IS NOT NULL"
            self._db.run(sql, self._workspace, _digest(token))

    def _issue(self, grant: Grant, expires: str | None) -> str:
        token = self._prefix + secrets.token_hex(24)
        self._db.run(
            "INSERT INTO tokens VALUES (?, ?, ?, ?, ?, ?)",
            *(self._workspace, _digest(token), grant.name, grant.role.value, timestamp(datetime.now(UTC)), expires),
        )
        return token


def _digest(token: str) -> str:
    """What is stored of a token. It has 192 random bits, so it needs no salt and no slow hash."""
    return sha256(token.encode()).hexdigest()
