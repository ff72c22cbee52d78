"""Amounts, times, dates and versions in a text, in base units. Standard library only: the hook imports it."""

from inforce.text.quantities.amounts import read_amount, read_frequency, read_version
from inforce.text.quantities.bounds import mark_bound
from inforce.text.quantities.moments import read_clock, read_cron, read_date, read_ordinal, read_weekday
from inforce.text.quantities.quantity import Quantity
from inforce.text.quantities.tokens import Tokens

__all__ = ["Quantity", "find_quantities"]

_READERS = (read_cron, read_date, read_clock, read_weekday, read_ordinal, read_frequency, read_version, read_amount)


def find_quantities(text: str) -> list[Quantity]:
    """In order, and never overlapping."""
    tokens = Tokens(text)
    found: list[Quantity] = []
    after = 0
    for at in tokens.openings():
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
