"""A clause that speaks against using or editing a thing, in words that make none of the usual constructions."""

import re
from collections.abc import Iterator

from inforce.checks.deriving import known_tools
from inforce.checks.deriving.clauses import ParsedRule
from inforce.checks.deriving.code_spans import DENIAL, WORD, is_marked_as_code
from inforce.checks.deriving.cues import FROZEN, Prohibition
from inforce.checks.deriving.filler import is_generic, stems_of
from inforce.checks.deriving.mentions import mentioned_things
from inforce.checks.deriving.places import is_path
from inforce.checks.deriving.predicates import FORBIDDEN
from inforce.checks.deriving.verbs import CREATE, EDIT, USE, VERB, VERBS, verb_in

_NEGATION = re.compile(rf"(?<!\S)(?:no one|zero|{DENIAL})(?![\w-])", re.IGNORECASE)
_CONDEMNS = re.compile(
    rf"\b(?:{FORBIDDEN}|bans?|reject\w*|refus\w+|block(?:s|ed)|discontinued|harmful|anti-?pattern|violat\w+|offen[cs]e"
    r"|(?<=an )error|mistake|(?<=a )bug|(?<=security )(?:bug|hole|risk)|wrong|fails? (?:on|for|the (?:build|lint)|CI)"
    r"|CI fails|breaks? (?:the build|CI)|against)\b",
    re.IGNORECASE,
)
_LEAVES_OUT = re.compile(r"\b(?:out|away)$|\btoo \w+ to\b|\bdisabled$")
# The verbs and particles by which a clause gets from its "no" to the thing.
_LINKS = stems_of(
    """try attempt go let see think even bring switch creep come sneak keep get make recommend permission
    tolerance therefore hence list zone dangerous risky too out away up gain"""
)
_ACT = re.compile(rf"(?<![\w-])(?!requir|ha(?:ve|s) to)(?:{VERB})(?![\w-])", re.IGNORECASE)
_EDITED = rf"(?:{VERBS[EDIT]})"
# "X is only edited by the generator", "edits in X will be lost", "X is frozen", "nothing new goes in X"
_NOT_EDITED = re.compile(
    rf"(?P<kept>.+?) (?:is|are|\w+) only (?:ever )?(?:be )?{_EDITED} (?:by|through|via|with) .+|"
    rf"(?:any |all |manual |local )*{_EDITED} (?:in |under )?(?P<lost>.+?) (?:will be|are|is|gets?) "
    rf"(?:lost|overwritten)|(?P<frozen>.+?) (?:is|are) (?:\w+ ){{0,3}}(?:and )?"
    rf"(?:{FROZEN}|for (?:reading|reference) only)"
    r"|(?:nothing|no \w+) new (?:goes|go|belongs?) (?:in|into|under|to) (?P<closed>.+)",
    re.IGNORECASE,
)


def stances_in(clause: str, rule: ParsedRule) -> Iterator[Prohibition]:
    if protected := _NOT_EDITED.match(clause):
        verb = CREATE if protected["closed"] else EDIT
        yield Prohibition(verb, protected[protected.lastgroup or 0], is_implied=True)
    for before, thing, after in _things_in(clause, rule):
        if not _only_says_no(before, after):
            continue
        verb = _main_verb(f"{before} {after}")
        if verb != EDIT and re.search(r"(?<!switch us) (?:to|in|into|at|from) $", before):
            continue  # the thing is only where something goes, as in "never commit to `main`"
        if not verb and not is_path(rule.unmasked(thing)):
            verb = USE
        yield Prohibition(verb, thing, is_implied=True)


def _main_verb(words: str) -> str:
    """EDIT if the words speak of editing at all, or else their first verb. Empty if they have none."""
    verbs = [verb_in(act) for act in _ACT.finditer(words)]
    if EDIT in verbs:
        return EDIT
    return verbs[0] if verbs else ""


def _things_in(clause: str, rule: ParsedRule) -> Iterator[tuple[str, str, str]]:
    """Each name, with the words before and after it."""
    for word in WORD.finditer(clause):
        name, words = rule.unmasked(word[0]), clause[word.start() :]
        is_a_proper_name = name.istitle() and word.start() > 0
        is_a_tool = known_tools.is_known(name) and not known_tools.is_everyday_word(name)
        if is_path(name) or re.match(r"\S+ (?:folder|directory)\b", words):
            tail = re.sub(r"^\S+(?: files| folder| directory)?", "", words)
        elif is_marked_as_code(word[0]) or is_a_proper_name or is_a_tool:
            tail = mentioned_things(Prohibition(USE, words), rule)[1]
        else:
            continue
        thing = words.removesuffix(tail)
        if thing and not is_generic(thing, _LINKS):
            yield clause[: word.start()], thing, tail


def _only_says_no(before: str, after: str) -> bool:
    """Whether the words round a thing are against it, once, and say nothing else."""
    around = f"{before}it{after}"
    rest, condemnations = _CONDEMNS.subn("", around)
    rest, negations = _NEGATION.subn("", rest)
    exclusions = 1 if _LEAVES_OUT.search(around) else 0
    if condemnations + negations + exclusions != 1:
        return False
    if negations and not _denies_an_act_on_it(before, after):
        return False
    if re.search(r"\b(?:ha(?:ve|s) to|with)\b|it (?:everywhere|\w+ing)$", around):
        return False
    return is_generic(_ACT.sub("", _LEAVES_OUT.sub("", rest)), _LINKS)


def _denies_an_act_on_it(before: str, after: str) -> bool:
    """Whether a negated clause is about doing something to the thing. "X must not use Y" is about what X does."""
    acts = _ACT.search(f"{before}it{after}") or re.search(
        r"\b(?:attempt|bring|let|see|switch|tolerance|gain)\b", before
    )
    is_the_object = _NEGATION.search(before) or _ACT.search(before)
    is_passive = re.search(r"\b(?:be|is|are)\b", after)
    return bool(acts and (is_the_object or is_passive))
