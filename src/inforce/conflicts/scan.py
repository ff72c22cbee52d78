"""Compare new claims with the stored ones that they may contradict."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from inforce.conflicts.candidates import Candidates, is_current
from inforce.conflicts.judging import Claims, is_decided, judge, why_not_compared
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
    candidates, compared = Candidates(store, view), list(filter(is_compared, claims))
    searched = [claim for claim in compared if is_decided(claim) and claim.kind is Kind.DECISION][-_SEARCHED_DECISIONS:]
    near = [(one, other, rank) for one in searched for rank, other in enumerate(candidates.for_decision(one), 1)]
    pairs = [(one, other) for one, other, _ in near] + list(_other_pairs(candidates, compared, searched, budget))
    judged = zip(pairs, judge(pairs, {(one.id, other.id): rank for one, other, rank in near}), strict=True)
    found = [(pair, result) for pair, result in judged if _disagrees(result) and not are_about_two_things(view, *pair)]
    results = {}
    for (a, b), comparison in found:
        for one, other in _with_copies(store, view, a, b) if comparison.label is Label.CONFLICT else [(a, b)]:
            results[min(one.id, other.id), max(one.id, other.id)] = comparison
    if any(claim.source for claim in claims):
        from inforce.conflicts.facts.scan import scan_facts  # late: only documents state facts

        results |= scan_facts(store, view, claims)
    return results


def _other_pairs(candidates: Candidates, claims: list[Claim], searched: list[Claim], budget: float) -> Iterator[Claims]:
    yield from candidates.decisions_near([c for c in claims if c.kind is Kind.DECISION and not is_decided(c)])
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


def _with_copies(store: Store, view: View, a: Claim, b: Claim) -> Iterator[Claims]:
    """The pair, and those of a few copies of each side. A clash brings in the rest."""
    ours, theirs = (_first_copies(store, view, claim) for claim in (a, b))
    for one, other in product(ours, theirs):
        if not why_not_compared(one, other) and (one.kind is Kind.RENAME or not proofs.proof_of_harmony(one, other)):
            yield one, other


def _first_copies(store: Store, view: View, claim: Claim) -> list[Claim]:
    """The claim itself, then a few for each scope and kind, those in force first."""
    copies = view.claims(store.records.copy_ids([statement_fingerprint(claim.statement)]))
    alike = defaultdict(list)
    for copy in sorted(copies, key=lambda copy: (not is_current(copy), copy.id)):
        alike[copy_key(copy), copy.kind, is_decided(copy)].append(copy)
    return [claim, *(copy for group in alike.values() for copy in group[:COMPARED_COPIES] if copy.old == claim.old)]


def _disagrees(comparison: Comparison) -> bool:
    return comparison.label in (Label.CONFLICT, Label.POSSIBLE)
