"""Paths that a rule says must not be edited, and files that it says must not be made."""

import re

from inforce.checks.deriving import verbs
from inforce.checks.deriving.clauses import ParsedRule
from inforce.checks.deriving.cues import Prohibition
from inforce.checks.deriving.drafts import Draft
from inforce.checks.deriving.places import as_glob, glob_of_language, is_path, is_vague, paths_for, place_named
from inforce.checks.deriving.predicates import OUT_OF_BOUNDS
from inforce.checks.deriving.verbs import MANNER
from inforce.core.checks import CheckKind
from inforce.text.check_matcher import EXISTING, NEW

_STARTS_A_PATH = r"§|[\w*.-]*[/.]\S"
# "new `.js` files in `src/`"
_OF_A_TYPE = re.compile(
    r"(?:(?:the|any|new|more|plain) )*(?P<type>\S+) files?(?: (?:in|under|inside|to) (?P<where>.+))?", re.IGNORECASE
)
# "any of the files under "
_UP_TO_THE_PLACE = re.compile(
    r"^(?:[\w-]+ ){0,5}?(?:in|under|inside|into|within|below|beneath|at|to|of|matching|named|called) ", re.IGNORECASE
)
# The words round a path that only describe it: "the generated ", " snapshots".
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
# Words with none of these are too vague to protect: "the API".
_SPELLED_OUT = re.compile(r"[/.§]|folder|director|migration|workflows|lock ?files|[A-Z]{4}|file$")


def protected_by(prohibition: Prohibition, rule: ParsedRule) -> list[Draft]:
    """The drafts for the paths that the prohibition keeps from being edited or added to."""
    words = _paths_alone(prohibition.words)
    goes = re.match(r"go(?:es)? ", words)
    if goes and re.fullmatch(r"(?:new )?(?:files|code)", prohibition.lead, re.IGNORECASE):  # "new files never go in X"
        prohibition = Prohibition(verbs.CREATE, words)
        words = words[goes.end() :]
    glob, folders = _type_and_folders(words, rule)
    is_a_suffix = re.fullmatch(r"\*?\.[\w{},]+", glob)
    if is_a_suffix and prohibition.verb != verbs.EDIT:
        is_about_git = "commit" in rule.text.lower()
        if folders is None or is_about_git:
            return []
        return [Draft(CheckKind.PATH, f"{NEW}*{glob.lstrip('*')}", folders)]
    if _forbids_new_files(prohibition, words):
        only = NEW
    elif _forbids_edits(prohibition, words, rule):
        only = EXISTING if _ALREADY_THERE.search(words) else ""
    else:
        return []
    if folders and is_path(glob):
        return [Draft(CheckKind.PATH, as_glob(glob), folders)]
    return [Draft(CheckKind.PATH, only + path) for path in _globs_named(words, rule, only) if not is_vague(path)]


def _type_and_folders(words: str, rule: ParsedRule) -> tuple[str, tuple[str, ...] | None]:
    """For "Python files in `src/`": the glob of the type, and the folders as ``paths_for`` gives them."""
    typed = _OF_A_TYPE.fullmatch(words)
    if not typed:
        return "", ()
    file_type = rule.unmasked(typed["type"])
    folders = paths_for(typed["where"], rule.spans) if typed["where"] else ()
    return glob_of_language(file_type) or file_type, folders


def _paths_alone(words: str) -> str:
    """The words without those that say how or for whom, and without the clause that follows."""
    words = re.sub(rf",? \b{MANNER}\b| (?:to|for) (?:agents|you|everyone(?: else)?)", "", words, flags=re.IGNORECASE)
    words = re.sub(rf",(?: or| and)? (?={_STARTS_A_PATH})", " or ", words)
    return re.sub(rf",.*| and (?!{_STARTS_A_PATH}).*", "", words)


def _forbids_new_files(prohibition: Prohibition, words: str) -> bool:
    if prohibition.verb == verbs.USE:
        return bool(re.match(r"(?:(?:new|any|more) )*(?:files|anything|code) ", words))
    return prohibition.verb == verbs.CREATE


def _forbids_edits(prohibition: Prohibition, words: str, rule: ParsedRule) -> bool:
    if prohibition.is_contrast and re.match(r"(?:edit|change|modify|update) ", prohibition.lead, re.IGNORECASE):
        return True
    if prohibition.verb:
        return prohibition.verb == verbs.EDIT
    is_a_command = " " in rule.unmasked(words.rpartition(" ")[2])
    if is_a_command:
        return False
    if re.search(OUT_OF_BOUNDS, rule.text):
        return True
    return prohibition.is_implied and "/" in rule.unmasked(words)


def _names_a_part(words: str, rule: ParsedRule) -> bool:
    """Whether only something inside the files is protected, as in "the version in package.json"."""
    inner = re.fullmatch(r"(?:[\w-]+ )*?([\w-]+) (?:in|inside|within|of) (\S+)", words)
    if inner is None or re.fullmatch("anything|contents?|files?|code|client|output|stubs", inner[1]):
        return False
    is_one_file = re.search(r"^[^*]*\w\.\w+$", rule.unmasked(inner[2]))
    return bool(is_one_file or _PART_OF_A_FILE.fullmatch(inner[1])) and "generated" not in words


def _globs_named(words: str, rule: ParsedRule, only: str) -> tuple[str, ...]:
    if ending := re.search(r"\b(?:ending (?:in|with)|suffixed) ([^\sA-Za-z]\S*)$", words):
        return (f"*{rule.unmasked(ending[1]).lstrip('*')}",)
    if _names_a_part(words, rule):
        return ()
    words = _DESCRIPTION.sub("", _UP_TO_THE_PLACE.sub("", words))
    if only == EXISTING and re.fullmatch(r"(?:\w+ ){0,3}migrations?(?: files?)?", words):
        return ("migrations/",)
    return place_named(words, rule.spans) if _SPELLED_OUT.search(words) else ()
