"""Which decisions a whole sentence, such as "Correction: max retries is 9", puts something else in place of."""

from collections.abc import Mapping

from inforce.capture.plain_forms import PHRASING
from inforce.capture.topics import choice_in
from inforce.core.results import Label
from inforce.language.compare import compare
from inforce.text import words
from inforce.text.negations import is_negated
from inforce.text.quantities import find_quantities

_MOST_COMPARED, _FEWEST_SHARED_TERMS = 3, 2


def corrected(statement: str, decisions: Mapping[str, str]) -> tuple[str, ...]:
    """The ids of the decisions that differ from it only in a value, or in the thing chosen."""
    subject = _subject(statement)
    return tuple(claim for claim, earlier in decisions.items() if subject and _subject(earlier) == subject)


def contradicted(statement: str, decisions: Mapping[str, str]) -> tuple[str, ...]:
    """The ids of the decisions that it clashes with, or failing that of the one that it may clash with."""
    terms = set(words.terms(statement)) - PHRASING
    shared = {claim: len(terms.intersection(words.terms(earlier))) for claim, earlier in decisions.items()}
    near = [claim for claim in decisions if shared[claim] >= max(_FEWEST_SHARED_TERMS, len(terms) / 2)]
    nearest = sorted(near, key=lambda claim: -shared[claim])[:_MOST_COMPARED]
    labels = {claim: compare(statement, decisions[claim]).label for claim in nearest}
    sure = tuple(claim for claim in nearest if labels[claim] is Label.CONFLICT)
    possible = tuple(claim for claim in nearest if labels[claim] is Label.POSSIBLE)
    return sure or (possible if len(possible) == 1 else ())


def _subject(statement: str) -> set[str]:
    """Its terms and bounds without what it settles on. Empty for a ban, since two bans can both hold."""
    values, choice = find_quantities(statement), choice_in(statement)
    if is_negated(statement) or len(values) > 1 or not (values or choice):
        return set()
    start, end = (values[0].start, values[0].end) if values else choice or (0, 0)
    terms = set(words.terms(f"{statement[:start]} {statement[end:]}")) - PHRASING
    return terms and terms | {str(value.bound) for value in values}
