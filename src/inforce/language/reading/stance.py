"""Whether a clause requires, permits, waives or denies what it speaks of."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from inforce.language.markers import Force, Marker
from inforce.language.reading.verbs import MODALS
from inforce.language.reading.words import Span, Word, phrases

_OPENS_A_CLAUSE = ("but", "however", "though", "although")
_SUBORDINATES = ("if", "when", "whenever", "unless", "that", "who", "which", "whose", "where", "with", "even")
_MAIN_VERBS = MODALS | {"is", "are"}


class Stance(StrEnum):
    STATES = "states"
    REQUIRES = "requires"
    PERMITS = "permits"
    WAIVES = "makes optional"
    DENIES = "rules out"

    def opposes(self, other: "Stance") -> bool:
        pair = {self, other}
        if Stance.WAIVES in pair:
            return bool(pair & {Stance.REQUIRES, Stance.STATES})
        return Stance.DENIES in pair and len(pair) == 2

    def turned(self) -> "Stance":
        return {Stance.DENIES: Stance.STATES, Stance.WAIVES: Stance.REQUIRES}.get(self, Stance.DENIES)


@dataclass(frozen=True, slots=True)
class Clause:
    start: int
    end: int
    stance: Stance
    cues: tuple[Span, ...]  # the words that give the stance
    asides: int  # negations that limit the rule and do not deny it: "accounts that are not in use"


def read_clauses(text: str, words: Sequence[Word], markers: Sequence[Marker]) -> tuple[Clause, ...]:
    groups: list[list[Word]] = []
    for word in words:
        gap = text[groups[-1][-1].end : word.start] if groups else ";"
        if (
            word.text in _OPENS_A_CLAUSE
            or _opens_a_denial(word, text)
            or any(mark in gap for mark in (";", "—", " - ", " – ", ". "))
        ):
            groups.append([])
        groups[-1].append(word)
    negations = [marker for marker in markers if marker.force is Force.NEGATION]
    return tuple(_clause(group, negations) for group in groups)


def _opens_a_denial(word: Word, text: str) -> bool:
    if word.text == "there" and not word.joined:
        return text.startswith((" is no", "'s no", " are no"), word.end)
    return word.text == "and" and text.startswith((" do not", " don't", " never", " does not", " doesn't"), word.end)


def _clause(words: list[Word], negations: list[Marker]) -> Clause:
    start, end = words[0].start, words[-1].end
    inside = [marker for marker in negations if start <= marker.start < end]
    main = [marker for marker in inside if not _subordinate(marker, words)]
    found = {name: _find(name, words) for name in ("requiring", "permitting", "waiving", "switching off")}
    opening_a_phrase = [before.end for before, word in pairwise(words) if before.text == "off" and word.nominal]
    found["switching off"] = [
        span for span in found["switching off"] if span[1] not in opening_a_phrase or span[0] == start
    ]
    cues = [span for spans in (*found.values(), _find("switching on", words)) for span in spans]
    return Clause(start, end, _stance(main, found, words), tuple(cues), len(inside) - len(main))


def _stance(negations: list[Marker], found: dict[str, list[Span]], words: list[Word]) -> Stance:
    without = any(marker.phrase == "without" for marker in negations)
    denials = [marker for marker in negations if marker.phrase != "without"]
    repeats = sum(not word.joined or word.text in ("and", "or") for word in words[1:] if _between(word, denials))
    denied = (len(denials) - bool(repeats and len(denials) == 2) + len(found["switching off"])) % 2 == 1
    needs = [word for word in words if word.within(found["requiring"])]
    if without or found["waiving"]:
        return Stance.REQUIRES if denied else Stance.WAIVES if found["permitting"] or not without else Stance.DENIES
    if denied:
        needless = denials and any(word.text not in ("must", "shall", "should", "always") for word in needs)
        return Stance.WAIVES if needless else Stance.DENIES
    return Stance.REQUIRES if needs else Stance.PERMITS if found["permitting"] else Stance.STATES


def _between(word: Word, markers: list[Marker]) -> bool:
    return bool(markers) and markers[0].start < word.start <= markers[-1].start


def _subordinate(marker: Marker, words: list[Word]) -> bool:
    """Looks back for "if" or "that", no further than a comma or the verb of the main clause."""
    before = [word for word in words if word.start <= marker.start]
    commas = [word for word in words[1:] if not word.joined]
    if words[0].text in ("if", "when", "unless") and commas and marker.start < commas[0].start:
        return True
    for distance, word in enumerate(reversed(before)):
        if word.text in _SUBORDINATES and distance <= (1 if word.text == "with" else 4):
            return word.text != "that" or distance <= 2
        if not word.joined or (word.text in _MAIN_VERBS and distance > 1):
            break
    in_subject = not any(word.text in _MAIN_VERBS for word in before)
    return marker.phrase == "without" and in_subject and any(word.text in _MAIN_VERBS for word in words)


def _find(heading: str, words: list[Word]) -> list[Span]:
    found = phrases(heading, inflected=False).find([word.text for word in words])
    return [(words[start].start, words[stop - 1].end) for start, stop, _ in found]
