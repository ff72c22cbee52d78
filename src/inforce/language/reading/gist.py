"""The little that a large ingest needs to know of every sentence. It is small enough to keep, so each is read once."""

import re
from dataclasses import dataclass
from functools import lru_cache

from inforce.language import lexicon
from inforce.language.reading import Reading, read
from inforce.language.reading.stance import Stance
from inforce.language.reading.verbs import is_auxiliary
from inforce.language.reading.words import Part

DENIAL = "denial"
_MOST_WORDS = 20
_POINTING = re.compile(r"(?:it|this|that|they|these|those) (?!(?:is|s) (?:\w+ ){1,2}(?:to|that|for) )")
_OBLIGES_SOMEONE = re.compile(r"^ \w+ \w+ .* (?:must|shall|needs? to|ha(?:ve|s) to) ")
_LONGEST_PLAIN_RULE = 25
_CAPTION = re.compile(r"[A-Z][a-z]+ \d+\.?|\(.*\)\.?")  # "Week 12", or all in brackets
_SUPPOSING = ("if", "unless")
_PAST = ("was", "were", "had", "did", "became", "began")


@dataclass(frozen=True, slots=True)
class Gist:
    words: tuple[str, ...]  # the meanings of its content words, in order
    attributes: tuple[str, ...]
    sorts: tuple[str, ...]  # of the values that it gives
    fixes_something: bool


@lru_cache(maxsize=150_000)
def gist(sentence: str) -> Gist:
    reading = read(sentence)
    words = dict.fromkeys(word.key for word in reading.words if word.part is Part.CONTENT)
    attributes = tuple(word.key for word in reading.words if word.part is Part.ATTRIBUTE)
    return Gist(tuple(words)[:_MOST_WORDS], attributes[:_MOST_WORDS], _sorts(reading), _fixes_something(reading))


def is_sentence(reading: Reading) -> bool:
    return any(word.verb or is_auxiliary(word) for word in reading.words)


def _sorts(reading: Reading) -> tuple[str, ...]:
    sorts = [amount.quantity.kind for amount in reading.amounts] or [
        word.choice for word in reading.words if word.choice
    ]
    sorts = [*dict.fromkeys(sorts or reading.cues & {"owning"})][:2]
    denies = any(clause.stance in (Stance.DENIES, Stance.WAIVES) for clause in reading.clauses)
    return (*sorts, DENIAL) if denies else tuple(sorts)


def _fixes_something(reading: Reading) -> bool:
    words, text = reading.words, reading.text
    if (
        not any(word.nominal for word in words)
        or text.endswith(("?", ":"))
        or _CAPTION.fullmatch(text)
        or _leans_or_muses(reading)
    ):
        return False
    if any(word.text in _PAST for word in words[:6]) and words[0].text not in _SUPPOSING:
        return False
    if reading.amounts or any(clause.stance is not Stance.STATES for clause in reading.clauses):
        return True
    if not is_sentence(reading):
        return any(word.choice or word.literal for word in words) or (": " in text and words[-1].name)
    return len(words) <= _LONGEST_PLAIN_RULE or any(word.choice for word in words)


def _leans_or_muses(reading: Reading) -> bool:
    """It points at text elsewhere, gives an example, or only wonders."""
    spoken = f" {' '.join(word.text for word in reading.words)} "
    if len(reading.words) > 1 and not reading.words[1].nominal and _POINTING.match(spoken, 1):
        return not (reading.amounts and _OBLIGES_SOMEONE.search(spoken))
    opening = tuple(f" {phrase} " for phrase in lexicon.listed("words", "opening no rule"))
    return spoken.startswith(opening) or any(f" {phrase} " in spoken for phrase in lexicon.listed("words", "no rule"))
