"""Hold the quantities of two sentences against each other. Models cannot convert units or test a bound."""

from dataclasses import dataclass
from itertools import product

from inforce.text.parsed_sentence import Sentence
from inforce.text.quantities import Quantity

Matched = tuple[Quantity, Quantity]


@dataclass(frozen=True, slots=True)
class Amounts:
    """In each match, the first sentence's quantity comes first."""

    equal: list[Matched]
    exclusive: list[Matched]  # they cannot both be the rule for one setting
    fitting: list[Matched]  # they differ, and can both be met


def match_amounts(a: Sentence, b: Sentence) -> Amounts:
    """The quantities in pairs. Each is matched at most once: with an equal one, or else with the most alike."""
    found, taken = Amounts([], [], []), set[Quantity]()
    options = [pair for pair in product(a.quantities, b.quantities) if pair[0].comparable(pair[1])]
    for ours, theirs in sorted(options, key=_likeness, reverse=True):
        if ours in taken or theirs in taken:
            continue
        taken |= {ours, theirs}
        if ours.excludes(theirs):
            found.exclusive.append((ours, theirs))
        else:
            (found.equal if ours.equals(theirs) else found.fitting).append((ours, theirs))
    return found


def described(matches: list[Matched], link: str) -> str:
    return ", and ".join(f"{_shown(ours)} {link} {_shown(theirs)}" for ours, theirs in matches)


def _likeness(pair: Matched) -> tuple[bool, ...]:
    ours, theirs = pair
    return ours.kind == theirs.kind, ours.equals(theirs), ours.unit == theirs.unit, ours.bound == theirs.bound


def _shown(quantity: Quantity) -> str:
    bound = {"floor": "a floor of ", "ceiling": "a ceiling of "}.get(quantity.bound, "")
    return f'{bound}"{quantity.text}"'
