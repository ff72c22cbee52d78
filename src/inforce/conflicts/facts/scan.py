"""Find the pages that differ with new claims on a fact, or that have outlived a decision."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from inforce.conflicts.facts.differences import StatedFact, differences
from inforce.conflicts.facts.extract import fact_key, facts_in
from inforce.conflicts.facts.outlived import outlived
from inforce.core.claims import Claim, State
from inforce.core.conflicts import PAGES_DIFFER
from inforce.core.results import Comparison, Label
from inforce.ledger.view import View
from inforce.store.store import Store

Found = dict[tuple[str, str], Comparison]

_MOST_CLAIMS = 300  # on one subject


def scan_facts(store: Store, view: View, claims: Sequence[Claim]) -> Found:
    """The conflicts on the facts that these claims, already indexed, state, and on whatever records have given up."""
    found = dict(_dormant_pairs(store, view, claims))
    stale = outlived(store, view) if any(claim.path for claim in claims) else ()
    for a, b, reason in chain(_differing(store, view, claims), stale):
        found.setdefault((min(a.id, b.id), max(a.id, b.id)), Comparison(Label.CONFLICT, reason))
    return found


def _differing(store: Store, view: View, claims: Sequence[Claim]) -> Iterator[tuple[Claim, Claim, str]]:
    keys = {fact_key(fact) for claim in claims for fact in facts_in(claim)}
    postings = {key: ids for key, ids in store.postings.lookup(keys, _MOST_CLAIMS).items() if len(ids) > 1}
    stated: dict[str, list[StatedFact]] = {key: [] for key in sorted(postings)}
    for claim in filter(_is_in_force, view.claims({id for ids in postings.values() for id in ids})):
        for fact in facts_in(claim):
            if (key := fact_key(fact)) in stated:
                stated[key].append(StatedFact(claim, claim.path or "", fact))
    text_of = cache(lambda path: "\n".join(claim.quote for claim in view.claims_in(path)))
    for difference in (each for on_one_subject in stated.values() for each in differences(on_one_subject, text_of)):
        reason = difference.reason
        yield from ((a.claim, b.claim, reason) for a, b in difference.pairs)


def _dormant_pairs(store: Store, view: View, claims: Sequence[Claim]) -> Iterator[tuple[tuple[str, str], Comparison]]:
    """Stored pairs with a side that is not in force here. They stand: another branch or an undo may need them."""
    for pair in store.records.pairs_with([claim.id for claim in claims]):
        if pair.reason.startswith(PAGES_DIFFER) and not all(map(_is_in_force, view.claims([pair.a, pair.b]))):
            yield (pair.a, pair.b), Comparison(pair.label, pair.reason)


def _is_in_force(claim: Claim) -> bool:
    return claim.state in (State.STANDING, State.ACCEPTED)
