"""What sort of answer a question wants, and which values in a sentence are of that sort."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from inforce.ask.vocabulary import vocabulary_of
from inforce.text.quantities import Quantity, find_quantities
from inforce.text.words import STOP_WORDS, stem, words


class Sort(StrEnum):
    DURATION = "duration"
    FREQUENCY = "frequency"
    COUNT = "count"
    AMOUNT = "amount"
    MONEY = "money"
    PERCENT = "percent"
    SIZE = "size"
    MOMENT = "moment"
    PERSON = "person"
    YES_OR_NO = "yes or no"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Wanted:
    sort: Sort
    certain: bool = False  # a sentence without such a value is no answer
    counted: tuple[str, ...] = ()  # the stems after "how many"


_TIME_UNITS = r"(?:second|minute|hour|day|week|month|year)s?"
_WHAT = r"(?:what|which)(?: \w+){0,8}?"
_PATTERNS = tuple(
    (re.compile(rf"\b(?:{pattern})\b"), sort, certain)
    for pattern, sort, certain in (
        (r"how (?:often|frequently|regularly)", Sort.FREQUENCY, True),
        (r"how (?:long|soon|quickly|fast|promptly|old|far (?:ahead|in advance|back))", Sort.DURATION, True),
        (r"how (?:early|late)", Sort.MOMENT, True),
        (rf"how many (?:\w+ ){{0,2}}{_TIME_UNITS}", Sort.DURATION, True),
        (r"how much (?:\w+ ){0,2}(?:time|notice|warning|leave|holiday|vacation|pto)", Sort.DURATION, True),
        (r"how many", Sort.COUNT, True),
        (r"how much (?:\w+ ){0,12}?(?:spend|cost|bonus|stipend|budget|subsidy|fee|salary|price)", Sort.MONEY, True),
        (r"how much", Sort.AMOUNT, True),
        (r"how (?:big|large|small|heavy|high|far|tall|wide)", Sort.SIZE, True),
        (r"(?:what|which) (?:percent|percentage|share|proportion)", Sort.PERCENT, True),
        (r"(?:what|which) (?:time|day|date|month|weekday)", Sort.MOMENT, True),
        (r"^(?:\w+ )?(?:who|whom|whose)", Sort.PERSON, False),
        (r"^(?:\w+ )?when", Sort.MOMENT, False),
        (rf"{_WHAT} (?:deadline|cutoff)", Sort.MOMENT, False),
        (rf"{_WHAT} (?:period|timeout|window|duration|longest|turnaround|ttl|lifetime)", Sort.DURATION, True),
        (rf"{_WHAT} (?:stipend|budget|subsidy|price|cost|fee|salary|per diem)", Sort.MONEY, True),
        (
            rf"{_WHAT} (?:limit|cap|ceiling|threshold|maximum|max|minimum|most|least|amount|rate|allowance|size"
            r"|length|\w*(?:gg|rg|ll|rt|gh|ow|vi)est)",
            Sort.AMOUNT,
            True,
        ),
        (rf"{_WHAT} (?:bonus|discount|match|contribution|commission|sla|get|paid|pay|earn)", Sort.AMOUNT, False),
        (r"^(?:can|could|may|must|should|shall|will|do|does|did|is|are|am|was|were|has|have)", Sort.YES_OR_NO, False),
    )
)
_MOMENTS = ("date", "time", "weekday", "ordinal")
_FORMER = re.compile(r"\b(?:was|were|up from|down from|instead of|previously|formerly|no longer|used to be|not)\W*$")
_CHANGED_FROM = re.compile(r"\b(?:rais|increas|reduc|lower|cut|chang|mov|ris|rose|drop|went|goes)\w* (?:\w+ )?from\W*$")
_CAPITALISED = r"\d?[A-Z]\w+(?: [A-Z]\w+){0,4}"
_IDENTIFIER = r"(?:[a-z]+[-_]){1,4}\d\w*|\d{1,3}(?:\.\d{1,3}){3}(?:/\d\d?)?"  # eu-west-1, 10.1.0.0/16
_NAME = re.compile(rf"(?<![\w'’-])(?:{_CAPITALISED}|{_IDENTIFIER})")
_ROLE_WORD = r"(?!(?:and|or|before|after|for|in|on|at|if|when|within|with|to|who)\b)[a-z]+"
_ROLE = re.compile(rf"(?:(?<= by )|(?<= from )|(?<= to ))(?:the|your|their|an?)(?: {_ROLE_WORD}){{1,3}}")
_OPENING = re.compile(r"^\W*$|[.!?:] $")
_OF_TEXT = re.compile(r"char|digit|word|page|line")  # how long a text is
_REACH = 24  # characters in which to look for what a number counts


def wanted_by(question: str) -> Wanted:
    plain = " ".join(words(question))
    for pattern, sort, certain in _PATTERNS:
        if pattern.search(plain):
            after = plain.partition("how many ")[2].split()[:3]
            named = next((at for at, word in enumerate(after) if word in STOP_WORDS), len(after))
            return Wanted(sort, certain, tuple(map(stem, after[:named])))
    return Wanted(Sort.OTHER)


def values_in(sentence: str, wanted: Wanted, question: str) -> tuple[float, list[Quantity]]:
    """The values that fit best, and how well, from 0 to 1. A value that the question itself gives is no answer."""
    given = quantities_in(question)
    found = [q for q in quantities_in(sentence) if not any(q.kind == known.kind and q.equals(known) for known in given)]
    found = [quantity for quantity in found if not _is_former(quantity, sentence)] or found
    fits = [_fit(quantity, sentence[quantity.start : quantity.end + _REACH], wanted) for quantity in found]
    best = max(fits, default=0.0)
    return best, [quantity for quantity, fit in zip(found, fits, strict=True) if fit == best > 0]


def names_in(sentence: str, question: str, *, roles: bool = False) -> list[re.Match[str]]:
    """The names that could answer "who" or "which". With ``roles``, "the finance team" counts too."""
    asked = vocabulary_of(question).terms

    def is_new(name: re.Match[str]) -> bool:
        return not vocabulary_of(name.group()).terms <= asked

    def only_opens(name: re.Match[str]) -> bool:
        return (
            name.group().istitle() and " " not in name.group() and bool(_OPENING.search(sentence[: name.start()][-3:]))
        )

    found = [name for name in _NAME.finditer(sentence) if is_new(name) and not only_opens(name)]
    return found or [role for role in (_ROLE.finditer(sentence) if roles else ()) if is_new(role)]


@lru_cache(maxsize=4096)
def quantities_in(text: str) -> tuple[Quantity, ...]:
    return tuple(find_quantities(text))


def _is_former(quantity: Quantity, sentence: str) -> bool:
    before = sentence[max(0, quantity.start - 30) : quantity.start].lower()
    return bool(_FORMER.search(before) or _CHANGED_FROM.search(before))


def _fit(quantity: Quantity, phrase: str, wanted: Wanted) -> float:
    kind = "frequency" if quantity.recurring else "moment" if quantity.kind in _MOMENTS else quantity.kind
    if kind == "number" and quantity.unit and (wanted.counted or wanted.sort is Sort.DURATION):
        said = vocabulary_of(phrase)
        if any(said.credit((noun,)) for noun in wanted.counted) or re.search(rf"\b{_TIME_UNITS}\b", phrase):
            return 1.0
    if kind == "number" and wanted.sort is Sort.DURATION and _OF_TEXT.match(quantity.unit):
        return 1.0
    if kind == "frequency" and quantity.text.isalpha() and wanted.sort is not Sort.FREQUENCY:
        return 0.3 if wanted.sort is Sort.MOMENT else 0.0  # "monthly" mostly describes another value
    fits = _FITS.get(wanted.sort, {})
    return fits.get("bare" if quantity.bare and "bare" in fits else kind, 0.0)


_MEASURES = {"size": 1.0, "length": 1.0, "mass": 1.0}
_FITS: dict[Sort, dict[str, float]] = {
    Sort.DURATION: {"duration": 1.0, "frequency": 0.7, "moment": 0.5, "number": 0.4, "bare": 0.1, "length": 0.3},
    Sort.FREQUENCY: {"frequency": 1.0, "duration": 0.8, "number": 0.5, "bare": 0.1, "moment": 0.4},
    Sort.COUNT: {"number": 0.7, "duration": 0.2, "frequency": 0.4, "percent": 0.2, **_MEASURES},
    Sort.AMOUNT: {
        "money": 1.0,
        "percent": 1.0,
        "duration": 0.8,
        "number": 0.7,
        "bare": 0.3,
        "version": 0.8,
        **_MEASURES,
    },
    Sort.MONEY: {"money": 1.0, "percent": 0.7, "duration": 0.2, "bare": 0.3},
    Sort.PERCENT: {"percent": 1.0, "number": 0.2, "money": 0.2},
    Sort.SIZE: {"money": 0.9, "percent": 0.8, "number": 0.8, "bare": 0.5, "duration": 0.4, **_MEASURES},
    Sort.MOMENT: {"moment": 1.0, "duration": 1.0, "frequency": 0.8, "length": 0.5, "money": 0.3, "number": 0.3},
}
VALUED = frozenset(_FITS)
