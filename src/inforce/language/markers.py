"""How firmly a sentence holds: by default, for everyone, on a condition, or not at all."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache

from inforce.language import lexicon
from inforce.text.quantities import find_quantities
from inforce.text.words import NEGATING_PHRASES, NEGATIONS, placed

_FREE = re.compile(r"(?<=[a-z]{3}-)free\b")  # "meeting-free"
_NEVER_ALONE = {"t", "nor"}  # the end of "don't", which is read whole here, and what follows "neither"


class Force(StrEnum):
    DEFEASIBLE = "defeasible"
    UNIVERSAL = "universal"
    NEGATION = "negation"
    CONDITION = "condition"
    INERT = "inert"


@dataclass(frozen=True, slots=True)
class Marker:
    force: Force
    phrase: str
    start: int
    end: int


def defeasible(text: str) -> list[str]:
    return _phrases(text, Force.DEFEASIBLE)


def universals(text: str) -> list[str]:
    return _phrases(text, Force.UNIVERSAL)


def conditions(text: str) -> list[str]:
    return _phrases(text, Force.CONDITION)


def negations(text: str) -> list[str]:
    """Leaves out those that only set a bound, as in "no more than five"."""
    return _phrases(text, Force.NEGATION)


def negated(text: str) -> bool:
    return len(negations(text)) % 2 == 1


@lru_cache(maxsize=256)
def find_markers(text: str) -> tuple[Marker, ...]:
    spelled = _spelled_out(text)
    words = [word for word, _, _ in spelled]
    found = [
        Marker(force, " ".join(words[start:stop]), spelled[start][1], spelled[stop - 1][2])
        for start, stop, force in _markers().find(words)
        if force is not Force.INERT
    ]
    found += [Marker(Force.NEGATION, "free", *free.span()) for free in _FREE.finditer(text)]
    if not found:
        return ()
    quantities = find_quantities(text) if any(m.force is Force.NEGATION or m.phrase == "every" for m in found) else []
    return tuple(
        marker
        for marker in found
        if not any(
            marker.start <= quantity.spent_negation < marker.end
            or (marker.phrase == "every" and quantity.recurring and 0 <= quantity.start - marker.start <= len("every "))
            for quantity in quantities
        )
    )


def _phrases(text: str, force: Force) -> list[str]:
    return [marker.phrase for marker in find_markers(text) if marker.force is force]


def _spelled_out(text: str) -> list[tuple[str, int, int]]:
    """Each word in lower case, with its start and end. "Don't" gives "do" and "not"."""
    found: list[tuple[str, int, int]] = []
    for word, start, end in placed(text):
        if text[max(start - 2, 0) : end].lower() in ("n't", "n’t"):
            verb, verb_start, _ = found.pop()
            if verb != "n":
                found.append((verb[:-1], verb_start, start - 2))
            found.append(("not", start - 2, end))
        else:
            found.append((word.lower(), start, end))
    return found


def _words(phrase: str) -> tuple[str, ...]:
    return tuple(word for word, _, _ in _spelled_out(phrase))


@cache
def _markers() -> lexicon.Phrases[Force]:
    others: list[Force] = [force for force in Force if force is not Force.NEGATION]
    listed = [(phrase, force) for force in others for phrase in lexicon.listed("markers", force)]
    listed += [(phrase, Force.NEGATION) for phrase in (*NEGATING_PHRASES, *NEGATIONS - _NEVER_ALONE)]
    return lexicon.Phrases((_words(phrase), force) for phrase, force in listed)
