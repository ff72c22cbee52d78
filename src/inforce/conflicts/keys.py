"""The keys under which the scan finds a claim: the terms of its subject, and the facts that it states."""

from collections.abc import Sequence
from itertools import pairwise

from inforce.core.claims import Claim, Kind
from inforce.core.identity import statement_fingerprint
from inforce.language.proofs import sentence_in
from inforce.store.postings import Postings

_COMPARED = (Kind.DECISION, Kind.REMARK, Kind.RENAME)
_MOST_TERMS = 20
_LONGEST_KEY = 80


def is_compared(claim: Claim) -> bool:
    return claim.kind in _COMPARED


def wording_key(claim: Claim) -> str:
    return f"={statement_fingerprint(claim.statement)}{claim.old or ''}"[:_LONGEST_KEY]


def subject_keys(claim: Claim) -> list[str]:
    """Each term of its subject, and each two in a row. A rename has only its old name."""
    if claim.old:
        return [f">{claim.old.casefold()}"[:_LONGEST_KEY]]
    terms = sentence_in(claim).subject[:_MOST_TERMS]
    keys = [*terms, *(" ".join(sorted(pair)) for pair in pairwise(terms))]
    return [f"~{key}"[:_LONGEST_KEY] for key in dict.fromkeys(keys)]


def new_keys(postings: Postings, claims: Sequence[Claim]) -> dict[str, list[str]]:
    """The keys to store, by claim. Only a wording's first copy gets its terms, or copies would make them too common."""
    compared = [claim for claim in claims if is_compared(claim)]
    unseen = set(postings.lookup(map(wording_key, compared), most=0))
    keys = _fact_keys(claims) if any(claim.source for claim in claims) else {}
    for claim in compared:
        wording = wording_key(claim)
        if wording in unseen:
            keys.setdefault(claim.id, []).extend([wording, *subject_keys(claim)])
            unseen.remove(wording)
    return keys


def _fact_keys(claims: Sequence[Claim]) -> dict[str, list[str]]:
    # Imported late, since only documents state facts.
    from inforce.conflicts.facts.extract import fact_key, facts_in

    return {claim.id: list(map(fact_key, facts)) for claim in claims if (facts := facts_in(claim))}
