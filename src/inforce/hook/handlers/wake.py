"""Wakes an idle session when one of its decisions is held, or its hold is resolved.

A client that can be woken runs this in the background after each turn.
"""

import os
import time

from inforce import files
from inforce.hook.context import delivery
from inforce.hook.context.quoting import wrapped
from inforce.hook.events import WATCH_SECONDS
from inforce.hook.hook_run import HookRun
from inforce.hook.shared import catch_up
from inforce.hook.shared.journal import entries
from inforce.hook.shared.state import seconds

_LOOK_EVERY = 0.25
_ENDS_THE_WATCH = ("watching", "prompted", "ended")


def watch(hook: HookRun) -> str:
    """What to wake the session with, or nothing once it is busy again, has ended, or the time is up."""
    if not hook.client.can_be_woken():
        return ""
    state, journal, parent = hook.state, hook.journal, os.getppid()
    token = os.urandom(4).hex()
    journal.add(("watching", token))
    deadline = time.monotonic() + seconds("INFORCE_IDLE_SECONDS", WATCH_SECONDS)
    time.sleep(_LOOK_EVERY)  # the hook beside this one is queuing the reply
    while time.monotonic() < deadline and os.getppid() == parent and not os.path.exists(state.paused):
        rows = entries(journal.path)
        is_latest_watch = [detail for _, step, detail in rows if step in _ENDS_THE_WATCH][-1:] == [token]
        if not (is_latest_watch and _has_a_stake(rows)):
            break
        if snapshot := hook.snapshot(lambda turn, age: False):
            if snapshot.meta["joined"]:
                state.mark_active(hook.root)
                catch_up.start_worker(state)
            memory = hook.memory()
            notes = delivery.unheard(delivery.own_news(snapshot, memory, journal.session), memory)
            woken = ("woke", files.digest("".join(note.text for note in notes)))
            if notes and woken not in memory.marks:
                # It is not recorded as heard: the turn that it starts has a prompt hook, which delivers it.
                journal.add(woken)
                return wrapped(["A decision that concerns this session has changed. Tell the user, then stop."])
        hook.close()
        time.sleep(_LOOK_EVERY)
    return ""


def _has_a_stake(rows: list[list[str]]) -> bool:
    """Whether the session has made a decision, or may have just now, or knows of a conflict."""
    unread = {detail for _, step, detail in rows if step == "captured"}
    unread -= {detail for _, step, detail in rows if step == "extracted"}
    return bool(unread) or any(step == "compared" or (step == "heard" and "/c-" in detail) for _, step, detail in rows)
