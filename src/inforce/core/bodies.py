"""The body of each kind of event. These are stored, so a field may be added but never changed."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from inforce.core.claims import Speaker, Wording
from inforce.core.documents import Header
from inforce.core.events import Event, EventKind, opened
from inforce.core.plain import from_plain
from inforce.core.results import Label


@dataclass(frozen=True, slots=True, kw_only=True)
class Placed:
    claim: str
    line: int
    wording: Wording


@dataclass(frozen=True, slots=True, kw_only=True)
class Read:
    """One version of one source. A lineage is what stays the same when a file is edited or moved."""

    version: str
    path: str
    lineage: str
    checksum: str
    header: Header
    claims: tuple[Placed, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class File:
    path: str
    version: str | None = None  # None once the file is gone


@dataclass(frozen=True, slots=True, kw_only=True)
class Succession:
    earlier: str
    later: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Listed:
    """A change in the versions that one checkout sees."""

    checkout: str
    branch: str | None = None
    places: tuple[str, ...] = ()  # the files and folders that a bare ingest refreshes
    files: tuple[File, ...] = ()
    edits: tuple[Succession, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Said:
    """A session's decision, or a claim that came with a rulings file and may have a place instead."""

    claim: str
    wording: Wording
    session: str | None = None
    speaker: Speaker | None = None
    branch: str | None = None
    path: str | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class RestatementRejected:
    claim: str
    statement: str
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Pair:
    a: str
    b: str
    label: Label
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Compared:
    pairs: tuple[Pair, ...]


class Action(StrEnum):
    ACCEPT = "accept"
    REJECT = "reject"
    SUPERSEDE = "supersede"
    RESOLVE = "resolve"
    PIN = "pin"
    UNPIN = "unpin"
    BAN = "ban"
    UNDO = "undo"


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    action: Action
    claims: tuple[str, ...]  # every claim that it concerns
    reason: str = ""
    accepted: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()
    superseded: tuple[Succession, ...] = ()
    conflict: str | None = None
    pattern: str | None = None
    glob: str | None = None
    undoes: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Erased:
    claims: tuple[str, ...]
    fingerprint: str


_SHAPES: dict[EventKind, type] = {
    EventKind.READ: Read,
    EventKind.LISTED: Listed,
    EventKind.DECIDED: Said,
    EventKind.QUOTED: Said,
    EventKind.RESTATEMENT_REJECTED: RestatementRejected,
    EventKind.COMPARED: Compared,
    EventKind.RULED: Verdict,
    EventKind.ERASED: Erased,
}


def body_of(event: Event) -> Any:
    """Raises TypeError or ValueError when the body does not fit its kind."""
    return from_plain(_SHAPES[event.kind], opened(event.body))
