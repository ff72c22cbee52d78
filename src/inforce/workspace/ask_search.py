"""Fetch the claims that might answer a question, and then every other answer to it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from inforce.core.claims import Claim
from inforce.language import models
from inforce.language.answering.evidence import Candidate, could_answer, examine
from inforce.language.answering.question import Question
from inforce.language.answering.rivals import Rivals
from inforce.store.search import Hit, Search
from inforce.text.words import terms
from inforce.workspace.view import View

Lookup = Callable[[int], list[Hit]]

_WORDINGS_BY_TERMS, _WORDINGS_BY_SYNONYMS, _WORDINGS_BY_MEANING = 30, 15, 30
_FIRST_WIDENING, _GROWTH, _MOST_HITS = 12, 4, 20_000


class Finder:
    """Gathers the candidates for one question, and examines each claim once."""

    def __init__(self, search: Search, view: View, question: Question) -> None:
        self._search, self._view, self._question = search, view, question
        self._examined: dict[str, Candidate] = {}

    def candidates(self) -> list[Candidate]:
        question, search = self._question, self._search
        own, widened = question.search_terms(), question.search_terms(synonyms=True)
        claims = self._distinct(partial(search.matching, own), _WORDINGS_BY_TERMS)
        if widened != own:
            claims += self._distinct(partial(search.matching, widened), _WORDINGS_BY_SYNONYMS)
        embedder = models.embedder() if question.is_english and question.corpus else None
        if embedder is None:
            return self.examined(claims)
        vector = embedder.embed([question.gist])[0]
        claims += self._distinct(partial(search.nearest, embedder.name, vector), _WORDINGS_BY_MEANING)
        found = self.examined(claims)
        stored = search.vectors(embedder.name, [candidate.claim.id for candidate in found])
        for candidate in found if stored else ():
            cosine = float(stored[candidate.claim.id] @ vector) if candidate.claim.id in stored else 0.5
            candidate.signs["nearness"] = 3 * cosine - 1.5
        return found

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
