"""Background work. The queue is the backlog table, so what one replica leaves undone, another picks up."""

import logging
import threading
from collections.abc import Callable

from inforce import InforceError
from inforce.hosting import Host, HostedWorkspace
from inforce.server.metrics import Metrics

_LONGEST_REST = 30.0

log = logging.getLogger("inforce")


class Repeating:
    """Does a job on its own thread, every so often or when woken, and more slowly for as long as it fails."""

    def __init__(self, name: str, job: Callable[[], None], seconds: float, metrics: Metrics) -> None:
        self._name, self._job, self._seconds, self._metrics = name, job, seconds, metrics
        self._woken, self._stopped = threading.Event(), False
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        """Wait a little for the job to end. Work that is cut off stays queued."""
        self._stopped = True
        self.wake()
        self._thread.join(3)

    def _run(self) -> None:
        rest = self._seconds
        while not self._stopped:
            self._woken.clear()
            try:
                self._job()
                rest = self._seconds
            except Exception as error:
                self._metrics.failed_jobs.labels(self._name).inc()
                log.warning("The %s will be tried again: %s", self._name, error, exc_info=_unexpected(error))
                rest = min(2 * rest, _LONGEST_REST)
            self._woken.wait(rest)


def for_each(workspaces: list[HostedWorkspace], job: Callable[[HostedWorkspace], None]) -> None:
    """Do the job for every workspace, and only then raise the first failure, so that it starves no other."""
    failures = []
    for workspace in workspaces:
        try:
            job(workspace)
        except Exception as error:
            failures.append(error)
    if failures:
        raise failures[0]


def scan_queued(host: Host) -> None:
    for_each(host.with_queued_work(), HostedWorkspace.scan_queued)


def _unexpected(error: Exception) -> Exception | None:
    return None if isinstance(error, InforceError) else error
