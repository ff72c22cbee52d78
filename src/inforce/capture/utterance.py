"""A sentence of a turn as the classifier sees it, and the things that it can do."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from inforce.core.documents import Passage

_OPENING, _CLOSE = 6, 4
_LONGEST_TYPED_TURN = 16  # sentences


class Act(IntEnum):
    """The values are the model's classes."""

    NOTHING = 0
    DECISION = 1
    CHANGE = 2  # "hmm no make it 200": a new value, whose subject was said before
    RETRACTION = 3  # "scrap that"


@dataclass(frozen=True, slots=True)
class Utterance:
    text: str
    before: str = ""  # what introduces its list or paragraph, or else the sentence before it
    after: str = ""
    by_agent: bool = False
    in_long_turn: bool = False
    question: str = ""  # the agent's, if this answers one


def utterance_at(said: Sequence[Passage], at: int, by_agent: bool) -> Utterance:
    passage = said[at]
    opens_section = not at or said[at - 1].headings != passage.headings
    if passage.lead.endswith(":"):
        before = passage.lead
    elif passage.headings and (opens_section or not passage.lead):
        before = f"{passage.headings[-1].rstrip(':')}:"
    else:
        before = said[at - 1].quote if at else ""
    after = said[at + 1].quote if at + 1 < len(said) else ""
    return Utterance(passage.quote, before, after, by_agent, len(said) > _LONGEST_TYPED_TURN)


def typed_places(said: Sequence[Passage]) -> list[int]:
    """The places of the sentences that were typed. The middle of a long turn is pasted output or a specification."""
    places = list(range(len(said)))
    return places if len(said) <= _LONGEST_TYPED_TURN else places[:_OPENING] + places[-_CLOSE:]
