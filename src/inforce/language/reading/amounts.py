"""What each quantity does in its sentence: it is the value, or it says when the rule applies."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from inforce.language import lexicon
from inforce.language.reading.verbs import is_auxiliary
from inforce.language.reading.words import Part, Word, phrases
from inforce.text.quantities import Quantity
from inforce.text.quantities.bounds import COMPARATIVES

_CALENDAR = ("date", "weekday")
_MOMENTS = (*_CALENDAR, "time", "ordinal")
_CONDITIONAL = ("if", "when", "whenever", "once", "unless", "where")


class Use(Enum):
    VALUE = auto()
    THRESHOLD = auto()  # "orders over $40", "after two years of service", "weekly backups"
    PERIOD = auto()  # "the 2026 budget", "until 31 March"
    LABEL = auto()  # "tier 2 suppliers"
    ASIDE = auto()  # in brackets, after the value


@dataclass(frozen=True, slots=True)
class Amount:
    quantity: Quantity
    use: Use
    lead: str  # the word before it
    neighbours: frozenset[str]  # the meanings of the nearest words
    company: frozenset[str]  # those of a few more
    trailing: bool  # it comes after the subject, and describes no noun

    @property
    def describes(self) -> bool:
        """It is the "weekly" of "the weekly report"."""
        return self.quantity.recurring and self.quantity.text.isalpha() and not self.trailing

    @property
    def span(self) -> tuple[int, int]:
        return self.quantity.start, self.quantity.end


def read_amounts(text: str, quantities: Sequence[Quantity], words: Sequence[Word]) -> tuple[Amount, ...]:
    amounts = []
    for quantity in quantities:
        before = [word for word in words if word.end <= quantity.start]
        after = [word for word in words if word.start >= quantity.end]
        others = [other for other in quantities if other is not quantity and not _bracketed(text, other)]
        lead = next((word.text for word in reversed(before) if word.text not in ("the", "a", "an")), "")
        trailing = (
            any(word.part is Part.CONTENT for word in before)
            and not _modifies(after)
            and not _in_subject(before, after)
        )
        if others and _bracketed(text, quantity) and quantity.kind not in _CALENDAR:
            use = Use.ASIDE
        elif quantity.kind in _CALENDAR or (quantity.kind == "time" and quantity.bound != "exact"):
            use = Use.PERIOD if _is_period(quantity, lead, before, after, others) else Use.VALUE
        elif _is_label(quantity, before, "reference") or (
            _is_label(quantity, before, "label") and (others or not trailing)
        ):
            use = Use.LABEL
        else:
            use = Use.THRESHOLD if _is_threshold(quantity, lead, before, after, others) else Use.VALUE
        near = [word.key for word in before if word.nominal][-2:] + [word.key for word in after if word.nominal][:1]
        wide = [word.key for word in before if word.nominal][-4:] + [word.key for word in after if word.nominal][:3]
        amounts.append(Amount(quantity, use, lead, frozenset(near), frozenset(wide), trailing))
    return tuple(amounts)


def _bracketed(text: str, quantity: Quantity) -> bool:
    return text.rfind("(", 0, quantity.start) > text.rfind(")", 0, quantity.start)


def _is_period(quantity: Quantity, lead: str, before: list[Word], after: list[Word], others: list[Quantity]) -> bool:
    fronted = len(before) <= 3 and all(word.part is not Part.CONTENT or word.text == lead for word in before)
    fronted = fronted and bool(before) and before[0].text not in ("we", "it", "by") and len(after) > 2
    if fronted and (before[0].part is Part.GRAMMAR or lead in lexicon.listed("words", "period")):
        return True
    if quantity.kind == "date" and lead in lexicon.listed("words", "period"):
        return True
    if any(
        other.kind not in _MOMENTS and not other.recurring and not (other.bare and other.low <= 12) for other in others
    ):
        return True
    return quantity.kind == "date" and _modifies(after) and bool(others or quantity.high > quantity.low)


def _is_threshold(quantity: Quantity, lead: str, before: list[Word], after: list[Word], others: list[Quantity]) -> bool:
    compared = quantity.bound == "range" or quantity.cue in COMPARATIVES or quantity.cue.startswith(("or ", "+", "up"))
    compared = compared and quantity.spent_negation < 0
    clause = _last_clause(before)
    if any(word.text in _CONDITIONAL for word in clause):
        return True
    in_subject = _in_subject(before, after)
    if not others:
        return compared and in_subject
    followed = any(other.start > quantity.start and other.kind not in _MOMENTS for other in others)
    modifies = quantity.recurring and _modifies(after)
    return (compared and quantity.cue != "up to") or in_subject or lead == "after" or (modifies and followed)


def _is_label(quantity: Quantity, before: list[Word], heading: str) -> bool:
    adjacent = bool(before) and quantity.start - before[-1].end == 1 and quantity.kind in ("number", "version")
    return adjacent and (before[-1].stem,) in phrases(heading).meanings


def _modifies(after: list[Word]) -> bool:
    return bool(after) and after[0].joined and after[0].nominal


def _in_subject(before: list[Word], after: list[Word]) -> bool:
    return not any(map(_predicates, before)) and any(map(_predicates, after))


def _last_clause(words: list[Word]) -> list[Word]:
    return words[max((at for at, word in enumerate(words) if not word.joined), default=0) :]


def _predicates(word: Word) -> bool:
    return word.verb or is_auxiliary(word)
