"""Where a prohibition holds. Words round it that say more than where make it conditional."""

import re

from inforce.checks.deriving.clauses import ParsedRule
from inforce.checks.deriving.code_spans import DENIAL, WORD
from inforce.checks.deriving.cues import Prohibition
from inforce.checks.deriving.filler import is_generic
from inforce.checks.deriving.places import as_glob, is_path, is_vague, paths_for, place_named, within
from inforce.checks.deriving.verbs import BY_HAND, MANNER

_ORDER = re.compile(r"(?:^|, |\bwe )(?:always |only )?(?:uses?|run|call|import|log|read|write)\b", re.IGNORECASE)
# The "In `web/`" of "In `web/`, never use X".
_OPENING_PLACE = re.compile(
    r"((?:in|under|inside|within|outside) .+?)(?:,|$| (?=we |you |use |always ))", re.IGNORECASE
)
_PLACE = re.compile(
    r"(?:(?P<outside>outside(?: of)?)|in|on|under|inside|within|from|into|to|across) (?P<words>.+)", re.IGNORECASE
)
# The gap between two places: "in tests in `web/`".
_NEXT_PLACE = re.compile(r"(?<!files)(?<!code)(?<! or),? (?=(?:in|outside) )", re.IGNORECASE)
_ANOTHER_CLAUSE = re.compile(
    r",(?! (?:in|under|outside|for|on) ).*| (?:and|but|so|in favou?r of|use|run|call|not) .*", re.IGNORECASE
)
# What a tool is for anyway. Any other purpose, as in "for passwords", is a condition.
_OWN_PURPOSE = re.compile(
    r" (?:for|to|as) (?:an? |the |new |all |any |our |make |making )*"
    r"(?:install|add|manag|log|debug|output|print|http|date|time|test|format|lint|packag|dependenc|json|styl"
    r"|build|error"
    r"|anything|everything|code\b|work\b)[\w-]*(?: (?!in\b|under\b)[\w-]+)?",
    re.IGNORECASE,
)
# Words that sound like a limit, but leave nothing out.
_NO_LIMIT = re.compile(
    r" (?:on|to|in|from|at|against|with|for|across) (?:any|every|all) (?!new |code |files? )[\w -]+$"
    r"| in this (?:app|application|service|package|library|crate|module)\b"
    r"| (?:last|this) (?:week|month|quarter|year|sprint|spring|summer|autumn|fall|winter)| in (?:20\d\d|v\d\S*)"
    r"| (?:a while|long|\w+ \w+) ago| (?:under|per|by|as of) (?:ADR|RFC|v\d)\S*| from (?:a )?scripts? or\b.*",
    re.IGNORECASE,
)
# A key with its value, an address or a phrase of SQL: only what it is for can have it, so whose it is need not be said.
_BELONGS_TO_ONE_THING = re.compile(r"[\w.-]+(?:: | ?= ?)\S+|\d+(?:\.\d+){3}\S*|[A-Z]{2,}(?: [A-Z]{2,})+")
# A plural subject that does something by way of another thing. What merely goes or is run that way does nothing.
_ACTS_THROUGH = re.compile(
    r"(?!Always )([A-Z][a-z]+(?<!s)s) (?:(?:must|should|always) )*+(?!(?:are|be|go|run|come|happen)\b)"
    r"[a-z]+ (?:\S+ ){0,3}?(?:via|through) "
)
_THERE = re.compile(r"(?<! or) there\b(?! (?:is|are|must|should|shall|will|may|can|be)\b)", re.IGNORECASE)
_ANY_PURPOSE = re.compile(r" (?:for|to|as|with) (?:(?! in | under ).)+")


def is_an_order(lead: str) -> bool:
    """Whether the words before a cue say what to do instead."""
    return bool(_ORDER.search(lead))


def scope_before(prohibition: Prohibition, rule: ParsedRule) -> str | None:
    """The words of the lead that limit the prohibition, such as " in tests".

    None if the lead makes it a statement about something else.
    """
    lead = re.sub(rf"(?:^| ){MANNER}\b|^for [\w -]+? reasons?,?", "", prohibition.lead, flags=re.IGNORECASE).strip()
    is_set_off = bool(re.search(r"(?:,|\b(?:and|but))$", lead))
    lead = lead.strip(" ,")
    if prohibition.is_means and re.search(r"\b(?:not|never) be \w+ed (?:with|by|using|via)\b", rule.text):
        return ""  # what is not to be done with it is the subject: "signing must not be disabled with X"
    if lead.endswith(" with"):
        return None  # "a renderer with no dependency on X" describes one thing
    if opening := _OPENING_PLACE.match(lead):
        return f" {opening[1]}"
    follows_a_clause = is_set_off or ("," in lead and is_generic(lead.rpartition(", ")[2]))
    if prohibition.is_contrast or follows_a_clause:
        scope = re.search(r" (?:in|under|inside|for) [^,]+?(?= with | via |,| and$|$)", f" {lead}", re.IGNORECASE)
        return scope[0] if scope else ""
    if paths_for(lead, rule.spans) is not None:
        return f" in {lead}"
    return "" if _binds_everyone(prohibition, lead, rule) else None


