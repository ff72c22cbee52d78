"""What the library returns."""

from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum

from inforce.core.checks import Check
from inforce.core.claims import Claim
from inforce.core.copies import grouped

CONFLICT_PREFIX = "c-"  # no claim's id starts like this


class Outcome(StrEnum):
    """Whether a question has one answer in force, several that disagree, or none."""

    SETTLED = "settled"
    CONTESTED = "contested"
    UNKNOWN = "unknown"


class PrecedenceStep(StrEnum):
    """The step of precedence that chose an answer. A rule of the project is a ``Claim``."""

    UNCONTESTED = "uncontested"
    VERDICT = "verdict"
    SUPERSESSION = "supersession"
    AUTHORITY = "authority"
    SCOPE = "scope"
    DATE = "date"


class Label(StrEnum):
    """How two statements stand to each other."""

    CONFLICT = "conflict"
    POSSIBLE = "possible"
    SAME = "same"
    EXCEPTION = "exception"
    COMPATIBLE = "compatible"


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    status: Outcome
    governing: Claim | None = None
    rule: PrecedenceStep | None = None
    dissent: list[Claim] = field(default_factory=list)
    reasons: dict[str, str] = field(default_factory=dict)
    related: list[Claim] = field(default_factory=list)
    not_in_force: dict[str, str] = field(default_factory=dict)  # why, for each related claim that is not
    notes: list[str] = field(default_factory=list)  # caveats, and "considered and rejected"
    as_of: date | None = None  # the day answered for, which the question itself may name


@dataclass(frozen=True, slots=True)
class Comparison:
    label: Label
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Conflict:
    """Claims on one subject that cannot all be true."""

    id: str
    claims: list[Claim]
    governing: Claim | None
    reason: str
    possible: bool = False
    opened: datetime | None = None

    @staticmethod
    def is_id(given: str) -> bool:
        """Whether an id, or the start of one, is a conflict's and not a claim's."""
        return str(given).strip().lower().startswith(CONFLICT_PREFIX)

    @property
    def sides(self) -> list[list[Claim]]:
        """One list for each wording. It starts with the claim that governs, or else with its strongest."""
        governing = self.governing and self.governing.id
        return [sorted(copies, key=lambda claim: claim.id != governing) for copies in grouped(self.claims)]


def as_conflict_id(given: str) -> str:
    """What a person typed for a conflict, in lower case and with the prefix that they may have left out."""
    return CONFLICT_PREFIX + str(given).strip().lower().removeprefix(CONFLICT_PREFIX)


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """One place in a text that goes against a check, or uses a retired name."""

    line: int
    column: int
    found: str
    replacement: str
    claim: Claim
    check: Check | None = None  # None for a retired name
    advice: str = ""
