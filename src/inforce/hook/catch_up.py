"""Starts the worker, and waits for it only when the answer would otherwise be out of date."""

import os
import sqlite3
import sys
import time

from inforce.hook import files, inbox
from inforce.hook.snapshot import Snapshot, open_snapshot, store_problem
from inforce.hook.state import CAPTURE, EXCHANGE, LATE, REFRESH, State, circumstances

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_EXCHANGE_LAPSES = 3.0
_STUCK_AFTER = 10.0
_TOO_SLOW = "The worker is not keeping up; its store may be locked. Queued decisions are kept. Run `inforce doctor`."
_REBUILDING = "The hooks' snapshot was damaged, and is being rebuilt."


def worker_is_running(state: State) -> bool:
    with files.Lock(state.worker_lock) as free:
        return not free


def start_worker(state: State) -> None:
    """Two may start at once; the one that does not get the lock exits."""
    if worker_is_running(state):
        return
    # -P keeps the project's own files off the import path.
    command = [sys.executable, "-P", "-m", "inforce.agents.worker", state.workspace_folder]
    if sys.platform != "win32":
        quiet = [(os.POSIX_SPAWN_OPEN, descriptor, os.devnull, os.O_RDWR, 0) for descriptor in range(3)]
        try:
            os.posix_spawn(sys.executable, command, os.environ, file_actions=quiet, setsid=True)
        except NotImplementedError:
            _start_portably(command)
    else:
        _start_portably(command)


def current_snapshot(
    state: State, root: str, patience: float, matters: "Callable[[inbox.Turn, float], bool]"
) -> tuple[Snapshot | None, str]:
    """The newest snapshot to be had in time, and what is wrong if it is not current.

    ``matters`` says whether a queued turn, of a given age, is worth waiting for.
    """
    queued = inbox.waiting(state)
    ages = {name: files.age(os.path.join(state.inbox, name)) for name in queued[-20:]}
    awaited = [name for name, age in ages.items() if (turn := inbox.get(state, name)) and matters(turn, age)]
    needed, began = state.change_count(), time.monotonic()
    snapshot, problem = _open(state, root)
    if snapshot and (problem := store_problem(snapshot.meta["store"])):
        return snapshot, problem
    if snapshot and not awaited and _is_current(state, root, snapshot, needed):
        if queued:
            problem = _TOO_SLOW if _is_stuck(state, queued[0]) else ""
            start_worker(state)
        return snapshot, state.fault() or problem
    state.mark_active(root)
    if snapshot and snapshot.meta["lapses"] <= time.time():
        files.append(state.changes, ".")
    next_start = began
    while True:
        if time.monotonic() >= next_start:  # again now and then, since a worker may have been on its way out
            start_worker(state)
            next_start += 0.5
        time.sleep(files.POLL_SECONDS)
        awaited = [name for name in awaited if os.path.exists(os.path.join(state.inbox, name))]
        fault = state.fault(CAPTURE, REFRESH, LATE)
        late = fault or time.monotonic() - began > patience
        if late or not awaited:
            snapshot = _open(state, root)[0]
            if snapshot and not awaited and _is_current(state, root, snapshot, needed):
                return snapshot, state.fault(EXCHANGE) or problem
        if late:
            if not fault:
                state.set_fault(LATE, _TOO_SLOW)  # so that the next hooks do not each wait in vain
            return snapshot, fault or _TOO_SLOW


def _is_stuck(state: State, oldest: str) -> bool:
    waited = min(files.age(os.path.join(state.inbox, oldest)), files.age(state.worker_lock))
    return waited > _STUCK_AFTER and inbox.waiting(state)[:1] == [oldest] and worker_is_running(state)


def _is_current(state: State, root: str, snapshot: Snapshot, needed: int) -> bool:
    if snapshot.meta["joined"]:
        if files.age(state.exchanged) > _EXCHANGE_LAPSES and not state.fault(EXCHANGE):
            return False
        needed = state.change_count()  # with whatever that exchange brought in
    return snapshot.is_current(needed, circumstances(root))


def _open(state: State, root: str) -> tuple[Snapshot | None, str]:
    try:
        return open_snapshot(state.snapshot(root)), ""
    except sqlite3.DatabaseError:
        files.remove(state.snapshot(root))
        return None, _REBUILDING


def _start_portably(command: list[str]) -> None:
    import subprocess

    detached = getattr(subprocess, "DETACHED_PROCESS", 0) | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
    nowhere = subprocess.DEVNULL
    subprocess.Popen(
        command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True, creationflags=detached
    )