def _binds_everyone(prohibition: Prohibition, lead: str, rule: ParsedRule) -> bool:
    """Whether a prohibition holds in general, though it has a lead that names no place."""
    if is_generic(lead):
        return True
    if prohibition.is_implied and not re.search(rf"\b(?:{DENIAL})\b|§", lead):
        return True  # "legal has ruled out X"
    if is_an_order(lead) and not re.search(r"\b(?:with|has|have|needs?)$", lead):
        return True
    return bool(_BELONGS_TO_ONE_THING.fullmatch(rule.unmasked(prohibition.words)))


def paths_after(
    tail: str, rule: ParsedRule, before: str = "", *, for_any_purpose: bool = False
) -> tuple[str, ...] | None:
    """The globs that the words after the thing give, with the scope from before it. None if they set a condition."""
    if tail.startswith((" in ", " under ", " outside ")):  # a list of places is not the end of the clause
        tail = re.sub(r"(?:,? and|,? or|,) (?=§|[\w.-]*/|tests\b)", " or ", tail)
    tail = re.sub(r"^ and no [^,]*?(?= (?:in|for) )", "", tail)  # "no X and no Y in Z" limits both
    tail = re.sub(rf" (?:{BY_HAND})\b", "", tail)
    tail = _ANOTHER_CLAUSE.sub("", tail)
    words = _OWN_PURPOSE.sub("", tail + before)
    words = _NO_LIMIT.sub(lambda match: match[0] if _paths_of(match[0].strip(), rule) else "", words)
    if for_any_purpose:
        words = _ANY_PURPOSE.sub("", words)
    words = re.sub(rf",? \b(?:{MANNER}|allowed|permitted)\b", "", words, flags=re.IGNORECASE).strip(" ,")
    paths: tuple[str, ...] = ()
    for part in filter(None, _NEXT_PLACE.split(words)):
        found = _paths_of(part, rule)
        if found is None and not is_generic(part):
            return None
        paths = within(paths, found or ())
    return paths


def paths_of_lead_in(rule: ParsedRule) -> tuple[str, ...]:
    """The place that the words before a colon set for the rest, as in "Tests: no sleep"."""
    lead_in = rule.clauses[0]
    if not rule.text.startswith(f"{lead_in}:") or lead_in.upper() == "CI":
        return ()
    where = re.search(r"\b(?:in|under) (\S+)", lead_in, re.IGNORECASE)
    paths = paths_for(where[1] if where else lead_in, rule.spans) or ()
    return () if any(map(is_vague, paths)) else paths


def says_there(rule: ParsedRule) -> bool:
    """Whether a clause holds only in a place that it does not name, as "never call X there" does."""
    return any(map(_THERE.search, rule.clauses))


def only_folder(rule: ParsedRule) -> tuple[str, ...]:
    """The glob of the folder that the rule names, if it names just one."""
    words = {rule.unmasked(word) for clause in rule.clauses for word in WORD.findall(clause)}
    folders = tuple(as_glob(word) for word in words if is_path(word) and word.endswith(("/", "/*", "/**")))
    return folders if len(folders) == 1 else ()


def binds_only_its_subject(earlier: str, clause: str, rule: ParsedRule) -> bool:
    """Whether the clause goes on about those who act in the one before: "Plugins list files via X; never call Y"."""
    acting = _ACTS_THROUGH.match(earlier)
    has_no_subject = clause.lower().startswith(("never ", "do not "))
    if not acting or not has_no_subject:
        return False
    subject = acting[1]
    is_everyone = is_generic(subject) or paths_for(subject, rule.spans) == ()
    return not is_everyone


def _paths_of(phrase: str, rule: ParsedRule) -> tuple[str, ...] | None:
    """The globs for a phrase such as "in tests" or "outside `db/`". None if it names no place."""
    place = _PLACE.fullmatch(phrase)
    if not place:
        return None
    if place["outside"]:
        return tuple(f"!{glob}" for glob in place_named(place["words"], rule.spans)) or None
    return paths_for(place["words"], rule.spans)
