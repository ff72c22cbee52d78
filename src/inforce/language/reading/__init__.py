"""One sentence read into its subject, values, stance, scope and markers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from inforce.language.lexicon import listed
from inforce.language.markers import Force, Marker, find_markers
from inforce.language.reading.amounts import Amount, read_amounts
from inforce.language.reading.stance import Clause, read_clauses
from inforce.language.reading.tidy import tidy
from inforce.language.reading.verbs import mark_verbs
from inforce.language.reading.words import (
    Part,
    Span,
    Word,
    idioms_in,
    part_versions,
    phrases,
    split_words,
    with_meanings,
)
from inforce.text.quantities import Quantity, find_quantities

_CUES = ("listing", "besides", "excluding", "owning", "naming", "allowance", "ending")
_ASPECTS = ("recurring", "lasting", "warning")
_DETERMINERS = ("all", "any", "every", "entire", "whole", "anyone", "everything")
_ABSOLUTE = ("never", "nobody", "no one", "nothing", "nowhere", "none")


@dataclass(frozen=True, slots=True)
class Reading:
    text: str  # tidied; every position counts in this
    words: tuple[Word, ...]
    amounts: tuple[Amount, ...]
    clauses: tuple[Clause, ...]
    markers: tuple[Marker, ...]
    cues: frozenset[str]  # the sections of the word list that it has a word from
    turned_down: frozenset[str]  # the meanings of "spaces" in "tabs, not spaces"
    keys: frozenset[str]  # the meanings of its content words

    @property
    def defeasible(self) -> bool:
        return any(marker.force is Force.DEFEASIBLE for marker in self.markers)

    @property
    def conditional(self) -> bool:
        return any(marker.force is Force.CONDITION for marker in self.markers)

    @property
    def universal(self) -> bool:
        """It leaves no room for an exception."""
        return any(map(self._sweeps, self.markers)) and not self.defeasible

    @property
    def aspects(self) -> frozenset[str]:
        """What its durations measure: how often, how long, how far ahead, or how long until."""
        recurring = any(amount.quantity.recurring for amount in self.amounts)
        leads = {amount.lead for amount in self.amounts if amount.quantity.kind == "duration"}
        implied = {
            "recurring": recurring,
            "lasting": "for" in leads,
            "waiting": "after" in leads and "ending" not in self.cues,
        }
        return self.cues.intersection(_ASPECTS) | {aspect for aspect, holds in implied.items() if holds}

    def _sweeps(self, marker: Marker) -> bool:
        """ "All" and "any" do so in the subject or of a scope, but not in "attach all your receipts"."""
        if marker.phrase not in _DETERMINERS:
            return marker.force is Force.UNIVERSAL or marker.phrase in _ABSOLUTE
        before = [word for word in self.words if word.end <= marker.start]
        return not any(word.nominal for word in before) or before[-1].text in ("in", "for", "on", "across", "to", "at")

    def quote(self, spans: Sequence[Span]) -> str:
        return " ".join(self.text[start:end] for start, end in spans)


@lru_cache(maxsize=4096)
def read(sentence: str) -> Reading:
    text, turned_down = tidy(sentence)
    text = part_versions(text)
    words, markers = split_words(text), find_markers(text)
    idioms = idioms_in(words)
    quantities = [
        found for found in find_quantities(text) if not any(a <= found.start and found.end < b for a, b in idioms)
    ]
    clauses = read_clauses(text, words, markers)
    stems = [
        word.stem for word, following in zip(words, [*words[1:], *words[:1]], strict=True) if following.text != "team"
    ]
    cues = {cue for cue in _CUES if any(phrases(cue).find(stems))}
    cues |= {aspect for aspect in _ASPECTS if any(phrases(f"aspect of {aspect}").find(stems))}
    words = _in_their_parts(text, words, quantities, markers, clauses)
    return Reading(
        text,
        tuple(words),
        read_amounts(text, quantities, words),
        clauses,
        markers,
        frozenset(cues),
        read(turned_down).keys if turned_down else frozenset(),
        frozenset(word.key for word in words if word.part is Part.CONTENT),
    )


def _in_their_parts(
    text: str, words: list[Word], quantities: list[Quantity], markers: Sequence[Marker], clauses: Sequence[Clause]
) -> list[Word]:
    """Only what is left once values, markers and chatter are set aside can be the subject."""
    chatter = phrases("chatter", inflected=False).find([word.text for word in words])
    silent = [(words[start].start, words[stop - 1].end) for start, stop, _ in chatter]
    opening = takewhile(lambda word: word.text in listed("words", "opening chatter") or word.within(silent), words)
    ends = [
        word.end for word in opening if text[word.end : word.end + 1] in ",:.!" or word.text in ("ok", "okay", "that")
    ]
    silent += [(0, end) for end in ends[-1:]]
    silent += [(marker.start, marker.end) for marker in markers]
    cues = [span for clause in clauses for span in clause.cues]
    for start, stop, _ in phrases("verb").find([word.stem for word in words]):
        cues += [(words[start].start, words[stop - 1].end)] * (stop - start > 1)
    values = [(quantity.start, quantity.end) for quantity in quantities]
    bounds = {word for quantity in quantities for word in quantity.cue.split()}
    bounds |= {quantity.per for quantity in quantities}
    for word in words:
        if word.within(values):
            word.part, word.stem, word.name = Part.QUANTITY, "", False
        elif word.within(silent) or (word.text in bounds and word.part is Part.CONTENT):
            word.part, word.stem, word.name = Part.GRAMMAR, "", False
        elif word.within(cues) and word.part is not Part.GRAMMAR:
            word.part = Part.VERB
    words = with_meanings(text, words)
    mark_verbs(words)
    return words
