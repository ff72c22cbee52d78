"""Sentences that hold only for a while, such as "Deploys are frozen until tomorrow"."""

import math
import re
from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from inforce.core.documents import Deadline, Header, Passage, SectionRole
from inforce.core.sources import Authority
from inforce.documents.authority import authority_of
from inforce.text.dates import WEEKDAYS, find_dates, last_day_of_month, read_date
from inforce.text.quantities.units import NUMBERS

_COUNTS = {word: number for word, number in NUMBERS.items() if 1 <= number <= 10}
_MOST_DAYS = {"hour": 1 / 24, "day": 1, "sprint": 28, "month": 31, "quarter": 92, "year": 366}
_MONTHS_LONG = {"month": 1, "quarter": 3, "year": 12, "eom": 1, "eoq": 3, "eoy": 12}
_UP_TO = r"\b(?:until|till|through)[ ](?:and[ ]including[ ]|(?:the[ ])?end[ ]of[ ])?(?:the[ ])?"
_UNTIL = re.compile(_UP_TO, re.IGNORECASE)
_RELATIVE = re.compile(
    rf"""(?: {_UP_TO} | \bfor[ ]the[ ]rest[ ]of[ ](?:the[ ])? | \bfor[ ]the[ ](?=next) )
    (?: (?P<day>today|tonight|tomorrow)
      | (?:(?P<which>this|next)[ ])? (?:(?P<count>\d\d?|{"|".join(_COUNTS)})[ ])?
        (?P<unit>{"|".join(WEEKDAYS)}|eo[dwmqy]|hour|day|weekend|week|sprint|month|quarter|year)s? )\b""",
    re.IGNORECASE | re.VERBOSE,
)
# A name or a number may look like a date ("through May", "until 2048 bytes"), so the clause must end with it.
_IN_PART = re.compile(
    r"""\b(?i: (?:until|till)[ ](?:the[ ])?(?:end[ ]of[ ])? | through[ ](?:(?:the[ ])?end[ ]of[ ]|(?=Q)) )
    (?: (?P<year>20[1-9]\d)
      | (?P<yearless> Q[1-4] | (?:\d\d?(?:st|nd|rd|th)?[ ](?:of[ ])?)?[A-Z][a-z]{2,8}(?:[ ]\d\d?(?:st|nd|rd|th)?)? ) )
    (?= \W*$ | [,;)](?![ ]?\d) | [ ](?:because|due|for|so|while|to|as|and)\b )""",
    re.VERBOSE,
)
_DURING = re.compile(
    r"""(?P<only>\b(?:for|just|only)[ ])?
    \b(?: (?P<day>today|tonight|tomorrow)
        | (?P<which>this|next)[ ](?P<count>)
          (?P<unit>morning|afternoon|evening|weekend|week|sprint|month|quarter) )\b(?!['’-])""",
    re.IGNORECASE | re.VERBOSE,
)
# "Today" dates a decision, or a change that lasts, or means "at present".
_DATES_A_CHANGE = re.compile(
    r"""(?: \b(?:from|as[ ]of|since|effective|by|before|than|unlike|like)[ ](?:today|tonight|tomorrow|this|next)
      | \b(?:start|begin|becom|switch|mov|migrat|chang|adopt|replac|renam|introduc|launch|retir|drop|rais|lower|increas
            |reduc|upgrad|remov|decid|decis|agree)\w*
      | \b(?:was|were|did|had|chose|began|went|took|made|said|told|met)\b
      | \b(?:now|new|forward|onwards?|permanently|no[ ]longer|currently)\b
      | \b(?:(?:we|they)[ ](?:still[ ])?(?:use|keep|store|support|rely)|uses|keeps|stores|supports|relies)\b .*\btoday
      | (?:^|\b(?:we|they|i|team|has|have)[ ])\w+ed\b
      | ^\W*today,?[ ](?!no\b|only\b|do[ ]not\b|don['’]t\b) )""",
    re.IGNORECASE | re.VERBOSE,
)
# The sentence also says what holds afterwards, or holds over and over, or its rule only starts on that day.
_OUTLASTS = re.compile(
    r"(?i)\b(?:after|afterwards|thereafter|then|every|each|always|(?:mon|tues)day through)\b"
    r"|(?:not|n['’]t) (?:apply|start|begin|take effect|come into|be enforced)"
)
_CUES = ("ntil ", "till ", "hrough ", "or the next", "or the rest")


