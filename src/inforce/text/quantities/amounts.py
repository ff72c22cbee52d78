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
_BEFORE_A_UNIT = (*units.WORKING, "calendar", "consecutive", "full", "paid")
_WORKING_SCALES = {"day": 7 / 5, "week": 5 / 7}
_CHANGES = units.words_in(
    """change changed changes changing raise raised raising increase increased increases lower lowered reduce reduced
    cut bump bumped bumping move moved moving go goes going extend extended up"""
)
_PER = {"night": "day", **dict.fromkeys(("person", "employee", "head"), "person")}


def read_amount(tokens: Tokens, at: int) -> Quantity | None:
    if tokens[at] == "unlimited":
        return Quantity(tokens, at, at, "number", 1e30)
    if tokens[at] == "net":
        return _payment_terms(tokens, at)
    at_fraction = tokens.skip(at, "a", "one")
    fraction = units.FRACTIONS.get(tokens[at_fraction])
    if fraction and tokens[at_fraction + 1] == "of" and tokens[at_fraction + 2] not in ("a", "an"):
        return Quantity(tokens, at, at_fraction, "percent", 100 * fraction)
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
    """A version, as the span of all that start with it: "3.11" reaches to just below 3.12."""
    marked = tokens[at] == "v" and tokens.glued(at + 1)
    last = at + 1 if marked else at
    parts = tokens[last].split(".")
    if len(parts) > 3 or not all(part.isdecimal() and len(part) < 5 for part in parts):
        return None
    wildcard = tokens.phrase(last + 1, last + 2) == ". x"
    is_certain = marked or wildcard or len(parts) == 3 or tokens[at - 1] == "version"
    if not (is_certain or _is_decimal_a_version(tokens, at, parts)):
        return None
    low = sum(int(part) / 1000**n for n, part in enumerate(parts))
    version = Quantity(tokens, at, last + 2 if wildcard else last, "version", low)
    version.face = float(".".join(parts[:2]))
    return version.reaching(low + 1000 ** (1 - len(parts)) - 1e-6)


def _is_decimal_a_version(tokens: Tokens, at: int, parts: list[str]) -> bool:
    """True of "Python 3.11" and ">=3.11", and not of "waits 3.5 seconds" or "ratio 0.5"."""
    before = tokens[at - 1]
    after_name = before.isalpha() and before not in units.GRAMMAR and before not in units.CURRENCIES
    pinned = before in ("=", "@", "^", "~") and tokens[at - 2] in ("=", ">", "<")
    if len(parts) == 1 or parts[0] == "0" or not (after_name or pinned):
        return False
    amount = _one_amount(tokens, at)
    return amount is not None and amount.kind == "number"


def _payment_terms(tokens: Tokens, at: int) -> Quantity | None:
    """The days of "net 30" or "net-30 days"."""
    number = read_number(tokens, tokens.skip(at + 1, "-"))
    if number is None:
        return None
    days, last = number
    return _duration(tokens, at, tokens.extend(last, "days"), days, "day")


def _interval(tokens: Tokens, at: int) -> Quantity | None:
    count = 2 if tokens[at + 1] == "other" else 1
    last = tokens.skip(at + 1, "other")
    word = tokens[last]
    unit = "day" if word in ("night", "morning", "evening") else units.DURATION_NAMES.get(word)
    if unit:
        return _duration(tokens, at, last, count, unit)
    span = _one_amount(tokens, at + 1) if tokens[at] == "every" else None
    return span if span and span.kind == "duration" else None


def _times(tokens: Tokens, at: int) -> tuple[float, int] | None:
    """The count in "once", "twice" or "3 times", and the last token that it takes."""
    if tokens[at] == "once":
        return 1, at
    if tokens[at] == "twice":
        return 2, at
    number = read_number(tokens, at)
    if number is None:
        return None
    count, last = number
    return (count, last + 1) if count and tokens[last + 1] in ("times", "x") else None


