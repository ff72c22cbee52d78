"""Fetch the claims that might answer a question, and then every other answer to it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from inforce.core.claims import Claim
from inforce.language import models
from inforce.language.answering.evidence import Candidate, examine
from inforce.language.answering.index_text import sentence_of
from inforce.language.answering.question import Question
from inforce.language.answering.rivals import find_rivals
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
        words = [*terms(best.sentence), *self._question.search_terms()]
        rivals = find_rivals(self._question, best, list(self._examined.values()))
        limit = _FIRST_WIDENING
        while True:
            hits = self._search.matching(words, limit)
            claims = self._view.claims(claim for claim, _ in hits)
            fresh = self.examined(claim for claim in claims if claim.id not in self._examined)
            rivals += find_rivals(self._question, best, fresh)
            answering = {best.claim.id, *(rival.claim.id for rival in rivals)}
            last = claims[-_FIRST_WIDENING // 2 :]
            is_exhausted = len(claims) >= _FIRST_WIDENING // 2 and not any(claim.id in answering for claim in last)
            if len(hits) < limit or limit >= _MOST_HITS or is_exhausted:
                return [*rivals, *self._copies([best, *rivals], answering)]
            limit *= _GROWTH

    def examined(self, claims: Iterable[Claim]) -> list[Candidate]:
        found = {claim.id: claim for claim in claims if not sentence_of(claim).endswith(("?", "？"))}
        self._examined |= {key: examine(self._question, c) for key, c in found.items() if key not in self._examined}
        return [self._examined[key] for key in found]

    def _copies(self, answers: Sequence[Candidate], known: set[str]) -> list[Candidate]:
        """A wording that disagrees may have many copies, all ranked below sentences that merely look like the best."""
        wordings = dict.fromkeys(answer.sentence for answer in answers[1:] if answer.sentence != answers[0].sentence)
        queries = {tuple(sorted(set(terms(wording)))) for wording in wordings}
        hits = (claim for query in sorted(queries) for claim, _ in self._search.matching(query, _MOST_HITS, every=True))
        fresh = self.examined(self._view.claims(c for c in hits if c not in known and c not in self._examined))
        return find_rivals(self._question, answers[0], fresh)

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
