"""Fetch the claims that might answer a question, and then every other answer to it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from inforce import models
from inforce.ask.evidence import Candidate, could_answer, examine
from inforce.ask.model_signs import nearness
from inforce.ask.question import Question
from inforce.ask.ranking import is_plain, rank
from inforce.ask.rivals import Rivals
from inforce.core.claims import Claim
from inforce.ledger.view import View
from inforce.store.search import Hit, Search
from inforce.text.words import terms

if TYPE_CHECKING:
    from inforce.store.search import Vectors

Lookup = Callable[[int], list[Hit]]

_WORDINGS_BY_TERMS, _WORDINGS_BY_SYNONYMS, _WORDINGS_BY_MEANING = 30, 15, 30
_MOST_NAMED, _SURE = 60, 1.0
_NEIGHBOURS = 3
_FIRST_WIDENING, _GROWTH, _MOST_HITS = 12, 4, 20_000


class Finder:
    """Gathers the candidates for one question, and examines each claim once."""

    def __init__(self, search: Search, view: View, question: Question) -> None:
        self._search, self._view, self._question = search, view, question
        self._examined: dict[str, Candidate] = {}

    def ranked(self) -> list[Candidate]:
        """A rare name picks out a few claims, and if one of them plainly answers, the rest need no search."""
        neighbours = partial(self._view.neighbours, reach=_NEIGHBOURS)
        name = [part for topic in self._question.topics if topic.is_coined for part in topic.phrase]
        hits = self._search.matching(name, _MOST_NAMED + 1, every=True) if name else []
        if 0 < len(hits) <= _MOST_NAMED:
            named = self.examined(self._view.claims(claim for claim, _ in hits))
            ranked = rank(self._question, named, neighbours)
            if ranked and not (is_plain(ranked) and all(ranked[0].credits)):
                ranked = rank(self._question, self._with_nearness(named), neighbours)
            if ranked and ranked[0].score > _SURE:
                return ranked
        return rank(self._question, self.candidates(), neighbours)

    def candidates(self) -> list[Candidate]:
        question, search = self._question, self._search
        own, widened = question.search_terms(), question.search_terms(synonyms=True)
        claims = self._distinct(partial(search.matching, own), _WORDINGS_BY_TERMS)
        if widened != own:
            claims += self._distinct(partial(search.matching, widened), _WORDINGS_BY_SYNONYMS)
        if self._meaning:
            claims += self._distinct(partial(search.nearest, *self._meaning), _WORDINGS_BY_MEANING)
        return self._with_nearness(self.examined(claims))

    def other_answers(self, best: Candidate) -> list[Candidate]:
        """Search again by the answer's own words, and further for as long as that turns up more."""
        rivals = Rivals(self._question, best)
        rivals.consider(list(self._examined.values()))
        words = [*terms(best.sentence), *self._question.search_terms()]
        limit = _FIRST_WIDENING
        while True:
            hits = self._search.matching(words, limit)
            rivals.consider(self._fresh(hits))
            answering = {best.claim.id, *(rival.claim.id for rival in rivals.found())}
            last = self._view.claims(claim for claim, _ in hits)[-_FIRST_WIDENING // 2 :]
            is_exhausted = len(last) == _FIRST_WIDENING // 2 and not any(claim.id in answering for claim in last)
            if len(hits) < limit or limit >= _MOST_HITS or is_exhausted:
                break
            limit *= _GROWTH
        # A wording that disagrees may have many copies, all ranked below sentences that merely look like the best.
        for wording in sorted({tuple(sorted(set(terms(rival.sentence)))) for rival in rivals.found()}):
            rivals.consider(self._fresh(self._search.matching(wording, _MOST_HITS, every=True)))
        return rivals.found()

    def examined(self, claims: Iterable[Claim]) -> list[Candidate]:
        found = {claim.id: claim for claim in claims if could_answer(claim)}
        self._examined |= {key: examine(self._question, c) for key, c in found.items() if key not in self._examined}
        return [self._examined[key] for key in found]

    @cached_property
    def _meaning(self) -> "tuple[str, Vectors] | None":
        """The embedding model's name, and its vector for the question."""
        embedder = models.embedder() if self._question.is_english and self._question.corpus else None
        return (embedder.name, embedder.embed([self._question.gist])[0]) if embedder else None

    def _with_nearness(self, found: list[Candidate]) -> list[Candidate]:
        if self._meaning:
            model, vector = self._meaning
            stored = self._search.vectors(model, [candidate.claim.id for candidate in found])
            for candidate in found if stored else ():
                its = stored.get(candidate.claim.id)
                candidate.signs["nearness"] = 0.0 if its is None else nearness(float(its @ vector))
        return found

    def _fresh(self, hits: Sequence[Hit]) -> list[Candidate]:
        return self.examined(self._view.claims(claim for claim, _ in hits if claim not in self._examined))

    def _distinct(self, lookup: Lookup, wordings: int) -> list[Claim]:
        """Copies, and other branches' claims, must not crowd out the rest."""
        limit = wordings
        while True:
            hits = lookup(limit)
            claims = self._view.claims(claim for claim, _ in hits)
            if len(hits) < limit or limit >= _MOST_HITS or len({c.statement for c in claims}) * 3 >= wordings * 2:
                return _first_wordings(claims, wordings)
            limit *= _GROWTH


def _first_wordings(claims: Sequence[Claim], most: int) -> list[Claim]:
    kept = set(list(dict.fromkeys(claim.statement for claim in claims))[:most])
    return [claim for claim in claims if claim.statement in kept]
