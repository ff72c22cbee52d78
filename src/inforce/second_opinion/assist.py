"""What the optional language model adds. When it is off, or fails, everything goes on as it would without it."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from inforce.core.claims import Claim, Kind, Wording
from inforce.core.documents import LONGEST_QUOTE
from inforce.core.errors import InforceError
from inforce.core.results import Comparison, Label
from inforce.language.compare import compare
from inforce.language.restatement_guard import objection
from inforce.models.chat import Endpoint
from inforce.models.model_settings import language_model
from inforce.second_opinion import llm
from inforce.text.redact import redact

T = TypeVar("T")

_PAUSE_SECONDS = 60  # after a failure, so that a dead server costs one timeout and not one for each claim
_paused_until: dict[Endpoint | None, float] = {}


def restated(wording: Wording) -> tuple[Wording, tuple[str, str] | None]:
    """The wording to store, and any statement that the guard rejected, with the objection."""
    if wording.kind is Kind.RENAME or not (proposed := _asked(lambda model: llm.propose_statement(model, wording))):
        return wording, None
    statement = redact(proposed)[: 2 * LONGEST_QUOTE]
    why = objection(statement, [wording.quote, *wording.context])
    if not why and len(proposed) > 2 * LONGEST_QUOTE:
        why = "it is too long"
    if not why and compare(statement, wording.statement).label is Label.CONFLICT:
        why = "it contradicts the quote"
    return (wording, (statement, why)) if why else (replace(wording, statement=statement), None)


def second_opinion(a: Claim, b: Claim, comparison: Comparison) -> Comparison:
    """A possible pair becomes a conflict only if the model says so in both orders. It never hides one."""
    if comparison.label is not Label.POSSIBLE or not (opinion := _asked(lambda model: llm.judge(model, a, b))):
        return comparison
    if opinion.label is Label.COMPATIBLE:
        return replace(
            comparison, reason=f"{comparison.reason}; the language model doubts it: {redact(opinion.reason)}"
        )
    again = _asked(lambda model: llm.judge(model, b, a))
    if again is None or again.label is not Label.CONFLICT:
        return comparison
    return Comparison(Label.CONFLICT, f"{comparison.reason}; the language model agrees: {redact(opinion.reason)}")


def try_out(model: Endpoint) -> str:
    """Raises if the model cannot restate a simple decision."""
    sample = "ok so the trial will be 21 days"
    if statement := llm.propose_statement(model, Wording(quote=sample, statement=sample)):
        return statement
    raise InforceError("The language model answered, but was cut off or ignored the JSON schema; try another model.")


def _asked(question: Callable[[Endpoint], T | None]) -> T | None:
    model = None
    try:
        model = language_model()
        return question(model) if model and not _is_paused(model) else None
    except InforceError as error:
        if not _is_paused(model):
            _paused_until[model] = time.monotonic() + _PAUSE_SECONDS
            logging.getLogger("inforce").warning("%s Going on without it.", error)
        return None


def _is_paused(model: Endpoint | None) -> bool:
    return time.monotonic() < _paused_until.get(model, 0)
