"""The stretches of a sentence that a reader should look at first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from inforce.text.quantities import find_quantities
from inforce.text.retired_names import NameMatcher
from inforce.text.words import compounds, terms, words

Span = tuple[int, int]

_JOINERS = "'’._"
_MODALS = frozenset({"can", "may", "must", "shall", "should"})  # search passes over them, but a rule turns on them
_MOST_MARKED = 0.5  # of a sentence's words: beyond that, marks point at nothing


@dataclass(frozen=True, slots=True)
class Part:
    text: str
    marked: bool = False


def parts(text: str, spans: Iterable[Span]) -> list[Part]:
    """The whole text, cut at the spans. Spans with only spaces between them are joined."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and not text[joined[-1][1] : start].strip():
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    cuts = [0, *(edge for span in joined for edge in span), len(text)]
    pieces = (Part(text[cuts[at] : cuts[at + 1]], marked=at % 2 == 1) for at in range(len(cuts) - 1))
    return [piece for piece in pieces if piece.text]


def differing(text: str, rivals: Sequence[str], reason: str = "") -> list[Span]:
    """The values that exclude a rival's, else the words that a rival lacks. ``reason`` may say which of them matter."""
    theirs = [quantity for rival in rivals for quantity in find_quantities(rival)]
    amounts = [
        (ours.start, ours.end)
        for ours in find_quantities(text)
        if any(map(ours.excludes, theirs)) and sum(map(ours.equals, theirs)) < len(rivals)
    ]
    if amounts or not rivals:
        return amounts
    shared = set.intersection(*(_stems(rival) for rival in rivals))
    found = [((start, end), stems) for start, end in _words(text) if (stems := _stems(text[start:end]))]
    own = [(span, stems) for span, stems in found if not stems <= shared]
    cited = set(terms(reason))
    named = [span for span, stems in own if stems <= cited]
    return named or ([span for span, _ in own] if len(own) <= _MOST_MARKED * len(found) else [])


def changed(text: str, other: str) -> list[Span]:
    """What the other version of an edited sentence does not have."""
    ours = _words_and_signs(text)
    theirs = [other[start:end] for start, end in _words_and_signs(other)]
    matcher = SequenceMatcher(None, [text[start:end] for start, end in ours], theirs, autojunk=False)
    edits = ((first, after) for tag, first, after, _, _ in matcher.get_opcodes() if tag in ("replace", "delete"))
    return [(ours[first][0], ours[after - 1][1]) for first, after in edits]


def naming(text: str, old: str, new: str) -> list[Span]:
    """Each mention of either name of a rename."""
    matchers = NameMatcher([(old, new)]), NameMatcher([(new, old)])
    return [(use.start, use.end) for matcher in matchers for use in matcher.find(text, everywhere=True)]


def _words(text: str) -> list[Span]:
    """The span of each word, with the signs that end `C++` and `C#`."""
    return [(start, len(text) - len(text[end:].lstrip("+#"))) for start, end in compounds(text, _JOINERS)]


def _words_and_signs(text: str) -> list[Span]:
    found = _words(text)
    in_a_word = {at for start, end in found for at in range(start, end)}
    return sorted(
        [*found, *((at, at + 1) for at, sign in enumerate(text) if at not in in_a_word and not sign.isspace())]
    )


def _stems(text: str) -> set[str]:
    return {*terms(text), *_MODALS.intersection(words(text))}
