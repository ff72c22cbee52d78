"""The point on which two sentences differ."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from inforce.language.reading.words import Span


class Point(StrEnum):
    AMOUNT = "amount"
    CHOICE = "choice"
    STANCE = "stance"
    WORDING = "wording"  # the rules found none, so only a model can


@dataclass(frozen=True, slots=True)
class Difference:
    """It is a conflict if both sentences turn out to speak of one setting."""

    point: Point
    reason: str
    ours: tuple[Span, ...] = ()
    theirs: tuple[Span, ...] = ()
    doubts: frozenset[str] = field(default_factory=frozenset)  # named signs that both could hold all the same
    signs: frozenset[str] = field(default_factory=frozenset)  # other named facts that bear on the odds


@dataclass(frozen=True, slots=True)
class Harmless:
    """The sentences differ in a way that lets both hold."""

    reason: str


def holding(facts: Mapping[str, object]) -> frozenset[str]:
    return frozenset(name for name, holds in facts.items() if holds)
