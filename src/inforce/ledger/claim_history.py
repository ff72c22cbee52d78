"""Everything that has happened to one claim."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from inforce.core.checks import Check
from inforce.core.claims import Claim
from inforce.core.event_bodies import Action, Listed, RestatementRejected, Verdict, body_of
from inforce.core.events import EventKind
from inforce.core.results import Comparison
from inforce.core.rulings import Ruling
from inforce.ledger.check_descriptions import described
from inforce.ledger.checkout import Checkout
from inforce.ledger.lookup import find_claim
from inforce.ledger.verdict_log import VerdictLog


@dataclass(frozen=True, slots=True)
class HistoryStep:
    time: datetime
    action: str
    detail: str
    actor: str | None = None
    verdict: str | None = None  # the id that `undo` takes


@dataclass(frozen=True, slots=True)
class History:
    claim: Claim
    steps: list[HistoryStep]


def history(checkout: Checkout, claim_id: str) -> History:
    claim = find_claim(checkout, claim_id)
    parts = (_readings, _edits, _refusals, _comparisons, _verdicts)
    return History(claim, sorted((step for part in parts for step in part(checkout, claim.id)), key=lambda s: s.time))


def judgement(checkout: Checkout, first: str, second: str) -> Comparison | None:
    """How two claims, or copies of them, were last judged. Harmless pairs are mostly not stored."""
    both = {first, second}
    stored = [pair for _, pair in checkout.store.records.pair_history([first])]
    pairs = [pair for pair in (*checkout.view().conflicting_pairs(), *stored) if {pair.a, pair.b} == both]
    return Comparison(pairs[-1].label, pairs[-1].reason) if pairs else None


def _readings(checkout: Checkout, claim: str) -> Iterator[HistoryStep]:
    readings = checkout.store.records.readings([claim])
    paths = checkout.store.records.headers([reading.version for reading in readings])
    last_path = None
    for reading in readings:
        if origin := reading.origin:
            if origin["session"] is None:
                yield HistoryStep(reading.time, "quoted", f"in a rulings file, from {origin['path']}")
            elif not origin.get("amends"):
                where = f" in session {origin['session']}" if origin["session"] else ""
                yield HistoryStep(reading.time, "decided", f"by the {origin['speaker']}{where}", origin["author"])
        elif (path := paths[reading.version][0]) != last_path:
            yield HistoryStep(reading.time, "moved" if last_path else "read", f"{path}:{reading.line}")
            last_path = path


def _edits(checkout: Checkout, claim: str) -> Iterator[HistoryStep]:
    for entry in checkout.store.log.entries(EventKind.LISTED):
        if entry.event.body.get("edits"):
            listed: Listed = body_of(entry.event)
            for edit in listed.edits:
                if claim in (edit.earlier, edit.later):
                    detail = f"into {edit.later}" if claim == edit.earlier else f"from {edit.earlier}"
                    yield HistoryStep(entry.event.time, "edited", detail)


def _refusals(checkout: Checkout, claim: str) -> Iterator[HistoryStep]:
    for entry in checkout.store.log.entries(EventKind.RESTATEMENT_REJECTED):
        if entry.event.body["claim"] == claim:
            refusal: RestatementRejected = body_of(entry.event)
            yield HistoryStep(entry.event.time, "restatement rejected", f"“{refusal.statement}”: {refusal.reason}")


def _comparisons(checkout: Checkout, claim: str) -> Iterator[HistoryStep]:
    for time, pair in checkout.store.records.pair_history([claim]):
        yield HistoryStep(time, pair.label.value, f"with {pair.b if pair.a == claim else pair.a}: {pair.reason}")


def _verdicts(checkout: Checkout, claim: str) -> Iterator[HistoryStep]:
    rulings: list[Ruling] = VerdictLog(checkout.store).history()
    last_checks: list[Check] | None = None
    for ruling in rulings:
        verdict = ruling.verdict
        if claim not in verdict.claims:
            continue
        effect = _effect(verdict, claim)
        if verdict.checks is not None:
            checks = [check for check in verdict.checks if check.claim == claim]
            if verdict.action is Action.ACCEPT and last_checks not in (None, checks):
                effect = effect or _changed_to(checks)
            last_checks = checks
        detail = ": ".join(filter(None, (effect, verdict.reason)))
        yield HistoryStep(ruling.time, verdict.action.value, detail, ruling.actor, ruling.id)


def _effect(verdict: Verdict, claim: str) -> str:
    for step in verdict.superseded:
        if claim in (step.earlier, step.later):
            return f"{step.earlier} is replaced by {step.later}"
    match verdict.action:
        case Action.RESOLVE if claim in verdict.accepted:
            return f"kept in {verdict.conflict}"
        case Action.RESOLVE:
            return f"{'rejected' if claim in verdict.rejected else 'left alone'} in {verdict.conflict}"
        case Action.DISMISS if claim in verdict.not_renames:
            return "not a rename"
        case Action.DISMISS if claim in verdict.not_decisions:
            return "not a decision"
        case Action.DISMISS:
            return f"{verdict.conflict or 'it'} is not a conflict"
        case Action.AMEND if verdict.names:
            return f"renames “{verdict.names[0].old}” to “{verdict.names[0].new}”"
        case Action.BAN:
            return f"{verdict.pattern} in {verdict.glob or 'every file'}"
        case Action.UNDO:
            return f"takes back verdict {str(verdict.undoes)[:8]}"
    return ""


def _changed_to(checks: list[Check]) -> str:
    return f"changes its checks. {' '.join(map(described, checks))}".rstrip(".") if checks else "drops its checks"
