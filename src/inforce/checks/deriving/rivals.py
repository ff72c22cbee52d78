"""When one tool is chosen over another, the loser is ruled out."""

import re

from inforce.checks.deriving import things
from inforce.checks.deriving.clauses import SPAN, firm_clauses
from inforce.checks.deriving.drafts import Draft
from inforce.text.words import NEGATIONS, words

_CHOSEN = re.compile(
    rf"(?:\b(?:use|uses|using|with|via|on|to|is|be|adopt|choose|chose|run) (?:the )?(?=({SPAN}|[\w.@/-]*\w))"
    rf"|^(?=({SPAN}|[\w.@/-]*\w) (?:is|for|runs|manages)\b))",
    re.IGNORECASE,
)


def against_loser(winner: str, loser: str) -> list[Draft]:
    """Nothing unless each sentence chooses a tool, and the winner's has no word of the loser's."""
    kept = _chosen(winner)
    lost = [name for name in _chosen(loser) if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", winner, re.I)]
    if len(lost) != 1 or not set(kept).difference(_chosen(loser)) or NEGATIONS.intersection(words(loser)):
        return []
    return things.drafts_for(lost[0], things.USE, is_code=False)


def _chosen(sentence: str) -> list[str]:
    rule = firm_clauses(sentence)
    names = (rule.spelled(match[1] or match[2]) for clause in rule.clauses for match in _CHOSEN.finditer(clause))
    return list(dict.fromkeys(name.split()[0].lower() for name in names if name and things.is_known(name.split()[0])))
