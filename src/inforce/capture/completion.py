"""Give a follow-up the subject, and the unit, of what was last said on the matter."""

import re
from collections.abc import Iterator, Sequence

from inforce.capture.classifier import decisions_among
from inforce.capture.cues import cues
from inforce.capture.follow_ups import SCOPE_PHRASE, FollowUp, read_follow_up
from inforce.capture.topics import as_statement, choice_in, setting_in
from inforce.capture.turn import passages
from inforce.core.claims import Wording
from inforce.core.documents import Passage
from inforce.language.restatement_guard import objection
from inforce.language.scope import read_scope
from inforce.text import words
from inforce.text.markup import plain_text
from inforce.text.quantities import Quantity, find_quantities

_TURNS_BACK = 12
_SENTENCES_BACK = 20
_OFFER = re.compile(r"(?:shall|should|do you want|want me|would you like|ok to|okay to)\b", re.IGNORECASE)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_GENERAL = re.compile(r",? ?\b(?:by default|in (?:all|every) \w+|everywhere),?", re.IGNORECASE)
_SETS_NOTHING = frozenset({"past", "hearsay", "outsiders", "quotation"})


def completed(quote: str, follow_up: FollowUp, earlier: Sequence[str]) -> Wording | None:
    """Nothing, unless the latest turn on the matter leaves just one reading."""
    if not (follow_up.value or follow_up.name):
        return _accepted_offer(quote, passages(earlier[-1])) if earlier else None
    named_only: dict[str, str] = {}
    for age, turn in enumerate(reversed(earlier[-_TURNS_BACK:])):
        said = [passage for passage in passages(turn)[-_SENTENCES_BACK:] if _can_be_meant(passage, follow_up)]
        if readings := dict(_readings(follow_up, said)):
            return _only(quote, follow_up, readings)
        if age < 2 and follow_up.value and not follow_up.value.bare and not follow_up.noun:
            named_only = {f"{name} is {follow_up.value.text}.": p.quote for p in said if (name := setting_in(p.quote))}
        if named_only or _moves_on(follow_up, said):
            break
    return _only(quote, follow_up, named_only)


def _can_be_meant(passage: Passage, follow_up: FollowUp) -> bool:
    other = read_follow_up(passage.quote)
    is_named = set(words.terms(follow_up.noun)) <= set(words.terms(passage.quote))
    return is_named and (other is None or bool(other.noun))


def _readings(follow_up: FollowUp, said: Sequence[Passage]) -> Iterator[tuple[str, str]]:
    for at, passage in enumerate(said):
        own, text = cues(passage.quote), as_statement(plain_text(passage.quote))
        statement = _with_value(text, follow_up.value) if follow_up.value else _with_name(text, follow_up.name)
        if statement is None or own & _SETS_NOTHING:
            continue
        is_setting = (
            follow_up.value
            and "setting" in own
            and ("norm" in own or "trouble" not in own)
            and not own & {"this once", "orders"}
        )
        if is_setting or (follow_up.name and "question" in own) or decisions_among(said, [at], by_agent=False):
            yield statement, passage.quote


def _with_value(text: str, value: Quantity) -> str | None:
    if text.endswith(" is"):
        return f"{text} {value.text}."
    fitting = [old for old in find_quantities(text) if old.kind == value.kind or (value.bare and old.comparable(value))]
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


def _with_name(text: str, name: str) -> str | None:
    choice = choice_in(text)
    if choice is None or not (name[0].isupper() or name.lower() in text.lower() or text[choice[0]].islower()):
        return None
    return text[: choice[0]] + name + text[choice[1] :]


def _moves_on(follow_up: FollowUp, said: Sequence[Passage]) -> bool:
    """After another task, or another number of the kind, "it" no longer means the setting."""
    for passage in said:
        own = cues(passage.quote)
        has_rival = follow_up.value and any(map(follow_up.value.comparable, find_quantities(passage.quote)))
        is_new_task = own & {"orders", "sets"} and not words.words(passage.quote).count("it")
        if (has_rival or is_new_task) and not own & {"reports", "narrates", "trouble"}:
            return True
    return False


def _accepted_offer(quote: str, said: Sequence[Passage]) -> Wording | None:
    offer = plain_text(said[-1].quote) if said else ""
    if not (_OFFER.match(offer) and " or " not in offer and {"norm", "quantity"} <= cues(offer)) or "this once" in cues(
        offer
    ):
        return None
    statement = as_statement(offer)
    return _only(quote, FollowUp(), {statement: said[-1].quote})


def _only(quote: str, follow_up: FollowUp, readings: dict[str, str]) -> Wording | None:
    """A fragment is no use as its own statement, so one that cannot be completed is passed over."""
    if len(readings) != 1:
        return None
    [(reading, source)] = readings.items()
    statement = f"{_within(reading, follow_up.scope).rstrip('.!')}{follow_up.instead_of}."
    if "?" in statement or objection(statement, [quote, source]):
        return None
    return Wording(quote=quote, statement=re.sub("^the ", "The ", statement), context=(source,))


def _within(statement: str, scope: str) -> str:
    """A change for one scope is a carve-out, so it keeps neither "by default" nor a scope of the same sort."""
    if not scope:
        return statement
    statement, dimensions = _GENERAL.sub("", statement), {dimension for dimension, _ in read_scope(scope).terms}
    for found in SCOPE_PHRASE.finditer(statement):
        phrase = re.sub(r" the $", " ", found[0])
        if any(dimension in dimensions for dimension, _ in read_scope(phrase).terms):
            statement = statement.replace(phrase, "")
    return f"{statement.strip(' ,.!')} {scope[0].lower()}{scope[1:]}"
