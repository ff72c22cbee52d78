"""What one file says, read from its bytes alone: a header about itself, and its sentences."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from inforce.core.identity import fingerprint, short_id
from inforce.core.sources import Authority, Status

LONGEST_QUOTE = 600


class SectionRole(StrEnum):
    """What a passage is there for. Only the body can fix something."""

    BODY = "body"
    HEADER = "header"
    BACKGROUND = "background"
    OPTION = "option"
    REJECTED_OPTION = "rejected_option"


@dataclass(frozen=True, slots=True, kw_only=True)
class Passage:
    quote: str
    line: int
    headings: tuple[str, ...] = ()  # outermost first, without the title
    lead: str = ""  # the sentence that introduces its list, or its table's header row
    block: int = 0  # shared by the sentences of one paragraph or list item
    role: SectionRole = SectionRole.BODY
    excluded: str = ""  # why it is out of force even if its source is in force


def as_code(quote: str) -> str:
    """The statement of a line from a code block. Nothing else marks one, so older releases can store it."""
    return f"`{quote}`"


def passage_key(quote: str, line: int | None) -> str:
    return short_id(line, fingerprint(quote), length=8)


@dataclass(frozen=True, slots=True, kw_only=True)
class Exclusion:
    """Passages that are out of force for one reason, such as being struck out."""

    why: str
    keys: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Deadline:
    """Words such as "until tomorrow", and the last day of a sentence that they limit."""

    words: str
    last_day: date


@dataclass(frozen=True, slots=True, kw_only=True)
class Header:
    """What a document says of itself. References to other records stay as written, for the checkout to resolve."""

    title: str = ""
    number: str = ""
    version: str = ""
    status: Status | None = None
    rejected: bool = False
    authority: Authority | None = None  # only where the document names its own kind, or has an email's or a chat's form
    record: bool = False  # laid out as a decision record or a proposal
    formal: bool = False  # calls itself a policy
    dated: date | None = None  # written or decided, which is not always when it took effect
    effective: date | None = None
    expires: date | None = None
    retired_on: date | None = None
    scope: str = ""
    globs: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()
    replaced_by: tuple[str, ...] = ()
    partly_replaces: tuple[str, ...] = ()
    partly_replaced_by: tuple[str, ...] = ()
    caveat: str = ""
    deadlines: tuple[Deadline, ...] = ()
    exclusions: tuple[Exclusion, ...] = ()
    revision: int = 1  # of the reader that read it


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    header: Header
    passages: tuple[Passage, ...]
    code: tuple[Passage, ...] = ()  # the commands and settings in its code blocks
    warnings: tuple[str, ...] = ()
