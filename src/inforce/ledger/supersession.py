"""When a claim gives way to one that it clashes with, and no verdict is needed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from inforce.core.claims import Claim, Speaker, State
from inforce.core.conflicts import is_live
from inforce.core.event_bodies import Action, Fate
from inforce.core.rulings import Rulings
from inforce.store.records import Reading, Records, Withdrawal

QUIET = timedelta(hours=1)  # after this long, a session is taken to be over
SAME_SESSION = "replaced by a later decision in the same session"
SAME_PERSON = "replaced by the same person's later decision"
CHANGED, TAKEN_BACK = "its author changed it", "its author took it back"

_DECISIONS_LOOKED_BACK = 500


def withdrawn(claim: Claim, said: Reading, withdrawals: Sequence[Withdrawal], rulings: Rulings) -> Claim:
    """An unreviewed decision, after what its own author has done about it since it was last said."""
    later = [each for each in reversed(withdrawals) if each.actor == claim.author and each.seq > said.seq]
    for change in (each for each in later if each.fate is None):
        successor = change.successor
        if successor is None:
            return replace(claim, state=State.SUPERSEDED, caveat=TAKEN_BACK)
        if successor not in rulings.not_decisions and not _is_rejected_outright(successor, rulings):
            return replace(claim, state=State.SUPERSEDED, replaced_by=successor, caveat=CHANGED)
    match next((each.fate for each in later if each.fate), None):
        case Fate.ABANDONED:
            return replace(claim, state=State.SUPERSEDED, caveat=f"its branch, {claim.branch}, was deleted unmerged")
        case Fate.DOUBTFUL:
            return replace(claim, caveat=f"its branch, {claim.branch}, was deleted, and may not have been merged")
    return claim


def without_abandoned(withdrawals: list[Withdrawal], records: Records, until: datetime | None) -> list[Withdrawal]:
    """The withdrawals, less each whose new decision left force with its branch, so that the old one returns."""
    successors = sorted({each.successor for each in withdrawals if each.successor})
    fates = {each.claim: each for each in records.withdrawals(successors, until) if each.fate}
    last_said = {each.claim: each.seq for each in records.readings(list(fates), until)}
    gone = {claim for claim, its in fates.items() if its.fate == Fate.ABANDONED and its.seq > last_said.get(claim, 0)}
    return [each for each in withdrawals if each.successor not in gone]


def _is_rejected_outright(claim: str, rulings: Rulings) -> bool:
    return claim in rulings.states and rulings.latest[claim].verdict.action is Action.REJECT


class Replacement:
    """``readings`` has the latest reading of each claim."""

    def __init__(self, records: Records, readings: Mapping[str, Reading], rulings: Rulings, as_of: date) -> None:
        self._records, self._readings, self._rulings, self._as_of = records, readings, rulings, as_of

    def why(self, earlier: Claim, later: Claim) -> str:
        """Why ``later`` takes the place of ``earlier``, or "" if it does not."""
        if earlier.is_session_proposal:
            return self._why_mind_changed(earlier, later)
        is_named = earlier.source is not None and later.path in earlier.source.partly_superseded_by
        if earlier.state is State.STANDING and is_named and is_live(later, self._as_of):
            return f"superseded by {later.path}, which replaces this part of the record"
        return ""

    def _why_mind_changed(self, earlier: Claim, later: Claim) -> str:
        if later.session is None or self._readings[later.id].seq <= self._readings[earlier.id].seq:
            return ""
        if not (is_live(later, self._as_of) or self._lost_to_another(later)):
            return ""
        same_author = earlier.author == later.author
        if earlier.session == later.session and (earlier.session or same_author):
            return SAME_SESSION
        both_their_own = same_author and earlier.speaker is later.speaker is Speaker.PERSON
        return SAME_PERSON if both_their_own and self._had_gone_quiet(earlier, self._readings[later.id]) else ""

    def _lost_to_another(self, claim: Claim) -> bool:
        """Whether a verdict chose another value. That does not bring back one that its author had given up."""
        return claim.id in self._rulings.states and not _is_rejected_outright(claim.id, self._rulings)

    def _had_gone_quiet(self, earlier: Claim, later: Reading) -> bool:
        since = later.time - QUIET
        if self._readings[earlier.id].time >= since or earlier.session in (later.origin or {}).get("alongside", ()):
            return False
        recent = (each for each in self._records.said_before(later.seq, _DECISIONS_LOOKED_BACK) if each.time >= since)
        return not any(each.origin and each.origin["session"] == earlier.session for each in recent)
