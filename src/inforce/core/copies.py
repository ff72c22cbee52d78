"""Copies: claims that say the same thing in the same words, wherever and by whomever they were said."""

from collections import defaultdict
from collections.abc import Iterable

from inforce.core.claims import Claim, Kind, State
from inforce.core.identity import statement_fingerprint

CopyKey = tuple[object, ...]


def copy_key(claim: Claim) -> CopyKey:
    """A key that copies share. A rename is its two names, and the same words for another scope are another rule."""
    if claim.kind is Kind.RENAME:
        return Kind.RENAME, claim.old, claim.new
    scope = (claim.source.scope, claim.source.globs) if claim.source else ("", ())
    return statement_fingerprint(claim.statement), *scope


def grouped(claims: Iterable[Claim]) -> list[list[Claim]]:
    """One list for each set of copies, in the order of first appearance. Each starts with its strongest claim."""
    groups = defaultdict(list)
    for claim in claims:
        groups[copy_key(claim)].append(claim)
    return [sorted(copies, key=_weakness) for copies in groups.values()]


def _weakness(claim: Claim) -> tuple[bool, int]:
    return claim.state is not State.ACCEPTED, -claim.authority.rank
