"""A passage with its names, and the passages near enough to be read with it."""

from collections.abc import Iterator
from functools import cached_property

from inforce.core.documents import LONGEST_QUOTE, Passage, Role
from inforce.renames.cues import Force, forces_of
from inforce.renames.kinds import is_name_like
from inforce.renames.mentions import Mention, Sentence
from inforce.renames.mood import is_kept, is_no_ruling, reports_a_failure, was_kept
from inforce.renames.pairs import Name, Pair
from inforce.renames.tables import as_labelled_cells

SPAN = 2  # how many sentences away the other name may be
MARKED_NAME = r"""\b[A-Z][a-z]+(?:\ [A-Z][a-z]+)+ | ["“][^"“”]{1,60}["”]"""


class Reading:
    """One passage, parsed only as far as it is needed."""

    def __init__(self, index: int, passage: Passage) -> None:
        self.index, self.passage = index, passage
        self.text = as_labelled_cells(passage.quote, passage.lead)

    @cached_property
    def sentence(self) -> Sentence:
        return Sentence(self.text[:LONGEST_QUOTE])

    @cached_property
    def marked(self) -> list[Name]:
        return self._cast(self.sentence.marked)

    @cached_property
    def loose(self) -> list[Name]:
        return self._cast(self.sentence.loose())

    @cached_property
    def candidates(self) -> list[Name]:
        """The names that could stand for a thing, in no part yet."""
        mentions = (m for m in self.sentence.marked if is_name_like(m) and not (m.is_partial and m.start == 0))
        return [Name(self.index, self.sentence, mention, False, Force.NONE) for mention in mentions]

    @cached_property
    def setting(self) -> str:
        """The words that introduce it: its list's lead, or else its heading."""
        return Sentence((self.passage.lead or "".join(self.passage.headings[-1:])).lower()).whole

    def adjoins(self, other: "Reading") -> bool:
        is_option = other.passage.role in (Role.OPTION, Role.REJECTED_OPTION)
        return not is_option and other.passage.headings == self.passage.headings

    def _cast(self, mentions: list[Mention]) -> list[Name]:
        names = []
        for mention in mentions:
            old, new = forces_of(self.sentence, mention)
            parts = [
                (is_old, force) for is_old, force in ((True, old), (False, new)) if force or max(old, new) < Force.SWAP
            ]
            names += [Name(self.index, self.sentence, mention, *part) for part in parts]
        return names


def windows(readings: list[Reading]) -> Iterator[tuple[Reading, dict[int, Reading]]]:
    for reading in readings:
        if reading.adjoins(reading):
            nearby = readings[max(0, reading.index - SPAN) : reading.index + SPAN + 1]
            yield reading, {other.index: other for other in nearby if reading.adjoins(other)}


def stands(pair: Pair, window: dict[int, Reading]) -> bool:
    """Nothing makes it a question, a wish, a denial or the description of a feature."""
    indexes, opening = range(pair.first.index, pair.last.index + 1), window[pair.first.index]
    own = " " + "".join(window[index].sentence.whole[1:] for index in indexes if index in window)
    if is_kept(pair.new.before) or was_kept(pair.old.before) or reports_a_failure(own):
        return False
    following = window[indexes.stop].sentence.whole if indexes.stop in window else ""
    lead = opening.setting.rstrip() if opening.passage.lead else ""
    ruling = [pair.first, pair.last] if pair.apart and pair.first.force >= Force.TURN else [pair.last]
    return not any(is_no_ruling(lead + n.sentence.words(0, n.mention.end), n.after, following) for n in ruling)
