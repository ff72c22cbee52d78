"""Which claims are worth comparing with new ones."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from inforce.conflicts.judging import Claims, is_decided, why_not_compared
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

_COMMON, _TOO_COMMON = 60, 500  # wordings under one key: in a large ingest, and for a few claims
_FEW = 50
_SHARING_KEYS = 6
_HITS, _MOST_HITS = 80, 5000
_RULES, _DECISIONS = 9, 5  # that one decision is compared with
_NEAR_A_RULE, _NEAR_ANOTHER = 0.3, 0.2
_FEW_DECISIONS = 2000
_NEAR_A_NEW_RULE = 0.45
_ALIKE_ABOVE, _DIFFERING = 0.9, 0.25


class Candidates:
    def __init__(self, store: Store, view: View) -> None:
        self._store, self._view = store, view
        self._vectors: dict[str, Vectors] = {}

    def for_decision(self, decision: Claim) -> list[Claim]:
        """The rules that are nearest to it by words and by meaning, the nearest first, and then the other decisions."""
        search = self._store.search
        found = self._distinct(partial(search.matching, terms(decision.statement)))
        self._load([decision])
        if decision.id in self._vectors:
            found += self._distinct(partial(search.nearest, EMBEDDER.name, self._vectors[decision.id]))
            found += self._nearest_decisions(decision)
        comparable = [claim for claim in found if not why_not_compared(decision, claim)]
        # Of a wording's copies, one that is in force stands for the rest.
        wordings = {wording_key(claim): claim for claim in sorted(comparable, key=is_current)}
        wordings.pop(wording_key(decision), None)
        self._load(wordings.values())
        nearness = self._nearness_to(decision, list(wordings.values()))
        near = sorted(wordings.values(), key=lambda claim: (-nearness[claim.id], claim.id))
        rules = [claim for claim in near if not is_decided(claim) and nearness[claim.id] >= _NEAR_A_RULE]
        decisions = [claim for claim in near if is_decided(claim) and nearness[claim.id] >= _NEAR_ANOTHER]
        return [*rules[:_RULES], *decisions[:_DECISIONS]]

    def sharing_keys(self, claims: Sequence[Claim]) -> list[Claims]:
        """Each claim with the wordings that share its rarest keys, the most promising pairs first."""
        keys = {claim.id: subject_keys(claim) for claim in claims}
        most = _TOO_COMMON if len(claims) <= _FEW else _COMMON
        postings = self._store.postings.lookup({key for its in keys.values() for key in its}, most)
        sharing = {claim.id: _sharing(keys[claim.id], postings) for claim in claims}
        others = {claim.id: claim for claim in self._view.claims({id for ids in sharing.values() for id in ids})}
        self._load([*claims, *others.values()])
        scored: dict[frozenset[str], tuple[float, Claims]] = {}
        for claim in claims:
            for other in (others[id] for id in sharing[claim.id] if id in others and id != claim.id):
                if (promise := self._promise(claim, other)) >= _ALIKE_ABOVE:
                    scored[frozenset(map(wording_key, (claim, other)))] = promise, (claim, other)
        distinct = [found for wordings, found in scored.items() if len(wordings) == 2]
        return [pair for _, pair in sorted(distinct, key=lambda found: -found[0])]

    def decisions_near(self, rules: Sequence[Claim]) -> Iterator[Claims]:
        """Each decision that was recorded earlier, with those of these new rules that are nearest to it."""
        decisions = list(filter(is_current, self._view.session_claims())) if rules else []
        self._load([*rules, *decisions] if decisions else [])
        embedded = [rule for rule in rules if rule.id in self._vectors]
        if not embedded:
            return
        import numpy as np

        matrix = np.array([self._vectors[rule.id] for rule in embedded])
        for decision in (decision for decision in decisions if decision.id in self._vectors):
            cosines = matrix @ self._vectors[decision.id]
            nearest = np.argsort(-cosines)[: _RULES // 3]
            yield from ((decision, embedded[at]) for at in nearest if cosines[at] >= _NEAR_A_NEW_RULE)

    def _nearest_decisions(self, decision: Claim) -> list[Claim]:
        """While decisions are few, the documents would crowd them out of a search."""
        ids = self._store.records.session_claim_ids()
        vectors = self._store.search.vectors(EMBEDDER.name, ids) if len(ids) <= _FEW_DECISIONS else {}
        own = self._vectors[decision.id]
        return self._view.claims(heapq.nlargest(4 * _DECISIONS, vectors, key=lambda id: float(vectors[id] @ own)))

    def _promise(self, a: Claim, b: Claim) -> float:
        """Up to about two: high for one subject in like words, and higher if a value or a negation differs."""
        if Kind.RENAME in (a.kind, b.kind):
            return math.inf if a.kind is b.kind else 0.0
        ours, theirs = sentence_in(a), sentence_in(b)
        overlap = likeness(ours.subject, theirs.subject)
        if overlap < 0.25:
            return 0.0
        cosine = self._cosine(a, b)
        promise = (overlap if cosine is None else cosine) + overlap / 2
        could_be_enough = promise + _DIFFERING >= _ALIKE_ABOVE
        return promise + _DIFFERING * (could_be_enough and differ_in_amount_or_negation(a, b))

    def _nearness_to(self, decision: Claim, others: Sequence[Claim]) -> dict[str, float]:
        """The cosine, plus the share of the decision's terms that the other has, with rare terms counting most."""
        search, said = self._store.search, sentence_in(decision).subject
        size, frequencies = search.size(), search.frequencies(said)
        rarity = {term: math.log(1 + size / max(1, frequencies.get(term, 1))) for term in said}
        total = sum(rarity.values()) or 1.0
        nearness = {}
        for other in others:
            shared = sum(rarity.get(term, 0.0) for term in sentence_in(other).subject) / total
            cosine = self._cosine(decision, other)
            nearness[other.id] = (shared if cosine is None else cosine) + shared / 2
        return nearness

    def _cosine(self, a: Claim, b: Claim) -> float | None:
        known = a.id in self._vectors and b.id in self._vectors
        return float(self._vectors[a.id] @ self._vectors[b.id]) if known else None

    def _load(self, claims: Iterable[Claim]) -> None:
        if missing := [claim.id for claim in claims if claim.id not in self._vectors]:
            self._vectors |= self._store.search.vectors(EMBEDDER.name, missing)

    def _distinct(self, lookup: Callable[[int], list[Hit]]) -> list[Claim]:
        """Search further for as long as copies crowd out the rest."""
        limit = _HITS
        while True:
            claims = self._view.claims(claim for claim, _ in lookup(limit))
            if len(claims) < limit or limit >= _MOST_HITS or 2 * len({claim.statement for claim in claims}) >= _HITS:
                return claims
            limit *= 4


def is_current(claim: Claim) -> bool:
    return claim.state not in (State.REJECTED, State.SUPERSEDED)


def _sharing(keys: Sequence[str], postings: Mapping[str, list[str]]) -> list[str]:
    scores: defaultdict[str, float] = defaultdict(float)
    for holders in filter(None, map(postings.get, keys)):
        rarity = math.log(2 * _TOO_COMMON / len(holders))
        for holder in holders:
            scores[holder] += rarity
    return heapq.nlargest(_SHARING_KEYS, scores, key=lambda holder: (scores[holder], holder))
