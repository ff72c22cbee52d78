"""Finds the tool, owner or name that one sentence picks in place of the other's."""

from collections.abc import Iterator
from dataclasses import dataclass

from inforce.language.comparing.difference import Difference, Point
from inforce.language.comparing.matching import unmatched
from inforce.language.reading import Reading
from inforce.language.reading.words import Part, Span, Word, phrases
from inforce.language.scope import find_mentions

_PARTY, _NAME = "party", "name"
_LIMITING = ("for", "in", "on", "at", "during", "with", "from", "under")
_BESIDES = ("also", "too", "additionally")
_LINKS = ("is", "are", "be", "will", "as")
_NAMES_WHAT_FOLLOWS = ("called", "named", "codenamed", "titled", "dubbed", "codename")


@dataclass(frozen=True, slots=True)
class Pick:
    kind: str
    words: tuple[Word, ...]
    limiting: bool  # it may only say what the rule is about: "Python files", "on Android"
    certain: bool = True  # false of a first word, whose capital shows nothing

    @property
    def span(self) -> Span:
        return self.words[0].start, self.words[-1].end


def choice_difference(a: Reading, b: Reading) -> Difference | None:
    ours, theirs = list(_picks(a, b)), list(_picks(b, a))
    options = [(x, y) for x in ours for y in theirs if _rivals(x, y, a, b)]
    if not options:
        return None
    x, y = max(options, key=lambda pair: (_strength(*pair), pair[0].span[0] + pair[1].span[0]))
    cues, kinds = a.cues | b.cues, {x.kind, y.kind}
    sole = "excluding" in cues or (_PARTY not in kinds and any(_is_equated(*side) for side in ((x, a), (y, b))))
    doubts = {
        "one of several": not sole
        and ("adding" in a.cues & b.cues or any(word.text in _BESIDES for word in (*a.words, *b.words))),
        "only a limit": x.limiting or y.limiting,
        "no one in charge": _PARTY in kinds and "owning" not in cues,
        "unlike kinds": len(kinds) == 2 and _NAME not in kinds,
    }
    signs = {
        "listed": len(kinds) == 1 and not kinds & {_PARTY, _NAME},
        "owner": _PARTY in kinds and "owning" in a.cues & b.cues,
        "naming": _NAME in kinds and "naming" in cues,
        "sole": sole,
        "another pick": sum(pick.certain for pick in (*ours, *theirs)) > 2,
        "literals": x.words[0].literal and y.words[0].literal,
        "one adds": "adding" in cues,
        "uncertain name": not (x.certain and y.certain),
    }
    spans = _whole(x.span, a.text), _whole(y.span, b.text)
    return Difference(
        Point.CHOICE,
        f'"{a.quote(spans[:1])}" against "{b.quote(spans[1:])}"',
        spans[:1],
        spans[1:],
        frozenset(name for name, holds in doubts.items() if holds),
        frozenset(name for name, holds in signs.items() if holds),
    )


def _rivals(x: Pick, y: Pick, a: Reading, b: Reading) -> bool:
    if x.limiting and y.limiting:
        return False
    if not (x.certain or y.certain):
        return "owning" in a.cues & b.cues
    return True


def _strength(x: Pick, y: Pick) -> int:
    alike = x.kind == y.kind
    return 2 * alike + (alike and x.kind != _NAME) - 3 * (x.limiting + y.limiting) + x.certain + y.certain


def _picks(side: Reading, other: Reading) -> Iterator[Pick]:
    own = {id(word) for word in unmatched(side, other)}
    words = side.words
    at = 0
    while at < len(words):
        kind, stop = _pick_at(words, at)
        run = words[at:stop]
        fresh = [n for n in range(at, stop) if id(words[n]) in own]
        whole = kind == _PARTY or (kind == _NAME and run[0].literal)
        if fresh or (whole and kind == _NAME and _is_new_literal(run, side, other)):
            first, last = (at, stop) if whole else (fresh[0], fresh[-1] + 1)
            certain = kind != _NAME or at > 0 or len(run) > 1 or run[0].name
            yield Pick(kind, words[first:last], _is_limiting(side, first, last, kind), certain)
        at = max(stop, at + 1)


