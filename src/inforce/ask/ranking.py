"""Rank claims as answers. The ranker reads the likeliest, and the slower verifier reads the best of those."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from inforce.ask import relevance
from inforce.ask.candidates import Candidate, distinct_sentences
from inforce.ask.confidence import is_large
from inforce.ask.overlap import Overlap
from inforce.ask.question import ParsedQuestion
from inforce.ask.search import Finder, fused, top_wordings
from inforce.ask.shortlist import shortlisted
from inforce.core.claims import Claim, Kind
from inforce.language.english import is_english
from inforce.language.index_text import searchable_text
from inforce.ledger.view import View
from inforce.store.search import Search

# How many wordings the ranker reads.
_MOST_NAMED = 5  # of those that have the question's rare name
_FIRST_READ = 20
_MOST_READ = 32  # if the first leave no clear winner
_COPIES_READ = 3  # of one sentence, under different headings

# How many the verifier reads, and the score that they need. Among many pages, only the top can be rivals.
_TO_VERIFY = (8, -3.0)
_TO_VERIFY_IF_LARGE = (4, -0.5)

# A clear winner has this score, and this lead over the next.
_WINNING_SCORE = 2.0
_WINNING_LEAD = 2.0

# A score is a weighted sum of log odds and other evidence, as fitted on the held-out repositories.
_RANKER_WEIGHT = 0.8
_COSINE_WEIGHT = 8.0
_USUAL_COSINE = 0.4
_OVERLAP_WEIGHT = 0.3
_BIAS = -0.55
_BACKGROUND_PENALTY = -2.5  # a record's decision outranks its context, options and consequences
_MISSING_NAME_PENALTY = -3.0  # not fitted: what one service decided says nothing of the next

# The same for the shortlist, before the ranker has read anything.
_SHORTLIST_COSINE_WEIGHT = 10.0
_SHORTLIST_OVERLAP_WEIGHT = 0.5

# The same for the final score, once the verifier has read the best.
_UNVERIFIED_WEIGHT = 0.55
_VERIFIER_WEIGHT = 0.45
_VERIFIED_BIAS = -0.4
_HIGHEST_IF_UNREAD = -2.0  # in place of the verifier's log odds


class Ranking:
    """The candidates for one question. No claim is read twice."""

    def __init__(self, search: Search, view: View, question: ParsedQuestion) -> None:
        self.question = question
        self.finder = Finder(search, view, question)
        self.size = search.size()
        self.is_exhaustive = False  # every claim that could answer has been found
        self._search = search
        self._candidates: dict[str, Candidate] = {}
        self._verified: dict[str, float] = {}  # by sentence

    def ranked(self) -> list[Candidate]:
        """Best first."""
        return sorted(self._candidates.values(), key=lambda each: (-each.score, each.sentence, each.claim.place))

    def find_best(self) -> None:
        """Find and score the likeliest claims. A clear winner among those with a rare name spares the wider search."""
        if not self.question.search_terms:
            return
        named = self.finder.named()
        self._add(top_wordings(named, _MOST_NAMED))
        self.is_exhaustive = self._has_clear_winner()
        if self.is_exhaustive:
            return
        found = fused([self.finder.likeliest(), named])
        likeliest = shortlisted(found, self._evidence(_first_copies(found)))
        self._add(top_wordings(likeliest, _FIRST_READ))
        self.read(top_wordings(likeliest, _FIRST_READ if self._has_clear_winner() else _MOST_READ))

    def read(self, claims: Sequence[Claim]) -> list[Candidate]:
        """The claims as candidates, in the order given."""
        self._add(claims)
        candidates = [self._candidates[claim.id] for claim in claims]
        if not self.is_exhaustive:
            self._verify(candidates)
        return candidates

    def _add(self, claims: Sequence[Claim]) -> None:
        """Score the new claims. Of many copies a few are read, and the rest score as the worst of those."""
        new = [claim for claim in claims if claim.id not in self._candidates]
        scores = self._scores(_first_copies(new))
        for same in _copies(new):
            worst = min(scores[claim.id] for claim in same[:_COPIES_READ])
            for claim in same:
                score = scores.get(claim.id, worst) + self._penalty(claim)
                self._candidates[claim.id] = Candidate(self.question, claim, score, unverified_score=score)

    def _verify(self, candidates: Sequence[Candidate]) -> None:
        """Have the verifier read one copy of each of the best wordings, and bring every score up to date."""
        most, floor = _TO_VERIFY_IF_LARGE if is_large(self.size) else _TO_VERIFY
        likely = [each for each in candidates if each.unverified_score > floor and self._is_readable(each.claim)]
        best = distinct_sentences(sorted(likely, key=lambda each: -each.unverified_score))[:most]
        unread = [each for each in best if each.sentence not in self._verified]
        odds = relevance.log_odds(relevance.VERIFIER, self.question, [each.claim for each in unread])
        self._verified.update(zip((each.sentence for each in unread), odds, strict=False))
        if not self._verified:
            return
        for each in self._candidates.values():
            verified = self._verified.get(each.sentence, min(each.unverified_score, _HIGHEST_IF_UNREAD))
            verified += _background_penalty(each.claim)
            each.score = _UNVERIFIED_WEIGHT * each.unverified_score + _VERIFIER_WEIGHT * verified + _VERIFIED_BIAS

    def _is_readable(self, claim: Claim) -> bool:
        return self.question.is_english and is_english(claim.statement)

    def _has_clear_winner(self) -> bool:
        scores = [each.score for each in distinct_sentences(self.ranked())]
        if not scores or scores[0] <= _WINNING_SCORE:
            return False
        return len(scores) == 1 or scores[0] > scores[1] + _WINNING_LEAD

    def _evidence(self, claims: Sequence[Claim]) -> dict[str, float]:
        """By id, what words and vectors alone say for each."""
        cosines = self.finder.cosines(list(filter(self._is_readable, claims)))
        return {
            claim.id: _SHORTLIST_COSINE_WEIGHT * cosines.get(claim.id, _USUAL_COSINE)
            + _SHORTLIST_OVERLAP_WEIGHT * self._overlap.log_odds(claim)
            + self._penalty(claim)
            for claim in claims
        }

    def _scores(self, claims: Sequence[Claim]) -> dict[str, float]:
        scores = {claim.id: self._overlap.log_odds(claim) for claim in claims}
        english = list(filter(self._is_readable, claims))
        cosines = self.finder.cosines(english)
        for claim, odds in zip(english, relevance.log_odds(relevance.RANKER, self.question, english), strict=False):
            nearer = cosines.get(claim.id, _USUAL_COSINE) - _USUAL_COSINE
            overlap = scores[claim.id]
            scores[claim.id] = _RANKER_WEIGHT * odds + _COSINE_WEIGHT * nearer + _OVERLAP_WEIGHT * overlap + _BIAS
        return scores

    def _penalty(self, claim: Claim) -> float:
        name = self.finder.rare_name
        penalty = _background_penalty(claim)
        if name is not None and name not in searchable_text(claim).split():
            penalty += _MISSING_NAME_PENALTY
        return penalty

    @cached_property
    def _overlap(self) -> Overlap:
        return Overlap(self.question, self._search)


def _background_penalty(claim: Claim) -> float:
    return _BACKGROUND_PENALTY if claim.kind is Kind.BACKGROUND else 0.0


def _copies(claims: Sequence[Claim]) -> list[list[Claim]]:
    by_statement: dict[str, list[Claim]] = defaultdict(list)
    for claim in claims:
        by_statement[claim.statement].append(claim)
    return list(by_statement.values())


def _first_copies(claims: Sequence[Claim]) -> list[Claim]:
    return [claim for same in _copies(claims) for claim in same[:_COPIES_READ]]
