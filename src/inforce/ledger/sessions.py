"""Each agent session's health, from its journal."""

import os
from collections import Counter
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum

from inforce import files
from inforce.hook.shared import turn_queue
from inforce.hook.shared.journal import entries
from inforce.hook.shared.state import HookState

HOPS = ("captured", "extracted", "compared", "held", "delivered")
_OVERDUE_SECONDS = 30


class SessionHealth(StrEnum):
    """Whether a session was given a claim, was given none, or met a fault."""

    GROUNDED = "grounded"
    UNUSED = "unused"
    DEGRADED = "degraded"


@dataclass(frozen=True, slots=True, kw_only=True)
class Session:
    id: str
    client: str
    health: SessionHealth
    problem: str | None
    started: datetime
    last_active: datetime
    prompts: int
    tokens: int  # added to the model's context, at four characters each
    denials: int
    warnings: int
    observed: int  # writes that a rule set to `observe` let through
    hops: dict[str, datetime | None]  # the last time of each
    decisions: dict[str, dict[str, datetime | None]]  # each claim that it made, with the time of each hop


def sessions(state: HookState) -> list[Session]:
    """Each session that has a journal, the most recently active first."""
    paths = (os.path.join(state.sessions, name) for name in files.names(state.sessions))
    journals = [rows for rows in map(entries, paths) if rows]
    delivered: dict[str, datetime] = {}
    for moment, _, claims in sorted(row for rows in journals for row in rows if row[1] == "delivered"):
        delivered |= {claim: _time(moment) for claim in claims.split() if claim not in delivered}
    overdue = _with_overdue_turns(state)
    found = [_session(rows, delivered) for rows in journals]
    problem = state.fault() or "Its turns are still queued; run `inforce sync`, then `inforce doctor`."
    found = [
        replace(s, health=SessionHealth.DEGRADED, problem=problem) if s.id in overdue and not s.problem else s
        for s in found
    ]
    return sorted(found, key=lambda session: session.last_active, reverse=True)


def _session(rows: list[list[str]], delivered: dict[str, datetime]) -> Session:
    counts = Counter(step for _, step, _ in rows)
    last = {step: _time(moment) for moment, step, _ in rows}
    problem = next((detail for _, step, detail in reversed(rows) if step in ("fault", "recovered")), "")
    health = SessionHealth.GROUNDED if counts["delivered"] or counts["fetched"] else SessionHealth.UNUSED
    return Session(
        id=rows[0][2],
        client=next((detail for _, step, detail in rows if step in ("seen", "prompted")), ""),
        health=SessionHealth.DEGRADED if problem else health,
        problem=problem or None,
        started=_time(rows[0][0]),
        last_active=max(last.values()),
        prompts=counts["prompted"],
        tokens=sum(int(detail) for _, step, detail in rows if step == "tokens" and detail.isdecimal()),
        denials=counts["denied"],
        warnings=counts["warned"],
        observed=counts["observed"],
        hops={hop: last.get(hop) for hop in HOPS},
        decisions=_decisions(rows, delivered),
    )


def _decisions(rows: list[list[str]], delivered: dict[str, datetime]) -> dict[str, dict[str, datetime | None]]:
    captured = {turn: _time(moment) for moment, step, turn in rows if step == "captured"}
    found: dict[str, dict[str, datetime | None]] = {}
    turn: dict[str, datetime | None] = {}
    for moment, step, detail in rows:
        if step == "extracted":
            turn = {"captured": captured.get(detail), "extracted": _time(moment)}
        elif step == "compared":
            for claim in detail.split():
                found[claim] = turn | {"compared": _time(moment), "held": None, "delivered": delivered.get(claim)}
        elif step == "held" and detail in found:
            found[detail]["held"] = found[detail]["held"] or _time(moment)
    return found


def _with_overdue_turns(state: HookState) -> set[str]:
    limit = 0 if state.fault() else _OVERDUE_SECONDS
    names = [name for name in turn_queue.waiting(state) if files.age(os.path.join(state.queue, name)) > limit]
    return {turn.session for name in names if (turn := turn_queue.get(state, name))}


def _time(moment: str) -> datetime:
    return datetime.fromtimestamp(float(moment), UTC)
