"""The words of a text, in a form that lets other wordings of the same thing match."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

from inforce.language import lexicon
from inforce.text.words import STOP_WORDS, stem, words

Phrase = tuple[str, ...]

SAME, SYNONYM, RELATIVE = 1.0, 0.8, 0.7  # how much each kind of match counts
LONGEST_PHRASE = 3
_SHORTEST_ROOT = 4


@dataclass(frozen=True, slots=True)
class Vocabulary:
    written: Phrase  # every word, in order
    stems: Phrase
    terms: frozenset[str]  # the stems that carry meaning
    content: dict[str, str]  # those that can tell one subject from another, each with its word
    compounds: frozenset[str]  # neighbours run together, so that "time out" meets "timeout"
    senses: frozenset[int]  # the lines of the list of synonyms that it touches

    def credit(self, phrase: Phrase) -> float:
        """How surely the text speaks of this, from 0 to 1."""
        joined = "".join(phrase)
        if joined in self.terms or joined in self.compounds or (len(phrase) > 1 and self._has_run(phrase)):
            return SAME
        if senses_of(phrase) & self.senses:
            return SYNONYM
        start = joined[:_SHORTEST_ROOT]
        kin = (term for term in self.terms if term.startswith(start))
        return RELATIVE if len(phrase) == 1 and any(_are_relatives(joined, term) for term in kin) else 0.0

    def _has_run(self, phrase: Phrase) -> bool:
        return phrase[0] in self.stems and any(
            self.stems[at : at + len(phrase)] == phrase for at in range(len(self.stems))
        )


@lru_cache(maxsize=4096)
def vocabulary_of(text: str) -> Vocabulary:
    written = tuple(words(text))
    stems = tuple(map(stem, written))
    runs = (stems[at : at + size] for at in range(len(stems)) for size in range(1, LONGEST_PHRASE + 1))
    return Vocabulary(
        written=written,
        stems=stems,
        terms=frozenset(root for word, root in zip(written, stems, strict=True) if word not in STOP_WORDS),
        content={root: word for word, root in zip(written, stems, strict=True) if _is_content(word, root)},
        compounds=frozenset(stem(one + other) for one, other in pairwise(written)),
        senses=frozenset().union(*filter(None, map(_senses().get, runs))),
    )


def senses_of(phrase: Phrase) -> frozenset[int]:
    return _senses().get(phrase, frozenset())


def synonyms_of(phrase: Phrase) -> list[Phrase]:
    return [other for sense in sorted(senses_of(phrase)) for other in _synonyms()[sense] if other != phrase]


@cache
def listed(heading: str) -> frozenset[Phrase]:
    return frozenset(map(_phrase, lexicon.listed("asking", heading)))


def _is_content(word: str, root: str) -> bool:
    is_slight = word in STOP_WORDS or (root,) in listed("empty") or (root,) in listed("light")
    return word.isalpha() and not is_slight


def _are_relatives(one: str, other: str) -> bool:
    """One is the other with a short ending that the stemmer leaves alone, as in refer and referral."""
    short, long = (one, other) if len(one) < len(other) else (other, one)
    return len(short) >= _SHORTEST_ROOT and len(long) - len(short) <= 3 and long.startswith(short) and long.isalpha()


def _phrase(text: str) -> Phrase:
    return tuple(map(stem, words(text)))


@cache
def _synonyms() -> list[list[Phrase]]:
    return [list(map(_phrase, lexicon.items(line))) for line in lexicon.sections("asking")["synonyms"]]


@cache
def _senses() -> dict[Phrase, frozenset[int]]:
    found = defaultdict(set)
    for sense, phrases in enumerate(_synonyms()):
        for phrase in phrases:
            found[phrase].add(sense)
    return {phrase: frozenset(senses) for phrase, senses in found.items()}
