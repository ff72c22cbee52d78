from pathlib import Path

import pytest

from inforce.hook.shared import catch_up
from inforce.hook.shared.state import HookState
from inforce.worker import jobs
from inforce.worker.snapshot.refresh import refresh_fully
from tests.agents.support import Session, in_this_process, stop_worker, through_the_command
from tests.serving import laptop, serve

__all__ = ["laptop", "serve"]


def _folder(workspace):
    return workspace if isinstance(workspace, Path) else workspace.root


@pytest.fixture
def session(monkeypatch):
    """Hooks run in this process, and so do the worker's jobs, at the moment when a hook would start it."""
    opened = {}

    def work(state):
        checkouts = opened.setdefault(state.folder, jobs.Checkouts(state))
        for turn in jobs.drain(state, checkouts.at_or_near):
            if turn.role == "user":
                jobs.advise(state, checkouts.at_or_near(turn.root), turn)
        for root in state.active_roots(60):
            refresh_fully(checkouts.at(root))

    monkeypatch.setattr(catch_up, "start_worker", work)
    monkeypatch.setenv("INFORCE_WAIT_SECONDS", "60")
    return lambda workspace, name="S", client="claude-code": Session(_folder(workspace), name, client, in_this_process)


@pytest.fixture
def real_session(monkeypatch, scratch_home):
    """Hooks are the real command, with the real worker behind them."""
    monkeypatch.setenv("INFORCE_WAIT_SECONDS", "60")
    yield lambda workspace, name="S", client="claude-code": Session(
        _folder(workspace), name, client, through_the_command
    )
    for lock in scratch_home.glob("workspaces/*/*/worker.lock"):
        stop_worker(HookState(str(lock.parent.parent)))


@pytest.fixture
def user_home(tmp_path_factory, monkeypatch):
    """Where clients keep their settings. The models stay where they are."""
    from huggingface_hub.constants import HF_HOME

    home = tmp_path_factory.mktemp("user")
    for variable, value in {"HF_HOME": HF_HOME, "HOME": home, "USERPROFILE": home}.items():
        monkeypatch.setenv(variable, str(value))
    for variable in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "COPILOT_HOME"):
        monkeypatch.delenv(variable, raising=False)
    return home
