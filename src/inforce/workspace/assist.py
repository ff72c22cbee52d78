"""What the optional language model adds."""

from inforce.core.claims import Claim, Wording
from inforce.core.results import Comparison


def restated(wording: Wording) -> tuple[Wording, tuple[str, str] | None]:
    return wording, None


def second_opinion(a: Claim, b: Claim, comparison: Comparison) -> Comparison:
    return comparison
