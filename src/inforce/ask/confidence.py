"""When a score is high enough to act on. The more claims a workspace has, the more of them only look like answers."""

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from datetime import date

from inforce.ask.candidates import Candidate, one_of_each
from inforce.ask.relations import differ, same_value
from inforce.core.precedence import why_not_in_force


@dataclass(frozen=True, slots=True)
class Thresholds:
    settle: float  # the least confidence on which to settle
    rival: float  # the least score of another answer
    lead: float  # how far behind the best another answer may be, if code cannot compare the two
    doubt: float  # how much the runners-up take from the confidence, from 0 to 1


_SMALL = Thresholds(settle=0.2, rival=-2.2, lead=8.0, doubt=0.0)
_LARGE = Thresholds(settle=0.9, rival=2.5, lead=0.0, doubt=0.5)
_SMALL_SIZE, _LARGE_SIZE = 40, 400  # in claims
_MOST_RUNNERS_UP = 12


def thresholds_for(size: int) -> Thresholds:
    share = min(1.0, math.log(max(size, _SMALL_SIZE) / _SMALL_SIZE, _LARGE_SIZE / _SMALL_SIZE))
    return Thresholds(*(a + share * (b - a) for a, b in zip(astuple(_SMALL), astuple(_LARGE), strict=True)))


def is_large(size: int) -> bool:
    return size >= _LARGE_SIZE


def sure_answers(ranked: Sequence[Candidate], size: int, day: date) -> list[Candidate]:
    """Best first, the candidates that could be settled on. None, if the best does not stand out from the runners-up."""
    thresholds = thresholds_for(size)
    likely = [each for each in ranked if each.score > thresholds.settle]
    if not likely:
        return []
    runners_up = [
        each for each in one_of_each(ranked)[1:_MOST_RUNNERS_UP] if _competes(ranked[0], each, thresholds, day)
    ]
    doubt = thresholds.doubt * math.log(1 + sum(math.exp(each.score) for each in runners_up))
    return likely if ranked[0].score - doubt > thresholds.settle else []


def _competes(best: Candidate, other: Candidate, thresholds: Thresholds, day: date) -> bool:
    """False of an answer that agrees with the best, or that precedence will weigh against it."""
    if bool(why_not_in_force(best.claim, day)) != bool(why_not_in_force(other.claim, day)) or same_value(best, other):
        return False
    is_apart = best.claim.path is None or best.claim.path != other.claim.path
    return not (is_apart and other.score > thresholds.rival and differ(best, other))
