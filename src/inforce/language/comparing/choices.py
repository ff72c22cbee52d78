"""Finds the tool, owner or name that one sentence picks in place of the other's."""

from collections.abc import Iterator
from dataclasses import dataclass

from inforce.language.comparing.difference import Difference, Point, holding
from inforce.language.comparing.matching import unmatched
from inforce.language.lexicon import listed
from inforce.language.reading import Reading
from inforce.language.reading.stance import Stance
from inforce.language.reading.verbs import is_auxiliary
from inforce.language.reading.words import Part, Span, Word, phrases
from inforce.language.scope import find_mentions

_PARTY, _NAME = "party", "name"
_LIMITING = ("for", "in", "on", "at", "during", "with", "from", "under")
_LINKS = ("is", "are", "be", "will", "as")
_NAMES_WHAT_FOLLOWS = ("called", "named", "codenamed", "titled", "dubbed", "codename")


@dataclass(frozen=True, slots=True)
class Pick:
    kind: str
    words: tuple[Word, ...]
    lead: str  # the word before it
    describes: bool  # a noun follows
    limiting: bool  # it may only say what the rule is about: "Python files", "on Android"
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
    doubts = {
        "one of several": not sole and (adding == 2 or "besides" in cues or (_PARTY in kinds and both_required)),
        "only a limit": x.limiting or y.limiting,
        "no one in charge": _PARTY in kinds and "owning" not in cues and "by" not in (x.lead, y.lead),
        "unlike kinds": len(kinds) == 2 and _NAME not in kinds,
    }
    signs = {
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
    if x.limiting and y.limiting:
        return False
    if not (x.certain or y.certain):
        return "owning" in a.cues & b.cues or all(side.words[1].text == "will" for side in (a, b))
    return True


def _strength(x: Pick, y: Pick) -> int:
    alike = x.kind == y.kind
    return 2 * alike + (alike and x.kind != _NAME) - 3 * (x.limiting + y.limiting) + x.certain + y.certain


def _picks(side: Reading, other: Reading) -> Iterator[Pick]:
    own = {id(word) for word in unmatched(side, other)}
    at = 0
    while at < len(side.words):
        kind, stop = _pick_at(side.words, at)
        run = side.words[at:stop]
        fresh = [n for n, word in enumerate(run, at) if id(word) in own and (word.text != "team" or len(run) == 1)]
        if kind == _NAME and run[0].literal:
            if fresh or _is_new_literal(run, side, other):
                yield _pick(kind, side, at, stop)
        elif fresh:
            yield _pick(kind, side, *((at, stop) if kind == _PARTY else (fresh[0], fresh[-1] + 1)))
        at = max(stop, at + 1)


def _pick(kind: str, side: Reading, first: int, stop: int) -> Pick:
    words = side.words
    before = [word for word in words[:first] if word.text not in ("the", "a", "an", "all", "our", "your", "every")]
    lead = before[-1].text if before else ""
    following = words[stop] if stop < len(words) and words[stop].joined else None
    describes = following is not None and following.nominal and not following.verb and not _is_verb(following)
    possesses = following is not None and following.text == "s" and kind != _PARTY
    in_subject = not any(word.verb or is_auxiliary(word) or not word.joined for word in words[1:stop])
    in_subject = in_subject and not words[0].verb and any(word.verb or is_auxiliary(word) for word in words[stop:])
    scoped = kind == _NAME and any(
        m.limiting and m.start <= words[first].start < m.end for m in find_mentions(side.text)
    )
    limiting = lead == "for" or (len(before) == 1 and lead in _LIMITING) or possesses
    certain = kind != _NAME or first > 0 or stop > 1 or words[0].name
    return Pick(kind, words[first:stop], lead, describes, limiting or (in_subject and (describes or scoped)), certain)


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
