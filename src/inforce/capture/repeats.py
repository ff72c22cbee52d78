"""A rule that is said again is the claim that already holds it."""

from collections.abc import Sequence

from inforce.core.claims import Claim, Wording
from inforce.core.results import Label
from inforce.language.compare import compare
from inforce.language.sentence import read, scope_in
from inforce.text import words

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
    return [term for term in read(statement).subject if term not in _INSISTING]


def _share_half(ours: list[str], theirs: list[str]) -> bool:
    return 2 * len(set(ours) & set(theirs)) >= max(len(set(ours)), len(set(theirs)), 1)


def _agree(a: Wording, b: Wording) -> bool:
    """Whether they match in all that code can check: what is renamed, negation, scope, and each value's bound."""
    ours, theirs = read(a.statement), read(b.statement)
    if (a.kind, a.old, a.new, ours.negated, scope_in(ours)) != (b.kind, b.old, b.new, theirs.negated, scope_in(theirs)):
        return False
    if len(ours.quantities) != len(theirs.quantities):
        return False
    pairs = zip(ours.quantities, theirs.quantities, strict=True)
    return all(one.equals(other) and one.bound == other.bound for one, other in pairs)
