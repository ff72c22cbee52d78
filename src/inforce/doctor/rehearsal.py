"""Real events through the real hook command, for ``inforce doctor``."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from inforce import files, home
from inforce.core.errors import InforceError
from inforce.hook.shared import catch_up
from inforce.hook.shared.journal import Journal, entries
from inforce.hook.shared.state import CAPTURE, REFRESH, HookState
from inforce.install.clients import this_program

_PATIENCE = 30
_SETTING = "We decided that the rollback window is {} minutes."
_CURES = {
    "captured": "The hook did not queue the prompt; reinstall inforce, and check that its data folder is writable.",
    "extracted": "The worker did not read the queued prompt; run `inforce sync` to see why.",
    "compared": "No decision was found in the prompt; reinstall inforce.",
    "held": "Two decisions that disagree were not held; run `inforce model`, then reinstall inforce.",
    "delivered": "The session was not told of the hold; reinstall inforce.",
    "guarded": "A write of the held value was not denied; reinstall inforce.",
}


class _ScriptedAgent:
    """Sends the hook the events that an agent's client would, in the dialect that most of them speak."""

    def __init__(self, root: Path, state: HookState, variables: dict[str, str]) -> None:
        self._root, self.state = root, state
        self._variables = os.environ | variables | {"INFORCE_WAIT_SECONDS": str(_PATIENCE)}

    def run(self, *arguments: str, sent: object = None) -> str:
        try:
            return subprocess.run(
                [*this_program(), *arguments],
                input=json.dumps(sent),
                cwd=self._root,
                env=self._variables,
                capture_output=True,
                encoding="utf-8",
                timeout=2 * _PATIENCE,
                check=True,
            ).stdout
        except (OSError, subprocess.SubprocessError) as error:
            raise InforceError(f"`inforce {arguments[0]}` does not run ({error}); reinstall inforce.") from None

    def send(self, session: str, event: str, **fields: Any) -> str:
        payload = {"session_id": session, "cwd": str(self._root), "hook_event_name": event, **fields}
        answer = self.run("hook", "claude-code", sent=payload)
        if notice := json.loads(answer or "{}").get("systemMessage"):
            raise InforceError(notice)
        return answer

    def reaches(self, session: str, hop: str) -> bool:
        journal = Journal(self.state, session).path
        self._wait(lambda: any(row[1] == hop for row in entries(journal)) or not files.names(self.state.queue))
        return any(row[1] == hop for row in entries(journal))

    def _wait(self, done: Callable[[], bool]) -> None:
        deadline = time.monotonic() + _PATIENCE
        while not done() and time.monotonic() < deadline:
            if fault := self.state.fault(CAPTURE, REFRESH):
                raise InforceError(fault)
            self.state.mark_active(str(self._root))  # or a worker that is slow to load would leave as idle
            time.sleep(0.02)


def reach_worker(root: Path) -> str:
    """Send a question through this workspace's queue, worker and snapshot, and say how long it took."""
    state = HookState(home.workspace_folder(str(home.workspace_id(str(root)))))
    if os.path.exists(state.paused):
        return "not started while the hooks are paused"
    agent, session = _ScriptedAgent(root, state, {"INFORCE_IDLE_SECONDS": "1"}), f"doctor-{os.getpid()}"
    began, was_running = time.monotonic(), catch_up.worker_is_running(state)
    try:
        # Too short to be a task, whose advice would bring the session's journal back once it is removed.
        agent.send(session, "UserPromptSubmit", prompt="Anyone there?")
        for hop in ("captured", "extracted"):
            if not agent.reaches(session, hop):
                raise InforceError(_CURES[hop])
    finally:
        files.remove(Journal(state, session).path)
        files.remove(Journal(state, session).memory_path)
    return f"{'was running' if was_running else 'started'}, and read a prompt in {time.monotonic() - began:.1f} s"


def two_sessions() -> Iterator[tuple[str, bool, str]]:
    """Have two sessions disagree in a scratch workspace, and give each hop's result up to the first that breaks."""
    with tempfile.TemporaryDirectory(prefix="inforce-", ignore_cleanup_errors=True) as folder:
        root, data = Path(folder, "project"), Path(folder, "data")
        root.mkdir()
        agent = _ScriptedAgent(root, HookState(""), {"INFORCE_HOME": str(data), "INFORCE_IDLE_SECONDS": str(_PATIENCE)})
        hops = _hops(agent, root, data)
        try:
            for hop in _CURES:
                if not next(hops):
                    raise InforceError(_CURES[hop])
                yield hop, True, "passed in a scratch workspace"
        except InforceError as error:
            yield hop, False, str(error)
        finally:
            if agent.state.workspace_folder:
                agent.state.pause()


def _hops(agent: _ScriptedAgent, root: Path, data: Path) -> Iterator[bool]:
    agent.run("init")
    agent.state = HookState(str(data / "workspaces" / str(home.workspace_id(str(root)))))
    agent.send("first", "UserPromptSubmit", prompt=_SETTING.format(43))
    yield from (agent.reaches("first", hop) for hop in ("captured", "extracted", "compared"))
    agent.send("second", "UserPromptSubmit", prompt=_SETTING.format(16))
    yield agent.reaches("second", "held")
    yield "43 minutes" in agent.send("second", "UserPromptSubmit", prompt="What is next?")
    write = {"file_path": "runbook.md", "content": "Rollback window: 16 minutes\n"}
    yield '"deny"' in agent.send("second", "PreToolUse", tool_name="Write", tool_input=write)
