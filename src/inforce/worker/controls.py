"""Watching and steering the hooks. None of it opens the store, so all of it works while that is broken."""

import os
from contextlib import closing, suppress
from typing import TYPE_CHECKING

from inforce import home
from inforce.core.errors import NotFoundError
from inforce.hook.shared import files
from inforce.hook.shared.journal import Journal
from inforce.hook.shared.snapshot import open_snapshot
from inforce.hook.shared.state import State

if TYPE_CHECKING:
    from inforce.ledger.sessions import Session

_CALLER_SECONDS = 60  # the client may ask the user's permission between the hook and the call


class Caller:
    """The session behind an MCP call, which MCP itself does not name: the one whose hook has just seen the call."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._unknown = f"mcp-{os.urandom(4).hex()}"

    def session(self) -> str:
        marker = state_at(self._folder).caller
        return (files.age(marker) < _CALLER_SECONDS and files.read(marker)) or self._unknown

    def record(self, step: str, claims: list[str]) -> None:
        if claims:
            with suppress(OSError):
                Journal(state_at(self._folder), self.session()).add(("seen", "mcp"), (step, " ".join(claims)))


def state_at(folder: str) -> State:
    """The hooks' files for the workspace in or above this folder."""
    root = home.find_root(folder)
    if root and (workspace := home.workspace_id(root)) and home.is_attached(root, workspace):
        return State(home.workspace_folder(workspace))
    from inforce.ledger.checkout import Checkout

    return State(str(Checkout.open(folder).folder))  # raises, with the cause and the cure


def status_line(folder: str) -> str:
    """A few words on the hooks and the holds. Empty outside a workspace."""
    root = home.find_root(folder)
    workspace = root and home.workspace_id(root)
    if not (root and workspace and home.is_attached(root, workspace)):
        return ""
    state = State(home.workspace_folder(workspace))
    if os.path.exists(state.paused):
        return "inforce: paused"
    if state.fault():
        return "inforce: degraded"
    snapshot, _ = open_snapshot(state.snapshot(root))
    if snapshot is None:
        return "inforce: starting"
    with closing(snapshot):
        holds = snapshot.meta["holds"]
    return f"inforce: {holds or 'no'} hold{'s' * (holds != 1)}"


def sessions(folder: str) -> "list[Session]":
    from inforce.ledger import sessions

    return sessions.sessions(state_at(folder))


def allow(state: State, denial: str) -> str:
    """Let the write that was denied under this id through, once. Returns the id."""
    denial = "d-" + denial.strip().lower().removeprefix("d-")
    if denial not in files.names(state.denials):
        raise NotFoundError(f"No write was denied as {denial!r}; copy the `inforce allow` command from the denial.")
    files.write(os.path.join(state.allowances, denial), "")
    return denial


def pause(state: State) -> None:
    """Returns once the worker has gone."""
    files.write(state.paused, "")
    with files.Lock(state.worker_lock, patience=10):
        pass


def resume(state: State) -> None:
    files.remove(state.paused)
