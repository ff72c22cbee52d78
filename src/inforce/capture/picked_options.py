"""A person's answers to an agent's questions: a pick in the client's dialog, "1. the former", or a plain "yes"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from inforce.capture.own_words import own_words, passages
from inforce.capture.plain_forms import gives_a_setting
from inforce.capture.topics import as_statement
from inforce.core.claims import Wording
from inforce.core.documents import LONGEST_QUOTE
from inforce.language.restatement_guard import objection
from inforce.text import sentences
from inforce.text.markup import plain_text

_MOST_WORDS = 8  # a longer answer is a sentence, and is read as one
_MOST_ANSWERS = 12
_NUMBERED_QUESTION = re.compile(r"^[#*\s]{0,8}(?:Q(?:uestion)? ?)?(\d{1,2})[.):]\**\s", re.MULTILINE)
_NUMBERED_ANSWER = re.compile(r"(?:^|(?<=\s))[Qq#]?(\d{1,2})(?:(?:[.):]| ?[-–—])\s|(?=[A-Ea-e](?:,?\s+\d|$)))", re.M)
_NUMBERED_LINE = re.compile(r"^(\d{1,2}) ", re.MULTILINE)
_OPTION = re.compile(r"^[-*#\s]{0,8}(?:option )?\(?([a-e1-9])[.):]\**\s+(.+)", re.IGNORECASE | re.MULTILINE)
_LABEL = re.compile(
    r"(?:(?:let['’]?s )?(?:go with|use|do) )?(?:option )?[(#]?([a-e1-9])\)?(?:,? please)?[.!]?", re.IGNORECASE
)
_EXPLANATION = re.compile(r" [-–—] |: | \(")
_FORMER = re.compile(r"(?:the )?(?:former|first)(?: one| option)?", re.IGNORECASE)
_LATTER = re.compile(r"(?:the )?(?:latter|second)(?: one| option)?", re.IGNORECASE)
_BEFORE_AN_OPTION = re.compile(r"we|be|use|prefer|want|have|with|in|on|to|as|by|for|via|at|from|.*:", re.IGNORECASE)
_RECOMMENDED = re.compile(r" ?\(recommended\)", re.IGNORECASE)
_ASSENT = re.compile(
    r"(?:(?:yes|yep|yeah|ok|okay|sure|agreed|approved|confirmed|sounds good|do (?:it|that)|let['’]?s do (?:it|that)"
    r"|go (?:ahead|with that)|please)[,.! ]*){1,3}",
    re.IGNORECASE,
)
_WHICH = re.compile(
    r"(?:which|what) (?P<kind>[\w -]{1,40}?) (?:should|shall|do|would|will) (?P<subject>[\w -]{1,60}?) "
    r"(?:(?:want|like|prefer) (?:me )?to )?use(?P<rest> .+)?\?",
    re.IGNORECASE,
)
_SHOULD_WE = re.compile(r"(?:(?:should|shall|do) (?:we|i)|do you want (?:me )?to) (?P<rest>.+)\?", re.IGNORECASE)
_SHOULD_IT = re.compile(r"should (?P<subject>.{1,60}?) (?P<rest>(?:be|use|have) .+)\?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Pick:
    question: str
    quote: str
    choice: str  # the quote, or the option that it points to


def picked(text: str) -> list[Pick]:
    """The pick made in a client's dialog, which comes as the question on one line and then the answer."""
    question, _, answer = own_words(text).strip().partition("\n")
    quote = _RECOMMENDED.sub("", " ".join(answer.split()))
    return [Pick(question.strip(), quote, quote)] if quote else []


def answers_in(text: str, asked: str) -> list[Pick]:
    """The short answers in a turn, given the agent's turn before it."""
    text = own_words(text).strip()
    questions = {number: item for number, item in _items(_NUMBERED_QUESTION, asked) if "?" in item}
    is_unpunctuated = text.startswith("1 ") and "\n2 " in text
    given = _items(_NUMBERED_LINE if is_unpunctuated else _NUMBERED_ANSWER, text)
    if numbered := [(questions[number], answer) for number, answer in given if number in questions]:
        found = (_answer(item, answer.partition("\n")[0]) for item, answer in numbered[:_MOST_ANSWERS])
        return [answer for answer in found if answer]
    if (label := _LABEL.fullmatch(text)) and _OPTION.search(asked):
        return _from_a_list(label[1], asked)
    closing = [passage.quote for passage in passages(asked)[-1:]]
    answer = _answer(closing[0], text) if closing and "\n" not in text else None
    if answer is None:
        return []
    # An unnumbered "yes" nearly always lets the agent carry on, and no more.
    offers_a_choice = " or " in answer.question or _WHICH.match(answer.question)
    is_plain_choice = offers_a_choice and not _ASSENT.match(text)
    is_agreed_value = _ASSENT.fullmatch(text) and gives_a_setting(answer.question)
    return [answer] if is_plain_choice or is_agreed_value else []


