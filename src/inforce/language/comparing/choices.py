"""Finds the tool, owner or name that one sentence picks in place of the other's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile

from inforce.language.comparing.difference import Difference, Point, holding
from inforce.language.comparing.matching import unmatched
from inforce.language.lexicon import listed
from inforce.language.reading import Reading
from inforce.language.reading.amounts import Use
from inforce.language.reading.stance import Stance
from inforce.language.reading.verbs import is_auxiliary
from inforce.language.reading.words import Part, Span, Word, phrases, stem
from inforce.language.scope import find_mentions

_PARTY, _NAME = "party", "name"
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


def choice_difference(a: Reading, b: Reading) -> Difference | None:
    ours, theirs = list(_picks(a, b)), list(_picks(b, a))
    options = [(x, y) for x in ours for y in theirs if _rivals(x, y, a, b)]
    if not options:
        return None
    x, y = max(options, key=lambda pair: (_strength(*pair), pair[0].span[0] + pair[1].span[0]))
    cues, kinds = a.cues | b.cues, {x.kind, y.kind}
    sole = "excluding" in cues or (_PARTY not in kinds and any(_is_equated(*side) for side in ((x, a), (y, b))))
    adding = _is_added(x, a) + _is_added(y, b)
    both_required = all(side.clauses[0].stance is Stance.REQUIRES for side in (a, b))
    adding = 2 if all(side.clauses[0].stance is Stance.PERMITS for side in (a, b)) else adding
    doubts = {
        "one of several": not sole and (adding == 2 or "besides" in cues or (_PARTY in kinds and both_required)),
        "no one in charge": _PARTY in kinds and "owning" not in cues and "by" not in (x.lead, y.lead),
        "unlike kinds": len(kinds) == 2 and _NAME not in kinds,
    }
    signs: dict[str, object] = {
        "listed": len(kinds) == 1 and not kinds & {_PARTY, _NAME},
        "owner": _PARTY in kinds and "owning" in a.cues & b.cues,
        "naming": _NAME in kinds and "naming" in cues,
        "sole": sole,
        "means": {x.lead, y.lead} <= listed("words", "means"),
        "another pick": sum(pick.certain for pick in (*ours, *theirs)) > 2,
        "literals": x.words[0].literal and y.words[0].literal,
        "one adds": adding,
        "describes a noun": x.describes or y.describes,
        "uncertain name": not (x.certain and y.certain),
    }
    vouched = any(signs[cue] for cue in ("listed", "owner", "naming", "sole", "means"))
    signs["just a name"] = not vouched
    doubts["names a kind of thing"] = (
        _NAME in kinds and x.describes and y.describes and not (x.words[0].literal or "naming" in cues)
    )
    spans = _whole(x.span, a.text), _whole(y.span, b.text)
    return Difference(
        Point.CHOICE,
        f'"{a.quote(spans[:1])}" against "{b.quote(spans[1:])}"',
        spans[:1],
        spans[1:],
        holding(doubts),
        holding(signs),
    )


def _rivals(x: Pick, y: Pick, a: Reading, b: Reading) -> bool:
    return x.certain or y.certain or "owning" in a.cues & b.cues or all(side.words[1].text == "will" for side in (a, b))


def _strength(x: Pick, y: Pick) -> int:
    alike = x.kind == y.kind
    return 2 * alike + (alike and x.kind != _NAME) + x.certain + y.certain


def _picks(side: Reading, other: Reading) -> Iterator[Pick]:
    own = {id(word) for word in unmatched(side, other)}
    at = 0
    while at < len(side.words):
        kind, stop = _pick_at(side.words, at)
        run = side.words[at:stop]
        fresh = [n for n, word in enumerate(run, at) if id(word) in own and (word.text != "team" or len(run) == 1)]
        if kind == _NAME and run[0].literal:
            if fresh or _is_new_literal(run, side, other):
                yield from _pick(kind, side, at, stop)
        elif fresh:
            yield from _pick(kind, side, *((at, stop) if kind == _PARTY else (fresh[0], fresh[-1] + 1)))
        at = max(stop, at + 1)


def _pick(kind: str, side: Reading, first: int, stop: int) -> Iterator[Pick]:
    """Nothing, if the name only says what the rule is about."""
    words = side.words
    before = [word.text for word in words[:first] if word.text not in _DETERMINERS and word.stem]
    lead = before[-1] if before else ""
    after = list(takewhile(lambda word: word.joined, words[stop : stop + 3]))
    describes = bool(after) and after[0].nominal and not after[0].verb and not _is_verb(after[0])
    said = " ".join(word.text for word in after)
    if lead == "for" or (lead == "of" and kind == _NAME) or (len(before) == 1 and lead in _LIMITING):
        return
    if kind == _NAME and any(
        amount.use is Use.VALUE and amount.span[0] > words[first].start for amount in side.amounts
    ):
        return
    if _is_in_subject(words, stop) and (describes or not _acts(kind, side, said, lead)):
        return
    is_the_setting = kind == _PARTY and (said.startswith(("of ", "for ")) or lead == "s")
    if not is_the_setting and (kind == _PARTY or said.partition(" ")[0] != "s"):
        yield Pick(
            kind,
            words[first:stop],
            lead,
            describes,
            certain=kind != _NAME or any(word.name or not word.opens for word in words[first:stop]),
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
    if kind != _NAME:
        return True
    return lead not in _LIMITING and not _HAS_IT_DONE.match(following)


def _is_added(pick: Pick, side: Reading) -> bool:
    """ "We support Firefox" leaves room for Chrome."""
    before = [word for word in side.words if word.end <= pick.span[0]]
    near = before[-5:] if len(before) > 1 else side.words[:5]
    places = any(m.term[0] == "place" and m.start == pick.span[0] for m in find_mentions(side.text))
    return (places and pick.lead == "to") or (
        pick.lead != "by" and any(phrases("adding").find([word.stem for word in near]))
    )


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
    could_be_party = word.choice in ("", _PARTY) and not (word.literal or word.verb or _is_verb(word))
    while (
        could_be_party and stop < min(at + 3, len(words)) and words[stop].nominal and (stop == at or words[stop].joined)
    ):
        stop += 1
        if stop - at > 1 and _is_party(words[stop - 1]) and not _is_verb(words[stop - 2]):
            return _PARTY, stop
    if word.choice:
        return word.choice, at + 1
    acts = at == 0 and word.nominal and len(words) > 2 and words[1].key == stem("own")
    if could_be_party and ((word.part is Part.CONTENT and _is_party(word)) or acts):
        return _PARTY, at + 1
    announced = at > 0 and words[at - 1].text in _NAMES_WHAT_FOLLOWS
    if word.name or (word.part is Part.CONTENT and (announced or (word.opens and _could_open_with_a_name(words[at:])))):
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
