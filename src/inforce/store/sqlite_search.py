"""Search on SQLite: FTS5 for terms, and an exact scan in memory for vectors."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from inforce.store.database import Database
from inforce.store.search import Hit, Search

if TYPE_CHECKING:
    from inforce.store.search import Vectors
    from inforce.store.vector_cache import VectorCache


class SqliteSearch(Search):
    def __init__(self, database: Database) -> None:
        self._db = database

    def put_terms(self, terms: Mapping[str, str]) -> None:
        self._db.run_many(
            "INSERT INTO searchable (claim) VALUES (?) ON CONFLICT DO NOTHING", [(claim,) for claim in terms]
        )
        numbers = self._db.run_in("SELECT number, claim FROM searchable WHERE claim IN (...)", among=list(terms))
        self._db.run_many(
            "INSERT OR REPLACE INTO claim_terms (rowid, terms) VALUES (?, ?)",
            sorted((number, terms[claim]) for number, claim in numbers),
        )

    def put_vectors(self, model: str, claims: Sequence[str], vectors: Vectors) -> None:
        self._db.run_many(
            "INSERT OR REPLACE INTO vectors (claim, model, vector) VALUES (?, ?, ?)",
            [(claim, model, vector.tobytes()) for claim, vector in zip(claims, vectors.astype("<f2"), strict=True)],
        )

    def remove(self, claims: Sequence[str]) -> None:
        self._db.run_in(
            "DELETE FROM claim_terms WHERE rowid IN (SELECT number FROM searchable WHERE claim IN (...))", among=claims
        )
        self._db.run_in("DELETE FROM searchable WHERE claim IN (...)", among=claims)
        self._db.run_in("DELETE FROM vectors WHERE claim IN (...)", among=claims)
        self.__dict__.pop("_cache", None)

    def matching(self, terms: Sequence[str], limit: int, *, every: bool = False) -> list[Hit]:
        quoted = ['"{}"'.format(term.replace('"', '""')) for term in dict.fromkeys(terms) if term]
        if not quoted:
            return []
        rows = self._db.run(
            """SELECT claim, -score FROM
                 (SELECT rowid AS number, bm25(claim_terms) AS score FROM claim_terms WHERE claim_terms MATCH ?
                  ORDER BY score LIMIT ?)
               JOIN searchable USING (number) ORDER BY score, claim""",
            (" AND " if every else " OR ").join(quoted),
            limit,
        )
        return [(claim, score) for claim, score in rows]

    def frequencies(self, terms: Sequence[str]) -> dict[str, int]:
        found = self._db.run_in("SELECT term, doc FROM term_counts WHERE term IN (...)", among=terms)
        return dict.fromkeys(terms, 0) | dict(found)

    def size(self) -> int:
        return int(self._db.run("SELECT count(*) FROM searchable")[0][0])

    def nearest(self, model: str, vector: Vectors, limit: int) -> list[Hit]:
        return self._cache.nearest(model, vector, limit)

    def vectors(self, model: str, claims: Sequence[str]) -> dict[str, Vectors]:
        from inforce.store.vector_cache import unpack

        # The unary plus keeps the planner on the claim's index.
        rows = self._db.run_in(
            "SELECT claim, vector FROM vectors WHERE +model = ? AND claim IN (...)", model, among=claims
        )
        return dict(zip((claim for claim, _ in rows), unpack([blob for _, blob in rows]), strict=True))

    def without_vector(self, model: str) -> list[str]:
        rows = self._db.run("SELECT claim FROM searchable EXCEPT SELECT claim FROM vectors WHERE model = ?", model)
        return [claim for (claim,) in rows]

    @cached_property
    def _cache(self) -> VectorCache:
        from inforce.store.vector_cache import VectorCache

        return VectorCache(self._db)
