"""Starts the worker, and waits for it only when the answer would otherwise be out of date."""

import os
import sys
import time

from inforce import files
from inforce.hook.shared import turn_queue
from inforce.hook.shared.snapshot import Snapshot, is_locked, open_snapshot, store_problem
from inforce.hook.shared.state import CAPTURE, EXCHANGE, LATE, REFRESH, HookState, circumstances, seconds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_EXCHANGE_LAPSES = 3.0
_STUCK_AFTER = 10.0
_WRITE_WAITS, _OTHERS_WAIT = 4.0, 2.5
_MOST_AWAITED = 20
_SOON_INDEXED = 10_000
_TOO_SLOW = "The worker is not keeping up. Queued decisions are kept. If this lasts, run `inforce doctor`."
_LOCKED = "The store is locked by another process. Queued decisions are kept. If this lasts, run `inforce doctor`."


def worker_is_running(state: HookState) -> bool:
    with files.Lock(state.worker_lock) as free:
        return not free


def start_worker(state: HookState) -> None:
    """Start the worker unless it is running. If two start at once, the one that does not get the lock exits."""
    if worker_is_running(state):
        return
    # -P keeps the project's own files off the import path.
    command = [sys.executable, "-P", "-m", "inforce.worker.main", state.workspace_folder]
    if sys.platform != "win32":
        quiet = [(os.POSIX_SPAWN_OPEN, descriptor, os.devnull, os.O_RDWR, 0) for descriptor in range(3)]
        try:
            os.posix_spawn(sys.executable, command, os.environ, file_actions=quiet, setsid=True)
        except NotImplementedError:
            _start_portably(command)
    else:
        _start_portably(command)


def current_snapshot(
    state: HookState, root: str, matters: "Callable[[turn_queue.QueuedTurn, float], bool]", *, guarding: bool
) -> tuple[Snapshot | None, str]:
    """The newest snapshot to be had in time, and what is wrong if it is not current.

    ``matters`` says whether a queued turn, of a given age, is worth waiting for.
    """
    queued = turn_queue.waiting(state)
    ages = {name: files.age(os.path.join(state.queue, name)) for name in queued[-_MOST_AWAITED:]}
    turns = {name: turn_queue.get(state, name) for name in ages}
    awaited = [name for name, turn in turns.items() if turn and matters(turn, ages[name])]
    needed = state.change_count()
    snapshot, problem = open_snapshot(state.snapshot(root))
    if broken := store_problem(state.store):
        return snapshot, broken
    if snapshot and not awaited and _is_current(state, root, snapshot, needed, guarding):
        if queued:
            problem = _TOO_SLOW if _is_stuck(state, queued[0]) else ""
            start_worker(state)
        return snapshot, state.fault() or problem
    if snapshot and snapshot.meta["lapses"] <= time.time():
        files.append(state.changes, ".")
    snapshot, fault = _wait(state, root, awaited, needed, guarding)
    return snapshot, fault or problem


def _wait(state: HookState, root: str, awaited: list[str], needed: int, guarding: bool) -> tuple[Snapshot | None, str]:
    next_start = time.monotonic()
    deadline = next_start + seconds("INFORCE_WAIT_SECONDS", _WRITE_WAITS if guarding else _OTHERS_WAIT)
    while True:
        if time.monotonic() >= next_start:  # again now and then, since a worker may have been on its way out
            state.mark_active(root)  # a worker is not idle while a hook waits for it
            start_worker(state)
            next_start += 0.5
        time.sleep(files.POLL_SECONDS)
        awaited = [name for name in awaited if os.path.exists(os.path.join(state.queue, name))]
        fault = state.fault(CAPTURE, REFRESH, LATE)
        giving_up = fault or time.monotonic() > deadline
        if giving_up or not awaited:
            snapshot, _ = open_snapshot(state.snapshot(root))
            if snapshot and not awaited and _is_current(state, root, snapshot, needed, guarding or bool(giving_up)):
                return snapshot, state.fault(EXCHANGE)
            if giving_up:
                return snapshot, fault or _why_late(state, guarding)


def _why_late(state: HookState, guarding: bool) -> str:
    """The fault, which is recorded so that the next hooks do not wait in vain. Empty for a worker that is starting."""
    if is_locked(state.store):
        problem = _LOCKED
    elif guarding or not worker_is_running(state) or files.age(state.worker_lock) > _STUCK_AFTER:
        problem = _TOO_SLOW
    else:
        return ""
    state.set_fault(LATE, problem)
    return problem


def _is_stuck(state: HookState, oldest: str) -> bool:
    waited = min(files.age(os.path.join(state.queue, oldest)), files.age(state.worker_lock))
    return waited > _STUCK_AFTER and turn_queue.waiting(state)[:1] == [oldest] and worker_is_running(state)


def _is_current(state: HookState, root: str, snapshot: Snapshot, needed: int, guarding: bool) -> bool:
    if not guarding and 0 < snapshot.meta["unindexed"] <= _SOON_INDEXED:
        return False
    if snapshot.meta["joined"]:
        if not files.is_recent(state.exchanged, _EXCHANGE_LAPSES) and not state.fault(EXCHANGE):
            return False
        needed = state.change_count()  # with whatever that exchange brought in
    return snapshot.is_current(needed, circumstances(root))


def _start_portably(command: list[str]) -> None:
    import subprocess

    # With no console at all, a virtual environment's launcher would open a window for the real interpreter.
    detached = getattr(subprocess, "CREATE_NO_WINDOW", 0) | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
    nowhere = subprocess.DEVNULL
    subprocess.Popen(
        command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True, creationflags=detached
    )
