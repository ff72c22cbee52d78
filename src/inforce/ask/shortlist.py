"""Order what search found by the evidence that costs no model, so that the models need read only the first few."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from inforce.core.claims import Claim, Kind

_RULE, _PAGE = 1.5, 0.5


def shortlisted(claims: Sequence[Claim], evidence: Mapping[str, float]) -> list[Claim]:
    """Best first. A rule is likelier to answer, and so is a sentence on a page that has the best match.

    ``evidence`` has log odds by id for some copies of each statement, and the best of those speaks for the rest.
    """
    weighed = [claim for claim in claims if claim.id in evidence]
    best_on_page: dict[str, float] = defaultdict(lambda: float("-inf"))
    for claim in weighed:
        best_on_page[_page(claim)] = max(best_on_page[_page(claim)], evidence[claim.id])
    promise: dict[str, float] = defaultdict(lambda: float("-inf"))
    for claim in weighed:
        its = evidence[claim.id] + _RULE * (claim.kind is Kind.DECISION) + _PAGE * best_on_page[_page(claim)]
        promise[claim.statement] = max(promise[claim.statement], its)
    return sorted(claims, key=lambda claim: -promise[claim.statement])


def _page(claim: Claim) -> str:
    return claim.path or claim.id
