"""What a file's place says about it, where its header is silent."""

import re
from functools import lru_cache
from posixpath import splitext

from inforce.core.sources import Status
from inforce.text.globs import expanded
from inforce.text.words import phrase

_AGENT_FILE = re.compile(r"(?:claude|claude\.local|agents?|agents\.override|gemini)\.md")
_RULE_FILE = re.compile(r"(?:copilot[-_]instructions|.+\.instructions)\.md|.+\.mdc|\.(?:cursor|windsurf|cline)rules")
_RULES_FOLDER = re.compile(r"(?:^|/)\.(?:(?:claude|cursor|windsurf)/rules|clinerules|kiro/steering)/")
_RECORD_FOLDER = re.compile(r"(?:.* )?(?:adrs?|decisions?|decision (?:records?|log)|rfcs?|rfds?|peps|keps|proposals)")
_USUAL_FOLDER = re.compile(
    r"(?:\w+ )?(?:docs?|documentation|polic(?:y|ies)|handbook|guides?|guidelines|standards|conventions|runbooks?)"
    r"|arch|architecture|designs?|specs?|wiki|faqs?|governance|contributing|playbooks?|procedures|notes|meetings?"
    r"|minutes|enhancements|devdocs"
)
_RETIRED = r"archived?|archives|deprecated|obsolete|super[sc]eded|retired|withdrawn|expired|rejected|attic|old|outdated"
_PROPOSED = r"drafts?|proposed|wip|pending|unapproved|in review|under review"
_STATUS_FOLDER = re.compile(
    rf"(?:(?P<retired>{_RETIRED})|{_PROPOSED})(?: (?:polic(?:y|ies)|docs|versions|adrs|decisions|rfcs|\d{{4}}))?"
)
_STATUS_SUFFIX = re.compile(
    r"(?:^(?:draft|wip)[-_ ]|[-_. (\[](?:draft|wip|(?P<retired>old|archived|superseded))[)\]]?$)"
)
_TEMPLATE_FOLDER = re.compile(r"(?:\w+ ){0,2}templates?")
# "adr-template" and "0000-template" are one; "0012-use-a-template" and "writing-a-template" are about one.
_TEMPLATE = re.compile(r"(?:(?!\d*[1-9]|(?:an?|the|use|\w+ing) )\w+ ){0,3}template")
_RECORD_TEMPLATE = re.compile(r"(?:(?:[a-z]{3,4}\d*|decision|record|0+|n{3,}|x{3,}) )?(?:0+ )?template(?: \w+){0,2}")
_UNFILLED_NUMBER = re.compile(r"(?:(?:adr|rfc) )?(?:n{4}|x{4}|y{4} ?mm ?dd)\b")
_LICENCE = re.compile(
    r"(?:(?:mit|bsd|apache|third party) )?(?:(?:un)?licen[cs]e|copying)"
    r"(?: (?:mit|bsd|apache|[al]?gpl|mpl|cc|by|lesser|code|docs|v?\d+))*|third party (?:notices|licen[cs]es)"
)
_CHANGELOG = re.compile(r"change ?log(?: v?\d+)*|release notes")
# In lower case these are as likely to be a page on that subject.
_NO_RULES_IN_CAPITALS = ("CHANGES", "HISTORY", "NEWS", "NOTICE", "COPYRIGHT", "AUTHORS", "CONTRIBUTORS")


def is_record_folder(name: str) -> bool:
    return bool(_RECORD_FOLDER.fullmatch(phrase(name)))


@lru_cache(maxsize=1024)
def is_among_records(path: str) -> bool:
    return any(map(is_record_folder, path.split("/")[:-1]))


def is_usual_folder(name: str) -> bool:
    return is_record_folder(name) or bool(_USUAL_FOLDER.fullmatch(phrase(name)))


def is_instruction_file(path: str) -> bool:
    """Whether an agent client loads it by itself. Among documents, a lower-case `agents.md` is only a page."""
    *folders, name = path.split("/")
    if _AGENT_FILE.fullmatch(name.lower()):
        return name[:2].isupper() or not any(map(is_usual_folder, folders))
    return bool(_RULE_FILE.fullmatch(name.lower()) or _RULES_FOLDER.search(path))


def overridden_file(path: str) -> str | None:
    """The instruction file that this one wins over."""
    return path.removesuffix("override.md") + "md" if path.endswith("AGENTS.override.md") else None


def is_licence(name: str) -> bool:
    return bool(_LICENCE.fullmatch(phrase(splitext(name)[0])))


def holds_no_rules(name: str) -> bool:
    """Whether a file's name is that of a licence, a changelog or a list of people."""
    stem = splitext(name)[0]
    return stem in _NO_RULES_IN_CAPITALS or is_licence(name) or bool(_CHANGELOG.fullmatch(phrase(stem)))


def is_index_of_records(path: str) -> bool:
    """Whether it is about the records, as a README in `rfcs/` is. One in `rfcs/0007-queues/` is a record."""
    *folders, name = path.split("/")
    is_index = phrase(splitext(name)[0]) in ("readme", "index", "summary", "toc")
    return is_index and bool(folders) and is_record_folder(folders[-1]) and not folders[-1][:1].isdigit()


def is_template(path: str, *, is_record: bool) -> bool:
    *folders, name = path.split("/")
    words = phrase(splitext(name)[0])
    in_templates = folders and _TEMPLATE_FOLDER.fullmatch(phrase(folders[-1])) and words not in ("readme", "index")
    named = _TEMPLATE.fullmatch(words) or (is_record and _RECORD_TEMPLATE.fullmatch(words))
    named = named or _UNFILLED_NUMBER.match(words)
    return bool(in_templates or named) and not is_instruction_file(path)


def covered_paths(path: str, globs: tuple[str, ...]) -> tuple[str, ...]:
    """The globs that an instruction file covers: its folder, or its own from there down. Empty means everything."""
    if not is_instruction_file(path):
        return ()
    folders = path.split("/")[:-1]
    hidden = next((depth for depth, name in enumerate(folders) if name.startswith(".")), len(folders))
    base = "".join(f"{name}/" for name in folders[:hidden])
    globs = tuple(each for glob in globs for each in expanded(glob))
    narrow = [] if {"*", "**", "**/*"} & set(globs) else [glob.removeprefix("./").lstrip("/") for glob in globs]
    if not narrow:
        return (f"{base}**",) if base else ()
    anywhere = [glob if "/" in glob or not base else f"**/{glob}" for glob in narrow]
    return tuple(glob if glob.startswith(base) else base + glob for glob in anywhere)


def status_by_place(path: str) -> tuple[Status, str] | None:
    """The status, and the name of the folder or file that gives it."""
    *folders, name = path.split("/")
    for folder in reversed(folders):
        if match := _STATUS_FOLDER.fullmatch(phrase(folder)):
            return Status.RETIRED if match["retired"] else Status.PROPOSED, f"{folder}/"
    if match := _STATUS_SUFFIX.search(splitext(name)[0].lower()):
        return Status.RETIRED if match["retired"] else Status.PROPOSED, name
    return None
