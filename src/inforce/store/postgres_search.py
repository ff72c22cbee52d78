"""Search on PostgreSQL. It scores as the embedded store does, so both give the same answers."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from inforce.store.search import Hit, Search
from inforce.store.tables import Tables

if TYPE_CHECKING:
    from inforce.store.search import Vectors

_SATURATION, _LENGTH_BIAS, _LEAST_WEIGHT = 1.2, 0.75, 1e-6  # BM25, with the constants of SQLite's FTS5
_HEADER_BYTES = 4  # before the numbers, in pgvector's binary form

_BEST_MATCHES = f"""
    SELECT claim, sum(weight * uses * {_SATURATION + 1}
                      / (uses + {_SATURATION} * ({1 - _LENGTH_BIAS} + {_LENGTH_BIAS} * length / ?::float8))) AS score
    FROM unnest(?::text[], ?::float8[]) AS asked (word, weight),
         LATERAL (SELECT claim, uses, length FROM claim_terms WHERE workspace = ? AND term = word OFFSET 0) AS found
    GROUP BY claim HAVING count(*) >= ? ORDER BY score DESC, claim LIMIT ?"""


class PostgresSearch(Tables, Search):
    def put_terms(self, terms: Mapping[str, str]) -> None:
        counted = {claim: Counter(text.split()) for claim, text in terms.items()}
        self._delete(list(terms), "searchable", "claim_terms")
        self._db.run(
            "INSERT INTO searchable SELECT ?, * FROM unnest(?::text[], ?::integer[])",
            *(self._workspace, list(counted), [uses.total() for uses in counted.values()]),
        )
        rows = [(term, claim, n, uses.total()) for claim, uses in counted.items() for term, n in uses.items()]
        if rows:
            self._db.run(
                "INSERT INTO claim_terms SELECT ?, * FROM unnest(?::text[], ?::text[], ?::integer[], ?::integer[])",
                *(self._workspace, *map(list, zip(*rows, strict=True))),
            )

    def put_vectors(self, model: str, claims: Sequence[str], vectors: Vectors) -> None:
        self._db.run_many(
            """INSERT INTO vectors VALUES (?, ?, ?, ?)
               ON CONFLICT (workspace, claim) DO UPDATE SET model = excluded.model, vector = excluded.vector""",
            [(self._workspace, claim, model, _literal(vector)) for claim, vector in zip(claims, vectors, strict=True)],
        )

    def remove(self, claims: Sequence[str]) -> None:
        self._delete(claims, "searchable", "claim_terms", "vectors")

    def matching(self, terms: Sequence[str], limit: int, *, every: bool = False) -> list[Hit]:
        frequencies = self.frequencies([term for term in terms if term])
        if not any(frequencies.values()):
            return []
        ((size, mean_length),) = self._db.run(
            "SELECT count(*), avg(length)::float8 FROM searchable WHERE workspace = ?", self._workspace
        )
        weights = [max(math.log(max(size - n + 0.5, 0.5) / (n + 0.5)), _LEAST_WEIGHT) for n in frequencies.values()]
        fewest = len(frequencies) if every else 1
        return self._db.run(_BEST_MATCHES, mean_length, list(frequencies), weights, self._workspace, fewest, limit)

    def frequencies(self, terms: Sequence[str]) -> dict[str, int]:
        sql = "SELECT term, count(*) FROM claim_terms WHERE workspace = ? AND term IN (...) GROUP BY term"
        return dict.fromkeys(terms, 0) | dict(self._db.run_in(sql, self._workspace, among=terms))

    def size(self) -> int:
        return int(self._db.run("SELECT count(*) FROM searchable WHERE workspace = ?", self._workspace)[0][0])

    def nearest(self, model: str, vector: Vectors, limit: int) -> list[Hit]:
        # An exact scan: an approximate index shared by all workspaces would miss a small one's claims.
        return self._db.run(
            """SELECT claim, -(vector <#> ?::halfvec) AS cosine FROM vectors WHERE workspace = ? AND model = ?
               ORDER BY cosine DESC, claim LIMIT ?""",
            *(_literal(vector), self._workspace, model, limit),
        )

    def vectors(self, model: str, claims: Sequence[str]) -> dict[str, Vectors]:
        import numpy as np

        sql = "SELECT claim, halfvec_send(vector) FROM vectors WHERE workspace = ? AND model = ? AND claim IN (...)"
        rows = self._db.run_in(sql, self._workspace, model, among=claims)
        return {claim: np.frombuffer(data, ">f2", offset=_HEADER_BYTES).astype(np.float32) for claim, data in rows}

    def without_vector(self, model: str) -> list[str]:
        rows = self._db.run(
            """SELECT claim FROM searchable WHERE workspace = ?
               EXCEPT SELECT claim FROM vectors WHERE workspace = ? AND model = ? ORDER BY claim""",
            *(self._workspace, self._workspace, model),
        )
        return [claim for (claim,) in rows]

    def _delete(self, claims: Sequence[str], *tables: str) -> None:
        for table in tables:
            sql = f"DELETE FROM {table} WHERE workspace = ? AND claim IN (...)"
            self._db.run_in(sql, self._workspace, among=claims)


def _literal(vector: Vectors) -> str:
    return "[" + ",".join(f"{number:.5g}" for number in vector.astype("f2").tolist()) + "]"
