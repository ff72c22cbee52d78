"""Paths that a rule says must not be edited, and files that it says must not be made."""

import re

from inforce.checks.deriving import verbs
from inforce.checks.deriving.clauses import ParsedRule
from inforce.checks.deriving.cues import Cue
from inforce.checks.deriving.drafts import Draft
from inforce.checks.deriving.places import as_glob, glob_of_language, is_path, is_vague, paths_for, place_named
from inforce.checks.deriving.predicates import OUT_OF_BOUNDS
from inforce.checks.deriving.verbs import MANNER
from inforce.core.checks import CheckKind
from inforce.text.check_matcher import EXISTING, NEW

_STARTS_A_PATH = r"§|[\w*.-]*[/.]\S"
_OF_A_TYPE = re.compile(
    r"(?:(?:the|any|new|more|plain) )*(?P<type>\S+) files?(?: (?:in|under|inside|to) (?P<where>.+))?", re.I
)
_UP_TO_THE_PLACE = re.compile(
    r"^(?:[\w-]+ ){0,5}?(?:in|under|inside|into|within|below|beneath|at|to|of|matching|named|called) ", re.I
)
_DESCRIPTION = re.compile(
    rf"^(?:[A-Za-z-]+ ){{1,3}}(?={_STARTS_A_PATH})|\b(?:existing|generated|vendored) "
    r"| (?:lock ?file|snapshots?|output|stubs)$",
    re.IGNORECASE,
)
_ALREADY_THERE = re.compile(r"\b(?:existing|applied|merged|committed|old|past|released|shipped)\b")
_PART_OF_A_FILE = re.compile(
    r"(?:signature|api|interface|name|order|version|behaviou?r|logic|comment|import|export|value|key|id|header"
    r"|formatting|setting|section|line|field|default|assertion|number|string)s?",
    re.IGNORECASE,
)
_SPELLED_OUT = re.compile(r"[/.§]|folder|director|migration|workflows|lock ?files|[A-Z]{4}|file$")


def protected_by(cue: Cue, rule: ParsedRule) -> list[Draft]:
    words = _paths_alone(cue.words)
    if re.fullmatch(r"(?:new )?(?:files|code)", cue.lead, re.IGNORECASE) and (goes := re.match(r"go(?:es)? ", words)):
        cue, words = Cue(verbs.CREATE, words), words[goes.end() :]
    typed = _OF_A_TYPE.fullmatch(words)
    glob = rule.spelled(typed["type"]) if typed else ""
    glob = glob_of_language(glob) or glob
    folders = paths_for(typed["where"], rule.spans) if typed and typed["where"] else ()
    if cue.verb != verbs.EDIT and re.fullmatch(r"\*?\.[\w{},]+", glob):
        is_about_git = "commit" in rule.text.lower()
        return [] if folders is None or is_about_git else [Draft(CheckKind.PATH, f"{NEW}*{glob.lstrip('*')}", folders)]
    adds_files = cue.verb == verbs.CREATE or (
        cue.verb == verbs.USE and re.match(r"(?:(?:new|any|more) )*(?:files|anything|code) ", words)
    )
    if not (adds_files or _forbids_edits(cue, words, rule)):
        return []
    if folders and is_path(glob):
        return [Draft(CheckKind.PATH, as_glob(glob), folders)]
    only = NEW if adds_files else EXISTING * bool(_ALREADY_THERE.search(words))
    return [Draft(CheckKind.PATH, only + path) for path in _named(words, rule, only) if not is_vague(path)]


def _paths_alone(words: str) -> str:
    """Without how, for whom, or the clause that follows."""
    words = re.sub(rf",? \b{MANNER}\b| (?:to|for) (?:agents|you|everyone(?: else)?)", "", words, flags=re.IGNORECASE)
    words = re.sub(rf",(?: or| and)? (?={_STARTS_A_PATH})", " or ", words)
    return re.sub(rf",.*| and (?!{_STARTS_A_PATH}).*", "", words)


def _forbids_edits(cue: Cue, words: str, rule: ParsedRule) -> bool:
    if cue.is_contrast and re.match(r"(?:edit|change|modify|update) ", cue.lead, re.IGNORECASE):
        return True
    is_off_limits = not cue.verb and (
        re.search(OUT_OF_BOUNDS, rule.text) or (cue.is_implied and "/" in rule.spelled(words))
    )
    is_a_command = " " in rule.spelled(words.rpartition(" ")[2])
    return cue.verb == verbs.EDIT or bool(is_off_limits and not is_a_command)


def _names_a_part(words: str, rule: ParsedRule) -> bool:
    """Whether only something inside the files is protected, as in "the version in package.json"."""
    inner = re.fullmatch(r"(?:[\w-]+ )*?([\w-]+) (?:in|inside|within|of) (\S+)", words)
    if inner is None or re.fullmatch("anything|contents?|files?|code|client|output|stubs", inner[1]):
        return False
    is_one_file = re.search(r"^[^*]*\w\.\w+$", rule.spelled(inner[2]))
    return bool(is_one_file or _PART_OF_A_FILE.fullmatch(inner[1])) and "generated" not in words


def _named(words: str, rule: ParsedRule, only: str) -> tuple[str, ...]:
    if ending := re.search(r"\b(?:ending (?:in|with)|suffixed) ([^\sA-Za-z]\S*)$", words):
        return (f"*{rule.spelled(ending[1]).lstrip('*')}",)
    if _names_a_part(words, rule):
        return ()
    words = _DESCRIPTION.sub("", _UP_TO_THE_PLACE.sub("", words))
    if only == EXISTING and re.fullmatch(r"(?:\w+ ){0,3}migrations?(?: files?)?", words):
        return ("migrations/",)
    return place_named(words, rule.spans) if _SPELLED_OUT.search(words) else ()
