"""Captures a turn that a hook queued, without mistaking an agent's echo for a decision."""

from collections.abc import Iterable

from inforce.capture.decide import capture
from inforce.core.claims import Claim
from inforce.core.results import Label
from inforce.language.compare import compare
from inforce.ledger.checkout import Checkout
from inforce.text.sentences import spans
from inforce.text.words import terms

_FEWEST_SHARED_TERMS = 2


def capture_turn(checkout: Checkout, text: str, role: str, session: str, known: Iterable[str]) -> list[Claim]:
    """``known`` holds the ids of the claims that this session has been told, or has made."""
    if role not in ("user", "pick"):
        text = _without_echoes(text, [claim.statement for claim in checkout.view().claims(known)])
    return capture(checkout, text, role, session) if text.strip() else []


def _without_echoes(text: str, statements: list[str]) -> str:
    """An agent that reports the other side of a hold has not changed its session's mind."""
    known = [(statement, set(terms(statement))) for statement in statements]
    for start, end in reversed(list(spans(text)) if known else []):
        sentence = text[start:end]
        said = set(terms(sentence))
        if any(_repeats(sentence, said, statement, its_terms) for statement, its_terms in known):
            text = text[:start] + text[end:]
    return text


def _repeats(sentence: str, said: set[str], statement: str, its_terms: set[str]) -> bool:
    shared = len(said & its_terms)
    if shared < _FEWEST_SHARED_TERMS or 2 * shared < min(len(said), len(its_terms)):
        return False
    return its_terms <= said or said <= its_terms or compare(sentence, statement).label is Label.SAME
