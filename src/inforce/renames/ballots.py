"""Put a short text with just two names to the vote, which adds what the cues missed and overrules weak ones."""

from collections.abc import Iterator
from typing import NamedTuple

from inforce.core.documents import Role
from inforce.renames.cues import Force, forces_of, pattern
from inforce.renames.kinds import can_be_names, is_other_change, is_product
from inforce.renames.mentions import Form
from inforce.renames.pairs import Name, Pair
from inforce.renames.reading import MARKED_NAME, Reading, stands, windows
from inforce.renames.vote import chance, has_evidence, is_about_naming
from inforce.text.names.forms import key_of

_LONGEST = 240
_LIKELY = 0.5
_VERY_LIKELY = 0.7
_UNLIKELY = 0.05


class Ballot(NamedTuple):
    pair: Pair  # in the order written
    words: str
    window: dict[int, Reading]


def after_the_vote(cued: list[Pair], readings: list[Reading]) -> list[Pair]:
    cued_at = {name.index for pair in cued for name in (pair.old, pair.new)}
    voters, won = {}, []
    for pair, words, window in ballots(readings):
        voters[pair.first.place, pair.last.place] = words
        if cued_at.isdisjoint(window):
            won += [each for each in (pair, Pair(pair.new, pair.old)) if _wins(each, words) and stands(each, window)]
    return [pair for pair in cued if not _loses(pair, voters.get((pair.first.place, pair.last.place)))] + won


def ballots(readings: list[Reading]) -> Iterator[Ballot]:
    for reading, window in windows(readings):
        if len(reading.text) > _LONGEST or sum(len(other.text) for other in window.values()) > 2 * _LONGEST:
            continue
        near = [other for other in window.values() if _may_vote(other, reading)]
        if not any(pattern(MARKED_NAME).search(other.text) for other in near) or not reading.candidates:
            continue
        names = _two_names([name for other in near for name in other.candidates])
        if names and names[0].index == reading.index:
            voters = [other for other in near if names[0].index - 1 <= other.index <= names[1].index + 1]
            if sum(len(other.text) for other in voters) <= _LONGEST:
                yield Ballot(Pair(*names), " " + "".join(other.sentence.whole[1:] for other in voters), window)


def _may_vote(other: Reading, reading: Reading) -> bool:
    """Only its own paragraph does: the next item of a list is another matter."""
    passage = other.passage
    return len(other.text) <= _LONGEST and passage.block == reading.passage.block and passage.role is not Role.HEADER


def _two_names(names: list[Name]) -> list[Name]:
    """Beside two plainer names, a lone capitalised word is a team or a person, as in "Legal says"."""
    distinct = list({key_of(name.mention.name): name for name in reversed(names)}.values())
    plainer = [n for n in distinct if n.mention.form is Form.QUOTED or " " in n.mention.name.replace(" and ", "")]
    return next((sorted(each, key=lambda name: name.place) for each in (plainer, distinct) if len(each) == 2), [])


def _wins(pair: Pair, words: str) -> bool:
    old, new = pair.old.mention, pair.new.mention
    if not can_be_names(old, new) or is_other_change(old, new) or is_product(old) or is_product(new):
        return False
    if not has_evidence(pair, words) or _is_miscast(pair.old, as_old=True) or _is_miscast(pair.new, as_old=False):
        return False
    return chance(pair, words) > (_LIKELY if is_about_naming(words) else _VERY_LIKELY)


def _is_miscast(name: Name, as_old: bool) -> bool:
    """A clear cue gives it the other part, or it only says where something is or who speaks."""
    old, new = forces_of(name.sentence, name.mention)
    own, other = (old, new) if as_old else (new, old)
    return own < Force.SWAP and (other >= Force.SWAP or name.is_place_or_speaker)


def _loses(pair: Pair, words: str | None) -> bool:
    return words is not None and pair.weaker < Force.SWAP and chance(pair, words) < _UNLIKELY
