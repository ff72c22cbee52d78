"""Compare new claims with the stored ones that they may contradict."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from inforce.conflicts.candidates import CandidateSearch, is_current
from inforce.conflicts.judging import ClaimPair, is_from_session, judge, why_not_compared
from inforce.conflicts.keys import is_compared
from inforce.conflicts.topics import are_about_two_things
from inforce.core.claims import Claim, Kind
from inforce.core.clashes import COMPARED_COPIES
from inforce.core.copies import copy_key
from inforce.core.identity import statement_fingerprint
from inforce.core.results import Comparison, Label
from inforce.language import proofs
from inforce.ledger.view import View
from inforce.store.store import Store

_SEARCHED_DECISIONS = 50  # the rest of a large import is found by keys alone
_MOST_READ = 120  # pairs from documents in one ingest; further down the list, the model finds only false alarms


def reading_budget(claims: int) -> float:
    """How many pairs from documents the model reads for each claim, when this many are new."""
    return min(20 + 3 * math.sqrt(claims), _MOST_READ) / claims


def scan(store: Store, view: View, claims: Sequence[Claim], budget: float) -> dict[tuple[str, str], Comparison]:
    """The conflicts and possible ones between these claims, already indexed, and all that are stored."""
    results = {}
    for pair, comparison in _judged_pairs(CandidateSearch(store, view), claims, budget):
        if not _disagrees(comparison) or are_about_two_things(view, *pair):
            continue
        pairs = _with_copies(store, view, *pair) if comparison.label is Label.CONFLICT else [pair]
        for a, b in pairs:
            results[min(a.id, b.id), max(a.id, b.id)] = comparison
    if any(claim.source for claim in claims):
        from inforce.conflicts.facts.scan import scan_facts  # late: only documents state facts

        results |= scan_facts(store, view, claims)
    return results


def _judged_pairs(
    candidates: CandidateSearch, claims: Sequence[Claim], budget: float
) -> Iterator[tuple[ClaimPair, Comparison]]:
    compared = list(filter(is_compared, claims))
    decisions = [claim for claim in compared if is_from_session(claim) and claim.kind is Kind.DECISION]
    searched = decisions[-_SEARCHED_DECISIONS:]
    pairs: list[ClaimPair] = []
    ranks = {}
    for decision in searched:
        for rank, other in enumerate(candidates.for_decision(decision), 1):
            pairs.append((decision, other))
            ranks[decision.id, other.id] = rank
    pairs += _other_pairs(candidates, compared, searched, budget)
    return zip(pairs, judge(pairs, ranks), strict=True)


def _other_pairs(
    candidates: CandidateSearch, claims: list[Claim], searched: list[Claim], budget: float
) -> Iterator[ClaimPair]:
    """New rules with earlier decisions, then pairs that share keys. Only those that need the model use the budget."""
    yield from candidates.decisions_near([c for c in claims if c.kind is Kind.DECISION and not is_from_session(c)])
    done = {decision.id for decision in searched}
    allowed = math.ceil(budget * len(claims))
    for a, b in candidates.sharing_keys([claim for claim in claims if claim.id not in done]):
        if why_not_compared(a, b):
            continue
        if a.kind is Kind.RENAME or proofs.proof_of_conflict(a, b):
            yield a, b
        elif allowed and not proofs.proof_of_harmony(a, b):
            allowed -= 1
            yield a, b


def _with_copies(store: Store, view: View, a: Claim, b: Claim) -> Iterator[ClaimPair]:
    """The pair, and those of a few copies of each side. A clash brings in the rest."""
    ours, theirs = (_first_copies(store, view, claim) for claim in (a, b))
    for one, other in product(ours, theirs):
        if why_not_compared(one, other):
            continue
        if one.kind is Kind.RENAME or not proofs.proof_of_harmony(one, other):
            yield one, other


def _first_copies(store: Store, view: View, claim: Claim) -> list[Claim]:
    """The claim itself, then a few for each scope and kind, those in force first."""
    copies = view.claims(store.records.copy_ids([statement_fingerprint(claim.statement)]))
    alike = defaultdict(list)
    for copy in sorted(copies, key=lambda copy: (not is_current(copy), copy.id)):
        alike[copy_key(copy), copy.kind, is_from_session(copy)].append(copy)
    return [claim, *(copy for group in alike.values() for copy in group[:COMPARED_COPIES] if copy.old == claim.old)]


def _disagrees(comparison: Comparison) -> bool:
    return comparison.label in (Label.CONFLICT, Label.POSSIBLE)
