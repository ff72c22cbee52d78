"""The body of each kind of event. These are stored, so a field may be added but never changed."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from inforce.core.checks import Check, CheckKind
from inforce.core.claims import Speaker, Wording
from inforce.core.documents import Header
from inforce.core.events import CHAIN_START, Event, EventKind, chain_hash, opened
from inforce.core.json_values import from_plain, to_plain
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
    """The ids of a claim and of the one that takes its place."""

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


class Fate(StrEnum):
    """What became of the changes on a branch that was deleted."""

    KEPT = "kept"
    DOUBTFUL = "doubtful"
    ABANDONED = "abandoned"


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
    captured: bool = False  # found in a conversation, and not handed in as a decision
    alongside: tuple[str, ...] = ()  # the other sessions on this machine that were active in the hour before
    replaces: tuple[str, ...] = ()  # what the speaker changed in so many words or, if there is no quote, took back
    fate: Fate | None = None  # with no quote: it is not the speaker who takes them back, but their branch's deletion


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
    DISMISS = "dismiss"
    AMEND = "amend"


@dataclass(frozen=True, slots=True, kw_only=True)
class CorrectedNames:
    """A person's correction of what a rename retires, and for what."""

    claim: str
    old: str
    new: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Amendment:
    """The decision that a person records, by a verdict, in place of a wrong one."""

    claim: str
    wording: Wording
    branch: str | None = None


def as_said(amendment: Amendment) -> Said:
    """The amendment as a person's decision that belongs to no session."""
    return Said(
        claim=amendment.claim, wording=amendment.wording, session="", speaker=Speaker.PERSON, branch=amendment.branch
    )


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    """What was ruled. A ``Ruling`` adds by whom and when."""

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
    checks: tuple[Check, ...] | None = None  # if given, all the checks of the accepted claims, or else of `claims`
    amendment: Amendment | None = None
    names: tuple[CorrectedNames, ...] = ()
    not_decisions: tuple[str, ...] = ()  # dismissed captures
    not_renames: tuple[str, ...] = ()
    not_conflicts: tuple[tuple[str, ...], ...] = ()  # the claims of each dismissed conflict


def fits_first_format(verdict: Verdict) -> bool:
    """Whether the first release can read it, and would enforce nothing that it does not say."""
    if verdict.action in (Action.DISMISS, Action.AMEND) or verdict.not_conflicts:
        return False
    if verdict.action is Action.BAN:
        return not (verdict.glob or "").startswith("!")
    edits_checks = verdict.checks is not None and not verdict.accepted
    checks_a_name = any(check.kind is CheckKind.NAME for check in verdict.checks or ())
    return not (edits_checks or checks_a_name)


def packed(verdict: Verdict) -> Verdict:
    """The verdict as it is stored: with a spare copy of its checks in ``pattern``, which only a ban uses.

    The first release drops the fields that it does not know whenever it writes the rulings file.
    """
    if verdict.checks is None or verdict.action is Action.BAN or not fits_first_format(verdict):
        return verdict
    return replace(verdict, pattern=json.dumps(to_plain(verdict.checks, sparse=True), separators=(",", ":")))


def unpacked(verdict: Verdict) -> Verdict:
    """The verdict without the spare copy, and with the checks from it if they were dropped."""
    if verdict.pattern is None or verdict.action is Action.BAN:
        return verdict
    checks = verdict.checks
    if checks is None:
        with suppress(TypeError, ValueError, RecursionError):  # it was erased
            checks = from_plain(tuple[Check, ...], json.loads(verdict.pattern))
    return replace(verdict, pattern=None, checks=checks)


@dataclass(frozen=True, slots=True, kw_only=True)
class Erased:
    """One erasure. ``claims`` go with every reason, heading and title that quotes them. ``only_claims`` go alone.

    The first release takes every longer claim along with ``claims``, so they are named there only if that is meant.
    """

    claims: tuple[str, ...]
    fingerprint: str
    only_claims: tuple[str, ...] = ()
    everywhere: bool = False  # `only_claims` go with what quotes them too, other claims excepted
    more_fingerprints: tuple[str, ...] = ()  # of longer sentences that held the text, and went with it

    @property
    def all_claims(self) -> list[str]:
        return [*self.claims, *self.only_claims]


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
    """The body as the dataclass of its kind. Raises TypeError or ValueError when it does not fit."""
    return from_plain(_SHAPES[event.kind], opened(event.body))


def checked_event(plain: Any) -> Event:
    """An event from outside. Raises ValueError unless this release can store it and read it back."""
    try:
        event = from_plain(Event, plain)
        body_of(event)
        chain_hash(CHAIN_START, event)
    except (TypeError, KeyError, AttributeError, RecursionError, OverflowError) as error:
        raise ValueError(f"not an event: {error}") from None
    if event.time.tzinfo is None:
        raise ValueError("its time has no zone")
    return event
