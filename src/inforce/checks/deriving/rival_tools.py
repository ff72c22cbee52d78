"""When one tool is chosen over another, the loser is ruled out."""

import re

from inforce.checks.deriving import check_kinds, known_tools, scopes, verbs
from inforce.checks.deriving.clauses import ParsedRule, firm_clauses
from inforce.checks.deriving.code_spans import SPAN
from inforce.checks.deriving.drafts import Draft
from inforce.core.checks import CheckKind
from inforce.text.negation_words import NEGATIONS
from inforce.text.words import words

# Tools that do one job, so that "only pnpm" rules out the others.
_RIVALS = (known_tools.SCRIPT_RUNNERS, ("pip", "poetry", "pipenv", "uv", "pdm"), ("mvn", "gradle"))
_CHOSEN = re.compile(
    rf"(?:\b(?:use|uses|using|with|via|on|to|is|be|adopt|choose|chose|run) (?:the )?(?=({SPAN}|[\w.@/-]*\w))"
    rf"|^(?=({SPAN}|[\w.@/-]*\w) (?:is|for|runs|manages)\b))",
    re.IGNORECASE,
)
_MANAGER = r"(?:(?:the|our|this \w+'s) )?(?:only |sole |\w+ )?package manager"
_PACKAGES = r"(?:all |every )?(?:\w+ )?(?:packages?|dependenc(?:y|ies)|deps|installs)(?: management| operations)?"
_THE_ONLY = re.compile(
    r"(?:we |this (?:repo|project) )?(?:(?:only uses?|uses? only|always use|exclusively uses?) (\w+)"
    rf"|(?:uses? |is )?(\w+)[ -](?:only|exclusively)|(\w+) is {_MANAGER}|{_MANAGER}(?: here)? (?:is|must be) (\w+)"
    rf"|uses? (\w+)(?= (?:as {_MANAGER}|(?:for|to manage|to install) {_PACKAGES}|for everything))"
    rf"|{_PACKAGES} (?:are|must be) (?:always )?(?:managed|installed) (?:with|by|using) (\w+))"
    rf"(?: for all .+| for everything| as {_MANAGER}| (?:for|to manage|to install) {_PACKAGES}| only)?(?P<tail>.*)"
)


def against_all_but_one(rule: ParsedRule) -> list[Draft]:
    """The package managers that "only pnpm" rules out. One that the sentence speaks of in another way stays."""
    for clause in [*rule.clauses, " is ".join(rule.clauses[:2])]:
        only = _THE_ONLY.fullmatch(rule.spelled(clause).lower())
        if only and scopes.paths_after(only["tail"], rule) == ():
            chosen = next(filter(None, only.groups()))
            rivals = next((family for family in _RIVALS if chosen in family), ())
            also_chosen = _chosen(rule.spelled(rule.text))
            return [Draft(CheckKind.COMMAND, rival) for rival in rivals if rival not in (chosen, *also_chosen)]
    return []


def against_loser(winner: str, loser: str) -> list[Draft]:
    """Nothing unless each sentence chooses a tool, and the winner's has no word of the loser's."""
    kept = _chosen(winner)
    lost = [name for name in _chosen(loser) if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", winner, re.I)]
    if len(lost) != 1 or not set(kept).difference(_chosen(loser)) or NEGATIONS.intersection(words(loser)):
        return []
    return check_kinds.drafts_for(lost[0], verbs.USE, is_code=False)


def _chosen(sentence: str) -> list[str]:
    rule = firm_clauses(sentence)
    names = (rule.spelled(match[1] or match[2]) for clause in rule.clauses for match in _CHOSEN.finditer(clause))
    return list(
        dict.fromkeys(name.split()[0].lower() for name in names if name and known_tools.is_known(name.split()[0]))
    )
