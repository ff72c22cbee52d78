"""Paths that a rule says must not be edited, and files that it says must not be made."""

import re

from inforce.checks.deriving import things
from inforce.checks.deriving.clauses import Rule
from inforce.checks.deriving.cues import MANNER, Cue
from inforce.checks.deriving.drafts import Draft
from inforce.checks.deriving.places import as_glob, is_path, is_vague, paths_for, place_named
from inforce.core.checks import CheckKind
from inforce.text.matcher import EXISTING, NEW

_STARTS_A_PATH = r"§|[\w*.-]*[/.]\S"
_OF_A_TYPE = re.compile(
    r"(?:(?:the|any|new|more|plain) )*(?P<type>\S+) files?(?: (?:in|under|inside|to) (?P<where>.+))?", re.I
)
_UP_TO_THE_PLACE = re.compile(
    r"^(?:[\w-]+ ){0,5}?(?:in|under|inside|within|below|at|to|matching|ending in|named) ", re.I
)
_DESCRIPTION = re.compile(
    rf"^(?:[A-Za-z-]+ ){{1,3}}(?={_STARTS_A_PATH})|\b(?:existing|generated|vendored) "
    r"| (?:lock ?file|snapshots?|output|stubs)$",
    re.IGNORECASE,
)
_ALREADY_THERE = re.compile(r"\b(?:existing|applied|merged|committed|old|past|released|shipped)\b")
_SPELLED_OUT = re.compile(r"[/.§]|folder|director|migration|workflows|lock ?files|[A-Z]{4}|file$")
_NO_HAND_EDITS = re.compile(
    r"(?:\b(?:never|not|n't|no) (?:by hand|(?:be |for |ever |manually |directly |hand-|manual |hand )*"
    r"(?:edit|modif|touch|chang)\w*(?: (?:it|them|these|those|that|by hand|directly|manually|files?))*)"
    r"|\bhands off(?: it| them)?|\bleave (?:it|them) alone)$",
    re.IGNORECASE,
)


def protected_by(cue: Cue, rule: Rule) -> list[Draft]:
    words = _paths_alone(cue.words)
    typed = _OF_A_TYPE.fullmatch(words)
    glob = rule.spelled(typed["type"]) if typed else ""
    folders = paths_for(typed["where"], rule.spans) if typed and typed["where"] else ()
    if cue.verb != things.EDIT and re.fullmatch(r"\*?\.\w+", glob):
        is_about_git = "commit" in rule.text.lower()
        return [] if folders is None or is_about_git else [Draft(CheckKind.PATH, f"{NEW}*{glob.lstrip('*')}", folders)]
    adds_files = cue.verb == things.CREATE or (
        cue.verb == things.USE and re.match(r"(?:\w+ )?(?:files|anything|code) ", words)
    )
    if not (adds_files or _forbids_edits(cue, words, rule)):
        return []
    if folders and is_path(glob):
        return [Draft(CheckKind.PATH, as_glob(glob), folders)]
    only = NEW if adds_files else EXISTING * bool(_ALREADY_THERE.search(words))
    return [Draft(CheckKind.PATH, only + path) for path in _named(words, rule, only) if not is_vague(path)]


def not_by_hand(rule: Rule) -> list[Draft]:
    """For a sentence that opens with a path, and only later says that it is not to be edited."""
    if not any(map(_NO_HAND_EDITS.search, rule.clauses)):
        return []
    opening = [word.strip(",") for word in rule.spelled(rule.clauses[0]).split()[:7]]
    paths = [word for word in (*opening, *map(rule.spelled, rule.glosses)) if is_path(word)]
    return [Draft(CheckKind.PATH, as_glob(path)) for path in paths[:1]]


def _paths_alone(words: str) -> str:
    """Without how, for whom, or the clause that follows."""
    words = re.sub(rf",? \b{MANNER}\b| (?:to|for) (?:agents|you|everyone)", "", words, flags=re.IGNORECASE)
    words = re.sub(rf",(?: or| and)? (?={_STARTS_A_PATH})", " or ", words)
    return re.sub(rf",.*| and (?!{_STARTS_A_PATH}).*", "", words)


def _forbids_edits(cue: Cue, words: str, rule: Rule) -> bool:
    if cue.is_contrast and re.match(r"(?:edit|change|modify|update) ", cue.lead, re.IGNORECASE):
        return True
    is_off_limits = not cue.verb and re.search("off.limits", rule.text)
    is_a_command = " " in rule.spelled(words.rpartition(" ")[2])
    return cue.verb == things.EDIT or bool(is_off_limits and not is_a_command)


def _named(words: str, rule: Rule, only: str) -> tuple[str, ...]:
    words = _DESCRIPTION.sub("", _UP_TO_THE_PLACE.sub("", words))
    if only == EXISTING and re.fullmatch(r"(?:\w+ ){0,3}migrations?(?: files?)?", words):
        return ("migrations/",)
    return place_named(words, rule.spans) if _SPELLED_OUT.search(words) else ()
