"""Migrations: ``NNN_name.sql`` runs on both databases, ``NNN_name.DIALECT.sql`` on one. A released one is final."""

from pathlib import Path

from inforce.core.errors import StoreError
from inforce.store.database import Database

MIGRATIONS = Path(__file__).with_name("migrations")
SCHEMA_LOCK = 0


def migrate(database: Database) -> None:
    """All pending steps run in one transaction, so an interrupted upgrade changes nothing."""
    steps = sorted(path for path in MIGRATIONS.glob("*.sql") if path.suffixes[:-1] in ([], [f".{database.dialect}"]))
    latest = _number(steps[-1])
    if _checked_version(database, latest) == latest:
        return
    with database.transaction(SCHEMA_LOCK):
        current = _checked_version(database, latest)
        database.run("CREATE TABLE IF NOT EXISTS schema_version (version INTEGER PRIMARY KEY)")
        for step in steps:
            if _number(step) > current:
                for statement in filter(str.strip, step.read_text("utf-8").split(";\n")):
                    database.define(statement)
                database.run("INSERT INTO schema_version VALUES (?) ON CONFLICT DO NOTHING", _number(step))


def _checked_version(database: Database, latest: int) -> int:
    if not database.has_table("schema_version"):
        return 0
    version: int = database.run("SELECT max(version) FROM schema_version")[0][0] or 0
    if version > latest:
        raise StoreError(
            f"The store was written by a newer inforce (format {version}; this one reads up to {latest}). "
            "Upgrade inforce; nothing was changed."
        )
    return version


def _number(step: Path) -> int:
    return int(step.name.partition("_")[0])
