"""A paragraph that opens with "For example" states no rule, however much its later sentences look like one."""

from collections.abc import Callable, Sequence

from inforce.ask.evidence import Candidate, is_illustration
from inforce.core.claims import Claim
from inforce.language.index_text import sentence_of

Neighbours = Callable[[Claim], list[Claim]]  # the claim, with those just before and after it

_LINES_APART = 1


def mark_illustrations(candidates: Sequence[Candidate], neighbours: Neighbours) -> None:
    for candidate in candidates:
        if _continues_illustration(candidate.claim, _before(candidate.claim, neighbours(candidate.claim))):
            candidate.signs["illustration"] = 1.0


def _before(claim: Claim, near: Sequence[Claim]) -> Sequence[Claim]:
    return near[: next((at for at, other in enumerate(near) if other.id == claim.id), 0)]


def _continues_illustration(claim: Claim, earlier: Sequence[Claim]) -> bool:
    line = claim.line or 0
    for other in reversed(earlier):
        if line - (other.line or 0) > _LINES_APART:
            return False
        if is_illustration(sentence_of(other)):
            return True
        line = other.line or 0
    return False
