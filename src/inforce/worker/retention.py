"""How long the hooks' files are kept."""

import os

from inforce import files
from inforce.hook.guard import allow_once
from inforce.hook.shared.state import HookState

_DAY = 24 * 3600
_KEPT_DAYS = 30


def remove_old_files(state: HookState) -> None:
    """Forget old sessions and denials, and the snapshots of worktrees that are gone."""
    for folder, days in (
        (state.sessions, _KEPT_DAYS),
        (state.denials, _KEPT_DAYS),
        (state.unread, 7),
        (state.allowances, allow_once.DAYS_GOOD),
    ):
        for path in (os.path.join(folder, name) for name in files.names(folder)):
            if files.age(path) > days * _DAY:
                files.remove(path)
    for name in set(files.names(state.memories)) - set(files.names(state.sessions)):
        files.remove(os.path.join(state.memories, name))
    for root in state.active_roots(float("inf")):
        if not os.path.isdir(root):
            files.remove(state.snapshot(root))
            files.remove(state.stamps(root))
            files.remove(state.marker(root))
