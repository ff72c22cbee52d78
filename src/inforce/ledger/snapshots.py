"""Tells the hooks that the log has moved. This runs after every write, so it loads and does next to nothing."""

import os
import shutil
from contextlib import suppress

from inforce import files
from inforce.hook.shared.state import HookState

LOCK_SECONDS = 120


def changed(state: HookState) -> None:
    """Every snapshot is now stale: the next hook waits for the worker to bring its own up to date."""
    if os.path.isdir(state.folder):
        with suppress(OSError):  # the write itself is safe, and the worker also watches the log
            files.append(state.changes, ".")


def purge(state: HookState) -> None:
    """Drop every snapshot, with its copies of erased text."""
    if os.path.isdir(state.folder):
        with files.Lock(state.snapshot_lock, LOCK_SECONDS):
            shutil.rmtree(state.snapshots, ignore_errors=True)
