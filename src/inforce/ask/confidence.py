"""When a score is high enough to act on. The more claims a workspace has, the more of them only look like answers."""

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from datetime import date

from inforce.ask.candidates import Candidate, distinct_sentences
from inforce.ask.relations import differ, same_value
from inforce.core.precedence import why_not_in_force


@dataclass(frozen=True, slots=True)
class AnswerThresholds:
    settle: float  # the least confidence on which to settle
    rival: float  # the least score of another answer
    lead: float  # how far behind the best another answer may be, if code cannot compare the two
    doubt: float  # how much the runners-up take from the confidence, from 0 to 1


_SMALL = AnswerThresholds(settle=0.2, rival=-2.2, lead=8.0, doubt=0.0)
_LARGE = AnswerThresholds(settle=0.9, rival=2.5, lead=0.0, doubt=0.5)
_SMALL_SIZE = 40  # claims
_LARGE_SIZE = 400
_MOST_RUNNERS_UP = 12


def thresholds_for(size: int) -> AnswerThresholds:
    """The thresholds for this many claims, interpolated on a log scale between the small and the large."""
    share = min(1.0, math.log(max(size, _SMALL_SIZE) / _SMALL_SIZE, _LARGE_SIZE / _SMALL_SIZE))
    return AnswerThresholds(*(a + share * (b - a) for a, b in zip(astuple(_SMALL), astuple(_LARGE), strict=True)))


def is_large(size: int) -> bool:
    return size >= _LARGE_SIZE


def sure_answers(ranked: Sequence[Candidate], size: int, day: date) -> list[Candidate]:
    """Best first, the candidates that could be settled on. Empty if the best does not stand out from the rest."""
    thresholds = thresholds_for(size)
    likely = [each for each in ranked if each.score > thresholds.settle]
    if not likely:
        return []
    runners_up = [
        each for each in distinct_sentences(ranked)[1:_MOST_RUNNERS_UP] if _competes(ranked[0], each, thresholds, day)
    ]
    doubt = thresholds.doubt * math.log(1 + sum(math.exp(each.score) for each in runners_up))
    return likely if ranked[0].score - doubt > thresholds.settle else []


def _competes(best: Candidate, other: Candidate, thresholds: AnswerThresholds, day: date) -> bool:
    """Whether the other casts doubt on the best: it neither agrees, nor will be weighed against it by precedence."""
    only_one_is_in_force = bool(why_not_in_force(best.claim, day)) != bool(why_not_in_force(other.claim, day))
    if only_one_is_in_force or same_value(best, other):
        return False
    in_one_source = best.claim.path is not None and best.claim.path == other.claim.path
    if in_one_source or other.score <= thresholds.rival:
        return True
    return not differ(best, other)
