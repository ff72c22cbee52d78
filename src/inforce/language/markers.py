"""How firmly a sentence holds: by default, for everyone, on a condition, or not at all."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache

from inforce.language import lexicon
from inforce.text.negations import find_negations, spelled_out, words_of
from inforce.text.phrases import Phrases
from inforce.text.quantities import find_quantities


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
    return _phrases(text, Force.NEGATION)


@lru_cache(maxsize=256)
def find_markers(text: str) -> tuple[Marker, ...]:
    """In the order of the text."""
    listed = [Marker(force, *phrase) for phrase, force in _markers().placed_in(spelled_out(text))]
    found = [marker for marker in listed if marker.force is not Force.INERT and not _is_a_frequency(marker, text)]
    found += [Marker(Force.NEGATION, *negation) for negation in find_negations(text)]
    return tuple(sorted(found, key=lambda marker: marker.start))


def _is_a_frequency(marker: Marker, text: str) -> bool:
    """Whether it is the "every" of "every 90 days", which says how often and not for whom."""
    return marker.phrase == "every" and any(
        quantity.recurring and 0 <= quantity.start - marker.start <= len("every ") for quantity in find_quantities(text)
    )


def _phrases(text: str, force: Force) -> list[str]:
    return [marker.phrase for marker in find_markers(text) if marker.force is force]


@cache
def _markers() -> Phrases[Force]:
    listed: list[Force] = [force for force in Force if force is not Force.NEGATION]
    return Phrases((words_of(phrase), force) for force in listed for phrase in lexicon.listed("markers", force))