def _is_new_literal(run: tuple[Word, ...], side: Reading, other: Reading) -> bool:
    literals = " ".join(word.text for word in other.words if word.literal)
    return (
        bool(literals)
        and side.quote([_whole((run[0].start, run[-1].end), side.text)]).lower() not in other.text.lower()
    )


def _pick_at(words: tuple[Word, ...], at: int) -> tuple[str, int]:
    word = words[at]
    if word.text in ("head", "vp", "director") and at + 2 < len(words) and words[at + 1].text == "of":
        return _PARTY, at + 3
    stop = at
    could_be_party = word.choice in ("", _PARTY) and not word.literal and not _is_verb(word)
    while (
        could_be_party and stop < min(at + 3, len(words)) and words[stop].nominal and (stop == at or words[stop].joined)
    ):
        stop += 1
        if stop - at > 1 and _is_party(words[stop - 1]) and not _is_verb(words[stop - 2]):
            return _PARTY, stop
    if word.choice:
        return word.choice, at + 1
    acts = at == 0 and word.nominal and len(words) > 2 and _is_verb(words[1])
    if could_be_party and ((word.part is Part.CONTENT and _is_party(word)) or acts):
        return _PARTY, at + 1
    announced = at > 0 and words[at - 1].text in _NAMES_WHAT_FOLLOWS
    if word.name or (word.part is Part.CONTENT and (announced or (at == 0 and _could_open_with_a_name(words)))):
        stop = at + 1
        while stop < len(words) and words[stop].name and words[stop].joined and not words[stop].choice:
            stop += 1
        return _NAME, stop
    return "", at


def _is_party(word: Word) -> bool:
    return (word.text.split()[-1].removesuffix("s"),) in phrases(
        "party", inflected=False
    ).meanings or word.text == "ops"


def _is_verb(word: Word) -> bool:
    return word.text.endswith("s") and (word.stem,) in phrases("owning").meanings


def _could_open_with_a_name(words: tuple[Word, ...]) -> bool:
    following = words[1] if len(words) > 1 else words[0]
    return following.name or following.text in (*_LINKS[:1], "will", "has", "for") or following.text.endswith("s")


def _is_limiting(side: Reading, first: int, stop: int, kind: str) -> bool:
    words = side.words
    before = [word for word in words[:first] if word.text not in ("the", "a", "an", "all", "our", "every")]
    after = words[stop : stop + 1]
    lead = before[-1].text if before else ""
    if lead == "for" or (len(before) == 1 and lead in _LIMITING) or (after and after[0].text == "s" and kind != _PARTY):
        return True
    in_subject = not any(word.part is Part.VERB or word.text in _LINKS or word.text.endswith("ed") for word in before)
    modifies = bool(after) and after[0].joined and after[0].nominal and not _is_verb(after[0])
    has_verb = any(word.part is Part.VERB or word.text in (*_LINKS, "must", "may", "should") for word in words[stop:])
    if in_subject and modifies and has_verb and all(word.joined for word in words[1:stop]):
        return True
    scoped = any(m.limiting and m.start <= words[first].start < m.end for m in find_mentions(side.text))
    return scoped and kind == _NAME and any(word.part is Part.VERB for word in words[stop:])


def _is_equated(pick: Pick, side: Reading) -> bool:
    """ "The database is MySQL", "MySQL is our database"."""
    before = [word.text for word in side.words if word.end <= pick.span[0]]
    after = [word.text for word in side.words if word.start >= pick.span[1]]
    labelled = side.text[: pick.span[0]].rstrip(" `").endswith(":")
    return (
        labelled
        or before[-1:] in (["is"], ["be"])
        or (after[:1] in (["is"], ["as"]) and after[1:2] in (["the"], ["our"], ["its"]))
    )


def _whole(span: Span, text: str) -> Span:
    """Widens "east" to the whole of "us-east-1"."""
    start, end = span
    while start > 0 and (text[start - 1].isalnum() or text[start - 1] in "-_./#@"):
        start -= 1
    while end < len(text) and (text[end].isalnum() or (text[end] in "-_./@" and text[end + 1 : end + 2].isalnum())):
        end += 1
    return start, end
