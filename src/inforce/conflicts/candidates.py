"""Which claims are worth comparing with new ones."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from inforce.conflicts.judging import ClaimPair, is_from_session, why_not_compared
from inforce.conflicts.keys import subject_keys, wording_key
from inforce.core.claims import Claim, Kind, State
from inforce.language.proofs import differ_in_amount_or_negation, sentence_in
from inforce.ledger.view import View
from inforce.models.catalogue import EMBEDDER
from inforce.store.search import Hit
from inforce.store.store import Store
from inforce.text.subjects import likeness
from inforce.text.words import terms

if TYPE_CHECKING:
    from inforce.store.search import Vectors

# The search by keys.
_SMALL_BATCH = 50  # claims
_MOST_PER_KEY = 500  # wordings, for a small batch; a key with more is too common to look up
_MOST_PER_KEY_IN_BULK = 60
_MOST_SHARING = 6  # claims that one claim is paired with
_LEAST_OVERLAP = 0.25  # of a pair's subjects
_LEAST_PAIR_SCORE = 0.9
_DIFFERENCE_BONUS = 0.25  # for a pair that differs in an amount or a negation

# The search for a decision's neighbours.
_HITS = 80
_MOST_HITS = 5000
_GROWTH = 4  # of the limit, each time that copies fill a search
_MOST_RULES = 9  # that one decision is compared with
_MOST_DECISIONS = 5
_LEAST_RULE_SIMILARITY = 0.3
_LEAST_DECISION_SIMILARITY = 0.2
_FEW_DECISIONS = 2000  # up to this many, the nearest are found by reading every vector
_NEAREST_DECISIONS = 20

# The search for the new rules that are near an earlier decision.
_MOST_NEW_RULES = 3
_LEAST_NEW_RULE_COSINE = 0.45


class CandidateSearch:
    def __init__(self, store: Store, view: View) -> None:
        self._store = store
        self._view = view
        self._vectors: dict[str, Vectors] = {}

    def for_decision(self, decision: Claim) -> list[Claim]:
        """The rules that are nearest to it by words and by meaning, the nearest first, and then the other decisions."""
        search = self._store.search
        found = self._distinct(partial(search.matching, terms(decision.statement)))
        self._load_vectors([decision])
        if decision.id in self._vectors:
            found += self._distinct(partial(search.nearest, EMBEDDER.name, self._vectors[decision.id]))
            found += self._nearest_decisions(decision)
        comparable = [claim for claim in found if not why_not_compared(decision, claim)]
        # Of a wording's copies, one that is in force stands for the rest.
        wordings = {wording_key(claim): claim for claim in sorted(comparable, key=is_current)}
        wordings.pop(wording_key(decision), None)
        self._load_vectors(wordings.values())
        similarity = self._similarities(decision, list(wordings.values()))
        near = sorted(wordings.values(), key=lambda claim: (-similarity[claim.id], claim.id))
        rules = [c for c in near if not is_from_session(c) and similarity[c.id] >= _LEAST_RULE_SIMILARITY]
        decisions = [c for c in near if is_from_session(c) and similarity[c.id] >= _LEAST_DECISION_SIMILARITY]
        return [*rules[:_MOST_RULES], *decisions[:_MOST_DECISIONS]]

    def sharing_keys(self, claims: Sequence[Claim]) -> list[ClaimPair]:
        """Each claim with the wordings that share its rarest keys, the most promising pairs first."""
        keys = {claim.id: subject_keys(claim) for claim in claims}
        most = _MOST_PER_KEY if len(claims) <= _SMALL_BATCH else _MOST_PER_KEY_IN_BULK
        postings = self._store.postings.lookup({key for its in keys.values() for key in its}, most)
        sharing = {claim.id: _sharing(keys[claim.id], postings) for claim in claims}
        others = {claim.id: claim for claim in self._view.claims({id for ids in sharing.values() for id in ids})}
        self._load_vectors([*claims, *others.values()])
        scored: dict[frozenset[str], tuple[float, ClaimPair]] = {}
        for claim in claims:
            for other in (others[id] for id in sharing[claim.id] if id in others and id != claim.id):
                score = self._pair_score(claim, other)
                if score >= _LEAST_PAIR_SCORE:
                    scored[frozenset(map(wording_key, (claim, other)))] = score, (claim, other)
        distinct = [found for wordings, found in scored.items() if len(wordings) == 2]
        return [pair for _, pair in sorted(distinct, key=lambda found: -found[0])]

    def decisions_near(self, rules: Sequence[Claim]) -> Iterator[ClaimPair]:
        """Each decision that was recorded earlier, with those of these new rules that are nearest to it."""
        decisions = list(filter(is_current, self._view.session_claims())) if rules else []
        self._load_vectors([*rules, *decisions] if decisions else [])
        embedded = [rule for rule in rules if rule.id in self._vectors]
        if not embedded:
            return
        import numpy as np

        matrix = np.array([self._vectors[rule.id] for rule in embedded])
        for decision in (decision for decision in decisions if decision.id in self._vectors):
            cosines = matrix @ self._vectors[decision.id]
            nearest = np.argsort(-cosines)[:_MOST_NEW_RULES]
            yield from ((decision, embedded[at]) for at in nearest if cosines[at] >= _LEAST_NEW_RULE_COSINE)

    def _nearest_decisions(self, decision: Claim) -> list[Claim]:
        """The decisions nearest by meaning, while they are so few that documents would crowd them out of a search."""
        ids = self._store.records.session_claim_ids()
        vectors = self._store.search.vectors(EMBEDDER.name, ids) if len(ids) <= _FEW_DECISIONS else {}
        own = self._vectors[decision.id]
        return self._view.claims(heapq.nlargest(_NEAREST_DECISIONS, vectors, key=lambda id: float(vectors[id] @ own)))

    def _pair_score(self, a: Claim, b: Claim) -> float:
        """Up to about two: high for one subject in like words, and higher if a value or a negation differs."""
        if Kind.RENAME in (a.kind, b.kind):
            return math.inf if a.kind is b.kind else 0.0
        ours, theirs = sentence_in(a), sentence_in(b)
        overlap = likeness(ours.subject, theirs.subject)
        if overlap < _LEAST_OVERLAP:
            return 0.0
        score = self._similarity(a, b, overlap)
        could_be_enough = score + _DIFFERENCE_BONUS >= _LEAST_PAIR_SCORE
        if could_be_enough and differ_in_amount_or_negation(a, b):
            score += _DIFFERENCE_BONUS
        return score

    def _similarities(self, decision: Claim, others: Sequence[Claim]) -> dict[str, float]:
        """By id, each one's similarity to the decision. In the terms that they share, rare ones count most."""
        search = self._store.search
        subject = sentence_in(decision).subject
        size, frequencies = search.size(), search.frequencies(subject)
        rarity = {term: math.log(1 + size / max(1, frequencies.get(term, 1))) for term in subject}
        total = sum(rarity.values()) or 1.0
        similarities = {}
        for other in others:
            overlap = sum(rarity.get(term, 0.0) for term in sentence_in(other).subject) / total
            similarities[other.id] = self._similarity(decision, other, overlap)
        return similarities

    def _similarity(self, a: Claim, b: Claim, overlap: float) -> float:
        """Their cosine plus half the overlap of their terms. With no vectors, the overlap stands in for the cosine."""
        have_vectors = a.id in self._vectors and b.id in self._vectors
        cosine = float(self._vectors[a.id] @ self._vectors[b.id]) if have_vectors else overlap
        return cosine + overlap / 2

    def _load_vectors(self, claims: Iterable[Claim]) -> None:
        if missing := [claim.id for claim in claims if claim.id not in self._vectors]:
            self._vectors |= self._store.search.vectors(EMBEDDER.name, missing)

    def _distinct(self, lookup: Callable[[int], list[Hit]]) -> list[Claim]:
        """The claims of a search, which widens for as long as copies crowd out the rest."""
        limit = _HITS
        while True:
            claims = self._view.claims(claim for claim, _ in lookup(limit))
            has_enough = len({claim.statement for claim in claims}) >= _HITS / 2
            if has_enough or len(claims) < limit or limit >= _MOST_HITS:
                return claims
            limit *= _GROWTH


def is_current(claim: Claim) -> bool:
    return claim.state not in (State.REJECTED, State.SUPERSEDED)


def _sharing(keys: Sequence[str], postings: Mapping[str, list[str]]) -> list[str]:
    """The ids of the claims that share the most of these keys, with rare keys counting most."""
    scores: defaultdict[str, float] = defaultdict(float)
    for holders in filter(None, map(postings.get, keys)):
        rarity = math.log(2 * _MOST_PER_KEY / len(holders))
        for holder in holders:
            scores[holder] += rarity
    return heapq.nlargest(_MOST_SHARING, scores, key=lambda holder: (scores[holder], holder))
