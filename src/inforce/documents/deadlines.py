"""Sentences that hold only for a while, such as "Deploys are frozen until tomorrow"."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from inforce.core.documents import Deadline, Header, Passage, Role
from inforce.core.sources import Authority
from inforce.documents.authority import authority_of
from inforce.text.dates import find_dates, last_day_of_month, read_date

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_UP_TO = r"\b(?:until|till|through)[ ](?:and[ ]including[ ]|(?:the[ ])?end[ ]of[ ])?(?:the[ ])?"
_UNTIL = re.compile(_UP_TO, re.IGNORECASE)
_RELATIVE = re.compile(
    rf"""(?: {_UP_TO} | \bfor[ ]the[ ]rest[ ]of[ ](?:the[ ])? | \bfor[ ]the[ ](?=next) )
    (?: (?P<day>today|tonight|tomorrow)
      | (?:(?P<which>this|next)[ ])? (?:(?P<count>\d\d?|{"|".join(_NUMBERS)})[ ])?
        (?P<unit>{"|".join(_WEEKDAYS)}|day|weekend|week|month)s? )\b""",
    re.IGNORECASE | re.VERBOSE,
)
# The sentence also says what holds afterwards, or holds over and over, or its rule only starts on that day.
_OUTLASTS = re.compile(
    r"(?i)\b(?:after|afterwards|thereafter|then|every|each|always|(?:mon|tues)day through)\b"
    r"|(?:not|n['’]t) (?:apply|start|begin|take effect|come into|be enforced)"
)
_CUES = ("ntil ", "till ", "hrough ", "or the next", "or the rest")


def find_deadlines(passages: Iterable[Passage], header: Header, name: str) -> tuple[Deadline, ...]:
    """Words such as "tomorrow" count from the day that the document, or its file's name, says it was written."""
    named_day = read_date(name.replace("_", " "))
    written = header.dated or named_day
    is_note = bool(named_day) or authority_of(name, header) is Authority.INFORMAL
    found: list[Deadline] = []
    for passage in passages:
        quote = passage.quote
        if passage.role is Role.BODY and any(cue in quote for cue in _CUES) and not _OUTLASTS.search(quote):
            found += _dated(quote)
            found += _relative(quote, written, is_note) if written else ()
    return tuple(dict.fromkeys(found))


def _dated(quote: str) -> Iterator[Deadline]:
    dates = {written.start: written for written in find_dates(quote)}
    for until in _UNTIL.finditer(quote):
        written = dates.get(until.end())
        if written and written.last:
            yield Deadline(words=quote[until.start() : written.end], last_day=written.last)


def _relative(quote: str, written: date, is_note: bool) -> Iterator[Deadline]:
    """Outside a note, "until Friday" and "for the next 30 days" are as likely to hold every time."""
    for match in _RELATIVE.finditer(quote):
        if is_note or match["day"]:
            yield Deadline(words=match[0], last_day=_last_day(match, written))


def _last_day(match: re.Match[str], written: date) -> date:
    """The latest day that the words can mean."""
    unit, count = (match["day"] or match["unit"]).lower(), (match["count"] or "").lower()
    ahead = int((match["which"] or "").lower() == "next")
    if count:
        number = _NUMBERS.index(count) + 1 if count in _NUMBERS else int(count)
        return written + timedelta(days=number * {"day": 1, "month": 31}.get(unit, 7))
    if unit in _WEEKDAYS:
        return written + timedelta(days=(_WEEKDAYS.index(unit) - written.weekday() - 1) % 7 + 1 + 7 * ahead)
    if unit == "month":
        year, month = divmod(written.year * 12 + written.month - 1 + ahead, 12)
        return last_day_of_month(year, month + 1)
    if unit in ("week", "weekend"):
        return written + timedelta(days=6 - written.weekday() + 7 * ahead)
    return written + timedelta(days=ahead or int(unit == "tomorrow"))
