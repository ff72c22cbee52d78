"""What is left undone: old conflicts, retired names that are still in use, and sessions whose decisions stalled."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from inforce.checks.checker import Checker
from inforce.checks.retired_names import accepted_renames, files_with_uses, remaining_uses
from inforce.core.claims import Claim, Kind
from inforce.core.errors import InforceError
from inforce.hook.shared.state import State
from inforce.ledger import sessions as journals
from inforce.ledger.checkout import Checkout
from inforce.ledger.lookup import find_claim
from inforce.register.excerpts import readable

_MOST_FILES, _MOST_SESSIONS = 200, 100
_NEVER = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class OpenConflict:
    id: str
    about: str  # its oldest claim's words
    opened: datetime | None
    held: int  # how many of its claims


@dataclass(frozen=True, slots=True)
class RetiredNames:
    renames: list[tuple[str, str]]
    files: list[tuple[str, int]]  # those with the most uses, most first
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
    hops: dict[str, datetime | bool | None]  # when last passed; True if at an unknown time; absent if unknown


@dataclass(frozen=True, slots=True)
class Health:
    conflicts: list[OpenConflict]
    sessions: list[SessionHops]
    session_count: int


def health(checkout: Checkout, local: Checkout | None) -> Health:
    """``local`` is the same workspace's checkout on this machine, if it has one."""
    view = checkout.view()
    conflicts = [
        OpenConflict(c.id, readable(c.claims[0].statement), c.opened, sum(claim.held for claim in c.claims))
        for c in view.conflicts()
    ]
    here = {session.id: session for session in journals.sessions(State(str(local.folder)))} if local else {}
    said = defaultdict(list)
    for claim in view.session_claims():
        if claim.session and claim.session not in here:
            said[claim.session, claim.author or ""].append(claim)
    queued = checkout.store.backlog.waiting().keys()
    found = [*map(_from_journal, here.values())]
    found += [_from_log(checkout, claims, any(c.id in queued for c in claims)) for claims in said.values()]
    found.sort(key=lambda session: session.last_active, reverse=True)
    return Health(conflicts, found[:_MOST_SESSIONS], len(found))


def retired_names(checkout: Checkout, local: Checkout | None) -> RetiredNames:
    renames = accepted_renames(checkout)
    uses = Counter[str]()
    if renames:
        uses.update(files_with_uses(local) if local else _in_stored_sources(checkout, renames))
    files = sorted((+uses).items(), key=lambda file: (-file[1], file[0]))
    names = list(dict.fromkeys((rename.old or "", rename.new or "") for rename in renames))
    return RetiredNames(names, files[:_MOST_FILES], len(files), uses.total(), local is not None)


def uses_of_old_name(checkout: Checkout, local: Checkout | None, claim_id: str) -> int:
    """What accepting one rename would flag."""
    rename = find_claim(checkout, claim_id)
    if rename.kind is not Kind.RENAME:
        raise InforceError(f"Claim {rename.id} is not a rename, so it retires no name.")
    return remaining_uses(local, rename) if local else sum(_in_stored_sources(checkout, [rename]).values())


def _in_stored_sources(checkout: Checkout, renames: Sequence[Claim]) -> dict[str, int]:
    view, checker = checkout.view(), Checker(renames)
    texts = {path: "\n\n".join(dict.fromkeys(claim.quote for claim in view.claims_in(path))) for path in view.sources}
    return {path: len(checker.uses(text, path)) for path, text in texts.items()}


def _from_journal(session: journals.Session) -> SessionHops:
    return SessionHops(
        id=session.id,
        who=session.client,
        health=session.health,
        problem=session.problem,
        last_active=session.last_active,
        decisions=len(session.decisions),
        hops=dict(session.hops),
    )


def _from_log(checkout: Checkout, claims: Sequence[Claim], is_queued: bool) -> SessionHops:
    """The log dates a decision and its conflicts. It has no record of a comparison that found nothing."""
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
        hops={"captured": True, "extracted": recorded, "compared": None if is_queued else True, "held": held_at},
    )
