"""The tools, people and names in a sentence that the other lacks, and that could be its value."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile

from inforce.language.comparing.matching import unmatched
from inforce.language.reading import Reading
from inforce.language.reading.amounts import Use
from inforce.language.reading.verbs import is_auxiliary
from inforce.language.reading.words import Part, Span, Word, phrases, stem

PARTY, NAME = "party", "name"
_LIMITING = ("for", "in", "on", "at", "during", "with", "from", "under")
_DETERMINERS = ("the", "a", "an", "all", "our", "your", "every")
_HAS_IT_DONE = re.compile(
    r"(?:is|are|will be) (?!used|the|our)\w+(?:ed|en|lt)\b|uses?\b|runs? (?:on|with|in)\b|must|may|can|s\b"
)
_LINKS = ("is", "are", "be", "will", "as")
_NAMES_WHAT_FOLLOWS = ("called", "named", "codenamed", "titled", "dubbed", "codename")


@dataclass(frozen=True, slots=True)
class Pick:
    kind: str
    words: tuple[Word, ...]
    lead: str  # the word before it
    describes: bool  # a noun follows
    certain: bool  # false of a first word, whose capital shows nothing

    @property
    def span(self) -> Span:
        return self.words[0].start, self.words[-1].end


def find_picks(side: Reading, other: Reading) -> Iterator[Pick]:
    own = {id(word) for word in unmatched(side, other)}
    at = 0
    while at < len(side.words):
        kind, stop = _pick_at(side.words, at)
        run = side.words[at:stop]
        fresh = [n for n, word in enumerate(run, at) if id(word) in own and (word.text != "team" or len(run) == 1)]
        if kind == NAME and run[0].literal:
            if fresh or _is_new_literal(run, side, other):
                yield from _pick(kind, side, at, stop)
        elif fresh:
            yield from _pick(kind, side, *((at, stop) if kind == PARTY else (fresh[0], fresh[-1] + 1)))
        at = max(stop, at + 1)


def _pick(kind: str, side: Reading, first: int, stop: int) -> Iterator[Pick]:
    """Nothing, if the name only says what the rule is about."""
    words = side.words
    before = [word.text for word in words[:first] if word.text not in _DETERMINERS and word.stem]
    lead = before[-1] if before else ""
    after = list(takewhile(lambda word: word.joined, words[stop : stop + 3]))
    describes = bool(after) and after[0].nominal and not after[0].verb and not _is_verb(after[0])
    said = " ".join(word.text for word in after)
    if lead == "for" or (lead == "of" and kind == NAME) or (len(before) == 1 and lead in _LIMITING):
        return
    if kind == NAME and any(amount.use is Use.VALUE and amount.span[0] > words[first].start for amount in side.amounts):
        return
    if _is_in_subject(words, stop) and (describes or not _acts(kind, side, said, lead)):
        return
    is_the_setting = (
        kind == PARTY and not words[stop - 1].choice and (said.startswith(("of ", "for ")) or lead in ("s", "as"))
    )
    possesses = said.startswith("s ") and not any(phrases("owning").find([word.stem for word in after[1:2]]))
    if not is_the_setting and (kind == PARTY or not possesses):
        yield Pick(
            kind,
            words[first:stop],
            lead,
            describes,
            certain=kind != NAME or any(word.name or not word.opens for word in words[first:stop]),
        )


def _is_in_subject(words: tuple[Word, ...], stop: int) -> bool:
    verbs = [at for at, word in enumerate(words) if word.verb or is_auxiliary(word)]
    return (
        bool(verbs)
        and verbs[0] >= stop
        and all(word.joined or not before.stem for before, word in pairwise(words[:stop]))
    )


def _acts(kind: str, side: Reading, following: str, lead: str) -> bool:
    """A subject can be the value, as in "Priya owns billing", but not in "Billing runs three replicas"."""
    if any(amount.use is Use.VALUE for amount in side.amounts):
        return False
    if kind != NAME:
        return True
    return lead not in _LIMITING and not _HAS_IT_DONE.match(following)


def _is_new_literal(run: tuple[Word, ...], side: Reading, other: Reading) -> bool:
    literals = " ".join(word.text for word in other.words if word.literal)
    return (
        bool(literals) and side.quote([whole((run[0].start, run[-1].end), side.text)]).lower() not in other.text.lower()
    )


def _pick_at(words: tuple[Word, ...], at: int) -> tuple[str, int]:
    word = words[at]
    if word.text in ("head", "vp", "director") and at + 2 < len(words) and words[at + 1].text == "of":
        return PARTY, at + 3
    stop = at
    could_be_party = word.choice in ("", PARTY) and not (word.literal or word.verb or _is_verb(word))
    while (
        could_be_party and stop < min(at + 3, len(words)) and words[stop].nominal and (stop == at or words[stop].joined)
    ):
        stop += 1
        if stop - at > 1 and _is_party(words[stop - 1]) and not _is_verb(words[stop - 2]):
            return PARTY, stop
    if word.choice and not (word.literal and word.choice == PARTY):
        return word.choice, at + 1
    acts = at == 0 and word.nominal and len(words) > 2 and words[1].key == stem("own")
    if could_be_party and ((word.part is Part.CONTENT and _is_party(word)) or acts):
        return PARTY, at + 1
    announced = at > 0 and words[at - 1].text in _NAMES_WHAT_FOLLOWS
    if word.name or (word.part is Part.CONTENT and (announced or (word.opens and _could_open_with_a_name(words[at:])))):
        stop = at + 1
        while stop < len(words) and words[stop].name and words[stop].joined and not words[stop].choice:
            stop += 1
        return NAME, stop
    return "", at


def _is_party(word: Word) -> bool:
    return (word.text.split()[-1].removesuffix("s"),) in phrases(
        "party", inflected=False
    ).meanings or word.text == "ops"


def _is_verb(word: Word) -> bool:
    return word.text.partition(" ")[0].endswith("s") and any(phrases("owning").find(list(map(stem, word.text.split()))))


def _could_open_with_a_name(words: tuple[Word, ...]) -> bool:
    following = words[1] if len(words) > 1 else words[0]
    return (
        following.name
        or following.text in ("is", "will", "has", "for")
        or following.text.partition(" ")[0].endswith("s")
    )


def whole(span: Span, text: str) -> Span:
    """Widens "east" to the whole of "us-east-1"."""
    start, end = span
    while start > 0 and (text[start - 1].isalnum() or text[start - 1] in "-_./#@"):
        start -= 1
    while end < len(text) and (text[end].isalnum() or (text[end] in "-_./@" and text[end + 1 : end + 2].isalnum())):
        end += 1
    return start, end
