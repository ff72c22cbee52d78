"""Counts, durations, sizes, money, rates, frequencies and versions."""

from inforce.text.quantities import units
from inforce.text.quantities.numbers import read_number
from inforce.text.quantities.quantity import Quantity
from inforce.text.quantities.tokens import Tokens

_BEFORE_A_SPAN = units.words_in(
    """about around for within after in of than to least most is be last lasts take takes get gets have has give gives
    : ="""
)
_AFTER_A_PRONOUN = ("of", "-", "more", "another", "that", "who", "thing", "way")
_TWO_WORD_UNITS = {"per cent": "%", "basis points": "bp"}
_DASHES = ("-", "–", "—")
_CHANGES = units.words_in(
    """change changed changes changing raise raised raising increase increased increases lower lowered reduce reduced
    cut bump bumped bumping move moved moving go goes going extend extended up"""
)
_PER = {"night": "day", **dict.fromkeys(("person", "employee", "head"), "person")}


def read_amount(tokens: Tokens, at: int) -> Quantity | None:
    if tokens[at] == "unlimited":
        return Quantity(tokens, at, at, "number", 1e30)
    if tokens[at] == "net":
        days = read_number(tokens, at + 1 + (tokens[at + 1] == "-"))
        return days and _duration(tokens, at, days[1] + (tokens[days[1] + 1] == "days"), days[0], "day")
    at_fraction = at + (tokens[at] in ("a", "one"))
    if (
        tokens[at_fraction] in units.FRACTIONS
        and tokens[at_fraction + 1] == "of"
        and tokens[at_fraction + 2] not in ("a", "an")
    ):
        return Quantity(tokens, at, at_fraction, "percent", 100 * units.FRACTIONS[tokens[at_fraction]])
    single = _one_amount(tokens, at)
    return single and _with_rate(tokens, _range_from(tokens, single) or single)


def read_frequency(tokens: Tokens, at: int) -> Quantity | None:
    """The time between two occurrences, from "quarterly", "four times a year" or "every 3 months"."""
    found = None
    if tokens[at] in units.FREQUENCIES and tokens.phrase(at, at + 1) != "annual leave":
        found = _duration(tokens, at, at, *units.FREQUENCIES[tokens[at]])
    elif tokens[at] in ("every", "each"):
        found = _interval(tokens, at)
    elif (times := _times(tokens, at)) and times[0] <= 12:
        last = times[1] + 1
        if tokens[last] in ("a", "an", "per", "each", "every") and tokens[last + 1] in units.DURATION_NAMES:
            found = _duration(tokens, at, last + 1, 1 / times[0], units.DURATION_NAMES[tokens[last + 1]])
        elif tokens[last] in units.FREQUENCIES:
            count, unit = units.FREQUENCIES[tokens[last]]
            found = _duration(tokens, at, last, count / times[0], unit)
        elif tokens[at] == "twice" or (tokens[at] == "once" and tokens[last] in ("", ".", ",", "only", "before")):
            return Quantity(tokens, at, at, "number", times[0], "time")
    if found:
        found.recurring = True
    return found


def read_version(tokens: Tokens, at: int) -> Quantity | None:
    marked = tokens[at] == "v" and tokens.glued(at + 1)
    last = at + marked
    parts = tokens[last].split(".")
    if len(parts) > 3 or not all(part.isdecimal() and len(part) < 5 for part in parts):
        return None
    before = tokens[at - 1]
    after_name = before.isalpha() and before not in units.GRAMMAR and before not in units.CURRENCIES
    wildcard = tokens.phrase(last + 1, last + 2) == ". x"
    if not (marked or wildcard or len(parts) == 3 or before == "version"):
        plain = _one_amount(tokens, at)
        pinned = before in ("=", "@", "^", "~") and tokens[at - 2] in ("=", ">", "<")
        if len(parts) == 1 or parts[0] == "0" or not (after_name or pinned) or not plain or plain.kind != "number":
            return None
    low = sum(int(part) / 1000**n for n, part in enumerate(parts))
    version = Quantity(tokens, at, last + 2 * wildcard, "version", low)
    version.face = float(".".join(parts[:2]))
    return version.reaching(low + 1000 ** (1 - len(parts)) - 1e-6)