def worded(answer: Pick) -> Wording | None:
    """The pick as a statement where the question's form allows one, and else as the question and its answer."""
    is_spelled_out = answer.choice in f"{answer.quote} {answer.question}"
    context = (answer.question,) if is_spelled_out else (answer.question, answer.choice)
    if max(map(len, (answer.quote, *context))) > LONGEST_QUOTE:
        return None
    for statement in filter(None, (_stated(answer), f"{answer.question} {answer.choice}")):
        if not objection(statement, [answer.quote, *context]):
            return Wording(quote=answer.quote, statement=statement[0].upper() + statement[1:], context=context)
    return None


def _items(numbering: re.Pattern[str], text: str) -> Iterator[tuple[str, str]]:
    _, *parts = numbering.split(text)
    return zip(parts[::2], map(str.strip, parts[1::2]), strict=True)


def _answer(item: str, quote: str) -> Pick | None:
    asking = (sentence for line in item.splitlines() for sentence in sentences.split(plain_text(line)))
    question = next((sentence for sentence in asking if sentence.endswith("?")), None)
    quote = quote.strip(" ,;")
    if question is None or not 0 < len(quote.split()) <= _MOST_WORDS or "?" in quote:
        return None
    choice = _choice(quote.rstrip(".!"), question, item)
    return Pick(question, quote, choice) if choice else None


def _choice(answer: str, question: str, item: str) -> str | None:
    if (label := _LABEL.fullmatch(answer)) and label[1].isalpha():
        return _option(label[1], item)
    if _FORMER.fullmatch(answer) or _LATTER.fullmatch(answer):
        return _alternatives(question)[bool(_LATTER.fullmatch(answer))]
    return None if _ASSENT.fullmatch(answer) and " or " in question else answer


def _from_a_list(label: str, asked: str) -> list[Pick]:
    """The option that a bare "2" picks from the agent's one list, as the answer to the line that introduces it."""
    lead = passages(_OPTION.split(asked, maxsplit=1)[0])
    choice = _option(label, asked)
    is_offered = lead and lead[-1].quote.rstrip("*").endswith(("?", ":")) and "?" in asked
    return [Pick(plain_text(lead[-1].quote), choice, choice)] if choice and is_offered else []


def _option(label: str, item: str) -> str | None:
    """The one option with this label, without its explanation."""
    options = [plain_text(option) for name, option in _OPTION.findall(item) if name.lower() == label.lower()]
    return _EXPLANATION.split(options[0])[0] if len(options) == 1 and "?" not in options[0] else None


def _alternatives(question: str) -> tuple[str, str]:
    """The two sides of the question's one "or". A side is empty if there is doubt of where it begins."""
    before, *after = question.rstrip("?").split(" or ")
    if len(after) != 1 or "," in before.rpartition(": ")[2].rstrip(","):
        return "", ""
    latter = re.split(r" (?:for|as|when) ", after[0])[0]
    return " ".join(_former(before.rstrip(",").split(), latter.split())), latter


def _former(earlier: list[str], latter: list[str]) -> list[str]:
    """The words before the "or" that begin as the latter option does, or that follow "use", "be" or the like."""
    if not 0 < len(latter) < len(earlier):
        return []
    for length in range(1, min(len(latter) + 1, len(earlier)) + 1):
        if earlier[-length] == latter[0]:
            return earlier[-length:]
    first, other = earlier[-len(latter)], latter[0]
    if (first.isdigit() and other.isdigit()) or (first.endswith("ly") and other.endswith("ly")):
        return earlier[-len(latter) :]
    for length in range(1, min(3, len(earlier))):
        if _BEFORE_AN_OPTION.fullmatch(earlier[-length - 1]):
            return earlier[-length:] if length == len(latter) or earlier[-length][0].isupper() else []
    is_one_name = len(latter) == 1 and earlier[-2].islower() and first[0].isupper()
    return [first] if is_one_name else []


def _stated(answer: Pick) -> str | None:
    question, choice = answer.question, answer.choice
    if which := _WHICH.fullmatch(question):
        subject = "we" if which["subject"].lower() in ("you", "i") else which["subject"]
        return f"{subject} should use {choice} as the {which['kind']}{which['rest'] or ''}."
    if (setting := as_statement(question)).endswith(" is"):
        return f"{setting} {choice}."
    alternatives = _alternatives(question)
    chosen = [side for side in alternatives if f" {side.lower()}".endswith(f" {choice.lower()}")]
    if all(alternatives) and len(chosen) == 1:
        return _affirmed(re.sub(",? or ".join(map(re.escape, alternatives)), lambda _: chosen[0], question))
    return _affirmed(question) if _ASSENT.fullmatch(choice) else None


def _affirmed(question: str) -> str | None:
    if not (statement := as_statement(question)).endswith("?"):
        return statement
    if should := _SHOULD_WE.fullmatch(question):
        return f"We should {should['rest']}."
    should = _SHOULD_IT.fullmatch(question)
    return f"{should['subject']} should {should['rest']}." if should else None
