"""One quantity, and how two of them relate."""

from inforce.text.quantities.tokens import Tokens
from inforce.text.quantities.units import DAYS_IN_CALENDAR, DURATIONS

_SPANS = ("date", "version", "weekday")  # "March" and "3.11" are spans that hold "3 March" and "3.11.7"
_ENDLESS = float("inf")


class Quantity:
    """``low`` and ``high`` are in seconds, bytes, whole currency units, metres, grams or minutes after midnight."""

    bound = "exact"  # or "floor", "ceiling", "range"
    cue = ""  # the words that set the bound
    is_strict = False  # "more than 16" leaves 16 out
    spent_negation = -1  # where the "not" of "not more than" starts: it denies nothing
    per = ""  # the denominator of a rate
    recurring = False
    scales: tuple[float, ...] = (1.0,)  # a gigabyte is 1000 or 1024 megabytes, and a month has no one length

    def __init__(self, tokens: Tokens, first: int, last: int, kind: str, value: float, unit: str = "") -> None:
        self.first, self.last = first, last
        self.start, self.end = tokens.starts[first], tokens.ends[last]
        self.text = tokens.text[self.start : self.end]
        self.kind, self.unit = kind, unit
        self.low = self.high = value
        self.face = value  # the number as written, which is all that a bare number can be held against

    def __repr__(self) -> str:
        return f"<{self.bound} {self.kind} {self.text!r}>"

    def reaching(self, high: float) -> "Quantity":
        self.high = high
        return self

    @property
    def bare(self) -> bool:
        return self.kind == "number" and not self.unit and not self.per

    def comparable(self, other: "Quantity") -> bool:
        if self.kind != other.kind:
            kinds = {self.kind, other.kind}
            if kinds == {"number", "version"}:
                return True
            return (self.bare or other.bare) and kinds.isdisjoint({"date", "weekday"})
        if self.kind in ("money", "time") and self.unit and other.unit:
            return self.unit == other.unit  # one currency, or one time zone
        return True

    def equals(self, other: "Quantity") -> bool:
        """Whether the values are the same, whatever the units and bounds."""
        return self.comparable(other) and any(
            _close(low, other_low) and _close(high, other_high)
            for low, high, other_low, other_high in self._on_one_scale(other)
        )

    def excludes(self, other: "Quantity") -> bool:
        """Whether the two cannot both be the rule for one setting. Two floors, or two ceilings, must be equal."""
        if not self.comparable(other):
            return False
        if self.bound == other.bound != "exact":
            return not self.equals(other)
        return all(self._apart(other, *ends) for ends in self._on_one_scale(other))

    def _apart(self, other: "Quantity", low: float, high: float, other_low: float, other_high: float) -> bool:
        bounds = {self.bound, other.bound}
        if bounds == {"range", "floor"}:
            return not _close(low, other_low)
        if bounds == {"range", "ceiling"}:
            return not _close(high, other_high)
        low, high = _opened(self.bound, low, high)
        other_low, other_high = _opened(other.bound, other_low, other_high)
        start, end = max(low, other_low), min(high, other_high)
        return start > end and not _close(start, end)

    def _on_one_scale(self, other: "Quantity") -> list[tuple[float, float, float, float]]:
        return [(*ours, *theirs) for ours in self._readings(other) for theirs in other._readings(self)]

    def _readings(self, other: "Quantity") -> list[tuple[float, float]]:
        """Each low and high that this quantity may stand for, on a scale that it shares with the other."""
        if self.kind != other.kind:
            return self._readings_across_kinds(other)
        if self.kind == "date" and min(self.low, other.low) < DAYS_IN_CALENDAR:
            return [(self.low % DAYS_IN_CALENDAR, self.high % DAYS_IN_CALENDAR)]
        if self.per != other.per and self.per in DURATIONS and other.per in DURATIONS:
            seconds, lengths = DURATIONS[self.per]
            return [(self.low / seconds / length, self.high / seconds / length) for length in lengths]
        return [(self.low * scale, self.high * scale) for scale in self.scales]

    def _readings_across_kinds(self, other: "Quantity") -> list[tuple[float, float]]:
        if self.kind == "number":
            whole_version = other.kind == "version" and self.low == int(self.low)
            return [(self.low, self.high + 0.999999 if whole_version else self.high)]
        if self.kind == "version" and other.low == int(other.low):
            return [(self.low, self.high)]
        highest_face = self.face * self.high / self.low if self.low and self.bound == "range" else self.face
        written = (self.face, highest_face)
        if self.kind == "percent":
            return [(self.low / 100, self.high / 100)] if other.low <= 1 else [written]
        return [written, (self.low, self.high)] if self.kind not in _SPANS else [written]


def _opened(bound: str, low: float, high: float) -> tuple[float, float]:
    return (-_ENDLESS if bound == "ceiling" else low, _ENDLESS if bound == "floor" else high)


def _close(a: float, b: float) -> bool:
    return abs(a - b) <= 1e-9 * max(abs(a), abs(b))
