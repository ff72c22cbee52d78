"""Whether a quantity is exact, a floor or a ceiling."""

from itertools import takewhile

from inforce.text.negation_words import NEGATIONS
from inforce.text.quantities.quantity import Quantity
from inforce.text.quantities.tokens import Tokens


def _cues(floor: str, ceiling: str) -> dict[str, str]:
    return dict.fromkeys(floor.split(", "), "floor") | dict.fromkeys(ceiling.split(", "), "ceiling")


# A negation earlier in the clause turns these round: "never keep them longer than 30 days".
COMPARATIVES = _cues(
    floor="more than, longer than, greater than, larger than, bigger than, higher than, older than, later than, "
    "heavier than, faster than, wider than, taller than, further than, farther than, "
    "newer than, over, above, beyond, past, exceed, exceeds, exceeding, in excess of, >",
    ceiling="less than, fewer than, shorter than, smaller than, lower than, younger than, earlier than, "
    "sooner than, under, below, <",
)
_BEFORE = _cues(
    floor="at least, minimum of, minimum, min, > =, ≥, as low as",
    ceiling="at most, up to, maximum of, maximum, max, within, inside, < =, ≤, as many as, as much as",
)
# "Supported back to 3.9" sets a floor, while "go back to 30 minutes" changes a value.
_SUPPORT = ("support", "compatib", "works", "tested")
_AFTER_SUPPORT = _BEFORE | {"back to": "floor"}
_BEFORE_A_MOMENT = _cues(floor="after", ceiling="before, by")
_AFTER = _cues(
    floor="or more, or newer, or later, or higher, or above, or greater, or longer, or over, or older, and up, "
    "and above, and later, and newer, and over, at minimum, at the earliest, at least, minimum, +",
    ceiling="or less, or fewer, or earlier, or lower, or below, or under, or shorter, or smaller, and under, "
    "and below, at most, at the most, at the latest, maximum, max, tops",
)
_ANYWHERE_BEFORE = _cues(
    floor="minimum, min, floor, lowest, oldest, shortest, smallest, earliest, least",
    ceiling="maximum, max, ceiling, cap, caps, capped, limit, limits, limited, highest, longest, largest, biggest",
)
_LINKS = ("and", "or", "but", "with", "up", "to", "if", "at", "then", "until", "of")
_OPPOSITE = {"floor": "ceiling", "ceiling": "floor"}
_REACH = 16


def mark_bound(quantity: Quantity, tokens: Tokens, earliest: int) -> None:
    """Set the quantity's bound from the words round it. Those before the token ``earliest`` belong to another."""
    if quantity.bound == "range":
        return
    before = quantity.first - 1
    if tokens[before] in ("every", "a", "version"):
        before -= 1
    clause = _clause(tokens, before, max(earliest, before - _REACH))
    is_moment = quantity.kind in ("date", "time", "weekday", "ordinal")
    negatable = COMPARATIVES | _BEFORE_A_MOMENT if is_moment else COMPARATIVES
    if quantity.kind in ("version", "number") and tokens.written(before)[:1].isupper() and before > 0:
        before -= 1  # "at least Python 3.11"
    if tokens.phrase(before - 1, before) in ("- >", "= >"):
        before -= 2  # an arrow
    preceding = [tokens.phrase(before - n, before) for n in (2, 1, 0)]
    following = [tokens.phrase(quantity.last + 1, quantity.last + n) for n in (3, 2, 1)]
    if quantity.kind == "number" and quantity.unit:
        following += [tokens.phrase(quantity.last + 2, quantity.last + n) for n in (3, 2)]
    leading = _AFTER_SUPPORT if any(tokens[at].startswith(_SUPPORT) for at in clause) else _BEFORE
    if _adopt(quantity, preceding, negatable):
        negation = next((at for at in clause if tokens[at] in NEGATIONS), None)
        if negation is not None and quantity.cue != "by":
            quantity.bound = _OPPOSITE[quantity.bound]
            quantity.spent_negation = tokens.starts[negation]
        else:
            quantity.is_strict = quantity.cue in COMPARATIVES
    elif not (_adopt(quantity, preceding, leading) or _adopt(quantity, following, _AFTER)):
        _adopt(quantity, [*(tokens[at] for at in clause), *_name_after(tokens, quantity.last)], _ANYWHERE_BEFORE)
        return
    _invert_where_reversed(quantity, tokens)


def _invert_where_reversed(quantity: Quantity, tokens: Tokens) -> None:
    counted_back = quantity.cue in ("later than", "earlier than") and tokens[quantity.last + 1] in ("before", "prior")
    if counted_back and quantity.kind == "duration":
        quantity.bound = _OPPOSITE[quantity.bound]  # "no later than 5 days before" is 5 days or more
    if quantity.recurring and quantity.bound != "exact" and quantity.cue in ("at least", "at most", "more than"):
        quantity.bound = _OPPOSITE[quantity.bound]  # "at least monthly" caps the time between


def _clause(tokens: Tokens, last: int, earliest: int) -> range:
    """The positions from ``last`` back to the start of its clause."""
    for at in range(last, earliest - 1, -1):
        if tokens[at] in (";", "but") or (tokens[at] == "." and not tokens.glued(at + 1) and at < last):
            return range(last, at, -1)
    return range(last, earliest - 1, -1)


def _name_after(tokens: Tokens, last: int) -> list[str]:
    """The words after a quantity that may name it, as "cap" does in "a $50 cap"."""
    name = takewhile(lambda word: word.isalpha() and word not in _LINKS, tokens.words[last + 1 : last + _REACH])
    return list(name)


def _adopt(quantity: Quantity, phrases: list[str], cues: dict[str, str]) -> bool:
    """Take the bound from the first phrase that is a cue, and say whether there was one."""
    for phrase in phrases:
        if phrase in cues:
            quantity.cue, quantity.bound = phrase, cues[phrase]
            return True
    return False
