"""A claim is a verbatim quote, with its place and its state."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any

from inforce.core.sources import Authority, Source


class Kind(StrEnum):
    DECISION = "decision"  # a rule: it settles how something is to be done
    RENAME = "rename"
    REMARK = "remark"
    BACKGROUND = "background"  # a record's header, context and options
    REJECTED_OPTION = "rejected_option"


class State(StrEnum):
    """Where a claim stands: by a verdict, or else by the ``Status`` of its source."""

    PROPOSED = "proposed"
    STANDING = "standing"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    SUPERSEDED = "superseded"


class Speaker(StrEnum):
    PERSON = "person"
    AGENT = "agent"


@dataclass(frozen=True, slots=True, kw_only=True)
class Wording:
    """What a claim says, before it has an id, a place or a state."""

    quote: str
    statement: str
    kind: Kind = Kind.DECISION
    old: str | None = None
    new: str | None = None
    headings: tuple[str, ...] = ()
    context: tuple[str, ...] = ()  # the neighbouring quotes that the statement draws on


@dataclass(frozen=True, slots=True, kw_only=True)
class Claim(Wording):
    id: str
    state: State = State.STANDING
    held: bool = False
    pinned: bool = False
    path: str | None = None
    line: int | None = None
    source: Source | None = None
    session: str | None = None
    speaker: Speaker | None = None
    author: str | None = None  # whose session it was
    branch: str | None = None
    recorded: datetime | None = None
    replaced_by: str | None = None  # the id of the claim that supersedes it, or awaits confirmation to
    caveat: str = ""  # why it is out of force, or what a reader must know before relying on it
    times_said: int = 1  # a session's decision is renewed each time that it is said again
    passage: str = field(default="", compare=False)  # in an answer: the paragraph, list or table around the quote

    @property
    def authority(self) -> Authority:
        return self.source.authority if self.source else Authority.INFORMAL

    @property
    def is_session_proposal(self) -> bool:
        return self.session is not None and self.state is State.PROPOSED

    @property
    def is_rule(self) -> bool:
        return self.kind in (Kind.DECISION, Kind.RENAME)

    @property
    def place(self) -> str:
        if self.path is not None:
            return f"{self.path}:{self.line}"
        return f"session {self.session}" if self.session else "a recorded decision"


def words_of(wording: Wording) -> dict[str, Any]:
    """The fields that a wording and a claim share."""
    return {name: getattr(wording, name) for name in Wording.__dataclass_fields__}