def _interval(tokens: Tokens, at: int) -> Quantity | None:
    other = tokens[at + 1] == "other"
    word = tokens[at + 1 + other]
    unit = "day" if word in ("night", "morning", "evening") else units.DURATION_NAMES.get(word)
    if unit:
        return _duration(tokens, at, at + 1 + other, 1 + other, unit)
    span = _one_amount(tokens, at + 1) if tokens[at] == "every" else None
    return span if span and span.kind == "duration" else None


def _times(tokens: Tokens, at: int) -> tuple[float, int] | None:
    if tokens[at] in ("once", "twice"):
        return 1 + (tokens[at] == "twice"), at
    number = read_number(tokens, at)
    return (number[0], number[1] + 1) if number and number[0] and tokens[number[1] + 1] in ("times", "x") else None


def _one_amount(tokens: Tokens, at: int) -> Quantity | None:
    if tokens[at] in units.CURRENCIES:
        return _price(tokens, at)
    number = read_number(tokens, at) or _implied_number(tokens, at)
    if number is None:
        return None
    value, last = number
    measured = _measured(tokens, at, last + 1 + (tokens[last + 1] in _DASHES), value)
    if measured or (tokens[at] in ("a", "an", "half") and tokens[last] not in units.MULTIPLES):
        return measured
    if tokens[at] == "one" and (
        tokens[at - 1] in ("no", "the", "this", "that", "any") or tokens[at + 1] in _AFTER_A_PRONOUN
    ):
        return None
    if (
        tokens.glued(last + 1)
        and tokens[last + 1].isalpha()
        and tokens[last + 1] not in ("x", "px", "pt", *units.RATES)
    ):
        return None
    if (
        tokens[last + 2] in ("minutes", "hours", "days", "weeks", "months")
        and tokens[last + 1].isalpha()
        and tokens[last + 1] not in units.GRAMMAR
    ):
        return _measured(tokens, at, last + 2, value, last)  # "ten sick days" still says which days
    return _unit_in_key(tokens, at, last, value) or _count(tokens, at, last, value)


def _implied_number(tokens: Tokens, at: int) -> tuple[float, int] | None:
    if tokens[at] == "half":
        return 0.5, at + (tokens[at + 1] in ("a", "an"))
    if tokens[at] == "single" and tokens[at - 1] == "a":
        return 1, at
    if tokens[at] in ("a", "an") and tokens[at - 1] in _BEFORE_A_SPAN and len(tokens[at + 1]) > 2:
        ordinal = tokens[at + 1] == "second" and tokens[at + 2].isalpha() and tokens[at + 2] not in units.GRAMMAR
        return None if ordinal else (0.5 if tokens[at + 1] == "half" else 1, at + (tokens[at + 1] == "half"))
    return None


def _price(tokens: Tokens, at: int) -> Quantity | None:
    number = read_number(tokens, at + 1)
    if number is None:
        return None
    value, last = number
    if tokens[last + 1] == "m" and tokens.glued(last + 1):
        value, last = value * 1e6, last + 1
    last += tokens[last + 1].isalpha() and tokens[last + 1] in units.CURRENCIES
    return Quantity(tokens, at, last, "money", value, units.CURRENCIES.get(tokens[last], units.CURRENCIES[tokens[at]]))


def _measured(tokens: Tokens, first: int, at: int, value: float, last: int | None = None) -> Quantity | None:
    """The amount whose unit is the token ``at``, if that is a unit."""
    working = tokens[at] in units.WORKING
    at += tokens[at] in (*units.WORKING, "calendar", "consecutive", "full", "paid") and (1 + (tokens[at + 1] == "-"))
    word, last = tokens[at], at if last is None else last
    if word == "m" and "cpu" in tokens.words[max(first - 8, 0) : at + 4]:
        return Quantity(tokens, first, last, "number", value / 1000, "core")
    if word in units.DURATION_NAMES:
        found = _with_remainder(tokens, _duration(tokens, first, last, value, units.DURATION_NAMES[word]))
        found.scales += ({"day": 7 / 5, "week": 5 / 7}.get(found.unit, 1.0),) * working
    elif word in units.SIZE_POWERS:
        found = Quantity(tokens, first, last, "size", value * 1000 ** units.SIZE_POWERS[word])
        found.scales = (1.0, 1.024 ** units.SIZE_POWERS[word])
    elif word in units.MEASURES or tokens.phrase(at, at + 1) in _TWO_WORD_UNITS:
        kind, factor = units.MEASURES[_TWO_WORD_UNITS.get(tokens.phrase(at, at + 1), word)]
        found = Quantity(tokens, first, last + (word not in units.MEASURES), kind, value * factor)
    elif word in units.CURRENCIES:
        found = Quantity(tokens, first, last, "money", value, units.CURRENCIES[word])
    elif word in units.SMALL_CHANGE and (word != "p" or value < 100):
        found = Quantity(tokens, first, last, "money", value / 100, units.SMALL_CHANGE[word])
    else:
        return None
    found.face = value
    return found


