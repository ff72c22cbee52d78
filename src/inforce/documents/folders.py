"""What a file's place says about it, where its header is silent."""

import re
from posixpath import splitext

from inforce.core.sources import Status

_INSTRUCTION_NAMES = re.compile(
    r"(?:claude|claude\.local|agents?|agents\.override|gemini|copilot-instructions|.+\.instructions)\.md"
    r"|.+\.mdc|\.(?:cursor|windsurf|cline)rules"
)
_RULES_FOLDER = re.compile(r"(?:^|/)\.(?:(?:claude|cursor|windsurf)/rules|clinerules|kiro/steering)/")
_RECORD_FOLDER = re.compile(r"(?:.* )?(?:adrs?|decisions?|decision (?:records?|log)|rfcs?|rfds?|peps|keps|proposals)")
_USUAL_FOLDER = re.compile(
    r"docs?|documentation|architecture|design|specs?|polic(?:y|ies)|handbook|wiki|faqs?|guides?|guidelines|standards"
    r"|governance|runbooks?|playbooks?|procedures|notes|meetings?|minutes|enhancements"
)
_RETIRED = r"archived?|archives|deprecated|obsolete|super[sc]eded|retired|withdrawn|expired|rejected|attic|old|outdated"
_PROPOSED = r"drafts?|proposed|wip|pending|unapproved|in review|under review"
_STATUS_FOLDER = re.compile(
    rf"(?:(?P<retired>{_RETIRED})|{_PROPOSED})(?: (?:polic(?:y|ies)|docs|versions|adrs|decisions|rfcs|\d{{4}}))?"
)
_STATUS_SUFFIX = re.compile(
    r"(?:^(?:draft|wip)[-_ ]|[-_. (\[](?:draft|wip|(?P<retired>old|archived|superseded))[)\]]?$)"
)
_TEMPLATE = re.compile(r"(?:(?:[a-z]{3,4}\d*|decision|record|0+|n{3,}|x{3,}) )?(?:0+ )?template(?: \w+){0,2}")


def words_of(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.lower()))


def is_record_folder(name: str) -> bool:
    return bool(_RECORD_FOLDER.fullmatch(words_of(name)))


def is_usual_folder(name: str) -> bool:
    return is_record_folder(name) or bool(_USUAL_FOLDER.fullmatch(name.lower()))


def is_instruction_file(path: str) -> bool:
    return bool(_INSTRUCTION_NAMES.fullmatch(path.rpartition("/")[2].lower()) or _RULES_FOLDER.search(path))


def covered_paths(path: str, globs: tuple[str, ...]) -> tuple[str, ...]:
    """An instruction file covers its folder, or its globs from that folder down. Nothing means everything."""
    if not is_instruction_file(path):
        return ()
    folders = path.split("/")[:-1]
    hidden = next((depth for depth, name in enumerate(folders) if name.startswith(".")), len(folders))
    base = "".join(f"{name}/" for name in folders[:hidden])
    narrow = [] if {"*", "**", "**/*"} & set(globs) else [glob.removeprefix("./").lstrip("/") for glob in globs]
    if not narrow:
        return (f"{base}**",) if base else ()
    anywhere = [glob if "/" in glob or not base else f"**/{glob}" for glob in narrow]
    return tuple(glob if glob.startswith(base) else base + glob for glob in anywhere)


def status_by_place(path: str, *, is_record: bool) -> tuple[Status, str] | None:
    """The status, and the name of the folder or file that gives it."""
    *folders, name = path.split("/")
    for folder in reversed(folders):
        if match := _STATUS_FOLDER.fullmatch(words_of(folder)):
            return Status.RETIRED if match["retired"] else Status.PROPOSED, f"{folder}/"
    if match := _STATUS_SUFFIX.search(splitext(name)[0].lower()):
        return Status.RETIRED if match["retired"] else Status.PROPOSED, name
    return (Status.PROPOSED, name) if is_record and _TEMPLATE.fullmatch(words_of(splitext(name)[0])) else None
