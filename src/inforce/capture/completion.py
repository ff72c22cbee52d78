"""Give a follow-up the subject, and the unit, of what was last said on the matter."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from inforce.capture.digressions import other_settings
from inforce.capture.follow_ups import SCOPE_PHRASE, FollowUp
from inforce.capture.own_words import passages
from inforce.capture.plain_forms import names_a_setting
from inforce.capture.recent_turns import Proposals, Turn
from inforce.capture.replacements import can_replace
from inforce.capture.topics import as_statement, choice_in
from inforce.core.claims import Wording
from inforce.language.restatement_guard import objection
from inforce.language.scope import read_scope
from inforce.text import words
from inforce.text.markup import plain_text
from inforce.text.quantities import Quantity, find_quantities
from inforce.text.subjects import are_alike

_SENTENCES_BACK = 20
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_GENERAL = re.compile(r",? ?\b(?:by default|in (?:all|every) \w+|everywhere),?", re.IGNORECASE)
_CHATTER = frozenset(words.terms("ok okay yes yeah thanks thank great good cool nice hmm wait hold sorry sounds"))
_SECOND_THOUGHT = re.compile(r"\bthat(?:['’]?s| is| seems| feels| might be) (?:\w+ ){0,2}too\b", re.IGNORECASE)
_PICKED_NAME = re.compile(r"(?:which|what|where) [^?]+\? \S+(?: \S+)?", re.IGNORECASE)
_OFFERS_OPTIONS = re.compile(r"^\W*(?:option )?2[.):].*\?", re.IGNORECASE | re.MULTILINE | re.DOTALL)


@dataclass(frozen=True, slots=True)
class Completion:
    wording: Wording
    changed: str | None  # the id of the decision that it changes


@dataclass(frozen=True, slots=True)
class _Antecedent:
    """The earlier sentence that a follow-up changes."""

    text: str
    claim: str | None = None  # its id, if it was a decision


def completed(follow_up: FollowUp, earlier: Sequence[Turn], proposals: Proposals) -> Completion | None:
    """The follow-up as a whole statement, if what was last said on the matter gives it exactly one subject.

    A follow-up that names its subject may also mean a decision of another session.
    """
    reported: dict[str, _Antecedent] = {}
    for at, turn in reversed(list(enumerate(earlier))):
        if statements := dict(_decided(follow_up, turn.decisions)):
            if follow_up.is_a_bare_number or _has_a_rival(follow_up, turn, earlier[at + 1 :]):
                return None
            # An agent's report of the decision is no new subject, but its question about another setting is.
            is_overtaken = reported and not any(_share_a_subject(*statements, one) for one in reported)
            return _only(follow_up, reported if is_overtaken else statements)
        reported = reported or dict(_discussed(follow_up, turn))
        if _moves_on(follow_up, turn):
            break
    names_its_subject = " " in follow_up.noun or follow_up.old_name
    if reported or not names_its_subject:
        return _only(follow_up, reported)
    return _only(follow_up, dict(_decided(follow_up, proposals())))


def _decided(follow_up: FollowUp, decisions: Mapping[str, str]) -> Iterator[tuple[str, _Antecedent]]:
    for claim, sentence in decisions.items():
        if statement := _changed(follow_up, sentence):
            yield statement, _Antecedent(sentence, claim)


def _discussed(follow_up: FollowUp, turn: Turn) -> Iterator[tuple[str, _Antecedent]]:
    """The changed statement for each setting that was asked about, complained of or reported."""
    for passage in passages(turn.text)[-_SENTENCES_BACK:]:
        is_open = names_a_setting(passage.quote) if follow_up.value else passage.quote.endswith("?")
        if is_open and (statement := _changed(follow_up, passage.quote)):
            yield statement, _Antecedent(passage.quote)


def _changed(follow_up: FollowUp, sentence: str) -> str | None:
    if not set(words.terms(follow_up.noun)) <= set(words.terms(sentence)):
        return None
    question, mark, answer = sentence.rpartition("? ")  # a pick may be stated as its question and its answer
    text = answer if mark else as_statement(plain_text(sentence))
    choice = (0, len(answer)) if _PICKED_NAME.fullmatch(sentence) else choice_in(text)
    changed = _with_value(text, follow_up.value) if follow_up.value else _with_name(text, choice, follow_up)
    return changed and f"{question}{mark}{changed}"


def _has_a_rival(follow_up: FollowUp, turn: Turn, later: Sequence[Turn]) -> bool:
    """Whether the turn, or the agent, went on from its decision to a task that the follow-up may as well be about."""
    if follow_up.noun or follow_up.old_name:
        return False
    if follow_up.value is None:
        return not turn.closing
    decisions = " ; ".join(turn.decisions.values())
    values = [] if turn.closing else list(find_quantities(turn.text))
    values += [value for reply in later if reply.by_agent for value in other_settings(reply.text, decisions)]
    decided = find_quantities(decisions)
    return any(follow_up.value.comparable(value) and not any(map(value.equals, decided)) for value in values)


def _share_a_subject(*statements: str) -> bool:
    terms = [{term for term in words.terms(statement) if term.isalpha()} for statement in statements]
    return are_alike(*terms, share=0.5, fewest=0)


def _with_value(text: str, value: Quantity) -> str | None:
    if text.endswith(" is"):
        return f"{text} {value.text}."
    fitting = [old for old in find_quantities(text) if _fits(value, old, text)]
    if len(fitting) == 2 and text[fitting[0].end : fitting[1].start] in (" or ", " to "):
        text = text[: fitting[0].start] + text[fitting[1].start :]
        return _with_value(text.replace(" from ", " to ", 1), value)
    if len(fitting) != 1:
        return None
    [old], written = fitting, value.text
    if value.bare and not old.bare:
        unit = old.text.partition(" ")[2]
        written = _NUMBER.sub(value.text, old.text, 1) if _NUMBER.search(old.text) else f"{value.text} {unit}"
    return text[: old.start] + written + text[old.end :]


def _fits(value: Quantity, old: Quantity, text: str) -> bool:
    lacks_a_unit = value.bare or (old.bare and text.startswith(" or ", old.end))  # as in "20 or 30 minutes"
    return old.kind == value.kind or (lacks_a_unit and old.comparable(value))


def _with_name(text: str, choice: tuple[int, int] | None, follow_up: FollowUp) -> str | None:
    if choice is None:
        return None
    chosen = text[slice(*choice)]
    if follow_up.old_name:
        is_meant = follow_up.old_name.lower() == chosen.lower()
    else:
        is_meant = can_replace(follow_up.name, chosen, may_be_a_place=follow_up.may_be_a_place)
    return text[: choice[0]] + follow_up.name + text[choice[1] :] if is_meant else None


def _moves_on(follow_up: FollowUp, turn: Turn) -> bool:
    """Whether the turn is another task, or a list of options, after which "it" or a number means something else."""
    if follow_up.noun:
        return False
    if turn.by_agent:
        return bool(_OFFERS_OPTIONS.search(turn.text)) or _asks_for_an_answer(turn.text)
    return not (_CHATTER.issuperset(words.terms(turn.text)) or _SECOND_THOUGHT.search(turn.text))


def _asks_for_an_answer(text: str) -> bool:
    question = text.rstrip().rpartition("\n")[2].rpartition(". ")[2].lower()
    is_open = question.startswith(("how ", "which ")) or " or " in question
    return question.endswith("?") and (is_open or bool(find_quantities(question)))


def _only(follow_up: FollowUp, statements: dict[str, _Antecedent]) -> Completion | None:
    """The completion, if there is just one statement and it says no more than its quotes."""
    if len(statements) != 1:
        return None
    [(changed, antecedent)] = statements.items()
    statement = f"{_within(changed, follow_up.scope).rstrip('.!')}{follow_up.instead_of}."
    is_still_a_question = "?" in statement and not antecedent.claim
    if is_still_a_question or objection(statement, [follow_up.quote, antecedent.text]):
        return None
    wording = Wording(quote=follow_up.quote, statement=re.sub("^the ", "The ", statement), context=(antecedent.text,))
    return Completion(wording, None if follow_up.scope else antecedent.claim)


def _within(statement: str, scope: str) -> str:
    """The statement limited to the scope. As a carve-out, it loses "by default" and any scope of the same sort."""
    if not scope:
        return statement
    statement, dimensions = _GENERAL.sub("", statement), {dimension for dimension, _ in read_scope(scope).terms}
    for found in SCOPE_PHRASE.finditer(statement):
        phrase = re.sub(r" the $", " ", found[0])
        if any(dimension in dimensions for dimension, _ in read_scope(phrase).terms):
            statement = statement.replace(phrase, "")
    return f"{statement.strip(' ,.!')} {scope[0].lower()}{scope[1:]}"
