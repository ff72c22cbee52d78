"""Fetch the claims that might answer a question, by their words and by their meaning."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from inforce import models
from inforce.ask.question import ParsedQuestion
from inforce.core.claims import Claim, Kind
from inforce.language.index_text import sentence_of
from inforce.ledger.view import View
from inforce.store.search import Hit, Search
from inforce.text.words import terms

if TYPE_CHECKING:
    from inforce.store.search import Vectors

_WORDINGS = 50  # from each kind of search
_MOST_HITS = 20_000
_GROWTH = 4  # of the limit, each time that copies fill a search
_MOST_NAMED = 60  # claims that a rare name is in
_FUSION_OFFSET = 10  # the k of reciprocal rank fusion
_RUN_IN_HEADING = re.compile(r"\*\*[^\W\d]+(?: [^\W\d]+)?[.:]\*\*")  # "**Rollback plan:**"


class Finder:
    def __init__(self, search: Search, view: View, question: ParsedQuestion) -> None:
        self._search = search
        self._view = view
        self._question = question

    def likeliest(self) -> list[Claim]:
        """Best first, by the two searches together."""
        rankings = [self._distinct(partial(self._search.matching, self._question.search_terms))]
        if self._embedding:
            rankings.append(self._distinct(partial(self._search.nearest, *self._embedding)))
        return fused(rankings)

    def named(self) -> list[Claim]:
        """Best first, the few claims that have the question's rare name."""
        claims = self._claims(self._search.matching([self.rare_name], _MOST_NAMED)) if self.rare_name else []
        asked = set(self._question.search_terms)
        cosines = self.cosines(claims)
        by_words = sorted(claims, key=lambda claim: -len(asked.intersection(terms(sentence_of(claim)))))
        by_meaning = sorted((claim for claim in claims if claim.id in cosines), key=lambda c: -cosines[c.id])
        return fused([by_words, by_meaning])

    def cosines(self, claims: Sequence[Claim]) -> dict[str, float]:
        """The cosine between the question and each claim that has a vector."""
        if not (claims and self._embedding):
            return {}
        model, vector = self._embedding
        stored = self._search.vectors(model, [claim.id for claim in claims])
        return {claim: float(its @ vector) for claim, its in stored.items()}

    @cached_property
    def rare_name(self) -> str | None:
        """The search term of the question's rarest proper name, if only a few claims among many have it."""
        names = self._question.proper_names
        if not names or self._search.size() <= 2 * _MOST_NAMED:
            return None
        counts = self._search.frequencies(names)
        rare = [name for name, count in counts.items() if 0 < count <= _MOST_NAMED]
        return min(rare, key=counts.__getitem__, default=None)

    def resembling(self, sentence: str, most: int) -> list[Claim]:
        """Best first, the claims with the words of the question and of this answer to it."""
        return self._distinct(partial(self._search.matching, [*terms(sentence), *self._question.search_terms]), most)

    @cached_property
    def _embedding(self) -> "tuple[str, Vectors] | None":
        """The embedding model's name, and its vector for the question."""
        embedder = models.embedder() if self._search.size() else None
        return (embedder.name, embedder.embed([self._question.subject])[0]) if embedder else None

    def _distinct(self, lookup: Callable[[int], list[Hit]], wordings: int = _WORDINGS) -> list[Claim]:
        """The top wordings of a search, which widens while copies or other branches' claims crowd out the rest."""
        limit = wordings
        while True:
            hits = lookup(limit)
            claims = self._claims(hits)
            has_enough = len({claim.statement for claim in claims}) >= wordings * 2 / 3
            if has_enough or len(hits) < limit or limit >= _MOST_HITS:
                return top_wordings(claims, wordings)
            limit *= _GROWTH

    def _claims(self, hits: Iterable[Hit]) -> list[Claim]:
        return list(filter(_could_answer, self._view.claims(claim for claim, _ in hits)))


def top_wordings(claims: Sequence[Claim], most: int) -> list[Claim]:
    """The first so many different statements, with all their copies."""
    kept = set(list(dict.fromkeys(claim.statement for claim in claims))[:most])
    return [claim for claim in claims if claim.statement in kept]


def fused(rankings: Sequence[Sequence[Claim]]) -> list[Claim]:
    """Reciprocal rank fusion, in which the copies of a statement share a rank."""
    votes: dict[str, float] = defaultdict(float)
    for ranking in rankings:
        for rank, statement in enumerate(dict.fromkeys(claim.statement for claim in ranking)):
            votes[statement] += 1 / (_FUSION_OFFSET + rank)
    claims = {claim.id: claim for ranking in rankings for claim in ranking}
    return sorted(claims.values(), key=lambda claim: -votes[claim.statement])


def _could_answer(claim: Claim) -> bool:
    """False for a question, a title or a paragraph's bold heading, which say nothing however well they match."""
    sentence = sentence_of(claim)
    title = claim.source.title if claim.source else ""
    is_title = claim.kind is Kind.BACKGROUND and sentence.endswith(title) and len(sentence) < 2 * len(title)
    return not sentence.endswith(("?", "？")) and not is_title and not _RUN_IN_HEADING.fullmatch(claim.quote)
