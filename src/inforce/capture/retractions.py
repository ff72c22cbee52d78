"""Which decision "scrap that", or "forget what I said about the page size", takes back."""

import re
from collections.abc import Sequence

from inforce.capture.digressions import plans_other_work
from inforce.capture.plain_forms import takes_back
from inforce.capture.recent_turns import Proposals, Turn
from inforce.text import words

_SUBJECT = re.compile(r"\b(?:about|the) (?!team\b|last\b)([^,.;]+)", re.IGNORECASE)
_OF_DECIDING = frozenset(words.terms("rule decision thing idea plan off after all"))


def taken_back(sentence: str, earlier: Sequence[Turn], proposals: Proposals) -> list[str]:
    """The id of the one decision that can be meant, if there is just one."""
    named = [] if takes_back(sentence) else _SUBJECT.findall(sentence.rpartition(" said ")[2])
    if subject := set(words.terms(" ".join(named))) - _OF_DECIDING - {"about"}:
        meant = [claim for claim, statement in proposals().items() if subject <= set(words.terms(statement))]
        return meant if len(meant) == 1 else []
    last = next((turn for turn in reversed(earlier) if not turn.by_agent), None)
    if last is None or last.closing is None:
        return []
    may_mean_the_plan = earlier[-1].by_agent and plans_other_work(earlier[-1].text, last.decisions[last.closing])
    return [] if may_mean_the_plan and " said" not in sentence else [last.closing]
