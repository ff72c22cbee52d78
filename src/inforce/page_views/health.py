"""What is left undone: old conflicts, retired names that are still in use, and sessions whose decisions stalled."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from inforce.checks.checker import Checker
from inforce.checks.files import check_files
from inforce.checks.single_text import accepted_renames, remaining_uses
from inforce.core.claims import Claim, Kind
from inforce.core.errors import InforceError
from inforce.hook.shared.state import HookState
from inforce.ledger import sessions as journals
from inforce.ledger.checkout import Checkout
from inforce.ledger.lookup import find_claim
from inforce.register.excerpts import readable
from inforce.text.redact import redact

_MOST_FILES, _MOST_LINES, _MOST_SESSIONS = 200, 10, 100
_LONGEST_LINE = 240
_NEVER = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class OpenConflict:
    id: str
    about: str  # its oldest claim's words
    opened: datetime | None
    held: int  # how many of its claims


@dataclass(frozen=True, slots=True)
class FileUses:
    path: str
    count: int
    lines: list[tuple[int, str]]  # the first few, with their numbers
    is_source: bool


@dataclass(frozen=True, slots=True)
class RetiredNames:
    renames: list[tuple[str, str]]
    files: list[FileUses]  # those with the most uses, most first
    file_count: int
    use_count: int
    from_folder: bool  # else only the stored sources were searched


@dataclass(frozen=True, slots=True, kw_only=True)
class SessionHops:
    id: str
    who: str
    health: str | None  # None without its journal, which stays on the machine where it ran
    problem: str | None
    last_active: datetime
    decisions: int
    conflicts: list[str]  # the open ones that hold a decision of its
    hops: dict[str, datetime | bool | None]  # when last passed; True if at an unknown time; absent if unknown


@dataclass(frozen=True, slots=True)
class HealthPage:
    conflicts: list[OpenConflict]
    sessions: list[SessionHops]
    session_count: int


def health(checkout: Checkout, local: Checkout | None) -> HealthPage:
    """The open conflicts and the latest sessions. ``local`` is the workspace's checkout on this machine, if any."""
    view = checkout.view()
    holding = defaultdict(list)
    for conflict in view.conflicts():
        for session in {claim.session for claim in conflict.claims if claim.held}:
            holding[session].append(conflict.id)
    conflicts = [
        OpenConflict(c.id, readable(c.claims[0].statement), c.opened, sum(claim.held for claim in c.claims))
        for c in view.conflicts()
    ]
    here = {session.id: session for session in journals.sessions(HookState(str(local.folder)))} if local else {}
    said = defaultdict(list)
    for claim in view.session_claims():
        if claim.session and claim.session not in here:
            said[claim.session, claim.author or ""].append(claim)
    queued = checkout.store.backlog.waiting().keys()
    found = [_from_journal(session, holding[session.id]) for session in here.values()]
    for (name, _), claims in said.items():
        found.append(_from_log(checkout, claims, any(c.id in queued for c in claims), holding[name]))
    found.sort(key=lambda session: session.last_active, reverse=True)
    return HealthPage(conflicts, found[:_MOST_SESSIONS], len(found))


def retired_names(checkout: Checkout, local: Checkout | None) -> RetiredNames:
    renames = accepted_renames(checkout)
    found = _in_folder(local, renames) if local else _in_stored_sources(checkout, renames)
    files = sorted(found if renames else (), key=lambda file: (-file.count, file.path))
    names = list(dict.fromkeys((rename.old or "", rename.new or "") for rename in renames))
    return RetiredNames(names, files[:_MOST_FILES], len(files), sum(file.count for file in files), local is not None)


def uses_of_old_name(checkout: Checkout, local: Checkout | None, claim_id: str) -> int:
    """How many uses accepting this rename would flag."""
    rename = find_claim(checkout, claim_id)
    if rename.kind is not Kind.RENAME:
        raise InforceError(f"Claim {rename.id} is not a rename, so it retires no name.")
    if local:
        return remaining_uses(local, rename)
    return sum(file.count for file in _in_stored_sources(checkout, [rename]))


def _in_folder(local: Checkout, renames: Sequence[Claim]) -> Iterator[FileUses]:
    assert local.root
    sources = local.view().sources
    for file in check_files(local.root, [local.root], Checker(renames)):
        lines, numbers = file.text.split("\n"), [*dict.fromkeys(use.line for use in file.uses)][:_MOST_LINES]
        shown = [(number, _shortened("".join(lines[number - 1 : number]))) for number in numbers]
        yield FileUses(file.path, len(file.uses), shown, file.path in sources)


def _in_stored_sources(checkout: Checkout, renames: Sequence[Claim]) -> Iterator[FileUses]:
    view, checker = checkout.view(), Checker(renames)
    for path in view.sources:
        quotes = [*dict.fromkeys((claim.line or 0, " ".join(claim.quote.split())) for claim in view.claims_in(path))]
        if uses := checker.uses("\n\n".join(quote for _, quote in quotes), path):
            using = [*dict.fromkeys(quotes[use.line // 2] for use in uses)][:_MOST_LINES]
            yield FileUses(path, len(uses), [(line, _shortened(quote)) for line, quote in using], is_source=True)


def _shortened(line: str) -> str:
    return redact(line.strip()[: 10 * _LONGEST_LINE])[:_LONGEST_LINE]


def _from_journal(session: journals.Session, conflicts: list[str]) -> SessionHops:
    return SessionHops(
        id=session.id,
        who=session.client,
        health=session.health,
        problem=session.problem,
        last_active=session.last_active,
        decisions=len(session.decisions),
        conflicts=conflicts,
        hops=dict(session.hops),
    )


def _from_log(checkout: Checkout, claims: Sequence[Claim], is_queued: bool, conflicts: list[str]) -> SessionHops:
    """A session that ran elsewhere. The log dates its decisions and conflicts, but not a harmless comparison."""
    recorded = max(claim.recorded or _NEVER for claim in claims)
    held = [claim.id for claim in claims if claim.held]
    held_at = max((time for time, _ in checkout.store.records.pair_history(held)), default=None) if held else None
    return SessionHops(
        id=claims[0].session or "",
        who=claims[0].author or "",
        health=None,
        problem=None,
        last_active=recorded,
        decisions=len(claims),
        conflicts=conflicts,
        hops={"captured": True, "extracted": recorded, "compared": None if is_queued else True, "held": held_at},
    )
