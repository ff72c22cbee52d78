"""Rank claims as answers. A quick model reads the likeliest, and a careful one reads what that leaves in doubt."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from inforce.ask import relevance
from inforce.ask.candidates import Candidate, one_of_each
from inforce.ask.overlap import Overlap
from inforce.ask.question import Question
from inforce.ask.search import Finder, first_wordings, fused
from inforce.core.claims import Claim, Kind
from inforce.language.english import is_english
from inforce.language.index_text import searchable_text
from inforce.ledger.view import View
from inforce.store.search import Search

_MOST_NAMED, _MOST_READ = 5, 32
_COPIES_READ = 3  # of one sentence, under different headings
_PLAIN, _PLAIN_LEAD = 2.0, 2.0

# What is added to the model's log odds, as fitted on the held-out repositories.
_NEARNESS, _USUAL_COSINE, _OVERLAP, _PRIOR = 5.0, 0.4, 0.15, -0.7
_BACKGROUND = -1.8  # a record's decision outranks its context, options and consequences
_WITHOUT_NAME = -3.0  # not fitted: what one service decided says nothing of the next


class Ranking:
    """The candidates for one question. No claim is read twice."""

    def __init__(self, search: Search, view: View, question: Question) -> None:
        self.question, self.finder, self.size = question, Finder(search, view, question), search.size()
        self.is_exhaustive = False  # every claim that could answer has been found
        self._search = search
        self._candidates: dict[str, Candidate] = {}

    def ranked(self) -> list[Candidate]:
        """Best first."""
        return sorted(self._candidates.values(), key=lambda each: (-each.score, each.sentence, each.claim.place))

    def find_best(self) -> None:
        """A rare name picks out a few claims, and if one of them plainly answers, the rest need no search."""
        if not self.question.search_terms:
            return
        named = self.finder.named()
        self.read(first_wordings(named, _MOST_NAMED))
        self.is_exhaustive = self._is_plain()
        if not self.is_exhaustive:
            self.read(first_wordings(fused([self.finder.likeliest(), named]), _MOST_READ))

    def read(self, claims: Sequence[Claim]) -> list[Candidate]:
        """The claims as candidates. Of a sentence with many copies a few are read, and the rest score as the worst."""
        copies: dict[str, list[Claim]] = defaultdict(list)
        for claim in claims:
            if claim.id not in self._candidates:
                copies[claim.statement].append(claim)
        scores = self._scores([claim for same in copies.values() for claim in same[:_COPIES_READ]])
        for same in copies.values():
            worst = min(scores[claim.id] for claim in same[:_COPIES_READ])
            for claim in same:
                score = scores.get(claim.id, worst) + self._penalty(claim)
                self._candidates[claim.id] = Candidate(self.question, claim, score)
        return [self._candidates[claim.id] for claim in claims]

    def _is_plain(self) -> bool:
        best = one_of_each(self.ranked())[:2]
        return bool(best) and best[0].score > max([_PLAIN, *(other.score + _PLAIN_LEAD for other in best[1:])])

    def _scores(self, claims: Sequence[Claim]) -> dict[str, float]:
        scores = {claim.id: self._overlap.log_odds(claim) for claim in claims}
        english = [claim for claim in claims if is_english(claim.statement)] if self.question.is_english else []
        nearness = self.finder.nearness(english)
        for claim, odds in zip(english, relevance.log_odds(relevance.RANKER, self.question, english), strict=False):
            nearer = nearness.get(claim.id, _USUAL_COSINE) - _USUAL_COSINE
            scores[claim.id] = odds + _NEARNESS * nearer + _OVERLAP * scores[claim.id] + _PRIOR
        return scores

    def _penalty(self, claim: Claim) -> float:
        name = self.finder.rare_name
        lacks_name = name is not None and name not in searchable_text(claim).split()
        return _BACKGROUND * (claim.kind is Kind.BACKGROUND) + _WITHOUT_NAME * lacks_name

    @cached_property
    def _overlap(self) -> Overlap:
        return Overlap(self.question, self._search)
