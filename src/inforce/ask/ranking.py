"""Rank claims as answers. A quick model reads the likeliest, and a careful one reads what that leaves in doubt."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from inforce.ask import relevance
from inforce.ask.candidates import Candidate, one_of_each
from inforce.ask.confidence import is_large
from inforce.ask.overlap import Overlap
from inforce.ask.question import Question
from inforce.ask.search import Finder, first_wordings, fused
from inforce.ask.shortlist import shortlisted
from inforce.core.claims import Claim, Kind
from inforce.language.english import is_english
from inforce.language.index_text import searchable_text
from inforce.ledger.view import View
from inforce.store.search import Search

_MOST_NAMED, _FIRST_READ, _MOST_READ = 5, 20, 32
# How many the careful model reads, and the first score that they need. Among many pages, only the top can be rivals.
_VERIFIED, _VERIFIED_IF_LARGE = (8, -3.0), (4, -0.5)
_COPIES_READ = 3  # of one sentence, under different headings
_PLAIN, _PLAIN_LEAD = 2.0, 2.0

# How the model's log odds are weighed with other evidence, as fitted on the held-out repositories.
_MODEL, _NEARNESS, _USUAL_COSINE, _OVERLAP, _PRIOR = 0.8, 8.0, 0.4, 0.3, -0.55
_NEARNESS_ALONE, _OVERLAP_ALONE = 10.0, 0.5
_BACKGROUND = -2.5  # a record's decision outranks its context, options and consequences
_WITHOUT_NAME = -3.0  # not fitted: what one service decided says nothing of the next
_FIRST, _SECOND, _VERIFIED_PRIOR = 0.55, 0.45, -0.4  # to combine that score with the careful model's
_UNVERIFIED = -2.0


class Ranking:
    """The candidates for one question. No claim is read twice."""

    def __init__(self, search: Search, view: View, question: Question) -> None:
        self.question, self.finder, self.size = question, Finder(search, view, question), search.size()
        self.is_exhaustive = False  # every claim that could answer has been found
        self._search = search
        self._candidates: dict[str, Candidate] = {}
        self._verified: dict[str, float] = {}  # by sentence

    def ranked(self) -> list[Candidate]:
        """Best first."""
        return sorted(self._candidates.values(), key=lambda each: (-each.score, each.sentence, each.claim.place))

    def find_best(self) -> None:
        """A rare name picks out a few claims, and if one of them plainly answers, the rest need no search."""
        if not self.question.search_terms:
            return
        named = self.finder.named()
        self._add(first_wordings(named, _MOST_NAMED))
        self.is_exhaustive = self._is_plain()
        if self.is_exhaustive:
            return
        found = fused([self.finder.likeliest(), named])
        likeliest = shortlisted(found, self._evidence(_first_copies(found)))
        self._add(first_wordings(likeliest, _FIRST_READ))
        self.read(first_wordings(likeliest, _FIRST_READ if self._is_plain() else _MOST_READ))

    def read(self, claims: Sequence[Claim]) -> list[Candidate]:
        """The claims as candidates, in the order given."""
        self._add(claims)
        candidates = [self._candidates[claim.id] for claim in claims]
        if not self.is_exhaustive:
            self._verify(candidates)
        return candidates

    def _add(self, claims: Sequence[Claim]) -> None:
        """Of a sentence with many copies a few are read, and the rest score as the worst of those."""
        new = [claim for claim in claims if claim.id not in self._candidates]
        scores = self._scores(_first_copies(new))
        for same in _copies(new):
            worst = min(scores[claim.id] for claim in same[:_COPIES_READ])
            for claim in same:
                score = scores.get(claim.id, worst) + self._penalty(claim)
                self._candidates[claim.id] = Candidate(self.question, claim, score, first_score=score)

    def _verify(self, candidates: Sequence[Candidate]) -> None:
        """The careful model reads one copy of each of the best wordings."""
        most, hopeless = _VERIFIED_IF_LARGE if is_large(self.size) else _VERIFIED
        hopeful = [each for each in candidates if each.first_score > hopeless and self._is_readable(each.claim)]
        best = one_of_each(sorted(hopeful, key=lambda each: -each.first_score))[:most]
        unread = [each for each in best if each.sentence not in self._verified]
        odds = relevance.log_odds(relevance.VERIFIER, self.question, [each.claim for each in unread])
        self._verified.update(zip((each.sentence for each in unread), odds, strict=False))
        for each in self._candidates.values() if self._verified else ():
            second = self._verified.get(each.sentence, min(each.first_score, _UNVERIFIED))
            each.score = _FIRST * each.first_score + _SECOND * (second + _as_background(each.claim)) + _VERIFIED_PRIOR

    def _is_readable(self, claim: Claim) -> bool:
        return self.question.is_english and is_english(claim.statement)

    def _is_plain(self) -> bool:
        best = one_of_each(self.ranked())[:2]
        return bool(best) and best[0].score > max([_PLAIN, *(other.score + _PLAIN_LEAD for other in best[1:])])

    def _evidence(self, claims: Sequence[Claim]) -> dict[str, float]:
        """By id, what words and vectors alone say for each."""
        nearness = self.finder.nearness(list(filter(self._is_readable, claims)))
        return {
            claim.id: _NEARNESS_ALONE * nearness.get(claim.id, _USUAL_COSINE)
            + _OVERLAP_ALONE * self._overlap.log_odds(claim)
            + self._penalty(claim)
            for claim in claims
        }

    def _scores(self, claims: Sequence[Claim]) -> dict[str, float]:
        scores = {claim.id: self._overlap.log_odds(claim) for claim in claims}
        english = list(filter(self._is_readable, claims))
        nearness = self.finder.nearness(english)
        for claim, odds in zip(english, relevance.log_odds(relevance.RANKER, self.question, english), strict=False):
            nearer = nearness.get(claim.id, _USUAL_COSINE) - _USUAL_COSINE
            scores[claim.id] = _MODEL * odds + _NEARNESS * nearer + _OVERLAP * scores[claim.id] + _PRIOR
        return scores

    def _penalty(self, claim: Claim) -> float:
        name = self.finder.rare_name
        lacks_name = name is not None and name not in searchable_text(claim).split()
        return _as_background(claim) + _WITHOUT_NAME * lacks_name

    @cached_property
    def _overlap(self) -> Overlap:
        return Overlap(self.question, self._search)


def _as_background(claim: Claim) -> float:
    return _BACKGROUND * (claim.kind is Kind.BACKGROUND)


def _copies(claims: Sequence[Claim]) -> list[list[Claim]]:
    by_statement: dict[str, list[Claim]] = defaultdict(list)
    for claim in claims:
        by_statement[claim.statement].append(claim)
    return list(by_statement.values())


def _first_copies(claims: Sequence[Claim]) -> list[Claim]:
    return [claim for same in _copies(claims) for claim in same[:_COPIES_READ]]
