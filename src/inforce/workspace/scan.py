"""Finds the claims that a new one may contradict, through an index, and compares it with those alone."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from inforce.core.claims import Claim, Kind
from inforce.core.results import Comparison
from inforce.language import models
from inforce.language.compare import disagreement
from inforce.language.comparing.keys import keys_of
from inforce.workspace.checkout import Checkout
from inforce.workspace.view import View

REVISION = 1  # raise it when index_keys changes

_COMMON = 60  # a key with more claims than this tells too little
_FOR_A_SENTENCE, _FOR_A_DECISION, _NEAREST = 6, 30, 8
_FEW = 50  # up to this many claims can each afford a search by meaning
_NEAR_ENOUGH = 0.45
_CONFLICTING = (Kind.DECISION, Kind.RENAME)


def index_keys(claim: Claim) -> Iterable[str]:
    return keys_of(claim) if claim.kind in _CONFLICTING else ()


def scan(checkout: Checkout, view: View, claims: Sequence[Claim]) -> Iterator[tuple[str, str, Comparison]]:
    """Conflicts and possible ones between these claims, already indexed, and all that are stored."""
    claims = [claim for claim in claims if claim.kind in _CONFLICTING]
    keys = {claim.id: list(index_keys(claim)) for claim in claims}
    postings = checkout.store.postings.lookup({key for its_keys in keys.values() for key in its_keys}, _COMMON)
    candidates = {claim.id: _sharing_keys(claim, keys[claim.id], postings) for claim in claims}
    for claim, near in _near_in_meaning(checkout, claims if len(claims) <= _FEW else _decided(claims)):
        candidates[claim] += near
    pairs = dict.fromkeys((min(a, b), max(a, b)) for a, others in candidates.items() for b in others if a != b)
    known = {claim.id: claim for claim in view.claims({side for pair in pairs for side in pair})}
    for a, b in pairs:
        if all(side in known and known[side].kind in _CONFLICTING for side in (a, b)):
            found = disagreement(known[a], known[b])
            if found is not None:
                yield a, b, found


def _sharing_keys(claim: Claim, keys: Sequence[str], postings: Mapping[str, list[str]]) -> list[str]:
    scores: defaultdict[str, float] = defaultdict(float)
    for key in keys:
        if holders := postings.get(key):
            rarity = math.log(4 * _COMMON / len(holders))
            for holder in holders:
                scores[holder] += rarity
    scores.pop(claim.id, None)
    most = _FOR_A_SENTENCE if claim.session is None and claim.kind is Kind.DECISION else _FOR_A_DECISION
    return heapq.nlargest(most, scores, key=lambda holder: (scores[holder], holder))


def _decided(claims: Sequence[Claim]) -> list[Claim]:
    return [claim for claim in claims if claim.session is not None][:_FEW]


def _near_in_meaning(checkout: Checkout, claims: Sequence[Claim]) -> Iterator[tuple[str, list[str]]]:
    """These may share no word with the claim."""
    embedder = models.embedder() if claims else None
    if embedder is None:
        return
    search = checkout.store.search
    for claim, vector in search.vectors(embedder.name, [claim.id for claim in claims]).items():
        hits = search.nearest(embedder.name, vector, _NEAREST + 1)
        yield claim, [other for other, cosine in hits if cosine >= _NEAR_ENOUGH]
