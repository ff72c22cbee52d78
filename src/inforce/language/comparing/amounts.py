"""Holds the quantities of two sentences against each other."""

from copy import copy
from dataclasses import dataclass

from inforce.language.comparing.difference import Difference, Harmless, Point, holding
from inforce.language.reading import Reading
from inforce.language.reading.amounts import Amount, Use
from inforce.language.reading.stance import Stance
from inforce.language.reading.words import stem
from inforce.text.quantities import Quantity
from inforce.text.quantities.units import DAYS_IN_CALENDAR

_ADDABLE = ("weekday", "date", "version", "time")
_OPENS, _CLOSES = ("from", "starting", "beginning", "effective", "since", "of", "after"), ("until", "till", "through")


@dataclass(frozen=True, slots=True)
class Pairing:
    equal: list[tuple[Amount, Amount]]
    unequal: list[tuple[Amount, Amount]]
    only_ours: list[Amount]
    only_theirs: list[Amount]


def pair_amounts(a: Reading, b: Reading) -> Pairing:
    """Each amount goes with the one most like it in use, unit and neighbouring words."""
    ours, theirs = ([amount for amount in side.amounts if amount.use is not Use.ASIDE] for side in (a, b))
    options = [(x, y) for x in ours for y in theirs if _can_pair(x, y)]
    pairing = Pairing([], [], ours, theirs)
    for x, y in sorted(options, key=lambda pair: _likeness(*pair), reverse=True):
        if x in ours and y in theirs:
            ours.remove(x)
            theirs.remove(y)
            (pairing.equal if _equal(x, y) or _is_glossed(x, b) or _is_glossed(y, a) else pairing.unequal).append(
                (x, y)
            )
    rates = {amount.quantity.per for side in (a, b) for amount in side.amounts}
    for rest in (ours, theirs):  # the "daily" of "daily allowance" says no more than "$70 a day"
        rest[:] = [amount for amount in rest if not (amount.quantity.recurring and amount.quantity.unit in rates)]
    return pairing


def amount_difference(a: Reading, b: Reading, pairing: Pairing) -> Difference | Harmless | None:
    unequal = [(x, y) for x, y in pairing.unequal if x.use is not Use.PERIOD or _are_apart(_period(x), _period(y))]
    if not unequal:
        return None
    for x, y in unequal:
        if _cover_different_cases(x, y, alone=len(unequal) == 1):
            cases = "periods" if x.use is Use.PERIOD else "cases"
            return Harmless(f"they cover different {cases}: {_shown(x)} and {_shown(y)}")
    clashing = [(x, y) for x, y in unequal if _as_limit(x, a, y, b).excludes(_as_limit(y, b, x, a))]
    if not clashing:
        return Harmless(f"{_shown(unequal[0][0])} and {_shown(unequal[0][1])} can both be met")
    return Difference(
        Point.AMOUNT,
        ", and ".join(f"{_shown(x)} against {_shown(y)}" for x, y in clashing),
        tuple(x.span for x, _ in unequal),
        tuple(y.span for _, y in unequal),
        _doubts(a, b, *clashing[0]),
        _signs(pairing, clashing),
    )


def _cover_different_cases(x: Amount, y: Amount, *, alone: bool) -> bool:
    """A threshold or a date is itself the value when nothing else differs."""
    if Use.LABEL in (x.use, y.use):
        return True
    if x.use is not y.use or x.use is Use.VALUE:
        return False
    if x.use is Use.THRESHOLD:
        return not alone or x.quantity.bound != y.quantity.bound
    days = x.use is Use.PERIOD and all(z.trailing and z.quantity.high - z.quantity.low < 28 for z in (x, y))
    return not (alone and days and _period(x).bound == _period(y).bound)


def _is_glossed(amount: Amount, other: Reading) -> bool:
    """ "13 days" is given in "104 hours (13 days)"."""
    return any(aside.use is Use.ASIDE and amount.quantity.unit and _equal(amount, aside) for aside in other.amounts)


def _can_pair(x: Amount, y: Amount) -> bool:
    if (x.use is Use.PERIOD) != (y.use is Use.PERIOD):
        return _equal(x, y)
    if x.quantity.kind != y.quantity.kind and Use.LABEL in (x.use, y.use):
        return False
    rate = any(one.quantity.recurring and one.quantity.unit == other.quantity.per for one, other in ((x, y), (y, x)))
    described = any(one.describes and not other.quantity.recurring for one, other in ((x, y), (y, x)))
    return x.quantity.comparable(y.quantity) and not rate and not described


def _equal(x: Amount, y: Amount) -> bool:
    one, other = (_period(z) if z.use is Use.PERIOD else z.quantity for z in (x, y))
    return x.quantity.equals(y.quantity) and {one.bound, other.bound} != {"floor", "ceiling"}


