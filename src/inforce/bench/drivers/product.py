"""The real ``inforce`` command, and its hooks called as Claude Code calls them."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from inforce import Hooks, Workspace
from inforce.bench.trials import InvalidTrialError
from inforce.files import write_whole

_COMMAND_SECONDS = 180
_WORKER_SECONDS = 60
_LONGEST_ERROR = 300  # characters


def command(project: Path, *arguments: str, stdin: str = "") -> str:
    # -P keeps a module that an agent wrote in the project from standing in for one of ours.
    line = [sys.executable, "-P", "-m", "inforce", *arguments]
    try:
        done = subprocess.run(
            line, cwd=project, input=stdin, capture_output=True, encoding="utf-8", timeout=_COMMAND_SECONDS, check=False
        )
    except subprocess.TimeoutExpired as error:
        raise InvalidTrialError(f"`inforce {arguments[0]}` took more than {_COMMAND_SECONDS} seconds") from error
    if done.returncode:
        raise InvalidTrialError(f"`inforce {arguments[0]}` failed: {done.stderr.strip()[-_LONGEST_ERROR:]}")
    return done.stdout


@contextmanager
def hooks_ready(project: Path) -> Iterator[None]:
    """Inside, the hooks are up to date. Afterwards, their worker is gone."""
    command(project, "sync")
    try:
        yield
    finally:
        command(project, "pause")


def set_guard(project: Path, on: bool) -> None:
    file = project / Workspace.SETTINGS_FILE
    heading = "\n[guard]\n"
    mode = "deny" if on else "observe"
    rules = "".join(f'{rule} = "{mode}"\n' for rule in Hooks.GUARD_RULES)
    write_whole(file, file.read_text(encoding="utf-8").partition(heading)[0] + heading + rules)


def sessions(project: Path) -> dict[str, dict[str, Any]]:
    """What ``inforce sessions`` says of each, by id."""
    return {session["id"]: session for session in json.loads(command(project, "sessions", "--json"))}


def require_sound(session: dict[str, Any] | None) -> dict[str, Any]:
    if session is None:
        raise InvalidTrialError("the client ran no hook")
    if session["health"] == "degraded":
        raise InvalidTrialError(f"the hooks were degraded: {session['problem']}")
    return session


def await_worker(project: Path, *ids: str) -> None:
    """Returns when the worker has read these sessions' turns. A turn lost on the way voids the trial."""
    deadline = time.monotonic() + _WORKER_SECONDS
    while time.monotonic() < deadline:
        found = sessions(project)
        hops = [require_sound(found.get(session))["hops"] for session in ids]
        if not all(hop["captured"] for hop in hops):
            raise InvalidTrialError("a turn was not captured")
        if all(moment(hop["extracted"]) >= moment(hop["captured"]) for hop in hops):
            return
        time.sleep(0.1)
    raise InvalidTrialError(f"the worker did not read a turn within {_WORKER_SECONDS} seconds")


def moment(stamp: str | None) -> float:
    return datetime.fromisoformat(stamp).timestamp() if stamp else 0.0


@dataclass
class HookSession:
    """Each method sends one event, and returns the text that the hook would put before the model."""

    project: Path
    id: str
    hook_seconds: list[float] = field(default_factory=list)

    def start(self) -> str:
        return self._context("SessionStart", source="startup")

    def prompt(self, text: str) -> str:
        return self._context("UserPromptSubmit", prompt=text)

    def read(self, path: str) -> str:
        file = self.project / path
        response = {"type": "text", "file": {"filePath": str(file), "content": file.read_text(encoding="utf-8")}}
        return self._context(
            "PostToolUse", tool_name="Read", tool_input={"file_path": str(file)}, tool_response=response
        )

    def denial(self, path: str, content: str) -> str:
        """Why the write is denied; empty if it may go ahead."""
        reply = self._send(
            "PreToolUse", tool_name="Write", tool_input={"file_path": str(self.project / path), "content": content}
        )
        return reply.get("permissionDecisionReason", "Denied.") if reply.get("permissionDecision") == "deny" else ""

    def stop(self, reply: str) -> None:
        self._send("Stop", last_assistant_message=reply, stop_hook_active=False)

    def _context(self, event: str, **fields: object) -> str:
        return self._send(event, **fields).get("additionalContext", "")

    def _send(self, event: str, **fields: object) -> dict[str, str]:
        payload = {"session_id": self.id, "cwd": str(self.project), "hook_event_name": event, **fields}
        started = time.monotonic()
        output = command(self.project, "hook", "claude-code", stdin=json.dumps(payload))
        self.hook_seconds.append(time.monotonic() - started)
        reply: dict[str, Any] = json.loads(output.strip() or "{}")
        if "degraded" in reply.get("systemMessage", ""):
            raise InvalidTrialError(reply["systemMessage"])
        return dict(reply.get("hookSpecificOutput", {}))
