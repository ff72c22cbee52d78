"""Amounts, times, dates and versions in a text, in base units. Standard library only: the hook imports it."""

from collections.abc import Iterable

from inforce.text.quantities.amounts import read_amount, read_frequency, read_version
from inforce.text.quantities.bounds import mark_bound
from inforce.text.quantities.moments import read_clock, read_cron, read_date, read_ordinal, read_weekday
from inforce.text.quantities.quantity import Quantity
from inforce.text.quantities.tokens import Tokens
from inforce.text.quantities.units import OPENING_WORDS

__all__ = ["Quantity", "differing_amounts", "find_quantities"]

_READERS = (read_cron, read_date, read_clock, read_weekday, read_ordinal, read_frequency, read_version, read_amount)


def find_quantities(text: str) -> list[Quantity]:
    """The text's quantities, in order and never overlapping."""
    tokens = Tokens(text)
    found: list[Quantity] = []
    after = 0
    for at in _openings(tokens):
        if at < after:
            continue
        for reader in _READERS:
            quantity = reader(tokens, at)
            if quantity is not None:
                mark_bound(quantity, tokens, earliest=after)
                found.append(quantity)
                after = quantity.last + 1
                break
    return found


def differing_amounts(statement: str, rivals: Iterable[str]) -> tuple[list[Quantity], list[Quantity]]:
    """The quantities that only the statement has, and those that only its rivals have."""
    own = find_quantities(statement)
    theirs = [quantity for rival in rivals for quantity in find_quantities(rival)]
    return [q for q in own if not any(map(q.equals, theirs))], [q for q in theirs if not any(map(q.equals, own))]


def _openings(tokens: Tokens) -> list[int]:
    """Where a quantity could start. The digits of "p95", "SHA-256" and "#42" belong to a name."""
    return [
        at
        for at, word in enumerate(tokens.words)
        if (word[0].isdecimal() or word in OPENING_WORDS) and not _is_inside_a_name(tokens, at)
    ]


def _is_inside_a_name(tokens: Tokens, at: int) -> bool:
    if tokens[at + 1] == "-" and (len(tokens[at]), len(tokens[at + 2])) == (3, 4) and tokens[at - 1] in (")", "-"):
        return True  # the end of a telephone number: "(555) 010-4477"
    if not tokens.glued(at):
        return False
    before = tokens[at - 1]
    if before in ("-", "_", "/", ".") and tokens.glued(at - 1):
        return tokens[at - 2].isalnum()
    return before.isalnum() or before in ("#", "§")
