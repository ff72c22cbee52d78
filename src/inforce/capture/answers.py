"""A person's answers to an agent's questions: a pick in the client's dialog, "1. the former", or a plain "yes"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from inforce.capture.plain_forms import gives_a_setting
from inforce.capture.topics import as_statement
from inforce.capture.turn import own_words, passages
from inforce.core.claims import Wording
from inforce.core.documents import LONGEST_QUOTE
from inforce.language.restatement_guard import objection
from inforce.text import sentences
from inforce.text.markup import plain_text

_MOST_WORDS = 8  # a longer answer is a sentence, and is read as one
_MOST_ANSWERS = 12
_NUMBERED_QUESTION = re.compile(r"^[#*\s]{0,8}(?:Q(?:uestion)? ?)?(\d{1,2})[.):]\**\s", re.MULTILINE)
_NUMBERED_ANSWER = re.compile(r"(?:^|(?<=\s))[Qq]?(\d{1,2})(?:[.):]| ?[-–—])\s", re.MULTILINE)
_OPTION = re.compile(r"^[-*#\s]{0,8}(?:option )?\(?([a-e1-9])[.):]\**\s+(.+)", re.IGNORECASE | re.MULTILINE)
_LABEL = re.compile(r"(?:(?:let['’]?s )?(?:go with|use|do) )?(?:option )?[(#]?([a-e1-9])\)?[.!]?", re.IGNORECASE)
_EXPLANATION = re.compile(r" [-–—] |: | \(")
_FORMER = re.compile(r"(?:the )?(?:former|first)(?: one| option)?", re.IGNORECASE)
_LATTER = re.compile(r"(?:the )?(?:latter|second)(?: one| option)?", re.IGNORECASE)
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
class Answer:
    question: str
    quote: str
    choice: str  # the quote, or the option that it points to


def picked(text: str) -> list[Answer]:
    """A pick comes as the question on one line, and then the answer."""
    question, _, answer = own_words(text).strip().partition("\n")
    quote = _RECOMMENDED.sub("", " ".join(answer.split()))
    return [Answer(question.strip(), quote, quote)] if quote else []


def answers_in(text: str, asked: str) -> list[Answer]:
    """The short answers in a turn, given the agent's turn before it."""
    text = own_words(text).strip()
    questions = dict(_items(_NUMBERED_QUESTION, asked))
    if numbered := [(questions[n], answer) for n, answer in _items(_NUMBERED_ANSWER, text) if n in questions]:
        found = (_answer(item, answer.partition("\n")[0]) for item, answer in numbered[:_MOST_ANSWERS])
        return [answer for answer in found if answer]
    if (label := _LABEL.fullmatch(text)) and _OPTION.search(asked):
        return _from_a_list(label[1], asked)
    closing = [passage.quote for passage in passages(asked)[-1:]]
    answer = _answer(closing[0], text) if closing and "\n" not in text else None
    # An unnumbered "yes" nearly always lets the agent carry on, and no more.
    is_plain_choice = (
        answer and not _ASSENT.match(text) and (" or " in answer.question or _WHICH.match(answer.question))
    )
    is_agreed_value = answer and _ASSENT.fullmatch(text) and gives_a_setting(answer.question)
    return [answer] if answer and (is_plain_choice or is_agreed_value) else []


def worded(answer: Answer) -> Wording | None:
    """As a statement where the question's form allows one, and otherwise as the question and its answer."""
    context = (
        (answer.question,) if answer.choice in f"{answer.quote} {answer.question}" else (answer.question, answer.choice)
    )
    if max(map(len, (answer.quote, *context))) > LONGEST_QUOTE:
        return None
    for statement in filter(None, (_stated(answer), f"{answer.question} {answer.choice}")):
        if not objection(statement, [answer.quote, *context]):
            return Wording(quote=answer.quote, statement=statement[0].upper() + statement[1:], context=context)
    return None


def _items(numbering: re.Pattern[str], text: str) -> Iterator[tuple[str, str]]:
    _, *parts = numbering.split(text)
    return zip(parts[::2], map(str.strip, parts[1::2]), strict=True)


def _answer(item: str, quote: str) -> Answer | None:
    asking = (sentence for line in item.splitlines() for sentence in sentences.split(plain_text(line)))
    question = next((sentence for sentence in asking if sentence.endswith("?")), None)
    quote = quote.strip(" ,;")
    if question is None or not 0 < len(quote.split()) <= _MOST_WORDS or "?" in quote:
        return None
    choice = _choice(quote.rstrip(".!"), question, item)
    return Answer(question, quote, choice) if choice else None


def _choice(answer: str, question: str, item: str) -> str | None:
    if (label := _LABEL.fullmatch(answer)) and label[1].isalpha():
        return _option(label[1], item)
    if _FORMER.fullmatch(answer) or _LATTER.fullmatch(answer):
        alternatives = _alternatives(question)
        return alternatives[bool(_LATTER.fullmatch(answer))] if alternatives else None
    return None if _ASSENT.fullmatch(answer) and " or " in question else answer


def _from_a_list(label: str, asked: str) -> list[Answer]:
    """A bare "2" answers the line that introduces the agent's one list. The option is quoted, as a pick's is."""
    lead = passages(_OPTION.split(asked, maxsplit=1)[0])
    choice = _option(label, asked)
    is_offered = lead and lead[-1].quote.rstrip("*").endswith(("?", ":")) and "?" in asked
    return [Answer(plain_text(lead[-1].quote), choice, choice)] if choice and is_offered else []


def _option(label: str, item: str) -> str | None:
    """The one option with this label, without its explanation."""
    options = [plain_text(option) for name, option in _OPTION.findall(item) if name.lower() == label.lower()]
    return _EXPLANATION.split(options[0])[0] if len(options) == 1 and "?" not in options[0] else None


def _alternatives(question: str) -> tuple[str, str] | None:
    """The two sides of the question's one "or", where their lengths leave no doubt of where the first begins."""
    before, *after = question.rstrip("?").split(" or ")
    if len(after) != 1 or "," in before.rpartition(": ")[2].rstrip(","):
        return None
    latter = re.split(r" (?:for|as|when) ", after[0])[0]
    earlier, length = before.rstrip(",").split(), len(latter.split())
    former = earlier[-length:]
    is_parallel = length == 1 or former[0] == latter.split()[0] or (former[0].isdigit() and latter[0].isdigit())
    return (" ".join(former), latter) if is_parallel else None


def _stated(answer: Answer) -> str | None:
    question, choice = answer.question, answer.choice
    if which := _WHICH.fullmatch(question):
        subject = "we" if which["subject"].lower() in ("you", "i") else which["subject"]
        return f"{subject} should use {choice} as the {which['kind']}{which['rest'] or ''}."
    if (setting := as_statement(question)).endswith(" is"):
        return f"{setting} {choice}."
    alternatives = _alternatives(question)
    chosen = [side for side in alternatives or () if f" {side.lower()}".endswith(f" {choice.lower()}")]
    if alternatives and len(chosen) == 1:
        return _affirmed(re.sub(",? or ".join(map(re.escape, alternatives)), lambda _: chosen[0], question))
    return _affirmed(question) if _ASSENT.fullmatch(choice) else None


def _affirmed(question: str) -> str | None:
    if not (statement := as_statement(question)).endswith("?"):
        return statement
    if should := _SHOULD_WE.fullmatch(question):
        return f"We should {should['rest']}."
    should = _SHOULD_IT.fullmatch(question)
    return f"{should['subject']} should {should['rest']}." if should else None
