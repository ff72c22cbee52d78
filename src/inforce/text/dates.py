"""Dates as people write them. One that can be read two ways keeps both meanings; it is never guessed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache

from inforce.text.quantities import units

WEEKDAYS = tuple(name for name in units.WEEKDAYS if name.endswith("day"))  # in full, from Monday

_MONTHS_ABROAD = (
    "januar janvier enero gennaio janeiro januari",
    "februar février febrero febbraio fevereiro februari",
    "märz mars marzo março maart",
    "avril abril aprile",
    "mai mayo maggio maio mei",
    "juni juin junio giugno junho",
    "juli juillet julio luglio julho",
    "août agosto augustus",
    "septembre septiembre settembre setembro",
    "oktober octobre octubre ottobre outubro",
    "novembre noviembre novembro",
    "dezember décembre diciembre dicembre dezembro",
)
_MONTHS = {name: index + 1 for name, index in units.MONTHS.items()}
_MONTHS |= {name: number for number, names in enumerate(_MONTHS_ABROAD, 1) for name in names.split()}

_NAME = rf"(?P<name>{'|'.join(_MONTHS)})\.?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|er|º)?"
_YEAR = r"(?P<year>(?:19|2[01])\d\d)"
_GAP = r"[\s,./-]{1,3}"
_DASH = r"[-/.‐‑–]"
# Fullest first: a later form is not looked for where an earlier one was found.
_FORMS = (
    rf"{_YEAR}{_DASH}(?P<month>\d\d?){_DASH}(?P<day>\d\d?)",  # 2026-03-14
    rf"{_YEAR} ?[年년] ?(?P<month>\d\d?) ?[月월](?: ?(?P<day>\d\d?) ?[日일])?",
    rf"{_DAY}(?: day)?(?: of| de)?(?:{_GAP})?{_NAME}(?: de)?(?:{_GAP})?{_YEAR}",  # 14th of March 2026
    rf"{_NAME}{_GAP}(?:the )?{_DAY}{_GAP}{_YEAR}",  # March 14, 2026
    rf"{_YEAR}{_GAP}{_NAME}{_GAP}{_DAY}",  # 2026 Mar 14
    rf"{_DAY}[-/ ]{_NAME}(?:[-/]| ['’]| (?=\d\d$))(?P<year>\d\d)",  # 14-Mar-26
    rf"(?P<one>\d\d?){_DASH} ?(?P<other>\d\d?){_DASH} ?{_YEAR}",  # 14.3.2026
    r"(?P<one>\d\d?)/(?P<other>\d\d?)/(?P<year>\d\d)",  # 3/14/26
    r"^(?P<one>\d\d)[-.](?P<other>\d\d)[-.](?P<year>\d\d)$",  # 14.03.26
    rf"^{_YEAR}(?P<month>\d\d)(?P<day>\d\d)$",  # 20260314
    rf"{_NAME}(?: of| de)?{_GAP}{_YEAR}",  # March 2026
    rf"Q(?P<quarter>[1-4]){_GAP}{_YEAR}",  # Q1 2026
    rf"^{_YEAR}-(?P<month>\d\d)$",  # 2026-03
)
# The start of a range leaves out what it shares with the end: "14 May to 30 June 2026", "1–30 June 2026".
_RANGE_START = (
    rf"(?<![\w/.-])(?:(?P<before>\d\d?)(?:st|nd|rd|th)? ?)?(?:{_NAME}(?: (?P<after>\d\d?)(?:st|nd|rd|th)?)?)?"
    r"(?P<link> ?[–—] ?| - | (?:to|and|until|through) )$"
)
_DIGITS = re.compile(r"\d\d")


@dataclass(frozen=True, slots=True)
class WrittenDate:
    start: int
    end: int
    text: str
    meanings: tuple[tuple[date, date], ...]  # first and last day: "March 2026" covers the month

    @property
    def ambiguous(self) -> bool:
        return len(self.meanings) > 1

    @property
    def first(self) -> date | None:
        return None if self.ambiguous else self.meanings[0][0]

    @property
    def last(self) -> date | None:
        return None if self.ambiguous else self.meanings[0][1]


def find_dates(text: str) -> list[WrittenDate]:
    if not _DIGITS.search(text):
        return []
    found = []
    taken = bytearray(len(text))
    for form in _patterns():
        for match in form.finditer(text):
            start, end = match.span()
            if any(taken[start:end]):
                continue
            taken[start:end] = b"\1" * (end - start)
            meanings = tuple(sorted(set(_meanings(match.groupdict()))))
            if meanings:
                found.append(WrittenDate(start, end, match[0], meanings))
    starts = (_range_start(text, written) for written in found)
    found += [start for start in starts if start and not any(taken[start.start : start.end])]
    return sorted(found, key=lambda written: written.start)


def without_dates(text: str) -> str:
    kept, position = [], 0
    for written in find_dates(text):
        kept.append(text[position : written.start])
        position = written.end
    return "".join(kept) + text[position:]


def read_date(text: str) -> date | None:
    """The first day of the first date in the text; None if there is none, or it is ambiguous."""
    found = find_dates(text.strip())
    return found[0].first if found else None


def _meanings(parts: dict[str, str]) -> Iterator[tuple[date, date]]:
    year = int(parts["year"])
    if year < 100:
        year += 2000 if year < 70 else 1900
    if quarter := int(parts.get("quarter", 0)):
        yield date(year, quarter * 3 - 2, 1), last_day_of_month(year, quarter * 3)
    elif "one" in parts:
        yield from _days(year, int(parts["one"]), parts["other"])
        yield from _days(year, int(parts["other"]), parts["one"])
    else:
        month = _MONTHS.get(parts["name"].lower(), 0) if "name" in parts else int(parts["month"])
        yield from _days(year, month, parts.get("day"))


def _days(year: int, month: int, day: str | None) -> Iterator[tuple[date, date]]:
    try:
        first = date(year, month, int(day or 1))
    except ValueError:
        return
    yield first, first if day else last_day_of_month(year, month)


def last_day_of_month(year: int, month: int) -> date:
    return date(year + month // 12, month % 12 + 1, 1) - timedelta(days=1)


@cache
def _patterns() -> list[re.Pattern[str]]:
    return [re.compile(rf"(?<![0-9a-z])(?<!\d\.)(?:{form})(?!\d|\.\d)", re.IGNORECASE) for form in _FORMS]


def _range_start(text: str, end: WrittenDate) -> WrittenDate | None:
    """The first date of a range that ends with this one, if the text before it gives one in part."""
    match = re.compile(_RANGE_START, re.IGNORECASE).search(text, max(end.start - 30, 0), end.start)
    if not match or not end.first:
        return None
    is_range_of_days = match["before"] and match["link"] == "–"
    if not (match["name"] or is_range_of_days):
        return None
    month = _MONTHS.get(match["name"].lower(), 0) if match["name"] else end.first.month
    year = end.first.year - 1 if month > end.first.month else end.first.year
    meanings = tuple(_days(year, month, match["before"] or match["after"]))
    start, stop = match.start(), match.start("link")
    return WrittenDate(start, stop, text[start:stop], meanings) if meanings else None
