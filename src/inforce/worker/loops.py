"""The worker's loops. Each has a thread, so that a slow model or server never delays a verdict."""

import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from inforce import files
from inforce.core.errors import InforceError, NotFoundError
from inforce.hook.shared import turn_queue
from inforce.hook.shared.state import (
    CAPTURE,
    DOCUMENTS,
    EXCHANGE,
    LATE,
    REFRESH,
    TASKS,
    HookState,
    circumstances,
    idle_seconds,
)
from inforce.ingest import freshness
from inforce.ledger import branches
from inforce.ledger.checkout import Checkout
from inforce.transfer import rulings_merge
from inforce.worker import jobs, memory, retention, warming
from inforce.worker.snapshot.refresh import refresh

_BUSY_POLL, _QUIET_POLL = 0.01, 0.05
_BUSY_FOR = 10.0
_EXCHANGE_EVERY = 0.5
_LOOK_AT_FILES_EVERY, _SETTLES_IN = 0.4, 0.2
_RETRY_AFTER = 1.0
_FIRST_TURNS = 3.0  # the longest that other work gives way to the turns that started the worker
_LULL = 2.0
_LOOK_AT_LOG_EVERY = 5.0
_RECENT = 60.0
_FIRST_TASK = "Add a test for the parser."  # loads what a real one would wait for
_LONGEST_OVERTIME = 60.0


def work(state: HookState) -> None:
    """Returns when no hook has run for the idle time, the hooks are paused, or the workspace or this release goes."""
    memory.limit_page_caches()
    loops = _Loops(state)
    with suppress(OSError):
        retention.remove_old_files(state)
    steps = {REFRESH: loops.refresh, CAPTURE: loops.capture, EXCHANGE: loops.exchange}
    steps |= {DOCUMENTS: loops.read, TASKS: loops.advise}
    for job, step in steps.items():
        threading.Thread(target=loops.repeat, args=(job, step), daemon=True).start()
    threading.Thread(target=memory.keep_releasing, daemon=True).start()
    threading.Thread(target=_compile_package, args=(loops,), daemon=True).start()
    watched = (state.worker_lock, __file__)
    as_found = list(map(_file_at, watched))
    while list(map(_file_at, watched)) == as_found and not os.path.exists(state.paused):
        markers = [os.path.join(state.checkouts, name) for name in files.names(state.checkouts)]
        loops.quiet_for = min(map(files.age, [state.worker_lock, *markers]))
        unfinished = (turn_queue.waiting(state) or not loops.refreshed.is_set()) and not state.fault(CAPTURE, REFRESH)
        overtime = min(_LONGEST_OVERTIME, 10 + idle_seconds()) if unfinished else 0
        if loops.quiet_for > idle_seconds() + overtime and not loops.is_reading:
            return
        time.sleep(2 * _QUIET_POLL)


