"""A claim's state from its source, its verdicts and its age, before conflicts are weighed."""

from dataclasses import replace
from datetime import datetime, timedelta

from inforce.core.claims import Claim, Kind, State
from inforce.core.rulings import Ruling, Rulings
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
    """The claim as people have corrected it and ruled on it."""
    claim = corrected(claim, rulings)
    if claim.id in rulings.pinned:
        claim = replace(claim, pinned=True)
    state = rulings.states.get(claim.id)
    if state is None:
        return claim
    if state is State.ACCEPTED:
        return _accepted(claim, rulings)
    caveat = f"{state} by {_signed(rulings.latest[claim.id])}"
    return replace(claim, state=state, replaced_by=rulings.successors.get(claim.id), caveat=caveat)


def dismissed(claim: Claim, ruling: Ruling) -> Claim:
    """A capture, once a person has said that it was no decision."""
    caveat = f"not a decision: dismissed by {_signed(ruling)}"
    return replace(claim, state=State.SUPERSEDED, kind=Kind.REMARK, old=None, new=None, caveat=caveat)


def corrected(claim: Claim, rulings: Rulings) -> Claim:
    """The claim with the names that a person gave it, or as the ordinary sentence that they say it is."""
    if claim.id in rulings.names:
        names = rulings.names[claim.id]
        return replace(claim, kind=Kind.RENAME, old=names.old, new=names.new)
    if claim.id in rulings.not_renames:
        return replace(claim, kind=Kind.REMARK if claim.session is None else Kind.DECISION, old=None, new=None)
    return claim


def _accepted(claim: Claim, rulings: Rulings) -> Claim:
    """The claim as accepted, whatever happened to its source. Saying that two both hold vouches for neither."""
    is_overtaken = claim.source is not None and claim.state is State.SUPERSEDED
    is_unread = claim.source is None and claim.session is None
    if is_overtaken and claim.id in rulings.only_compatible:
        return claim
    if is_overtaken or is_unread:
        caveat = f"{claim.caveat}; the verdict stands until a person changes it"
    else:
        caveat = claim.caveat if claim.state is State.STANDING else ""
    return replace(claim, state=State.ACCEPTED, kind=claim.kind if claim.is_rule else Kind.DECISION, caveat=caveat)


def _signed(ruling: Ruling) -> str:
    why = f": {ruling.verdict.reason}" if ruling.verdict.reason else ""
    return f"a verdict of {ruling.actor} on {ruling.time.date()}{why}"
