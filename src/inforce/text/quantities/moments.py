"""Dates, times of day, days of the week and cron schedules."""

import re

from inforce.text.quantities import units
from inforce.text.quantities.numbers import read_number
from inforce.text.quantities.quantity import Quantity
from inforce.text.quantities.tokens import Tokens

_CRON = r"(\d\d?) (\d\d?) [\d*]\d? \* [\d*][\d,-]{0,12}"  # "30 2 * * 1-5"
_NOON = 12 * 60
_OFFSETS = {"half past": 30, "quarter past": 15, "quarter to": -15}
_SUFFIXES = ("st", "nd", "rd", "th")
_BEFORE_A_MONTH = ("in", "of", "during", "until", "from", "by", "through", "every", "each", "to", "before", "after")
_THROUGH = ("-", "–", "—", "to", "through", "until", "till")


def read_date(tokens: Tokens, at: int) -> Quantity | None:
    """A day, month, quarter or year. One that names no year falls in the year zero."""
    return _in_figures(tokens, at) or _with_month(tokens, at) or _part_of_year(tokens, at)


def read_clock(tokens: Tokens, at: int) -> Quantity | None:
    """A time of day, or a range of them such as "9 to 5pm"."""
    opens = _clock(tokens, at)
    link = at + 1 if opens is None else opens.last + 1
    linked = tokens[link] in _THROUGH or (tokens[link] == "and" and tokens[at - 1] == "between")
    closes = _clock(tokens, link + 1) if linked else None
    is_bare_hour = tokens[at].isdecimal() and len(tokens[at]) < 3
    if closes is None or not (opens or is_bare_hour):
        return opens
    hours = Quantity(tokens, at, closes.last, "time", opens.low if opens else int(tokens[at]) * 60, closes.unit)
    if closes.low - hours.low > _NOON and "am" not in tokens.words[at:link] and "pm" in hours.text.lower():
        hours.low += _NOON  # "2-4pm"
    hours.bound = "range"
    is_overnight = closes.low < hours.low
    return hours.reaching(closes.low + 24 * 60 if is_overnight else closes.low)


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
    days = Quantity(tokens, at, at + 2, "weekday", day).reaching(until + 7 if until < day else until)
    days.bound = "range"
    return days


def read_ordinal(tokens: Tokens, at: int) -> Quantity | None:
    """A day by its place, as in "the 25th", "the first Monday" or "the last working day"."""
    if tokens[at].isdecimal() and len(tokens[at]) < 4 and tokens[at + 1] in _SUFFIXES and tokens.glued(at + 1):
        return Quantity(tokens, at, at + 1, "ordinal", int(tokens[at]))
    following = tokens[tokens.skip(at + 1, *units.WORKING)]
    of_month = tokens.phrase(at + 1, at + 3) in ("of the month", "of each month", "of every month")
    of_period = following in ("day", "week") and "of" in tokens.words[at + 2 : at + 4]
    if tokens[at] in units.ORDINALS and (following in units.WEEKDAYS or of_month or of_period):
        return Quantity(tokens, at, at, "ordinal", units.ORDINALS[tokens[at]])
    return None


def _clock(tokens: Tokens, at: int) -> Quantity | None:
    if tokens[at] in ("noon", "midday", "midnight"):
        return _zoned(tokens, at, at, 0 if tokens[at] == "midnight" else _NOON)
    offset = _OFFSETS.get(tokens.phrase(at, at + 1))
    if offset and (named := read_number(tokens, at + 2)) and 0 < named[0] <= 12:
        half, last = _half_of_day(tokens, named[1] + 1)
        minutes = int(named[0]) * 60 + offset
        return _zoned(tokens, at, last, minutes + _NOON if half == "pm" and named[0] < 12 else minutes)
    hour, _, minute = tokens[at].replace(".", ":").partition(":")
    hour = str(units.NUMBERS.get(hour, hour))
    is_hour = hour.isdecimal() and len(hour) < 3 and int(hour) <= 24
    if not is_hour or len(minute) not in (0, 2) or "," in minute:
        return None
    half, last = _half_of_day(tokens, at + 1)
    if not half and ":" not in tokens[at] and tokens[at + 1] not in ("utc", "o", "cet", "gmt"):
        return None
    hours = int(hour) % 12 if half else int(hour)
    if half == "pm":
        hours += 12
    found = _zoned(tokens, at, last, hours * 60 + int(minute or 0))
    if not half and 0 < hours < 8 and not hour.startswith("0"):
        found.scales = (1.0, 1 + _NOON / found.low)  # "5:30" may be in the afternoon
    return found