def _likeness(x: Amount, y: Amount) -> float:
    one, other = x.quantity, y.quantity
    alike = (one.kind == other.kind) * 3 + (x.use is y.use) + (one.recurring == other.recurring)
    alike += (one.kind == "number" and one.unit == other.unit) * 2 + (one.bound == other.bound)
    return alike + len(x.neighbours & y.neighbours) + 2.5 * _equal(x, y)


def _period(amount: Amount) -> Quantity:
    """Periods that only touch, as "until April" and "from April" do, are apart."""
    period = copy(amount.quantity)
    if amount.lead in _CLOSES or period.bound == "ceiling":
        period.bound, period.high = "ceiling", period.low - 0.5
    elif amount.lead in _OPENS or period.bound == "floor":
        period.bound = "floor"
    else:
        period.bound = "exact"
    return period


def _are_apart(one: Quantity, other: Quantity) -> bool:
    """With no year given, "from January" follows "until December"."""
    in_turn = {one.bound, other.bound} == {"floor", "ceiling"} and min(one.low, other.low) < DAYS_IN_CALENDAR
    return in_turn or one.excludes(other)


def _as_limit(amount: Amount, side: Reading, other: Amount, other_side: Reading) -> Quantity:
    """ "The refund window is 14 days" is a ceiling, like "refunds are given within 30 days"."""
    states_a_limit = other.quantity.cue in ("within", "up to", "limit", "limited", "by")
    says_so_too = other.quantity.cue == "limit" and any(word.text == "limit" for word in side.words)
    if (
        amount.quantity.bound == "exact"
        and states_a_limit
        and ("allowance" in side.cues or amount.lead in ("has", "have") or says_so_too)
    ):
        constrains = any(clause.stance is Stance.REQUIRES for clause in other_side.clauses)
        constrains = constrains or any(word.text == "may" for word in other_side.words)
        if not (constrains and ("allowance" in other_side.cues or other.quantity.cue == "up to")):
            limit = copy(amount.quantity)
            limit.bound = "ceiling"
            return limit
    return amount.quantity


def _doubts(a: Reading, b: Reading, x: Amount, y: Amount) -> frozenset[str]:
    one, other = x.quantity, y.quantity
    both = a.cues & b.cues
    denied = all(side.clauses[0].stance is Stance.DENIES for side in (a, b))
    listed = (one.kind in _ADDABLE or one.bare) and one.bound == other.bound == "exact"
    counted = one.kind == other.kind == "number" and one.unit and other.unit and one.unit != other.unit
    found = {
        "one of several": listed
        and (denied or "listing" in both or "besides" in a.cues | b.cues)
        and "excluding" not in a.cues | b.cues,
        "other aspect": one.kind == "duration" and a.aspects and b.aspects and not a.aspects & b.aspects,
        "bare number": one.kind != other.kind and not a.keys & b.keys,
        "other thing counted": counted
        and not (x.neighbours & b.keys and y.neighbours & a.keys and x.neighbours & y.neighbours),
    }
    return holding(found)


def _signs(pairing: Pairing, clashing: list[tuple[Amount, Amount]]) -> frozenset[str]:
    x, y = clashing[0]
    one, other = x.quantity, y.quantity
    far = one.kind == other.kind and one.low > 0 < other.low and not 1 / 20 < one.low / other.low < 20
    found = {
        "several values differ": len(clashing) > 1,
        "another value agrees": pairing.equal,
        "threshold": x.use is y.use is Use.THRESHOLD,
        "threshold and value": x.use is not y.use,
        "far apart": far,
        "other kind": one.kind != other.kind or (one.kind == "number" and len({one.unit, other.unit} - {""}) == 2),
        "one recurs": one.recurring != other.recurring,
        "one is a rate": bool(one.per) != bool(other.per),
        "one is a bound": (one.bound == "exact") != (other.bound == "exact"),
        "moment": one.kind in _ADDABLE,
        "no neighbour": not x.company & y.company,
        "loose count": one.kind == "number"
        and not (one.unit and one.unit == other.unit)
        and not x.neighbours & y.neighbours,
        "floor and ceiling": {one.bound, other.bound} in ({"floor", "ceiling"}, {"floor", "range"}),
        "names what is counted": one.bare != other.bare and one.kind == other.kind and _names_what_is_counted(x, y),
        "same neighbour": x.neighbours & y.neighbours,
    }
    return holding(found)


def _names_what_is_counted(x: Amount, y: Amount) -> bool:
    """ "Two reviewers" and "the number of reviewers is 4"."""
    return any(stem(one.quantity.unit) in other.company for one, other in ((x, y), (y, x)) if one.quantity.unit)


def _shown(amount: Amount) -> str:
    quantity = amount.quantity
    if amount.use is Use.PERIOD and amount.lead in (*_OPENS[:-2], *_CLOSES):
        return f'"{amount.lead} {quantity.text}"'
    bound = {"floor": "a floor of ", "ceiling": "a ceiling of "}.get(quantity.bound, "")
    return f'{bound}"{quantity.text}"'
