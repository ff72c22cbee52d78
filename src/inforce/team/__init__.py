"""A checkout that has joined a team server. It keeps its own store, and the two exchange events by id.

Every command imports this, so the HTTP client loads only once a checkout turns out to be joined.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from inforce.core.errors import InforceError
from inforce.core.events import Event
from inforce.ledger import membership
from inforce.ledger.membership import Membership, TeamError
from inforce.ledger.progress import Progress, silent
from inforce.store.outbox import Outbox
from inforce.store.roles import Role

if TYPE_CHECKING:
    from inforce.ledger.checkout import Checkout

__all__ = ["Role", "TeamError"]


@dataclass(frozen=True, slots=True)
class MembershipReport:
    url: str
    name: str
    role: Role
    unsent: int
    kept: dict[str, int]  # how many events stay on this machine, for each reason


def member(checkout: Checkout) -> Membership | None:
    return membership.read(checkout.folder) if checkout.root else None


def report(checkout: Checkout) -> MembershipReport | None:
    """Where this checkout is joined, and what it has not sent. It needs no network."""
    found = member(checkout)
    if not found:
        return None
    outbox = Outbox(checkout.store)
    return MembershipReport(found.url, found.name, found.role, outbox.unsent(), outbox.kept())


def exchange(checkout: Checkout, patient: bool = False, progress: Progress = silent) -> int:
    """Pull, then push. Returns how many events were new here. On ``TeamError`` whatever is unsent stays queued."""
    found = member(checkout)
    if not found:
        return 0
    from inforce.team.exchanging import Exchange

    return Exchange(checkout, found, patient, progress).run()


@contextmanager
def in_step(checkout: Checkout) -> Iterator[None]:
    """Pull before a use case and push after it. Without the server it carries on, and says so."""
    if not checkout.joined:
        yield
        return
    from inforce.team import outage_notices

    failure, when = _failure_of(_catch_up, checkout), time.monotonic()
    yield
    if not failure and Outbox(checkout.store).unsent():
        # The server has just answered, so it is worth a wait.
        failure, when = _failure_of(partial(exchange, patient=True), checkout), time.monotonic()
    if failure:
        outage_notices.offline(checkout, failure, when)
    else:
        outage_notices.online(checkout)


def rule(checkout: Checkout, make: Callable[[], Event]) -> Event:
    """Have the server record a verdict, or say who ruled first."""
    from inforce.team.exchanging import Exchange

    require(checkout, Role.OWNER, "give a verdict")
    found = member(checkout)
    assert found
    return Exchange(checkout, found, patient=True).rule(make)


def require(checkout: Checkout, needed: Role, doing: str) -> None:
    found = member(checkout)
    if found and not found.role.covers(needed):
        raise TeamError(
            f"Only {needed.holder} can {doing}, and you joined {found.url} as {found.role.holder}; "
            f"ask for such a token and run `inforce join` with it."
        )


def _catch_up(checkout: Checkout) -> None:
    from inforce.team import outage_notices

    outage_notices.refuse_if_just_timed_out(checkout)
    pulled = exchange(checkout)
    waiting = checkout.store.backlog.size()
    if waiting and (pulled or Outbox(checkout.store).unscanned(checkout.actor, 1)):
        from inforce.indexing.backlog import settle

        outage_notices.indexing(waiting)
        settle(checkout)


def _failure_of(step: Callable[[Checkout], object], checkout: Checkout) -> InforceError | None:
    try:
        step(checkout)
    except InforceError as error:
        return error
    return None
