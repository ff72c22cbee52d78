"""Watching and steering the hooks. All of it works while the store is broken."""

import os
from contextlib import closing, suppress
from typing import TYPE_CHECKING

from inforce import files, home
from inforce.core import checks
from inforce.core.errors import InforceError, NotFoundError
from inforce.hook import clients
from inforce.hook.guard import allow_once
from inforce.hook.shared.catch_up import worker_is_running
from inforce.hook.shared.journal import Journal
from inforce.hook.shared.snapshot import open_snapshot, store_problem
from inforce.hook.shared.state import HookState, circumstances

if TYPE_CHECKING:
    from inforce.ledger.sessions import Session

_CALLER_SECONDS = 60  # the client may ask the user's permission between the hook and the call


class Hooks:
    """The hooks of the workspace in or above a folder. The workspace need not exist until a method is called."""

    CLIENTS = clients.NAMES
    GUARD_RULES = checks.GUARD_RULES  # the keys under [guard] in the settings

    def __init__(self, folder: str | os.PathLike[str] = ".") -> None:
        self._folder = os.fspath(folder)
        self._unknown_caller = f"mcp-{os.urandom(4).hex()}"

    def sessions(self) -> "list[Session]":
        """The agent sessions of the last 30 days on this machine, the most recently active first."""
        from inforce.ledger import sessions

        return sessions.sessions(state_at(self._folder))

    def status_line(self) -> str:
        """A few words on the hooks and the holds. Empty outside a workspace."""
        root = home.find_root(self._folder)
        state = _attached_state(root) if root else None
        if not (root and state):
            return ""
        if os.path.exists(state.paused):
            return "inforce: paused"
        if state.fault() or store_problem(state.store):
            return "inforce: degraded"
        try:
            holds = _holds(state, root)
        except InforceError:
            return "inforce: degraded"
        if holds is None:
            return "inforce: starting"
        return "inforce: 1 hold" if holds == 1 else f"inforce: {holds or 'no'} holds"

    def allow(self, denial: str) -> str:
        """Let the write that was denied under this id through, once. Returns the id."""
        state, denial = state_at(self._folder), allow_once.as_denial_id(denial)
        if not allow_once.grant(state, denial):
            raise NotFoundError(f"No write was denied as {denial!r}; copy the `inforce allow` command from the denial.")
        return denial

    def is_paused(self) -> bool:
        return os.path.exists(state_at(self._folder).paused)

    def pause(self) -> None:
        """Turn the hooks off. Returns once the worker has gone."""
        state_at(self._folder).pause()

    def resume(self) -> None:
        files.remove(state_at(self._folder).paused)

    def calling_session(self) -> str:
        """The session behind an MCP call, which MCP does not name: the one whose hook has just seen the call."""
        marker = state_at(self._folder).caller
        session = files.read(marker) if files.is_recent(marker, _CALLER_SECONDS) else ""
        return session or self._unknown_caller

    def note_call(self, step: str, claims: list[str]) -> None:
        """Tell the calling session's journal which claims it has ``fetched``, or has had ``compared``."""
        if claims:
            with suppress(OSError):
                Journal(state_at(self._folder), self.calling_session()).add(("seen", "mcp"), (step, " ".join(claims)))


def state_at(folder: str) -> HookState:
    """The hooks' files for the workspace in or above this folder."""
    root = home.find_root(folder)
    state = _attached_state(root) if root else None
    if state:
        return state
    from inforce.ledger.checkout import Checkout

    return HookState(str(Checkout.open(folder).folder))  # raises, with the cause and the cure


def _holds(state: HookState, root: str) -> int | None:
    """How many conflicts hold a decision, or None before the first snapshot.

    With no worker running, this refreshes a stale snapshot, so that a verdict from another terminal shows.
    """
    snapshot, _ = open_snapshot(state.snapshot(root))
    if snapshot is None:
        return None
    with closing(snapshot):
        if snapshot.is_current(state.change_count(), circumstances(root)) or worker_is_running(state):
            return int(snapshot.meta["holds"])
    from inforce.ledger.checkout import Checkout
    from inforce.worker.snapshot.refresh import refresh

    checkout = Checkout.open(root)
    refresh(checkout)
    return sum(any(claim.held for claim in conflict.claims) for conflict in checkout.view().conflicts())


def _attached_state(root: str) -> HookState | None:
    workspace = home.workspace_id(root)
    return HookState(home.workspace_folder(workspace)) if workspace and home.is_attached(root, workspace) else None
