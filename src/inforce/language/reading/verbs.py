"""Tells verbs from nouns by their company. People swap verbs freely in rewording a rule, and nouns far less."""

from collections.abc import Sequence
from itertools import pairwise

from inforce.language.reading.words import Part, Word, phrases

MODALS = frozenset({"must", "may", "can", "ca", "cannot", "should", "shall", "will", "wo", "would", "ll"})
_BEFORE_A_VERB = MODALS | {"we", "you", "they", "i", "please", "not", "never", "always", "nobody", "everyone", "lets"}
_BEFORE_A_PARTICIPLE = frozenset(
    {"is", "are", "be", "been", "was", "were", "get", "gets", "re", "m", "ve", "has", "have"}
)
_BEFORE_A_NOUN = frozenset({"the", "a", "an", "our", "your", "their", "all", "any", "each", "every"})
_ADVERBS = frozenset({"also", "only", "now", "automatically", "then", "just", "still", "both", "all"})


def mark_verbs(words: Sequence[Word]) -> None:
    previous = ""
    for at, word in enumerate(words):
        if word.nominal and not (word.name or word.choice):
            word.verb = _follows_its_cue(word, previous) or (at == 0 and _commands(words))
        if word.text not in _ADVERBS:
            previous = word.text
    speaks_for_itself = bool(words) and words[0].text in ("we", "i")  # then no later noun is the subject
    if not speaks_for_itself and not any(word.verb or is_auxiliary(word) for word in words[:8]):
        _mark_after_subject(words)
    for at, word in enumerate(words[:3]):  # the "change" of "change the timeout to 5s" is no part of the subject
        if word.verb and (word.stem,) in phrases("framing").meanings and _sets_something(words[at + 1 :]):
            word.part, word.verb = Part.VERB, False


def is_auxiliary(word: Word) -> bool:
    return word.part is Part.VERB or word.text in MODALS or word.text in ("is", "are", "has", "have", "do", "does")


def _sets_something(words: Sequence[Word]) -> bool:
    return any(
        word.text in ("to", "at") and (value.part is Part.QUANTITY or value.choice) for word, value in pairwise(words)
    )


def _follows_its_cue(word: Word, previous: str) -> bool:
    first = word.text.partition(" ")[0]
    if previous in _BEFORE_A_PARTICIPLE:
        return first.endswith(("ed", "ing")) or (_is_action(word) and first.endswith(("t", "en", "id")))
    return word.joined and (previous in _BEFORE_A_VERB or (previous == "to" and _is_action(word)))


def _commands(words: Sequence[Word]) -> bool:
    first, rest = words[0], words[1:]
    if not rest or first.text.endswith(("s", "ed", "ing")) or not rest[0].joined:
        return False
    return rest[0].text in _BEFORE_A_NOUN or (_is_action(first) and not any(map(is_auxiliary, rest[:6])))


def _mark_after_subject(words: Sequence[Word]) -> None:
    """ "Access tokens expire", "the editor saves": one of subject and verb ends in s."""
    for before, word in pairwise(words):
        if not word.joined:
            return
        agrees = before.text.endswith("s") != word.text.partition(" ")[0].endswith("s")
        if (
            before.nominal
            and word.nominal
            and not word.name
            and agrees
            and (before.text.endswith("s") or _is_action(word))
        ):
            word.verb = True
            return


def _is_action(word: Word) -> bool:
    return (word.stem,) in phrases("action").meanings
