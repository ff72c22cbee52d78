"""The SQLite store's vectors as one matrix in memory, topped up as rows are added."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from inforce.store.database import Database
from inforce.store.search import Hit

if TYPE_CHECKING:
    from inforce.store.search import Vectors

_ROWS_AT_ONCE = 4096


def unpack(blobs: Sequence[bytes]) -> Vectors:
    if not blobs:
        return np.empty((0, 0), np.float32)
    return np.frombuffer(b"".join(blobs), "<f2").reshape(len(blobs), -1).astype(np.float32)


class VectorCache:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._lock = threading.Lock()
        self._start("", 0)

    def nearest(self, model: str, vector: Vectors, limit: int) -> list[Hit]:
        with self._lock:
            if model != self._model:
                self._start(model, len(vector))
            self._top_up()
            # Not `@`, whose threads would go on spinning on the cores that the models need next.
            scores = np.einsum("ij,j->i", self._matrix[: len(self._claims)], vector)
            best = np.argpartition(-scores, limit)[:limit] if limit < len(scores) else range(len(scores))
            return sorted(((self._claims[row], float(scores[row])) for row in best), key=lambda hit: (-hit[1], hit[0]))

    def _start(self, model: str, width: int) -> None:
        self._model, self._last_number = model, 0
        self._claims: list[str] = []
        self._row_of: dict[str, int] = {}
        self._matrix = np.empty((0, width), np.float32)

    def _top_up(self) -> None:
        while rows := self._db.run(
            "SELECT number, claim, vector FROM vectors WHERE number > ? AND +model = ? ORDER BY number LIMIT ?",
            self._last_number,
            self._model,
            _ROWS_AT_ONCE,
        ):
            numbers, claims, blobs = zip(*rows, strict=True)
            self._make_room(len(rows))
            for claim in claims:
                if self._row_of.setdefault(claim, len(self._claims)) == len(self._claims):
                    self._claims.append(claim)
            self._matrix[[self._row_of[claim] for claim in claims]] = unpack(blobs)
            self._last_number = numbers[-1]

    def _make_room(self, more: int) -> None:
        used = len(self._claims)
        if used + more > len(self._matrix):
            stored = self._db.run("SELECT count(*) FROM searchable")[0][0]
            larger = np.empty((2 * max(stored, used + more), self._matrix.shape[1]), np.float32)
            larger[:used] = self._matrix[:used]
            self._matrix = larger
