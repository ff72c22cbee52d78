"""What people have ruled: the verdicts that were not undone, folded in the order of time."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from itertools import combinations

from inforce.core.bodies import Action, Verdict, body_of
from inforce.core.claims import State
from inforce.core.events import Event


@dataclass(frozen=True, slots=True)
class Ruling:
    """A verdict, with who gave it and when."""

    id: str
    time: datetime
    actor: str
    verdict: Verdict

    @classmethod
    def of(cls, event: Event) -> "Ruling":
        return cls(event.id, event.time, event.actor, body_of(event))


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
    kept_together: set[frozenset[str]] = field(default_factory=set)
    pinned: set[str] = field(default_factory=set)
    bans: list[Ban] = field(default_factory=list)


def fold(history: Iterable[Ruling]) -> Rulings:
    """The same whatever order the events reached this store in."""
    ordered = sorted(history, key=lambda ruling: (ruling.time, ruling.id))
    undone = {ruling.verdict.undoes for ruling in ordered}
    rulings = Rulings()
    for ruling in ordered:
        if ruling.id not in undone and ruling.verdict.action is not Action.UNDO:
            _apply(rulings, ruling)
    rulings.bans = [ban for ban in rulings.bans if rulings.states.get(ban.claim) is State.ACCEPTED]
    return rulings


def _apply(rulings: Rulings, ruling: Ruling) -> None:
    verdict = ruling.verdict
    rulings.in_effect.append(ruling)
    changes = (
        dict.fromkeys(verdict.accepted, State.ACCEPTED)
        | dict.fromkeys(verdict.rejected, State.REJECTED)
        | {step.earlier: State.SUPERSEDED for step in verdict.superseded}
    )
    rulings.states |= changes
    rulings.latest |= dict.fromkeys(changes, ruling)
    for claim in changes:
        rulings.successors.pop(claim, None)
    rulings.successors |= {step.earlier: step.later for step in verdict.superseded}
    match verdict.action:
        case Action.RESOLVE:
            rulings.kept_together.update(map(frozenset, combinations(verdict.accepted, 2)))
        case Action.PIN:
            rulings.pinned.update(verdict.claims)
        case Action.UNPIN:
            rulings.pinned.difference_update(verdict.claims)
        case Action.BAN if verdict.pattern:
            rulings.bans.extend(Ban(claim, verdict.pattern, verdict.glob) for claim in verdict.claims)
