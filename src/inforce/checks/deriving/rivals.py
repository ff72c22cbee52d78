"""When one tool is chosen over another, the loser is ruled out."""

import re

from inforce.checks.deriving import known, scopes, things
from inforce.checks.deriving.clauses import SPAN, Rule, firm_clauses
from inforce.checks.deriving.drafts import Draft
from inforce.core.checks import CheckKind
from inforce.text.words import NEGATIONS, words

_CHOSEN = re.compile(
    rf"(?:\b(?:use|uses|using|with|via|on|to|is|be|adopt|choose|chose|run) (?:the )?(?=({SPAN}|[\w.@/-]*\w))"
    rf"|^(?=({SPAN}|[\w.@/-]*\w) (?:is|for|runs|manages)\b))",
    re.IGNORECASE,
)
_THE_ONLY = re.compile(
    r"(?:we |this (?:repo|project) )?(?:(?:only uses?|uses? only|always use|exclusively uses?) (\w+)"
    r"|(?:uses? |is )?(\w+)[ -](?:only|exclusively)|(\w+) is (?:the|our) only (?:\w+ )?package manager)"
    r"(?: for all .+| as (?:the|our) package manager)?(?P<tail>.*)"
)


def against_all_but_one(rule: Rule) -> list[Draft]:
    """The package managers that "only pnpm" rules out."""
    for clause in rule.clauses:
        only = _THE_ONLY.fullmatch(rule.spelled(clause).lower())
        if only and scopes.paths_after(only["tail"], rule) == ():
            chosen = only[1] or only[2] or only[3]
            rivals = next((family for family in known.RIVALS if chosen in family), ())
            return [Draft(CheckKind.COMMAND, rival) for rival in rivals if rival != chosen]
    return []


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
    return list(dict.fromkeys(name.split()[0].lower() for name in names if name and known.is_known(name.split()[0])))
