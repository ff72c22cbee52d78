"""Captures a turn that a hook queued, without mistaking an agent's echo for a decision."""

from collections.abc import Iterable

from inforce.capture.decide import capture
from inforce.core.claims import Claim
from inforce.core.results import Label
from inforce.language.compare import compare
from inforce.ledger.checkout import Checkout
from inforce.text.sentences import spans
from inforce.text.subjects import are_alike
from inforce.text.words import terms


def capture_turn(checkout: Checkout, text: str, role: str, session: str, known: Iterable[str]) -> list[Claim]:
    """The turn's decisions. ``known`` holds the ids of the claims that this session has been told, or has made."""
    if role not in ("user", "pick"):
        text = _without_echoes(text, [claim.statement for claim in checkout.view().claims(known)])
    return capture(checkout, text, role, session) if text.strip() else []


def _without_echoes(text: str, statements: list[str]) -> str:
    """The text without the sentences that repeat these: to report a hold's other side is no change of mind."""
    known = [(statement, set(terms(statement))) for statement in statements]
    for start, end in reversed(list(spans(text)) if known else []):
        sentence = text[start:end]
        said = set(terms(sentence))
        if any(_repeats(sentence, said, statement, its_terms) for statement, its_terms in known):
            text = text[:start] + text[end:]
    return text


def _repeats(sentence: str, said: set[str], statement: str, its_terms: set[str]) -> bool:
    if not are_alike(said, its_terms, share=0.5):
        return False
    return its_terms <= said or said <= its_terms or compare(sentence, statement).label is Label.SAME