def _half_of_day(tokens: Tokens, at: int) -> tuple[str, int]:
    """Which half the words here name ("am", "pm" or ""), and the last token of the time."""
    if tokens[at] in ("am", "pm"):
        return tokens[at], at
    phrase = tokens.phrase(at, at + 2)
    if phrase in ("a . m", "in the morning"):
        return "am", at + 2
    return ("pm", at + 2) if phrase in ("p . m", "in the afternoon", "in the evening") else ("", at - 1)


def _zoned(tokens: Tokens, first: int, last: int, minutes: int) -> Quantity:
    zone = units.TIME_ZONES.get(tokens[last + 1], "")
    found = Quantity(tokens, first, last + 1 if zone else last, "time", minutes, zone)
    found.face = (minutes / 60 - 1) % 12 + 1  # on a twelve-hour clock
    return found


def _year(tokens: Tokens, at: int) -> int:
    return int(tokens[at]) if len(tokens[at]) == 4 and tokens[at].isdecimal() and "1900" < tokens[at] < "2100" else 0


def _day(tokens: Tokens, at: int) -> tuple[int, int] | None:
    if tokens[at].isdecimal() and len(tokens[at]) < 3 and 0 < int(tokens[at]) < 32:
        return int(tokens[at]), tokens.extend(at, *_SUFFIXES)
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
    at_parts = at + 2 if year_first else at
    one, other = _day(tokens, at_parts), _day(tokens, at_parts + 2)
    if not (year and one and other):
        return None
    month, day = one[0], other[0]
    if month > 12:
        month, day = day, month
    found = _days(tokens, at, at + 4, year, month - 1, day)
    if not year_first and day <= 12:  # 3/4/2027 is in March or in April
        found.scales = (1.0, _days(tokens, at, at, year, day - 1, month).low / found.low)
    return found


def _with_month(tokens: Tokens, at: int) -> Quantity | None:
    day = _day(tokens, at)
    at_month = tokens.skip(day[1] + 1, "of") if day else at
    month = units.MONTHS.get(tokens[at_month])
    if month is None or (tokens[at_month] == "may" and tokens[at_month + 1] in ("be", "not", "have")):
        return None
    last = at_month
    if not day and (day := _day(tokens, tokens.skip(at_month + 1, "."))):
        last = day[1]
    at_year = tokens.skip(last + 1, ",")
    year = _year(tokens, at_year)
    doubtful = len(tokens[at_month]) == 3 and tokens[at - 1] not in _BEFORE_A_MONTH
    if not day and not year and doubtful:
        return None
    return _days(tokens, at, at_year if year else last, year, month, day[0] if day else 0)


def _part_of_year(tokens: Tokens, at: int) -> Quantity | None:
    months = {"q": 3, "h": 6}.get(tokens[at])
    if months and tokens.glued(at + 1) and tokens[at + 1] in ("1", "2", "3", "4")[: 12 // months]:
        year = _year(tokens, at + 2)
        first_month = (int(tokens[at + 1]) - 1) * months
        return _days(tokens, at, at + 2 if year else at + 1, year, first_month, months=months)
    if tokens[at] == "fy" and (number := read_number(tokens, at + 1)):
        return _days(tokens, at, number[1], 2000 + int(number[0]) % 100, 0, months=12)
    year = _year(tokens, at)
    return _days(tokens, at, at, year, 0, months=12) if _is_meant_as_a_year(tokens, at, year) else None


def _is_meant_as_a_year(tokens: Tokens, at: int, year: int) -> bool:
    """True of "in 2027", and not of "2027 rows" or "to 2048"."""
    noun = tokens[at + 1]
    introduced = tokens[at - 1] in (*_BEFORE_A_MONTH, "the", "for", "since", "year", "")
    counts = (noun.endswith("s") and noun not in units.GRAMMAR) or noun in units.CURRENCIES or noun in units.SIZE_POWERS
    if 2000 < year < 2040:
        return introduced or not counts
    return year >= 2040 and year != 2048 and introduced and not counts
