"""Order what search found by the evidence that costs no model, so that the models need read only the first few."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from inforce.core.claims import Claim, Kind

_RULE_BONUS = 1.5
_PAGE_WEIGHT = 0.5


def shortlisted(claims: Sequence[Claim], evidence: Mapping[str, float]) -> list[Claim]:
    """Best first. A rule is likelier to answer, and so is a sentence on a page that has the best match.

    ``evidence`` has log odds by id for some copies of each statement, and the best of those speaks for the rest.
    """
    weighed = [claim for claim in claims if claim.id in evidence]
    best_on_page: dict[str, float] = defaultdict(lambda: float("-inf"))
    for claim in weighed:
        best_on_page[_page(claim)] = max(best_on_page[_page(claim)], evidence[claim.id])
    scores: dict[str, float] = defaultdict(lambda: float("-inf"))
    for claim in weighed:
        bonus = _RULE_BONUS if claim.kind is Kind.DECISION else 0.0
        score = evidence[claim.id] + bonus + _PAGE_WEIGHT * best_on_page[_page(claim)]
        scores[claim.statement] = max(scores[claim.statement], score)
    return sorted(claims, key=lambda claim: -scores[claim.statement])


def _page(claim: Claim) -> str:
    return claim.path or claim.id
