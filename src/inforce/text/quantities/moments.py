"""Dates, times of day, days of the week and cron schedules."""

import re

from inforce.text.quantities import units
from inforce.text.quantities.numbers import read_number
from inforce.text.quantities.quantity import Quantity
from inforce.text.quantities.tokens import Tokens

_CRON = r"(\d\d?) (\d\d?) [\d*]\d? \* [\d*][\d,-]{0,12}"
_OFFSETS = {"half past": 30, "quarter past": 15, "quarter to": -15}
_SUFFIXES = ("st", "nd", "rd", "th")
_BEFORE_A_MONTH = ("in", "of", "during", "until", "from", "by", "through", "every", "each", "to", "before", "after")
_THROUGH = ("-", "–", "—", "to", "through", "until", "till")


def read_date(tokens: Tokens, at: int) -> Quantity | None:
    """A day, month, quarter or year. One that names no year falls in the year zero."""
    return _in_figures(tokens, at) or _with_month(tokens, at) or _part_of_year(tokens, at)


def read_clock(tokens: Tokens, at: int) -> Quantity | None:
    opens = _clock(tokens, at)
    link = at + 1 if opens is None else opens.last + 1
    linked = tokens[link] in _THROUGH or (tokens[link] == "and" and tokens[at - 1] == "between")
    closes = _clock(tokens, link + 1) if linked else None
    if closes is None or not (opens or (tokens[at].isdecimal() and len(tokens[at]) < 3)):
        return opens
    hours = Quantity(tokens, at, closes.last, "time", opens.low if opens else int(tokens[at]) * 60, closes.unit)
    if closes.low - hours.low > 12 * 60 and "am" not in tokens.words[at:link] and "pm" in hours.text.lower():
        hours.low += 12 * 60
    hours.bound = "range"
    return hours.reaching(closes.low + 24 * 60 * (closes.low < hours.low))


def read_cron(tokens: Tokens, at: int) -> Quantity | None:
    if not (tokens[at].isdecimal() and tokens[at + 1].isdecimal()):
        return None
    fields = re.compile(_CRON).match(tokens.text, tokens.starts[at])
    if fields is None:
        return None
    last = max(n for n in range(at, min(at + 20, len(tokens.ends))) if tokens.ends[n] <= fields.end())
    found = Quantity(tokens, at, last, "time", int(fields[2]) * 60 + int(fields[1]))
    found.text, found.end = fields[0], fields.end()
    return found


def read_weekday(tokens: Tokens, at: int) -> Quantity | None:
    day = units.WEEKDAYS.get(tokens[at])
    if day is None or (tokens[at] in ("sat", "sun", "wed") and not tokens.written(at).istitle()):
        return None
    until = units.WEEKDAYS.get(tokens[at + 2]) if tokens[at + 1] in _THROUGH else None
    if until is None:
        return Quantity(tokens, at, at, "weekday", day)
    days = Quantity(tokens, at, at + 2, "weekday", day).reaching(until + 7 * (until < day))
    days.bound = "range"
    return days


def read_ordinal(tokens: Tokens, at: int) -> Quantity | None:
    """A day by its place, as in "the 25th", "the first Monday" or "the last working day"."""
    if tokens[at].isdecimal() and len(tokens[at]) < 4 and tokens[at + 1] in _SUFFIXES and tokens.glued(at + 1):
        return Quantity(tokens, at, at + 1, "ordinal", int(tokens[at]))
    following = tokens[at + 1 + (tokens[at + 1] in units.WORKING)]
    of_month = tokens.phrase(at + 1, at + 3) in ("of the month", "of each month", "of every month")
    of_period = following in ("day", "week") and "of" in tokens.words[at + 2 : at + 4]
    if tokens[at] in units.ORDINALS and (following in units.WEEKDAYS or of_month or of_period):
        return Quantity(tokens, at, at, "ordinal", units.ORDINALS[tokens[at]])
    return None


def _clock(tokens: Tokens, at: int) -> Quantity | None:
    if tokens[at] in ("noon", "midday", "midnight"):
        return _zoned(tokens, at, at, 0 if tokens[at] == "midnight" else 12 * 60)
    offset = _OFFSETS.get(tokens.phrase(at, at + 1))
    if offset and (named := read_number(tokens, at + 2)) and 0 < named[0] <= 12:
        half, last = _half_of_day(tokens, named[1] + 1)
        return _zoned(tokens, at, last, int(named[0]) * 60 + offset + 12 * 60 * (half == "pm" and named[0] < 12))
    hour, _, minute = tokens[at].replace(".", ":").partition(":")
    hour = str(units.NUMBERS.get(hour, hour))
    if not (hour.isdecimal() and len(hour) < 3 and int(hour) <= 24 and len(minute) in (0, 2) and "," not in minute):
        return None
    half, last = _half_of_day(tokens, at + 1)
    if not half and ":" not in tokens[at] and tokens[at + 1] not in ("utc", "o", "cet", "gmt"):
        return None
    hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
    found = _zoned(tokens, at, last, hours * 60 + int(minute or 0))
    if not half and 0 < hours < 8 and not hour.startswith("0"):
        found.scales = (1.0, 1 + 12 * 60 / found.low)
    return found


