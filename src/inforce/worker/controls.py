"""What a person can tell the hooks."""

import os

from inforce import home
from inforce.core.errors import NotFoundError
from inforce.hook.shared import files
from inforce.hook.shared.state import State


def state_at(folder: str) -> State:
    """Without opening the store, so that the hooks can be watched and paused while it is broken."""
    root = home.find_root(folder)
    if root and (workspace := home.workspace_id(root)) and home.is_attached(root, workspace):
        return State(home.workspace_folder(workspace))
    from inforce.ledger.checkout import Checkout

    return State(str(Checkout.open(folder).folder))  # raises, with the cause and the cure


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