def _one_amount(tokens: Tokens, at: int) -> Quantity | None:
    if tokens[at] in units.CURRENCIES:
        return _price(tokens, at)
    number = read_number(tokens, at) or _implied_number(tokens, at)
    if number is None:
        return None
    value, last = number
    measured = _measured(tokens, at, tokens.skip(last + 1, *_DASHES), value)
    needs_a_unit = tokens[at] in ("a", "an", "half") and tokens[last] not in units.MULTIPLES
    if measured or needs_a_unit:
        return measured
    following = tokens[last + 1]
    has_suffix = tokens.glued(last + 1) and following.isalpha()
    is_a_name = has_suffix and following not in ("x", "px", "pt", *units.RATES)  # "2fa"
    if is_a_name or _is_pronoun(tokens, at):
        return None
    if _is_content_word(following) and tokens[last + 2] in ("minutes", "hours", "days", "weeks", "months"):
        return _measured(tokens, at, last + 2, value, last)  # "ten sick days" still says which days
    return _unit_in_key(tokens, at, last, value) or _count(tokens, at, last, value)


def _is_pronoun(tokens: Tokens, at: int) -> bool:
    """True of the "one" in "no one" and "one of them"."""
    after_determiner = tokens[at - 1] in ("no", "the", "this", "that", "any")
    return tokens[at] == "one" and (after_determiner or tokens[at + 1] in _AFTER_A_PRONOUN)


def _is_content_word(token: str) -> bool:
    return token.isalpha() and token not in units.GRAMMAR


def _implied_number(tokens: Tokens, at: int) -> tuple[float, int] | None:
    """The number in "half an hour", "a single retry" or "within a week", and the last token that it takes."""
    if tokens[at] == "half":
        return 0.5, tokens.extend(at, "a", "an")
    if tokens[at] == "single" and tokens[at - 1] == "a":
        return 1, at
    if tokens[at] in ("a", "an") and tokens[at - 1] in _BEFORE_A_SPAN and len(tokens[at + 1]) > 2:
        if tokens[at + 1] == "half":
            return 0.5, at + 1
        is_ordinal = tokens[at + 1] == "second" and _is_content_word(tokens[at + 2])  # "a second review"
        return None if is_ordinal else (1, at)
    return None


def _price(tokens: Tokens, at: int) -> Quantity | None:
    number = read_number(tokens, at + 1)
    if number is None:
        return None
    value, last = number
    if tokens[last + 1] == "m" and tokens.glued(last + 1):
        value *= 1e6
        last += 1
    if tokens[last + 1].isalpha() and tokens[last + 1] in units.CURRENCIES:  # "$50 CAD"
        last += 1
    return Quantity(tokens, at, last, "money", value, units.CURRENCIES.get(tokens[last], units.CURRENCIES[tokens[at]]))


def _measured(tokens: Tokens, first: int, at: int, value: float, last: int | None = None) -> Quantity | None:
    """The amount whose unit is the token ``at``, if that is a unit."""
    working = tokens[at] in units.WORKING
    if tokens[at] in _BEFORE_A_UNIT:
        at = tokens.skip(at + 1, "-")
    word = tokens[at]
    last = at if last is None else last
    if word == "m" and "cpu" in tokens.words[max(first - 8, 0) : at + 4]:  # millicores
        return Quantity(tokens, first, last, "number", value / 1000, "core")
    if word in units.DURATION_NAMES:
        found = _with_remainder(tokens, _duration(tokens, first, last, value, units.DURATION_NAMES[word]))
        if working:
            found.scales += (_WORKING_SCALES.get(found.unit, 1.0),)
    elif word in units.SIZE_POWERS:
        found = Quantity(tokens, first, last, "size", value * 1000 ** units.SIZE_POWERS[word])
        found.scales = (1.0, 1.024 ** units.SIZE_POWERS[word])
    elif word in units.MEASURES or tokens.phrase(at, at + 1) in _TWO_WORD_UNITS:
        kind, factor = units.MEASURES[_TWO_WORD_UNITS.get(tokens.phrase(at, at + 1), word)]
        found = Quantity(tokens, first, last if word in units.MEASURES else last + 1, kind, value * factor)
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
    fraction = units.FRACTIONS.get(tokens[span.last + 3])
    if fraction and tokens.phrase(span.last + 1, span.last + 2) == "and a":
        return _duration(tokens, span.first, span.last + 3, span.face + fraction, span.unit)
    rest = read_number(tokens, tokens.skip(span.last + 1, "and"))
    if rest is None:
        return span
    count, last = rest
    unit = units.DURATION_NAMES.get(tokens[last + 1])
    if unit is None:
        return span
    seconds = units.DURATIONS[unit][0]
    if count * seconds < units.DURATIONS[span.unit][0] <= 3600:
        return _duration(tokens, span.first, last + 1, span.low / seconds + count, unit)
    return span