def _half_of_day(tokens: Tokens, at: int) -> tuple[str, int]:
    if tokens[at] in ("am", "pm"):
        return tokens[at], at
    phrase = tokens.phrase(at, at + 2)
    if phrase in ("a . m", "in the morning"):
        return "am", at + 2
    return ("pm", at + 2) if phrase in ("p . m", "in the afternoon", "in the evening") else ("", at - 1)


def _zoned(tokens: Tokens, first: int, last: int, minutes: int) -> Quantity:
    zone = units.TIME_ZONES.get(tokens[last + 1], "")
    found = Quantity(tokens, first, last + bool(zone), "time", minutes, zone)
    found.face = (minutes / 60 - 1) % 12 + 1
    return found


def _year(tokens: Tokens, at: int) -> int:
    return int(tokens[at]) if len(tokens[at]) == 4 and tokens[at].isdecimal() and "1900" < tokens[at] < "2100" else 0


def _day(tokens: Tokens, at: int) -> tuple[int, int] | None:
    if tokens[at].isdecimal() and len(tokens[at]) < 3 and 0 < int(tokens[at]) < 32:
        return int(tokens[at]), at + (tokens[at + 1] in _SUFFIXES)
    return None


def _days(tokens: Tokens, first: int, last: int, year: int, month: int, day: int = 0, months: int = 1) -> Quantity:
    start = year * units.DAYS_IN_CALENDAR + month * 31
    if day:
        return Quantity(tokens, first, last, "date", start + day - 1)
    return Quantity(tokens, first, last, "date", start).reaching(start + 31 * months - 1)


def _in_figures(tokens: Tokens, at: int) -> Quantity | None:
    if tokens[at + 1] != tokens[at + 3] or tokens[at + 1] not in ("-", "/"):
        return None
    year_first = bool(_year(tokens, at))
    year = _year(tokens, at) or _year(tokens, at + 4)
    parts = _day(tokens, at + 2 * year_first), _day(tokens, at + 2 + 2 * year_first)
    if not (year and parts[0] and parts[1]):
        return None
    month, day = (parts[0][0], parts[1][0]) if parts[0][0] <= 12 else (parts[1][0], parts[0][0])
    found = _days(tokens, at, at + 4, year, month - 1, day)
    if not year_first and day <= 12:  # 3/4/2027 is in March or in April
        found.scales = (1.0, _days(tokens, at, at, year, day - 1, month).low / found.low)
    return found


def _with_month(tokens: Tokens, at: int) -> Quantity | None:
    day = _day(tokens, at)
    at_month = day[1] + 1 + (tokens[day[1] + 1] == "of") if day else at
    month = units.MONTHS.get(tokens[at_month])
    if month is None or (tokens[at_month] == "may" and tokens[at_month + 1] in ("be", "not", "have")):
        return None
    last = at_month
    if not day and (day := _day(tokens, at_month + 1 + (tokens[at_month + 1] == "."))):
        last = day[1]
    at_year = last + 1 + (tokens[last + 1] == ",")
    year = _year(tokens, at_year)
    doubtful = len(tokens[at_month]) == 3 and tokens[at - 1] not in _BEFORE_A_MONTH
    if not day and not year and doubtful:
        return None
    return _days(tokens, at, at_year if year else last, year, month, day[0] if day else 0)


def _part_of_year(tokens: Tokens, at: int) -> Quantity | None:
    months = {"q": 3, "h": 6}.get(tokens[at])
    if months and tokens.glued(at + 1) and tokens[at + 1] in ("1", "2", "3", "4")[: 12 // months]:
        year = _year(tokens, at + 2)
        return _days(tokens, at, at + 1 + bool(year), year, (int(tokens[at + 1]) - 1) * months, months=months)
    if tokens[at] == "fy" and (number := read_number(tokens, at + 1)):
        return _days(tokens, at, number[1], 2000 + int(number[0]) % 100, 0, months=12)
    year, noun = _year(tokens, at), tokens[at + 1]
    introduced = tokens[at - 1] in (*_BEFORE_A_MONTH, "the", "for", "since", "year", "") and year > 2000
    counts = (noun.endswith("s") and noun not in units.GRAMMAR) or noun in units.CURRENCIES or noun in units.SIZE_POWERS
    if 2000 < year < 2040 or (introduced and not counts and year != 2048):
        return None if counts and not introduced else _days(tokens, at, at, year, 0, months=12)
    return None
