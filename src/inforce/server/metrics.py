"""Prometheus metrics. Labels name routes, never a workspace, a person or a text."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest
from starlette.types import Scope

from inforce.hosting import HostedWorkspace

_SECONDS = (0.005, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        labels = ["method", "route"]
        self._requests = Counter("inforce_requests", "Requests answered", [*labels, "status"], registry=registry)
        self._seconds = Histogram(
            "inforce_request_seconds", "Time until the answer began", labels, buckets=_SECONDS, registry=registry
        )
        self.feeds = Gauge("inforce_open_feeds", "Live event feeds", registry=registry)
        self.failed_jobs = Counter("inforce_failed_jobs", "Background work that failed", ["job"], registry=registry)

    def answered(self, scope: Scope, status: int, seconds: float) -> None:
        route = scope.get("route")
        known = scope["method"] in (getattr(route, "methods", None) or ())
        labels = (scope["method"], getattr(route, "name", "")) if known else ("other", "none")
        self._requests.labels(*labels, status).inc()
        self._seconds.labels(*labels).observe(seconds)

    def text(self, workspace: HostedWorkspace) -> bytes:
        """This replica's figures, and those of the caller's workspace."""
        own = CollectorRegistry()
        for name, meaning, value in (
            ("inforce_events", "Events in the log", workspace.head()),
            ("inforce_queued_claims", "Claims that wait to be indexed and scanned", workspace.queued()),
            ("inforce_open_conflicts", "Conflicts that wait for a verdict", len(workspace.conflicts())),
        ):
            Gauge(name, meaning, registry=own).set(value)
        return generate_latest(self._registry) + generate_latest(own)
