"""A claim's state from its source, its verdicts and its age, before conflicts are weighed."""

from dataclasses import replace
from datetime import datetime, timedelta

from inforce.core.claims import Claim, State
from inforce.core.rulings import Rulings
from inforce.core.sources import Source, Status


def by_source(source: Source) -> tuple[State, str]:
    if source.rejected:
        return State.REJECTED, source.caveat or "its record was considered and rejected"
    if source.status is Status.RETIRED:
        successor = f"its source is superseded by {source.superseded_by}" if source.superseded_by else ""
        return State.SUPERSEDED, successor or source.caveat or "its source is retired"
    if source.status is Status.PROPOSED:
        return State.PROPOSED, source.caveat or "its source is a draft or a proposal"
    return State.STANDING, source.caveat


def by_age(said: datetime, now: datetime, lapse_days: float) -> tuple[State, str]:
    if now - said >= timedelta(days=lapse_days):
        return State.SUPERSEDED, f"lapsed: nobody reviewed it within {lapse_days:g} days"
    return State.PROPOSED, ""


def with_verdict(claim: Claim, rulings: Rulings) -> Claim:
    """A verdict outranks whatever happened to the source, since only people change verdicts."""
    if claim.id in rulings.pinned:
        claim = replace(claim, pinned=True)
    state = rulings.states.get(claim.id)
    if state is None:
        return claim
    if state is State.ACCEPTED:
        overtaken = claim.session is None and claim.state is State.SUPERSEDED
        if overtaken:
            return replace(claim, state=state, caveat=f"{claim.caveat}; the verdict stands until a person changes it")
        return replace(claim, state=state, caveat=claim.caveat if claim.state is State.STANDING else "")
    ruling = rulings.latest[claim.id]
    why = f": {ruling.verdict.reason}" if ruling.verdict.reason else ""
    caveat = f"{state} by a verdict of {ruling.actor} on {ruling.time.date()}{why}"
    return replace(claim, state=state, replaced_by=rulings.successors.get(claim.id), caveat=caveat)
