"""Which decision "scrap that", or "forget what I said about the page size", takes back."""

import re
from collections.abc import Sequence

from inforce.capture.plain_forms import takes_back
from inforce.capture.turns import Standing, Turn
from inforce.text import words

_SUBJECT = re.compile(r"\b(?:about|the) (?!team\b|last\b)([^,.;]+)", re.IGNORECASE)
_OF_DECIDING = frozenset(words.terms("rule decision thing idea plan off after all"))


def taken_back(sentence: str, earlier: Sequence[Turn], standing: Standing) -> list[str]:
    """The id of the one decision that can be meant, if there is just one."""
    named = [] if takes_back(sentence) else _SUBJECT.findall(sentence.rpartition(" said ")[2])
    if subject := set(words.terms(" ".join(named))) - _OF_DECIDING - {"about"}:
        meant = [claim for claim, statement in standing().items() if subject <= set(words.terms(statement))]
        return meant if len(meant) == 1 else []
    last = next((turn for turn in reversed(earlier) if not turn.by_agent), None)
    return [last.closing] if last and last.closing else []
