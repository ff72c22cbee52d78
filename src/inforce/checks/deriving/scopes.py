"""Where a prohibition holds. Words round it that say more than where make it conditional."""

import re

from inforce.checks.deriving.clauses import Rule
from inforce.checks.deriving.cues import MANNER, Cue
from inforce.checks.deriving.places import is_vague, paths_for, place_named

_WHO = re.compile(
    r"(?:(?:the|an?|all|any|our|this|ai|coding) )*"
    r"(?:we|you|i|agents?|assistants?|claude|contributors|developers|devs|people|team|prs?|commits|it(?: is)?"
    r"|must be|should be)"
    r"(?:'ve|'re| have| are| will)?|",
    re.IGNORECASE,
)
_ORDER = re.compile(r"(?:^|, |\bwe )(?:always |only )?(?:uses?|run|call|import|log|read|write)\b", re.IGNORECASE)
_OPENING_PLACE = re.compile(
    r"((?:in|under|inside|within|outside) .+?)(?:,|$| (?=we |you |use |always ))", re.IGNORECASE
)
_PLACE = re.compile(r"(?:(?P<outside>outside(?: of)?)|in|under|inside|within|from|into|to|across) (?P<words>.+)", re.I)
_NEXT_PLACE = re.compile(r"(?<!files)(?<!code)(?<! or),? (?=(?:in|outside) )", re.IGNORECASE)
_ANOTHER_CLAUSE = re.compile(
    r",(?! (?:in|under|outside|for|on) ).*| (?:and|but|so|in favou?r of|use|run|call) .*", re.I
)
# What a tool is for anyway. Any other purpose, as in "for passwords", is a condition.
_OWN_PURPOSE = re.compile(
    r" (?:for|to|as) (?:an? |the |new |all |any |our |make |making )*"
    r"(?:install|add|manag|log|debug|output|print|http|date|time|test|format|lint|packag|dependenc|json|styl"
    r"|build|error"
    r"|anything|everything|code\b|work\b)[\w-]*(?: (?!in\b|under\b)[\w-]+)?",
    re.IGNORECASE,
)
_ANY_PURPOSE = re.compile(r" (?:for|to|as|with) (?:(?! in | under ).)+")


def is_an_order(lead: str) -> bool:
    """Whether the words before a cue say what to do instead."""
    return bool(_ORDER.search(lead))


def scope_before(cue: Cue, rule: Rule) -> str | None:
    """What the words before the cue add to those after the thing. None if they make it a statement about another."""
    lead = re.sub(rf"(?:^| ){MANNER}\b|^for [\w -]+? reasons?,?", "", cue.lead, flags=re.IGNORECASE).strip(" ,")
    if opening := _OPENING_PLACE.match(lead):
        return f" {opening[1]}"
    follows_a_clause = re.search(r"(?:^|[ ,])and$", lead) or ("," in lead and _WHO.fullmatch(lead.rpartition(", ")[2]))
    if cue.is_contrast or follows_a_clause:
        scope = re.search(r" (?:in|under|inside|for) [^,]+?(?= with | via |,| and$|$)", lead, re.IGNORECASE)
        return scope[0] if scope else ""
    if _WHO.fullmatch(lead) or (is_an_order(lead) and not re.search(r"\b(?:with|has|have|needs?)$", lead)):
        return ""
    if paths_for(lead, rule.spans) is not None:
        return f" in {lead}"
    sets_a_key = re.match(r"[\w.-]+: \S+$", rule.spelled(cue.words))  # only what the key is for can have it
    return "" if sets_a_key else None


def paths_after(tail: str, rule: Rule, before: str = "", *, for_any_purpose: bool = False) -> tuple[str, ...] | None:
    """The globs that the words after the thing give, with the scope from before it. None if they set a condition."""
    if tail.startswith((" in ", " under ", " outside ")):  # a list of places is not the end of the clause
        tail = re.sub(r"(?:,? and|,? or|,) (?=§|[\w.-]*/|tests\b)", " or ", tail)
    words = _OWN_PURPOSE.sub("", _ANOTHER_CLAUSE.sub("", tail) + before)
    words = re.sub(r" on (?:this|our) (?:project|repo|repository|team|codebase)\b", "", words)
    words = _ANY_PURPOSE.sub("", words) if for_any_purpose else words
    words = re.sub(rf",? \b(?:{MANNER}|allowed|permitted)\b", "", words, flags=re.IGNORECASE).strip(" ,")
    paths: tuple[str, ...] = ()
    for part in filter(None, _NEXT_PLACE.split(words)):
        found = _paths_of(part, rule)
        if found is None:
            return None
        paths += found
    return paths


def paths_of_lead_in(rule: Rule) -> tuple[str, ...]:
    """The place that the words before a colon set for the rest, as in "Tests: no sleep"."""
    lead_in = rule.clauses[0]
    if not rule.text.startswith(f"{lead_in}:") or lead_in.upper() == "CI":
        return ()
    where = re.search(r"\b(?:in|under) (\S+)", lead_in, re.IGNORECASE)
    paths = paths_for(where[1] if where else lead_in, rule.spans) or ()
    return () if any(map(is_vague, paths)) else paths


def _paths_of(phrase: str, rule: Rule) -> tuple[str, ...] | None:
    place = _PLACE.fullmatch(phrase)
    if place and place["outside"]:
        return tuple(f"!{glob}" for glob in place_named(place["words"], rule.spans)) or None
    return paths_for(place["words"], rule.spans) if place else None
