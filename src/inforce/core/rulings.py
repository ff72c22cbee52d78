"""What people have ruled: the verdicts that were not undone, folded in the order of time."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from inforce.core.checks import Check
from inforce.core.claims import State
from inforce.core.event_bodies import Action, CorrectedNames, Verdict, body_of, unpacked
from inforce.core.events import Event


@dataclass(frozen=True, slots=True)
class Ruling:
    """A verdict, with who gave it and when."""

    id: str
    time: datetime
    actor: str
    verdict: Verdict


def ruling_of(event: Event) -> Ruling:
    return Ruling(event.id, event.time, event.actor, unpacked(body_of(event)))


@dataclass(frozen=True, slots=True)
class Ban:
    claim: str
    pattern: str
    glob: str | None


@dataclass(slots=True)
class Rulings:
    in_effect: list[Ruling] = field(default_factory=list)  # oldest first
    states: dict[str, State] = field(default_factory=dict)
    latest: dict[str, Ruling] = field(default_factory=dict)  # the ruling behind each state
    successors: dict[str, str] = field(default_factory=dict)
    compatible: list[tuple[str, ...]] = field(default_factory=list)  # groups of claims that do not conflict
    only_compatible: set[str] = field(default_factory=set)  # accepted by no verdict but "all of these hold"
    not_decisions: dict[str, Ruling] = field(default_factory=dict)
    not_renames: set[str] = field(default_factory=set)
    names: dict[str, CorrectedNames] = field(default_factory=dict)
    pinned: set[str] = field(default_factory=set)
    bans: list[Ban] = field(default_factory=list)
    checks: dict[str, tuple[Check, ...]] = field(default_factory=dict)  # a claim with no entry has not been asked

    @property
    def accepted(self) -> list[str]:
        return [claim for claim, state in self.states.items() if state is State.ACCEPTED]


def fold(history: Iterable[Ruling], until: datetime | None = None) -> Rulings:
    """What the verdicts come to, whatever order they reached this store in.

    Verdicts after ``until`` do not count yet. An undo or a dismissal corrects the record, so it counts for all time.
    """
    ordered = sorted(history, key=lambda ruling: (ruling.time, ruling.id))
    undone = {ruling.verdict.undoes for ruling in ordered}
    rulings = Rulings()
    for ruling in ordered:
        if ruling.id in undone or ruling.verdict.action is Action.UNDO:
            continue
        _correct_misreadings(rulings, ruling)
        if until is None or ruling.time <= until:
            rulings.in_effect.append(ruling)
            _change_states(rulings, ruling)
            _change_enforcement(rulings, ruling.verdict)
    accepted = set(rulings.accepted)
    rulings.bans = [ban for ban in rulings.bans if ban.claim in accepted]
    rulings.checks = {claim: checks for claim, checks in rulings.checks.items() if claim in accepted}
    return rulings


def _change_states(rulings: Rulings, ruling: Ruling) -> None:
    verdict = ruling.verdict
    changes = (
        dict.fromkeys(verdict.accepted, State.ACCEPTED)
        | dict.fromkeys(verdict.rejected, State.REJECTED)
        | {step.earlier: State.SUPERSEDED for step in verdict.superseded}
    )
    if verdict.action is Action.RESOLVE and not verdict.rejected:
        rulings.only_compatible.update(c for c in verdict.accepted if rulings.states.get(c) is not State.ACCEPTED)
    else:
        rulings.only_compatible.difference_update(changes)
    if verdict.action is Action.RESOLVE and len(verdict.accepted) > 1:
        rulings.compatible.append(verdict.accepted)
    rulings.states |= changes
    rulings.latest |= dict.fromkeys(changes, ruling)
    for claim in changes:
        rulings.successors.pop(claim, None)
        rulings.not_decisions.pop(claim, None)
    rulings.successors |= {step.earlier: step.later for step in verdict.superseded}


def _correct_misreadings(rulings: Rulings, ruling: Ruling) -> None:
    verdict = ruling.verdict
    for claim in (*verdict.not_decisions, *verdict.not_renames):
        rulings.states.pop(claim, None)
        rulings.successors.pop(claim, None)
        rulings.names.pop(claim, None)
    rulings.not_decisions |= dict.fromkeys(verdict.not_decisions, ruling)
    rulings.not_renames.update(verdict.not_renames)
    rulings.compatible += verdict.not_conflicts
    for names in verdict.names:
        if names.old and names.new:  # they may have been erased
            rulings.names[names.claim] = names
            rulings.not_renames.discard(names.claim)


def _change_enforcement(rulings: Rulings, verdict: Verdict) -> None:
    if verdict.checks is not None:
        checked = verdict.accepted or verdict.claims
        usable = [check for check in verdict.checks if check.pattern]  # it may have been erased
        rulings.checks |= {claim: tuple(check for check in usable if check.claim == claim) for claim in checked}
        rulings.bans = [ban for ban in rulings.bans if ban.claim not in checked]
    match verdict.action:
        case Action.PIN:
            rulings.pinned.update(verdict.claims)
        case Action.UNPIN:
            rulings.pinned.difference_update(verdict.claims)
        case Action.BAN if verdict.pattern and verdict.checks is None:
            rulings.bans.extend(Ban(claim, verdict.pattern, verdict.glob) for claim in verdict.claims)
