"""The words by which a prompt touches the subject of a hold."""

from collections import Counter

from inforce.core.results import Conflict
from inforce.language.index_text import sentence_of
from inforce.text.words import terms

_ENOUGH = 2
_OF_ANY_DECISION = frozenset(terms("we decided decision agreed use using must should always never not only all now"))


def held_terms(holds: list[Conflict]) -> list[tuple[str, str, int]]:
    """Each term that the sides of a hold share, with the conflict's id and how many of them a prompt must have."""
    rows = []
    for conflict in holds:
        sides = Counter(term for claim in conflict.claims for term in set(terms(sentence_of(claim))))
        shared = [term for term, count in sides.items() if count > 1 and not term.isdigit()]
        subject = set(shared) - _OF_ANY_DECISION
        rows += [(term, conflict.id, min(_ENOUGH, len(subject))) for term in subject]
    return rows
