"""A hard deadline for a hook."""

import _thread
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from collections.abc import Callable
else:
    import _signal as signal  # the module around it loads enum


class Watchdog:
    """When its time is up, calls ``on_timeout`` and ends the process with status 0, so that the client carries on."""

    def __init__(self) -> None:
        self._cancel: Callable[[], object] = tuple

    def arm(self, limit: float, on_timeout: "Callable[[], None]") -> None:
        def expire(*_: object) -> None:
            try:
                on_timeout()
            finally:
                os._exit(0)

        self.disarm()
        try:
            # A signal also interrupts a regular expression, which would keep a thread from ever running.
            signal.signal(signal.SIGALRM, expire)
            signal.setitimer(signal.ITIMER_REAL, limit)
            self._cancel = lambda: signal.setitimer(signal.ITIMER_REAL, 0)
        except (AttributeError, ValueError):  # Windows, or not the main thread
            cancelled = _thread.allocate_lock()
            cancelled.acquire()
            _thread.start_new_thread(lambda: None if cancelled.acquire(timeout=limit) else expire(), ())
            self._cancel = cancelled.release

    def disarm(self) -> None:
        self._cancel()
        self._cancel = tuple
