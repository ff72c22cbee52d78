"""What each quantity does in its sentence: it is the value, or it says when the rule applies."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from inforce.language import lexicon
from inforce.language.reading.words import Part, Word
from inforce.text.quantities import Quantity
from inforce.text.quantities.bounds import COMPARATIVES

_CALENDAR = ("date", "weekday")
_MOMENTS = (*_CALENDAR, "time", "ordinal")
_CONDITIONAL = ("if", "when", "whenever", "once", "unless", "where")
_PREDICATES = ("must", "may", "can", "should", "will", "shall", "is", "are", "have", "has", "do", "does", "ca")


class Use(Enum):
    VALUE = auto()
    THRESHOLD = auto()  # "orders over $40", "after two years of service", "weekly backups"
    PERIOD = auto()  # "the 2026 budget", "until 31 March"
    ASIDE = auto()  # in brackets, after the value


@dataclass(frozen=True, slots=True)
class Amount:
    quantity: Quantity
    use: Use
    lead: str  # the word before it
    neighbours: frozenset[str]  # the meanings of the nearest words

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
        if others and _bracketed(text, quantity) and quantity.kind not in _CALENDAR:
            use = Use.ASIDE
        elif quantity.kind in _CALENDAR or (quantity.kind == "time" and quantity.bound != "exact"):
            use = Use.PERIOD if _is_period(quantity, lead, before, after, others) else Use.VALUE
        else:
            use = Use.THRESHOLD if _is_threshold(quantity, lead, before, after, others) else Use.VALUE
        near = [word.key for word in before if word.nominal][-2:] + [word.key for word in after if word.nominal][:1]
        amounts.append(Amount(quantity, use, lead, frozenset(near)))
    return tuple(amounts)


def _bracketed(text: str, quantity: Quantity) -> bool:
    return text.rfind("(", 0, quantity.start) > text.rfind(")", 0, quantity.start)


def _is_period(quantity: Quantity, lead: str, before: list[Word], after: list[Word], others: list[Quantity]) -> bool:
    fronted = len(before) <= 3 and all(word.part is not Part.CONTENT or word.text == lead for word in before)
    fronted = fronted and bool(before) and before[0].text not in ("we", "it", "by") and len(after) > 2
    if fronted and (before[0].part is Part.GRAMMAR or lead in lexicon.listed("words", "period")):
        return True
    if any(other.kind not in _MOMENTS and not other.recurring for other in others):
        return True
    modifies = bool(after) and after[0].joined and after[0].nominal
    return quantity.kind == "date" and modifies and bool(others or quantity.high > quantity.low)


def _is_threshold(quantity: Quantity, lead: str, before: list[Word], after: list[Word], others: list[Quantity]) -> bool:
    compared = quantity.bound == "range" or quantity.cue in COMPARATIVES or quantity.cue.startswith(("or ", "+", "up"))
    compared = compared and quantity.spent_negation < 0
    clause = _last_clause(before)
    if any(word.text in _CONDITIONAL for word in clause):
        return True
    in_subject = not any(_predicates(word) for word in clause) and any(_predicates(word) for word in after)
    if not others:
        return compared and in_subject
    followed = any(other.start > quantity.start and other.kind not in _MOMENTS for other in others)
    modifies = quantity.recurring and bool(after) and after[0].joined and after[0].nominal
    return (compared and quantity.cue != "up to") or in_subject or lead == "after" or (modifies and followed)


def _last_clause(words: list[Word]) -> list[Word]:
    return words[max((at for at, word in enumerate(words) if not word.joined), default=0) :]


def _predicates(word: Word) -> bool:
    return word.part is Part.VERB or word.text in _PREDICATES
