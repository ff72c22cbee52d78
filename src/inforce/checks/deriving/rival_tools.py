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
# The X of "we use X", "switch to X" or "X is our linter".
_CHOSEN = re.compile(
    rf"(?:\b(?:use|uses|using|with|via|on|to|is|be|adopt|choose|chose|run) (?:the )?(?=({SPAN}|[\w.@/-]*\w))"
    rf"|^(?=({SPAN}|[\w.@/-]*\w) (?:is|for|runs|manages)\b))",
    re.IGNORECASE,
)
_MANAGER = r"(?:(?:the|our|this \w+'s) )?(?:only |sole |\w+ )?package manager"
_PACKAGES = r"(?:all |every )?(?:\w+ )?(?:packages?|dependenc(?:y|ies)|deps|installs)(?: management| operations)?"
# "we only use pnpm", "uv is the package manager", "dependencies are managed with Poetry"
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
        only = _THE_ONLY.fullmatch(rule.unmasked(clause).lower())
        if only and scopes.paths_after(only["tail"], rule) == ():
            chosen = next(filter(None, only.groups()))
            rivals = next((family for family in _RIVALS if chosen in family), ())
            also_chosen = _chosen(rule.unmasked(rule.text))
            return [Draft(CheckKind.COMMAND, rival) for rival in rivals if rival not in (chosen, *also_chosen)]
    return []


def against_loser(winner: str, loser: str) -> list[Draft]:
    """The drafts against the tool that the losing sentence chooses.

    Empty unless each sentence chooses a tool, and the winner does not name the loser's.
    """
    if NEGATIONS.intersection(words(loser)):
        return []
    losing = _chosen(loser)
    if set(_chosen(winner)).issubset(losing):
        return []
    lost = [name for name in losing if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", winner, re.IGNORECASE)]
    if len(lost) != 1:
        return []
    return check_kinds.drafts_for(lost[0], verbs.USE, is_code=False)


def _chosen(sentence: str) -> list[str]:
    """The known tools that the sentence chooses, in order."""
    rule = firm_clauses(sentence)
    names = (rule.unmasked(match[1] or match[2]) for clause in rule.clauses for match in _CHOSEN.finditer(clause))
    programs = (name.split()[0].lower() for name in names if name)
    return list(dict.fromkeys(filter(known_tools.is_known, programs)))
