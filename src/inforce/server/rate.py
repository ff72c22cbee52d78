"""A limit on how often each caller may come: a steady rate, with room for a burst."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable

from inforce.server.replies import RefusalError

_MOST_CALLERS = 10_000


class RateLimit:
    """Counts in this replica only. Use it from the event loop, since it takes no lock."""

    def __init__(self, rate: float, burst: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._burst, self._clock = rate, burst, clock
        self._allowances: OrderedDict[object, tuple[float, float]] = OrderedDict()

    def spend(self, caller: object) -> None:
        if not self._rate:
            return
        now = self._clock()
        left, then = self._allowances.pop(caller, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._rate)
        self._allowances[caller] = (left - 1 if left >= 1 else left), now
        if len(self._allowances) > _MOST_CALLERS:
            self._allowances.popitem(last=False)
        if left < 1:
            wait = math.ceil((1 - left) / self._rate)
            raise RefusalError(429, f"Too many requests; wait {wait} s.", headers={"Retry-After": str(wait)})
