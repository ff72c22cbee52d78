"""Finds the tool, owner or name that one sentence picks in place of the other's."""

from itertools import zip_longest

from inforce.language.comparing.difference import Difference, Point, holding
from inforce.language.comparing.picks import NAME, PARTY, Pick, find_picks, whole
from inforce.language.lexicon import listed
from inforce.language.reading import Reading
from inforce.language.reading.stance import Stance
from inforce.language.reading.words import Word, phrases
from inforce.language.scope import find_mentions


def choice_difference(a: Reading, b: Reading) -> Difference | None:
    ours, theirs = list(find_picks(a, b)), list(find_picks(b, a))
    options = [(x, y) for x in ours for y in theirs if _rivals(x, y, a, b)]
    if not options:
        return None
    x, y = max(options, key=lambda pair: (_strength(*pair), pair[0].span[0] + pair[1].span[0]))
    cues, kinds = a.cues | b.cues, {x.kind, y.kind}
    sole = "excluding" in cues or (PARTY not in kinds and any(_is_equated(*side) for side in ((x, a), (y, b))))
    adding = _is_added(x, a) + _is_added(y, b)
    both_required = all(side.clauses[0].stance is Stance.REQUIRES for side in (a, b))
    adding = 2 if all(side.clauses[0].stance is Stance.PERMITS for side in (a, b)) else adding
    doubts = {
        "one of several": not sole and (adding == 2 or "besides" in cues or (PARTY in kinds and both_required)),
        "no one in charge": PARTY in kinds and "owning" not in cues and "by" not in (x.lead, y.lead),
        "unlike kinds": len(kinds) == 2 and NAME not in kinds,
    }
    signs: dict[str, object] = {
        "listed": len(kinds) == 1 and not kinds & {PARTY, NAME},
        "owner": PARTY in kinds and "owning" in a.cues & b.cues,
        "naming": NAME in kinds and "naming" in cues,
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
        NAME in kinds and x.describes and y.describes and not (x.words[0].literal or "naming" in cues)
    )
    spans = whole(x.span, a.text), whole(y.span, b.text)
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
    return 2 * alike + (alike and x.kind != NAME) + x.certain + y.certain


def _is_added(pick: Pick, side: Reading) -> bool:
    """ "We support Firefox" leaves room for Chrome."""
    before = [word for word in side.words if word.end <= pick.span[0]]
    near = before[-5:] if len(before) > 1 else side.words[:5]
    near = [word for word, then in zip_longest(near, near[1:]) if not (then and _is_perfect(word, then))]
    places = any(m.term[0] == "place" and m.start == pick.span[0] for m in find_mentions(side.text))
    return (places and pick.lead == "to") or (
        pick.lead != "by" and any(phrases("adding").find([word.stem for word in near]))
    )


def _is_perfect(word: Word, following: Word) -> bool:
    """The "have" of "we have settled on" possesses nothing."""
    return word.text in ("have", "has") and following.text.partition(" ")[0].endswith(("ed", "en"))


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
