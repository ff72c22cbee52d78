"""The base of each part of the store: a database, and the workspace that every row is keyed by."""

import json

from inforce.store.database import Database


class Tables:
    def __init__(self, database: Database, workspace: int) -> None:
        self._db = database
        self._workspace = workspace


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
