"""The work that hooks leave behind. The worker does it as it comes; ``inforce sync`` does it all now."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass

from inforce import files, team
from inforce.core.errors import InforceError, NotFoundError, StoreError
from inforce.hook.shared import turn_queue
from inforce.hook.shared.journal import Journal, entries
from inforce.hook.shared.snapshot import store_problem
from inforce.hook.shared.state import CAPTURE, DOCUMENTS, EXCHANGE, LATE, REFRESH, TASKS, HookState
from inforce.ingest import freshness
from inforce.ledger import branches
from inforce.ledger.checkout import Checkout
from inforce.ledger.snapshots import LOCK_SECONDS
from inforce.worker.snapshot.refresh import refresh, refresh_fully

_FEWEST_WORDS = 3


class Checkouts:
    """Open checkouts of one workspace, opened again if its store is replaced underneath them."""

    def __init__(self, state: HookState) -> None:
        self._state = state
        self._open: dict[str, tuple[int, Checkout]] = {}

    def at(self, root: str) -> Checkout:
        # Opening a store that is gone would make an empty one, and the guard would forget every ruling.
        if problem := store_problem(self._state.store):
            self._open.clear()
            raise StoreError(problem)
        file = os.stat(self._state.store).st_ino
        if self._open.get(root, (None,))[0] != file:
            checkout = Checkout.open(root)
            if str(checkout.folder) != self._state.workspace_folder:
                raise NotFoundError(f"{root} now belongs to another workspace.")
            self._open[root] = file, checkout
        return self._open[root][1]

    def at_or_near(self, root: str) -> Checkout:
        """The checkout at this root, or else another: a decision outlives the worktree that it was made in."""
        for candidate in (root, *self._state.active_roots(float("inf"))):
            try:
                return self.at(candidate)
            except NotFoundError:
                continue
        return self.at(root)


def drain(
    state: HookState, checkout_at: Callable[[str], Checkout], limit: int | None = None
) -> list[turn_queue.QueuedTurn]:
    """Capture queued turns, oldest first, and return them. Each stays queued until its decisions are in the log."""
    done = []
    for name in turn_queue.waiting(state)[:limit]:
        with files.Lock(state.queue_lock, LOCK_SECONDS) as has_lock:
            if not has_lock:
                raise StoreError("The worker is stuck on a queued turn; run `inforce doctor`.")
            if turn := turn_queue.get(state, name):
                _capture(state, checkout_at(turn.root), turn, name)
                done.append(turn)
            files.remove(os.path.join(state.queue, name))
    return done


def advise(state: HookState, checkout: Checkout, prompt: turn_queue.QueuedTurn) -> None:
    """Leave the rules that surely bear on a prompt for the session's next event to deliver."""
    if found := rules_for(checkout, prompt.text):
        journal = Journal(state, prompt.session)
        with journal.lock():
            journal.add(*[("due", f"/claim: {claim}") for claim in found])


def rules_for(checkout: Checkout, task: str) -> list[str]:
    """The ids of the rules that bear on a task. A word or two, such as "go on", is no task."""
    from inforce.ask.tasks import rules_for_task

    return [claim.id for claim in rules_for_task(checkout, task)] if len(task.split()) >= _FEWEST_WORDS else []


@dataclass(frozen=True, slots=True)
class SyncReport:
    turns: int  # that were queued
    files: int  # that had been changed, added or removed


def sync(checkout: Checkout) -> SyncReport:
    from inforce.indexing.backlog import settle

    state = HookState(str(checkout.folder))
    state.mark_active(str(checkout.root))
    os.makedirs(state.queue, exist_ok=True)
    for name in files.names(state.unread):
        os.replace(os.path.join(state.unread, name), os.path.join(state.queue, name))
    changed = freshness.refresh(checkout, walk=True, patience=LOCK_SECONDS)
    branches.note_deleted(checkout)
    turns = drain(state, Checkouts(state).at_or_near)
    try:
        exchange(state, checkout, patient=True)
    finally:
        settle(checkout)
        refresh_fully(checkout)
    for job in (CAPTURE, REFRESH, EXCHANGE, DOCUMENTS, TASKS, LATE):
        state.clear_fault(job)
    return SyncReport(len(turns), changed)


def exchange(state: HookState, checkout: Checkout, patient: bool = False) -> None:
    """Talk to the team server, if there is one."""
    if checkout.joined:
        try:
            team.exchange(checkout, patient)
        finally:
            files.write_private(state.exchanged, "")


def _capture(state: HookState, checkout: Checkout, turn: turn_queue.QueuedTurn, name: str) -> None:
    from inforce.capture.queued_turns import capture_turn

    journal = Journal(state, turn.session)
    rows = entries(journal.path)
    known = {
        claim for _, step, detail in rows if step in ("delivered", "fetched", "compared") for claim in detail.split()
    }
    began = time.time()
    try:
        claims = capture_turn(checkout, turn.text, turn.role, turn.session, known)
    except (StoreError, OSError):
        raise
    except Exception as error:  # one turn that cannot be read must not block those behind it
        cause = str(error) if isinstance(error, InforceError) else type(error).__name__
        problem = f"A turn could not be read for decisions ({cause}); `inforce sync` tries it again."
        journal.add(("fault", " ".join(problem.split())))
        os.makedirs(state.unread, exist_ok=True)
        os.replace(os.path.join(state.queue, name), os.path.join(state.unread, name))
        return
    recorded = max((claim.recorded.timestamp() for claim in claims if claim.recorded), default=time.time())
    journal.add(("extracted", name), at=max(began, recorded))
    if claims:
        journal.add(("compared", " ".join(claim.id for claim in claims)))
        refresh(checkout)
    if any(claim.held for claim in claims):
        ids = {claim.id for claim in claims}
        for conflict in checkout.view().conflicts():
            if any(claim.id in ids for claim in conflict.claims):
                _record_hold(state, [(claim.session, claim.id) for claim in conflict.claims if claim.held])


def _record_hold(state: HookState, held: list[tuple[str | None, str]]) -> None:
    for session, claim in held:
        journal = Journal(state, session) if session else None
        if journal and os.path.exists(journal.path):
            journal.add(("held", claim))
