"""Finds the claims that a new one may contradict, through an index, and compares it with those alone."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from inforce import models
from inforce.core.claims import Claim, Kind
from inforce.core.results import Comparison
from inforce.language.compare import disagreement
from inforce.language.reading.gist import gist
from inforce.ledger.checkout import Checkout
from inforce.ledger.view import View

_CONFLICTING = (Kind.DECISION, Kind.RENAME)
_LONGEST_KEY = 80
_WHOLE = "="

_FEW = 50  # up to this many claims can each afford common keys, and a search by meaning
_COMMON, _TOO_COMMON = 60, 500  # claims under one key
_FOR_A_SENTENCE, _FOR_A_DECISION, _NEAREST = 8, 30, 8
_MOST_OF_ITS_KEYS = 0.6
_NEAR_ENOUGH = 0.45


def index_keys(claim: Claim) -> list[str]:
    """Each word of the subject, alone and with the sort of value it gets; each two in a row; and all at once."""
    if claim.kind not in _CONFLICTING:
        return []
    said = gist(claim.statement)
    keys = [_WHOLE + (claim.old.casefold() if claim.old else " ".join(sorted(said.words))), *said.words]
    keys += [f"{sort}:{word}" for sort in said.sorts for word in said.words]
    keys += [" ".join(sorted(pair)) for pair in pairwise(said.words)]
    return list(dict.fromkeys(key[:_LONGEST_KEY] for key in keys))


def scan(checkout: Checkout, view: View, claims: Sequence[Claim]) -> Iterator[tuple[str, str, Comparison]]:
    """Conflicts and possible ones between these claims, already indexed, and all that are stored."""
    claims = [claim for claim in claims if claim.kind in _CONFLICTING]
    keys = {claim.id: index_keys(claim) for claim in claims}
    postings = _postings(checkout, {key for its_keys in keys.values() for key in its_keys}, len(claims))
    candidates = {claim.id: _sharing_keys(claim, keys[claim.id], postings) for claim in claims}
    decided = [claim for claim in claims if claim.session is not None]
    for claim, near in _near_in_meaning(checkout, claims if len(claims) <= _FEW else decided[:_FEW]):
        candidates[claim] += near
    pairs = dict.fromkeys((min(a, b), max(a, b)) for a, others in candidates.items() for b in others if a != b)
    known = {c.id: c for c in view.claims({side for pair in pairs for side in pair}) if c.kind in _CONFLICTING}
    for a, b in pairs:
        if a in known and b in known and (found := disagreement(known[a], known[b])):
            yield a, b, found


def _postings(checkout: Checkout, keys: set[str], claims: int) -> dict[str, list[str]]:
    """The limits keep the cost of each claim the same, however many are stored."""
    lookup = checkout.store.postings.lookup
    found = lookup(keys, _TOO_COMMON if claims <= _FEW else _COMMON)
    if claims > _FEW:
        found |= lookup([key for key in keys - found.keys() if key.startswith(_WHOLE)], _TOO_COMMON)
    return found


def _sharing_keys(claim: Claim, keys: Sequence[str], postings: Mapping[str, list[str]]) -> list[str]:
    """The best few, and all that are much like it, so that copies cannot crowd each other out."""
    scores: defaultdict[str, float] = defaultdict(float)
    for key in keys:
        if holders := postings.get(key):
            rarity = math.log(2 * _TOO_COMMON / len(holders))
            for holder in holders:
                scores[holder] += rarity
    alike = _MOST_OF_ITS_KEYS * scores.pop(claim.id, math.inf)
    most = _FOR_A_SENTENCE if claim.session is None else _FOR_A_DECISION
    found = [holder for _, holder in heapq.nlargest(most, [(score, holder) for holder, score in scores.items()])]
    found += [holder for holder, score in scores.items() if score >= alike] + postings.get(keys[0], [])
    if claim.session is not None:  # many common words together can outscore the one rare name of its subject
        by_word = [
            holders for word in gist(claim.statement).words if 1 < len(holders := postings.get(word, [])) <= most
        ]
        if by_word:
            rarest: list[str] = min(by_word, key=len)
            found += rarest
    return found


def _near_in_meaning(checkout: Checkout, claims: Sequence[Claim]) -> Iterator[tuple[str, list[str]]]:
    """These may share no word with the claim."""
    embedder = models.embedder() if claims else None
    if embedder is None:
        return
    search = checkout.store.search
    for claim, vector in search.vectors(embedder.name, [claim.id for claim in claims]).items():
        hits = search.nearest(embedder.name, vector, _NEAREST + 1)
        yield claim, [other for other, cosine in hits if cosine >= _NEAR_ENOUGH]
