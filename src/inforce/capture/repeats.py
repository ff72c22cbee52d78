"""A rule that is said again is the claim that already holds it."""

from collections.abc import Sequence

from inforce.core.claims import Claim, Wording
from inforce.core.results import Label
from inforce.language.compare import compare
from inforce.language.scope import read_scope
from inforce.text import words
from inforce.text.negations import is_negated
from inforce.text.quantities import find_quantities

_INSISTING = frozenset(
    words.terms("again always please remember remind reminder told said already now decided decision")
)
_MOST_COMPARED = 3


def repeated(wording: Wording, claims: Sequence[Claim]) -> Claim | None:
    """The claim that says the same, if any does."""
    terms = _terms(wording.statement)
    alike = [claim for claim in claims if _share_half(terms, _terms(claim.statement)) and _agree(wording, claim)]
    if same := next((claim for claim in alike if _terms(claim.statement) == terms), None):
        return same
    # An equal value is no sign of one subject, though it can sway the model to find one.
    subject = _subject(wording.statement)
    alike = [claim for claim in alike if _share_half(subject, _subject(claim.statement))]
    nearest = sorted(alike, key=lambda claim: len(set(terms) ^ set(_terms(claim.statement))))[:_MOST_COMPARED]
    return next((claim for claim in nearest if compare(wording.statement, claim.statement).label is Label.SAME), None)


def _terms(statement: str) -> list[str]:
    return [term for term in words.terms(statement) if term not in _INSISTING]


def _subject(statement: str) -> list[str]:
    of_values = {term for value in find_quantities(statement) for term in words.terms(value.text)}
    return [term for term in _terms(statement) if term not in of_values]


def _share_half(ours: list[str], theirs: list[str]) -> bool:
    return 2 * len(set(ours) & set(theirs)) >= max(len(set(ours)), len(set(theirs)), 1)


def _agree(a: Wording, b: Wording) -> bool:
    """On all that exact code can check: what is renamed, the negation, the scope, and each value with its bound."""
    ours, theirs = find_quantities(a.statement), find_quantities(b.statement)
    return (
        (a.kind, a.old, a.new) == (b.kind, b.old, b.new)
        and is_negated(a.statement) == is_negated(b.statement)
        and read_scope(a.statement) == read_scope(b.statement)
        and len(ours) == len(theirs)
        and all(one.equals(other) and one.bound == other.bound for one, other in zip(ours, theirs, strict=True))
    )