def _duration(tokens: Tokens, first: int, last: int, count: float, unit: str) -> Quantity:
    seconds, lengths = units.DURATIONS[unit]
    found = Quantity(tokens, first, last, "duration", count * seconds, unit)
    found.face, found.scales = count, lengths
    return found


def _with_remainder(tokens: Tokens, span: Quantity) -> Quantity:
    """The duration with any smaller part that follows it, as in "1h30m" or "an hour and a half"."""
    if tokens.phrase(span.last + 1, span.last + 2) == "and a" and tokens[span.last + 3] in units.FRACTIONS:
        return _duration(
            tokens, span.first, span.last + 3, span.face + units.FRACTIONS[tokens[span.last + 3]], span.unit
        )
    rest = read_number(tokens, span.last + 1 + (tokens[span.last + 1] == "and"))
    unit = rest and units.DURATION_NAMES.get(tokens[rest[1] + 1])
    if rest and unit and rest[0] * units.DURATIONS[unit][0] < units.DURATIONS[span.unit][0] <= 3600:
        return _duration(tokens, span.first, rest[1] + 1, span.low / units.DURATIONS[unit][0] + rest[0], unit)
    return span


def _unit_in_key(tokens: Tokens, at: int, last: int, value: float) -> Quantity | None:
    """The quantity whose unit ends the key before it, as in ``TIMEOUT_MS=500``."""
    if tokens[at - 1] in ("=", ":", "to", "is") and tokens[at - 3] in ("_", "-", "."):
        is_unit = tokens[at - 2] not in ("min", "m") and tokens[at - 4] != "per"
        return _measured(tokens, at, at - 2, value, last) if is_unit else None
    return None


def _count(tokens: Tokens, at: int, last: int, value: float) -> Quantity:
    at_noun = last + 1 + (tokens[last + 1] == "-")
    noun = tokens[at_noun]
    if noun in units.RATES:
        found = Quantity(tokens, at, at_noun, "number", value, "request")
        found.per = units.RATES[noun]
        return found
    counted = noun.isalpha() and noun not in units.GRAMMAR
    return Quantity(tokens, at, last, "number", value, noun.removesuffix("s") if counted else "")


def _range_from(tokens: Tokens, low: Quantity) -> Quantity | None:
    link = tokens[low.last + 1]
    if not (link in (*_DASHES, "to") or (link == "and" and tokens[low.first - 1] == "between")):
        return None
    high = _one_amount(tokens, low.last + 2)
    if high is None or not (low.kind == high.kind or "number" in (low.kind, high.kind)):
        return None
    if link == "to" and tokens[low.first - 1] == "from" and not _CHANGES.isdisjoint(tokens.words[: low.first][-12:]):
        return None
    model = low if high.kind == "number" and low.kind != "number" else high
    ends = [end.low if end.kind == model.kind else end.low * model.low / (model.face or 1) for end in (low, high)]
    if ends[0] >= ends[1]:
        return None
    found = Quantity(tokens, low.first, high.last, model.kind, ends[0], model.unit).reaching(ends[1])
    found.bound, found.scales, found.face = "range", model.scales, low.face
    return found


def _with_rate(tokens: Tokens, amount: Quantity) -> Quantity:
    """The denominator may follow the noun that is counted: "100 API requests a minute"."""
    at = amount.last + 1
    while amount.kind == "number" and at < amount.last + 3 and tokens[at].isalpha() and tokens[at] not in units.GRAMMAR:
        at += 1
    word, noun = tokens[at], tokens[at + 1]
    if word in units.FREQUENCIES and amount.kind == "money":
        amount.per, last = units.FREQUENCIES[word][1], at
    elif word in ("per", "/", "a", "an", "each", "every") and (noun in _PER or noun in units.DURATION_NAMES):
        amount.per, last = _PER.get(noun) or units.DURATION_NAMES[noun], at + 1
    else:
        return amount
    if at == amount.last + 1:
        amount.last, amount.end = last, tokens.ends[last]
        amount.text = tokens.text[amount.start : amount.end]
    return amount
