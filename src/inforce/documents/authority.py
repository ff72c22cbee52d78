"""How much weight a document carries, from its header, its title and its folder."""

import re
from posixpath import splitext

from inforce.core.documents import Header
from inforce.core.sources import Authority
from inforce.documents.folder_names import is_instruction_file, is_record_folder
from inforce.text.words import phrase

_POLICY = r"polic(?:y|ies)|standards?|directives?|regulations?|by ?laws|charter|code of (?:conduct|ethics|practice)|adr"
_GUIDANCE = (
    r"handbooks?|wiki|faqs?|guides?|guidance|guidelines?|how ?tos?|playbooks?|runbooks?|manual"
    r"|tips|cheat ?sheet|checklists?|primer|tutorials?|quick reference|explainer|explained|intranet|knowledge base|kb"
    r"|frequently asked questions"
)
_INFORMAL = (
    r"(?<!release )notes?|minutes|stand ?ups?|syncs?|retros?|scratch(?:pad)?|jottings|threads?|transcripts?|memos?"
    r"|memorandum|chat (?:logs?|export)|catch ?up|huddle|brainstorm|thoughts|journal|diary|newsletters?|blog|recap"
)
# As a folder or a stated kind these say what a file is. In a title they are as likely to be its subject.
_CHANNELS = r"chats?|e ?mails?|mail|slack|discord|meetings?|messages?|inbox|informal|announcements?|conversations?|dms?"


def _kinds(policy: str = "", guidance: str = "", informal: str = "") -> re.Pattern[str]:
    return re.compile(
        rf"\b(?:(?P<policy>{_POLICY}{policy})|(?P<guidance>{_GUIDANCE}{guidance})|(?P<informal>{_INFORMAL}{informal}))\b"
    )


_IN_TITLE = _kinds(guidance="|(?<=policy )(?:summary|overview)|summary(?= of)")
_IN_KIND = _kinds("|decision|formal|official|mandatory|binding", "|advisory", f"|{_CHANNELS}")
_IN_FOLDER = _kinds("|governance|compliance|legal", "|confluence|notion|help|onboarding", f"|{_CHANNELS}")
_INTRODUCES = re.compile(r"\s*(?::|[—–-] |(?:on|to|about|from|for|of|re)\b)")
_REPLY = re.compile(r"(?:re|fwd?): |#[a-z]", re.IGNORECASE)


def authority_of_kind(kind: str) -> Authority | None:
    return _named(_IN_KIND, phrase(kind))


def authority_of(path: str, header: Header) -> Authority:
    *folders, name = path.split("/")
    if is_instruction_file(path):
        return Authority.GUIDANCE
    if header.authority:
        return header.authority
    is_topic_page = header.title and not re.search(r"\d|\.txt$", header.title + name)
    if is_topic_page and len(folders) > 1:
        folders = [folder for folder in folders if not re.fullmatch(_CHANNELS, folder.lower())]  # tools/slack/setup.md
    by_folder = next(filter(None, map(_of_folder, reversed(folders))), None)
    has_formal_status = header.status and (header.record or header.formal or header.effective)
    if by_folder is Authority.INFORMAL and not has_formal_status:
        return by_folder
    if header.record:
        return Authority.POLICY
    by_title = _of_title(header.title) or (None if by_folder and header.title else _of_file(name))
    formal = header.formal or bool(header.effective or (header.status and header.number))
    if by_title is Authority.POLICY and by_folder and not formal:
        return by_folder  # a wiki page is often named after the policy that it retells
    if by_title is Authority.INFORMAL and by_folder and not re.search(r"\d", header.title + name):
        return by_folder  # "Taking notes" is a subject; notes themselves have a date
    if by_folder is Authority.POLICY and formal:
        return by_folder
    return by_title or by_folder or (Authority.POLICY if formal else Authority.GUIDANCE)


def _of_folder(name: str) -> Authority | None:
    return Authority.POLICY if is_record_folder(name) else _named(_IN_FOLDER, phrase(name))


def _of_title(title: str) -> Authority | None:
    return Authority.INFORMAL if _REPLY.match(title) else _named(_IN_TITLE, title.lower())


def _of_file(name: str) -> Authority | None:
    words = phrase(splitext(name)[0])
    is_message = name.lower().endswith(".eml") or re.match(rf"(?:{_CHANNELS}|re|fwd) (?:\d|from|to|with|export)", words)
    return Authority.INFORMAL if is_message else _named(_IN_TITLE, words)


def _named(kinds: re.Pattern[str], text: str) -> Authority | None:
    """The head noun's authority: the last in "Meeting Notes Policy", the first in "Notes on the Policy"."""
    matches = [
        match for match in kinds.finditer(text) if match[0] != "standard" or not text[match.end() :][1:2].isalpha()
    ]
    head = next((match for match in matches if _INTRODUCES.match(text, match.end())), matches[-1] if matches else None)
    return Authority(head.lastgroup) if head and head.lastgroup else None
