"""What the optional language model adds. When it is off, or fails, everything goes on as it would without it."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from inforce.core.claims import Claim, Kind, Wording
from inforce.core.documents import LONGEST_QUOTE
from inforce.core.errors import InforceError
from inforce.core.results import Comparison, Label
from inforce.language.compare import compare
from inforce.models.coding_agents import Agent
from inforce.models.model_settings import LanguageModel, language_model
from inforce.second_opinion import prompts
from inforce.text.redact import redact

T = TypeVar("T")

_MOST_CANDIDATES = 5
_LONGEST_TURN = 6000  # characters
_LONGEST_STATEMENT = 2 * LONGEST_QUOTE
_PAUSE_SECONDS = 60  # after a failure, so that a dead server costs one timeout and not one for each claim
_paused_until: dict[LanguageModel | None, float] = {}


def restated(wording: Wording) -> tuple[Wording, tuple[str, str] | None]:
    """The wording to store, and any statement that the guard rejected, with the objection."""
    if wording.kind is Kind.RENAME:
        return wording, None
    proposed = _asked(lambda model: prompts.propose_statement(model, wording))
    if not proposed:
        return wording, None
    from inforce.language.restatement_guard import objection

    statement = redact(proposed)[:_LONGEST_STATEMENT]
    if why := objection(statement, [wording.quote, *wording.context]):
        return wording, (statement, why)
    if len(proposed) > _LONGEST_STATEMENT:
        return wording, (statement, "it is too long")
    if compare(statement, wording.statement).label is Label.CONFLICT:
        return wording, (statement, "it contradicts the quote")
    return replace(wording, statement=statement), None


def second_opinion(a: Claim, b: Claim, comparison: Comparison) -> Comparison:
    """The comparison after the model's opinion. A vetoed hold becomes a possible pair: listed, but holding nothing."""
    if comparison.label is Label.CONFLICT and (a.is_session_proposal or b.is_session_proposal):
        opinion = _asked(lambda model: prompts.judge(model, a, b))
        return _doubted(comparison, opinion) if opinion and opinion.label is Label.COMPATIBLE else comparison
    if comparison.label is Label.POSSIBLE:
        return _asked(lambda model: _possible_pair(model, a, b, comparison)) or comparison
    return comparison


def upheld_captures(wordings: Sequence[Wording], turn: str) -> list[Wording]:
    """Those that the model does not veto."""
    if not wordings:
        return []
    statements = [wording.statement for wording in wordings]
    wrong = _asked(lambda model: prompts.wrong_captures(model, statements, redact(turn)[:_LONGEST_TURN])) or ()
    return [wording for index, wording in enumerate(wordings) if index not in wrong]


def vetoed_renames(renames: Sequence[tuple[str, str, str]]) -> set[int]:
    """The indexes of the (text, old name, new name) that the model takes for no rename."""
    if not renames:
        return set()
    given = [{"text": redact(text), "old": redact(old), "new": redact(new)} for text, old, new in renames]
    return _asked(lambda model: prompts.wrong_renames(model, given)) or set()


def chosen_answer(question: str, candidates: Sequence[Claim], local: Claim | None) -> Claim | None:
    """The candidate that the model picks, or None if it declines. With no reply, the local choice stands."""
    if not candidates:
        return local
    number = _asked(lambda model: prompts.choose(model, redact(question), candidates[:_MOST_CANDIDATES]))
    if number is None:
        return local
    return candidates[number - 1] if number else None


def proposed_checks(claim: Claim) -> list[tuple[str, str, tuple[str, ...]]]:
    """The kind, pattern and paths of each. A person has asked, so a missing or failing model is an error."""
    model = language_model()
    if model is None:
        raise InforceError("No language model is set; choose one with `inforce model`.")
    return prompts.propose_checks(model, claim)


def try_out(model: LanguageModel) -> str:
    """The model's restatement of a simple decision. Raises if it gives none."""
    sample = "ok so the trial will be 21 days"
    if statement := prompts.propose_statement(model, Wording(quote=sample, statement=sample)):
        return statement
    raise InforceError("The language model answered, but ignored the JSON schema; try another model.")


def _possible_pair(model: LanguageModel, a: Claim, b: Claim, comparison: Comparison) -> Comparison | None:
    """The model's view of a possible pair, if it has one. It is a conflict only if the model says so in both orders."""
    if isinstance(model, Agent):
        return None  # its few daily calls are kept for what interrupts a session
    opinion = prompts.judge(model, a, b)
    if opinion is None:
        return None
    if opinion.label is Label.COMPATIBLE:
        return _doubted(comparison, opinion)
    again = prompts.judge(model, b, a)
    if again is None or again.label is not Label.CONFLICT:
        return None
    return Comparison(Label.CONFLICT, f"{comparison.reason}; the language model agrees: {redact(opinion.reason)}")


def _doubted(comparison: Comparison, opinion: Comparison) -> Comparison:
    return Comparison(Label.POSSIBLE, f"{comparison.reason}; the language model doubts it: {redact(opinion.reason)}")


def _asked(question: Callable[[LanguageModel], T | None]) -> T | None:
    """The model's reply, or None if no model is set, it is paused or it fails."""
    model = None
    try:
        model = language_model()
        return question(model) if model and not _is_paused(model) else None
    except InforceError as error:
        if not _is_paused(model):
            _paused_until[model] = time.monotonic() + _PAUSE_SECONDS
            logging.getLogger("inforce").warning("%s Going on without it.", error)
        return None


def _is_paused(model: LanguageModel | None) -> bool:
    return time.monotonic() < _paused_until.get(model, 0)
