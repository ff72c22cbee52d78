"""People's verdicts. Each is checked and recorded under the workspace's lock, so two cannot cross."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from inforce import team
from inforce.core.event_bodies import Action, packed
from inforce.core.events import Event, EventKind
from inforce.core.motions import Motion
from inforce.core.rulings import Ruling, ruling_of
from inforce.ledger.checkout import Checkout
from inforce.ledger.user_text import LONGEST_REASON, one_line
from inforce.ledger.verdict_log import VerdictLog
from inforce.verdicts.motions import verdict_of


def rule(checkout: Checkout, motions: Sequence[Motion], reason: str = "") -> Ruling:
    """Record the motions as one verdict, and return it."""
    reason = one_line(reason, "A reason", LONGEST_REASON)

    def ruled() -> Event:
        verdict = replace(verdict_of(checkout, motions), reason=reason)
        # Verdicts fold in the order of time, so a slow clock must not put this one before those that it has seen,
        # nor before the decisions that it dismisses.
        seen = [ruling.time for ruling in checkout.view().rulings.in_effect[-1:]]
        seen += [reading.time for reading in checkout.store.records.readings(verdict.not_decisions)]
        time = max([datetime.now(UTC), *(each + timedelta(microseconds=1) for each in seen)])
        return checkout.event(EventKind.RULED, packed(verdict), time)

    if checkout.joined:
        event = team.rule(checkout, ruled)
    else:
        with checkout.store.transaction():
            event = ruled()
            checkout.store.append([event])
        checkout.announce()
    ruling = ruling_of(event)
    if checkout.root and checkout.store.backlog.size():  # a server has a job of its own for this
        from inforce.indexing.backlog import settle_soon

        settle_soon(checkout, ruling.verdict.claims)
    return ruling


def undo(checkout: Checkout, ruling_id: str | None = None) -> Ruling:
    """Take back one verdict, by default this person's latest. Returns the verdict that was taken back."""
    undone = rule(checkout, [Motion(Action.UNDO, ruling_id or "")]).verdict.undoes
    return next(ruling for ruling in VerdictLog(checkout.store).history() if ruling.id == undone)
