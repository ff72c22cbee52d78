"""Rates and means, each with its count and a 95% confidence interval."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean

_Z = NormalDist().inv_cdf(0.975)
_RESAMPLES = 2000
_IN_EACH_TAIL = _RESAMPLES // 40  # 2.5%


@dataclass(frozen=True, kw_only=True)
class Estimate:
    value: float
    low: float
    high: float
    count: int | None = None  # the successes, when the value is a rate
    of: int


def rate(count: int, of: int) -> Estimate:
    """The Wilson score interval, which stays honest at 0%, at 100% and on a handful of trials."""
    share, spread = count / of, _Z**2 / of
    centre = (share + spread / 2) / (1 + spread)
    margin = _Z * sqrt(share * (1 - share) / of + spread / (4 * of)) / (1 + spread)
    low = round(centre - margin, 4) + 0.0  # adding zero turns -0.0 into 0.0
    return Estimate(value=share, low=low, high=round(centre + margin, 4), count=count, of=of)


def mean(values: Sequence[float]) -> Estimate:
    """A seeded percentile bootstrap, since times and token counts are far from normal."""
    rng = random.Random(0)
    means = sorted(fmean(rng.choices(values, k=len(values))) for _ in range(_RESAMPLES))
    low, high = round(means[_IN_EACH_TAIL], 4), round(means[-_IN_EACH_TAIL - 1], 4)
    return Estimate(value=round(fmean(values), 4), low=low, high=high, of=len(values))