def _unit_in_key(tokens: Tokens, at: int, last: int, value: float) -> Quantity | None:
    """The quantity whose unit ends the key before it, as in ``TIMEOUT_MS=500``."""
    if tokens[at - 1] in ("=", ":", "to", "is") and tokens[at - 3] in ("_", "-", "."):
        is_unit = tokens[at - 2] not in ("min", "m") and tokens[at - 4] != "per"
        return _measured(tokens, at, at - 2, value, last) if is_unit else None
    return None


def _count(tokens: Tokens, at: int, last: int, value: float) -> Quantity:
    at_noun = tokens.skip(last + 1, "-")
    noun = tokens[at_noun]
    if noun in units.RATES:
        found = Quantity(tokens, at, at_noun, "number", value, "request")
        found.per = units.RATES[noun]
        return found
    return Quantity(tokens, at, last, "number", value, noun.removesuffix("s") if _is_content_word(noun) else "")


def _range_from(tokens: Tokens, low: Quantity) -> Quantity | None:
    """The range that opens with this amount, as in "5-10 minutes". "Raise it from 5 to 10" gives none."""
    link = tokens[low.last + 1]
    if not (link in (*_DASHES, "to") or (link == "and" and tokens[low.first - 1] == "between")):
        return None
    high = _one_amount(tokens, low.last + 2)
    if high is None or not (low.kind == high.kind or "number" in (low.kind, high.kind)):
        return None
    if link == "to" and tokens[low.first - 1] == "from" and not _CHANGES.isdisjoint(tokens.words[: low.first][-12:]):
        return None
    model = low if high.kind == "number" and low.kind != "number" else high  # the end that gives the unit
    ends = [end.low if end.kind == model.kind else end.low * model.low / (model.face or 1) for end in (low, high)]
    if ends[0] >= ends[1]:
        return None
    found = Quantity(tokens, low.first, high.last, model.kind, ends[0], model.unit).reaching(ends[1])
    found.bound = "range"
    found.scales = model.scales
    found.face = low.face
    return found


def _with_rate(tokens: Tokens, amount: Quantity) -> Quantity:
    """The amount with its denominator, which may follow the noun that is counted: "100 API requests a minute"."""
    at = amount.last + 1
    while amount.kind == "number" and at < amount.last + 3 and _is_content_word(tokens[at]):
        at += 1
    word, noun = tokens[at], tokens[at + 1]
    if word in units.FREQUENCIES and amount.kind == "money":
        amount.per = units.FREQUENCIES[word][1]
        last = at
    elif word in ("per", "/", "a", "an", "each", "every") and (noun in _PER or noun in units.DURATION_NAMES):
        amount.per = _PER.get(noun) or units.DURATION_NAMES[noun]
        last = at + 1
    else:
        return amount
    if at == amount.last + 1:
        amount.last, amount.end = last, tokens.ends[last]
        amount.text = tokens.text[amount.start : amount.end]
    return amount
