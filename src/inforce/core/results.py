"""What the library returns."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from inforce.core.claims import Claim


class Outcome(StrEnum):
    SETTLED = "settled"
    CONTESTED = "contested"
    UNKNOWN = "unknown"


class Rule(StrEnum):
    UNCONTESTED = "uncontested"
    VERDICT = "verdict"
    SUPERSESSION = "supersession"
    AUTHORITY = "authority"
    SCOPE = "scope"
    DATE = "date"


class Label(StrEnum):
    CONFLICT = "conflict"
    POSSIBLE = "possible"
    SAME = "same"
    EXCEPTION = "exception"
    COMPATIBLE = "compatible"


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    status: Outcome
    governing: Claim | None = None
    rule: Rule | None = None
    dissent: list[Claim] = field(default_factory=list)
    reasons: dict[str, str] = field(default_factory=dict)
    related: list[Claim] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # caveats, and "considered and rejected"


@dataclass(frozen=True, slots=True)
class Comparison:
    label: Label
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Conflict:
    id: str
    claims: list[Claim]
    governing: Claim | None
    reason: str
    possible: bool = False
    opened: datetime | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    line: int
    column: int
    found: str
    replacement: str
    claim: Claim
