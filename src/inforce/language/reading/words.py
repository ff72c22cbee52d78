"""The words of a sentence, each with its meaning and the part it plays."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, lru_cache

from inforce.language import lexicon
from inforce.text import words as plain

Span = tuple[int, int]

_WORD = re.compile(r"[cCfF](?:\+\+|#)|[nN]on-[a-z]+|[^\W_]+?(?=n't\b)|n't\b|[^\W_]+")
_LITERAL = re.compile(
    r"""`[^`]+`|"[^"]{1,40}"|(?<!\w)'[^']{1,40}'(?!\w)|(?<!\w)[#@/.][a-z][\w./-]*|\b\w\w+[.@]\w\w[\w./@-]*"""
)
_NUMBERED = re.compile(r"\b([A-Za-z]{2,})(\d+)\b")
_SPELLINGS = {"n't": "not", "c++": "cplusplus", "c#": "csharp", "f#": "fsharp"}


class Part(Enum):
    GRAMMAR = auto()  # also chatter, and markers such as "by default"
    VERB = auto()  # one that any setting could take: use, get, require
    ATTRIBUTE = auto()  # a noun that any setting could have: limit, period, tool
    CONTENT = auto()
    QUANTITY = auto()


_NOMINAL = (Part.CONTENT, Part.ATTRIBUTE)


@dataclass(slots=True)
class Word:
    text: str  # in lower case
    start: int
    end: int
    stem: str
    key: str  # shared by synonyms
    part: Part
    name: bool = False  # written as a name: with a capital, a digit or quotation marks
    literal: bool = False  # in quotation marks, or part of an address
    choice: str = ""  # the kind of thing that it is a listed choice of
    joined: bool = False  # no punctuation parts it from the word before
    opens: bool = False  # it has a capital, but so would any word in its place
    verb: bool = False

    @property
    def nominal(self) -> bool:
        return self.part in _NOMINAL

    def within(self, spans: Sequence[Span]) -> bool:
        for start, end in spans:  # noqa: SIM110 (this runs for every word, and a generator doubles its cost)
            if start < self.end and self.start < end:
                return True
        return False


stem = lru_cache(maxsize=50_000)(plain.stem)


def part_versions(text: str) -> str:
    """ "pg17" becomes "pg 17"."""
    names = _choices().meanings
    return _NUMBERED.sub(
        lambda name: (
            f"{name[1]} {name[2]}" if (name[1].lower(),) in names and (name[0].lower(),) not in names else name[0]
        ),
        text,
    )


def split_words(text: str) -> list[Word]:
    literals = [match.span() for match in _LITERAL.finditer(text)]
    words: list[Word] = []
    for match in _WORD.finditer(text):
        written = match.group()
        lower, root, part = _looked_up(written)
        gap = text[words[-1].end : match.start()] if words else "."
        word = Word(lower, match.start(), match.end(), root, root, part)
        word.literal = bool(literals) and word.within(literals)
        word.joined = (not gap.strip(" -_'`\"/") and gap != " - ") or (word.literal and gap in (".", "@"))
        opens = gap.rstrip(" \"'`").endswith((".", "!", "?", "|", ";"))
        opens = opens or (gap.startswith(":") and text.count(" ", match.end()) > 2)
        word.name = word.literal or _looks_like_a_name(written, opens and not text.startswith("'s", match.end()))
        word.opens = opens and not word.name and written.istitle()
        word.name = word.name and (part is not Part.GRAMMAR or not opens or written.isupper())
        if word.name and (written in ("IT", "US") or word.nominal or word.literal):
            word.part = Part.CONTENT
        words.append(word)
    if sum(word.name for word in words) > max(3, 0.7 * len(words)):  # in title case or capitals
        for word in words:
            word.name = word.literal
    return words


def idioms_in(words: Sequence[Word]) -> list[Span]:
    """Listed phrases, whose numbers count nothing: "two-factor", "one on one"."""
    found = _synonyms().find([word.stem for word in words])
    return [(words[start].start, words[stop - 1].end) for start, stop, _ in found if stop - start > 1]