def find_deadlines(passages: Iterable[Passage], header: Header, name: str) -> tuple[Deadline, ...]:
    """The deadlines that the body's sentences set themselves.

    Words such as "tomorrow" count from the day in the document's header, its file's name or a note's title.
    """
    named_day = read_date(name.replace("_", " "))
    is_note = bool(named_day) or authority_of(name, header) is Authority.INFORMAL
    written = header.dated or named_day or (read_date(header.title) if is_note else None)
    quotes = (passage.quote for passage in passages if passage.role is SectionRole.BODY)
    return tuple(dict.fromkeys(deadline for quote in quotes for deadline in _set_by(quote, written, is_note)))


def last_day_of(quote: str, deadlines: Iterable[Deadline]) -> date | None:
    """When a quote expires by its document's deadlines. The same words may end one sentence and not another."""
    own = [deadline for deadline in deadlines if deadline.words in quote]
    if not own or _OUTLASTS.search(quote):
        return None
    ending = {match[0] for match in _times_limited_to(quote)}
    return max(
        (each.last_day for each in own if each.words in ending or not _DURING.fullmatch(each.words)), default=None
    )


def _set_by(quote: str, written: date | None, is_note: bool) -> list[Deadline]:
    found: list[Deadline] = []
    if any(cue in quote for cue in _CUES):
        found += _dated(quote)
        found += _dated_in_part(quote, written if is_note else None)
        found += _relative(quote, written, is_note) if written else ()
    if written and is_note and not found:
        found += _during(quote, written)
    return found if found and not _OUTLASTS.search(quote) else []


def _dated(quote: str) -> Iterator[Deadline]:
    dates = {written.start: written for written in find_dates(quote)}
    for until in _UNTIL.finditer(quote):
        written = dates.get(until.end())
        if written and written.last:
            yield Deadline(words=quote[until.start() : written.end], last_day=written.last)


def _dated_in_part(quote: str, noted: date | None) -> Iterator[Deadline]:
    """A year alone, or a day, month or quarter with no year, which is the first one after the note was written."""
    for match in _IN_PART.finditer(quote):
        if match["year"]:
            yield Deadline(words=match[0], last_day=date(int(match["year"]), 12, 31))
        elif noted:
            meant = find_dates(f"{match['yearless']} {noted.year}, {match['yearless']} {noted.year + 1}")
            if last_day := next((each.last for each in meant if each.last and each.last >= noted), None):
                yield Deadline(words=match[0], last_day=last_day)


def _relative(quote: str, written: date, is_note: bool) -> Iterator[Deadline]:
    """Deadlines counted from the day of writing. Outside a note, "until Friday" is as likely to hold every week."""
    for match in _RELATIVE.finditer(quote):
        if is_note or match["day"]:
            yield Deadline(words=match[0], last_day=_last_day(match, written))


def _during(quote: str, written: date) -> Iterator[Deadline]:
    return (Deadline(words=match[0], last_day=_last_day(match, written)) for match in _times_limited_to(quote))


def _times_limited_to(quote: str) -> list[re.Match[str]]:
    """The words that limit a quote to a time: "today" in "No deploys today", but not in "We chose Go today"."""
    return [match for match in _DURING.finditer(quote) if match["only"] or not _DATES_A_CHANGE.search(quote)]


def _last_day(match: re.Match[str], written: date) -> date:
    """The latest day that the words can mean."""
    unit, count = (match["day"] or match["unit"]).lower(), (match["count"] or "").lower()
    ahead = int((match["which"] or "").lower() == "next")
    if count:
        number = _COUNTS.get(count) or int(count)
        return written + timedelta(days=math.ceil(number * _MOST_DAYS.get(unit, 7)))
    if unit == "sprint":
        return written + timedelta(days=_MOST_DAYS[unit] * (1 + ahead))
    if unit in WEEKDAYS:
        return written + timedelta(days=(WEEKDAYS.index(unit) - written.weekday() - 1) % 7 + 1 + 7 * ahead)
    if months := _MONTHS_LONG.get(unit):
        period = (written.year * 12 + written.month - 1) // months + ahead
        year, month = divmod((period + 1) * months - 1, 12)
        return last_day_of_month(year, month + 1)
    if unit in ("week", "weekend", "eow"):
        return written + timedelta(days=6 - written.weekday() + 7 * ahead)
    return written + timedelta(days=ahead or int(unit == "tomorrow"))
