"""Where a sentence is negated. ``compare`` and the write guard both ask here, so they read a negation alike."""

from collections.abc import Iterator
from functools import cache, lru_cache

from inforce.text.negation_words import LOOK_ALIKES, NEGATING_PHRASES, NEGATIONS
from inforce.text.phrases import Phrases
from inforce.text.quantities import find_quantities
from inforce.text.words import placed

_NEVER_ALONE = {"t", "nor"}  # the end of "don't", which is read whole here, and what follows "neither"

Placed = tuple[str, int, int]  # a word or phrase in lower case, with its start and end


@lru_cache(maxsize=256)
def find_negations(text: str) -> tuple[Placed, ...]:
    """Each phrase that negates. One that only sets a bound, as in "no more than five", is left out."""
    words = spelled_out(text)
    found = [phrase for phrase, negates in _phrases().placed_in(words) if negates]
    found += _free_of(text, words)
    spent = [quantity.spent_negation for quantity in find_quantities(text)] if found else []
    return tuple((phrase, start, end) for phrase, start, end in found if not any(start <= at < end for at in spent))


def is_negated(text: str) -> bool:
    """Two negations cancel out."""
    return len(find_negations(text)) % 2 == 1


def spelled_out(text: str) -> list[Placed]:
    """The words of the text, with "don't" as "do" and "not"."""
    found: list[Placed] = []
    for word, start, end in placed(text):
        if text[max(start - 2, 0) : end].lower() in ("n't", "n’t"):
            verb, verb_start, _ = found.pop()
            if verb != "n":
                found.append((verb[:-1], verb_start, start - 2))
            found.append(("not", start - 2, end))
        else:
            found.append((word.lower(), start, end))
    return found


def words_of(phrase: str) -> tuple[str, ...]:
    return tuple(word for word, _, _ in spelled_out(phrase))


def _free_of(text: str, words: list[Placed]) -> Iterator[Placed]:
    """The "free" of a compound such as "meeting-free"."""
    for word, start, end in words:
        lead = text[max(start - 4, 0) : start]
        if word == "free" and len(lead) == 4 and lead.endswith("-") and lead[:3].isalpha() and lead.islower():
            yield word, start, end


@cache
def _phrases() -> Phrases[bool]:
    """Each phrase, and whether it negates."""
    negating = dict.fromkeys(map(words_of, (*NEGATING_PHRASES, *NEGATIONS - _NEVER_ALONE)), True)
    return Phrases(negating | dict.fromkeys(map(words_of, LOOK_ALIKES), False))
