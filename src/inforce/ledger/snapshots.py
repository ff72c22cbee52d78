"""Tells the hooks that the log has moved. This runs after every write, so it loads and does next to nothing."""

import os
import shutil
from contextlib import suppress
from typing import TYPE_CHECKING

from inforce.hook.shared import files
from inforce.hook.shared.state import State

if TYPE_CHECKING:
    from inforce.ledger.checkout import Checkout

LOCK_SECONDS = 120


def changed(checkout: "Checkout") -> None:
    """Every snapshot is now stale: the next hook waits for the worker to bring its own up to date."""
    state = State(str(checkout.folder))
    if checkout.root and os.path.isdir(state.folder):
        with suppress(OSError):  # the write itself is safe, and the worker also watches the log
            files.append(state.changes, ".")


def purge(checkout: "Checkout") -> None:
    """Drop every snapshot, with its copies of erased text."""
    state = State(str(checkout.folder))
    if os.path.isdir(state.folder):
        with files.Lock(state.snapshot_lock, LOCK_SECONDS):
            shutil.rmtree(state.snapshots, ignore_errors=True)
