"""Finds the other work that an agent goes on to after a decision, which a later "it" or "that" may mean instead."""

import re
from collections.abc import Iterator

from inforce.capture.own_words import passages
from inforce.capture.plain_forms import PHRASING
from inforce.text import words
from inforce.text.quantities import Quantity, find_quantities

_PLANS = r"I(?:['’]ll| will|['’]m going to)|let me|(?:shall|should) I|me to"
_PLANS_OR_SETS = re.compile(rf"\b(?:{_PLANS}|set|made|changed|raised|lowered|increased|reduced|bumped)\b", re.I)
_PLAN = re.compile(rf"\b(?:{_PLANS})\b", re.IGNORECASE)
_FURTHER = re.compile(r"^now\b|\b(?:also|next(?! time))\b", re.IGNORECASE)
# A number straight after the verb, or after one of these words, only counts the work: "I changed 2 files".
_BEFORE_A_COUNT = re.compile(r"^ (?:\w+ )?$|\b(?:in|across|all|the|add(?:ed)?) $")


def plans_other_work(reply: str, decision: str) -> bool:
    """Whether the reply announces or offers a further step, on another subject than the decision's."""
    return any(_PLAN.search(sentence) and _FURTHER.search(sentence) for sentence in _digressions(reply, decision))


def other_settings(reply: str, decision: str) -> Iterator[Quantity]:
    """The values that the reply sets, or plans to set, on other subjects than the decision's."""
    for sentence in _digressions(reply, decision):
        if verb := _PLANS_OR_SETS.search(sentence):
            rest = sentence[verb.end() :]
            yield from (value for value in find_quantities(rest) if not _BEFORE_A_COUNT.search(rest[: value.start]))


def _digressions(reply: str, decision: str) -> Iterator[str]:
    subject = set(words.terms(decision)) - PHRASING
    return (passage.quote for passage in passages(reply) if subject.isdisjoint(words.terms(passage.quote)))