def with_meanings(text: str, words: list[Word]) -> list[Word]:
    """Runs of words that have one listed meaning become one word."""
    merged: dict[int, Word] = {}
    taken: set[int] = set()
    spelled = ["" if word.part is Part.QUANTITY else word.text for word in words]
    for start, stop, (kind, key, written) in _choices().find(spelled):
        if text.startswith(written, words[start].start) and (start or written.isupper() or not written):
            merged[start] = word = _merge(words[start:stop], stem(key))
            word.choice = kind
            taken.update(range(start, stop))
    for start, stop, key in _synonyms().find([word.stem for word in words]):
        span = words[start:stop]
        if span[-1].text == "in" and span[0].text.endswith("ing") and stop < len(words):
            continue  # "logging in production"
        if taken.isdisjoint(range(start, stop)) and all(word.joined for word in span[1:]) and not _is_grammar(span):
            merged[start] = _merge(span, key)
            taken.update(range(start, stop))
    return [merged.get(at, word) for at, word in enumerate(words) if at in merged or at not in taken]


@cache
def phrases(heading: str, *, inflected: bool = True) -> lexicon.Phrases[str]:
    """One section of the general word list, to be looked for among stems, or else among words as written."""
    return lexicon.Phrases(
        (tuple(stem(word) if inflected else word for word in phrase.split()), phrase)
        for phrase in lexicon.listed("words", heading)
    )


def _is_grammar(span: Sequence[Word]) -> bool:
    return len(span) == 1 and span[0].part in (Part.GRAMMAR, Part.QUANTITY) and span[0].text != "own"


def _merge(span: Sequence[Word], key: str) -> Word:
    first, text = span[0], " ".join(word.text for word in span)
    part = first.part if len(span) == 1 and first.part is Part.ATTRIBUTE else Part.CONTENT
    return replace(first, text=text, end=span[-1].end, stem=stem(text.replace(" ", "")), key=key, part=part)


def _looks_like_a_name(written: str, opens_sentence: bool) -> bool:
    if written.islower() or written.isdigit():
        return any(map(str.isdigit, written))
    return len(written) > 1 and written.isascii() and not (opens_sentence and written.istitle() and written.isalpha())


@lru_cache(maxsize=50_000)
def _looked_up(written: str) -> tuple[str, str, Part]:
    lower = _SPELLINGS.get(written.lower(), written.lower().replace("-", ""))
    return lower, stem(lower), _part(lower)


def _part(word: str) -> Part:
    if word in lexicon.listed("words", "grammar"):
        return Part.GRAMMAR
    if (stem(word),) in phrases("attribute").meanings and word not in ("use", "used", "using", "uses"):
        return Part.ATTRIBUTE
    return Part.VERB if (stem(word),) in phrases("verb").meanings else Part.CONTENT


def _entries(lines: list[str]) -> list[list[str]]:
    return [lexicon.items(entry) for entry in ";".join(lines).split(";")]


@cache
def _choices() -> lexicon.Phrases[tuple[str, str, str]]:
    """Each name gives its kind, its first name, and its spelling if it needs capitals."""
    synonyms = _synonyms().meanings
    return lexicon.Phrases(
        (
            tuple(name.lower().split()),
            (kind, synonyms.get(_stems(names[0]), names[0].lower()), "" if name.islower() else name),
        )
        for kind, lines in lexicon.sections("choices").items()
        for names in _entries(lines)
        for name in names
    )


@cache
def _synonyms() -> lexicon.Phrases[str]:
    return lexicon.Phrases(
        (_stems(name), "".join(_stems(names[0])))
        for lines in lexicon.sections("synonyms").values()
        for names in _entries(lines)
        for name in names
    )


def _stems(phrase: str) -> tuple[str, ...]:
    return tuple(map(stem, phrase.lower().split()))