class _Loops:
    def __init__(self, state: HookState) -> None:
        self.state = state
        self.quiet_for = 0.0
        self.refreshed = threading.Event()
        self.drained = threading.Event()
        self.is_reading = True
        self._stamps: dict[str, dict[str, str]] = {}
        self._checkouts = jobs.Checkouts(state)
        self._seen: dict[str, object] = {}
        self._merged: dict[str, str] = {}
        self._is_warm = False
        self._tasks: dict[str, turn_queue.QueuedTurn] = {}  # each session's latest prompt, until it is advised on
        self._has_advised = False

    def repeat(self, job: str, step: Callable[[], bool]) -> None:
        """Run a job's step for as long as the worker lives. ``step`` returns whether it has more to do at once."""
        failed = True
        while os.path.exists(self.state.worker_lock):
            try:
                more = step()
                if failed:
                    self.state.clear_fault(job)
                failed = False
                poll = _BUSY_POLL if self.quiet_for < _BUSY_FOR else _QUIET_POLL
                time.sleep(0.002 if more else poll)
            except Exception as error:  # the next try may work, and meanwhile the hooks say what is wrong
                failed = True
                unforeseen = f"The worker's {job} job failed ({type(error).__name__}); run `inforce doctor`."
                with suppress(OSError):
                    if os.path.exists(self.state.worker_lock):
                        self.state.set_fault(job, str(error) if isinstance(error, InforceError) else unforeseen)
                time.sleep(_RETRY_AFTER)

    def refresh(self) -> bool:
        more = False
        for root in self.state.active_roots(_RECENT):
            with suppress(NotFoundError, FileNotFoundError):  # a worktree was removed
                # A writer may die between its commit and its announcement, so time alone is also a reason to look.
                now = self.state.change_count(), circumstances(root), time.monotonic() // _LOOK_AT_LOG_EVERY
                if self._seen.get(root) != now or not os.path.exists(self.state.snapshot(root)):
                    checkout = self._checkouts.at(root)
                    if self._merged.get(root) != now[1]:
                        rulings_merge.merge_if_possible(checkout)
                        self._merged[root] = now[1]
                    branches.note_deleted(checkout)
                    finished = refresh(checkout)
                    self._seen[root] = now if finished else None
                    more = more or not finished
        self.refreshed.set()
        if not turn_queue.waiting(self.state):
            self.state.clear_fault(LATE)
        return more

    def capture(self) -> bool:
        if turns := jobs.drain(self.state, self._checkouts.at_or_near, limit=1):
            self._tasks.update((turn.session, turn) for turn in turns if turn.role == "user")
            return True
        self.drained.set()
        if self.refreshed.is_set() and not self._is_warm:
            try:
                warming.warm_up()
            finally:
                self._is_warm = True
        return False

    def advise(self) -> bool:
        """Find the rules that bear on the latest prompts. Turns that may hold a decision go first."""
        needs_warming = self._is_warm and not self._has_advised
        if not (self._tasks or needs_warming) or turn_queue.waiting(self.state):
            return False
        self._has_advised = True
        if self._tasks:
            _, turn = self._tasks.popitem()
            jobs.advise(self.state, self._checkouts.at_or_near(turn.root), turn)
        elif roots := self.state.active_roots(_RECENT):
            jobs.rules_for(self._checkouts.at_or_near(roots[0]), _FIRST_TASK)
        return bool(self._tasks)

    def read(self) -> bool:
        """Read the documents that have changed."""
        self.is_reading = True
        try:
            self.refreshed.wait(_RETRY_AFTER)  # a hook may be waiting for the first snapshot
            if not self._stamps:
                self.drained.wait(_FIRST_TURNS)  # or for a hold, which the first walk would slow
            for root in self.state.active_roots(_RECENT):
                with suppress(NotFoundError, FileNotFoundError):  # a worktree was removed
                    checkout = self._checkouts.at(root)
                    self._read_once_settled(checkout, walk=root not in self._stamps)
                    stamps = freshness.stamps(checkout)
                    if self._stamps.get(root) != stamps:  # also when a file is saved unchanged
                        self._stamps[root] = stamps
                        refresh(checkout)
        finally:
            self.is_reading = False
        time.sleep(_LOOK_AT_FILES_EVERY)
        return False

    def _read_once_settled(self, checkout: Checkout, *, walk: bool) -> None:
        """Read changes once they stop, so that a save or a rebase under way does not leave its steps in the log."""
        if changed := freshness.waiting(checkout, walk=walk):
            time.sleep(_SETTLES_IN)
            if freshness.waiting(checkout) == changed:
                freshness.refresh(checkout)

    def exchange(self) -> bool:
        if roots := self.state.active_roots(float("inf")):
            jobs.exchange(self.state, self._checkouts.at_or_near(roots[0]))
        time.sleep(_EXCHANGE_EVERY)
        return False


def _compile_package(loops: _Loops) -> None:
    """Write the bytecode that some installers and environments leave out, which halves the time of each start."""
    package = os.path.dirname(os.path.dirname(__file__))
    if sys.dont_write_bytecode and os.access(package, os.W_OK):
        loops.drained.wait(_FIRST_TURNS)
        import compileall

        compileall.compile_dir(package, maxlevels=0, quiet=2)
        for fast_path in ("hook", "text"):
            compileall.compile_dir(os.path.join(package, fast_path), quiet=2)
        while loops.quiet_for < _LULL:
            time.sleep(_RETRY_AFTER)
        compileall.compile_dir(package, quiet=2)


def _file_at(path: str) -> int | None:
    try:
        return os.stat(path).st_ino
    except OSError:
        return None
