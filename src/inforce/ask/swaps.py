"""Where a sentence names another thing in the subject's place: the referral bonus, for the signing bonus."""

from collections.abc import Iterator, Sequence, Set
from itertools import pairwise

from inforce.ask.question import Question, Topic
from inforce.ask.vocabulary import Vocabulary, senses_of

_MOST_BETWEEN = 2  # small words, as in "limit for a hotel"


def swapped_topics(
    question: Question, said: Vocabulary, credits: Sequence[float], foreign: Set[str]
) -> Iterator[Topic]:
    """The missing topics in whose place stands a word that the question does not have."""
    found = dict(zip(question.topics, credits, strict=True))
    for one, other in pairwise(question.topics):
        between = other.at - one.at - len(one.phrase)
        for missing, present, side in ((one, other, -1), (other, one, 1)):
            is_gap = between <= _MOST_BETWEEN and found[present] and not (found[missing] or missing.is_light)
            if is_gap and not foreign.isdisjoint(_beside(present, said, side, _MOST_BETWEEN if between else 0)):
                yield missing


def _beside(topic: Topic, said: Vocabulary, side: int, skipped: int) -> Iterator[str | None]:
    """The term just before or after each mention of the topic, past a few small words."""
    for at, root in enumerate(said.stems):
        if root == topic.phrase[-1 if side > 0 else 0] or senses_of((root,)) & senses_of(topic.phrase):
            places = (at + side * step for step in range(1, skipped + 2))
            near = (said.stems[place] for place in places if 0 <= place < len(said.stems))
            yield next((term for term in near if term in said.terms), None)
