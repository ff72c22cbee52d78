"""The real ``inforce`` command, and its hooks called as Claude Code calls them."""

import json
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from inforce.bench.trials import InvalidTrialError

_TIMEOUT = 180


def command(project: Path, *arguments: str, stdin: str = "") -> str:
    # -P keeps a module that an agent wrote in the project from standing in for one of ours.
    line = [sys.executable, "-P", "-m", "inforce", *arguments]
    try:
        done = subprocess.run(
            line, cwd=project, input=stdin, capture_output=True, encoding="utf-8", timeout=_TIMEOUT, check=False
        )
    except subprocess.TimeoutExpired as error:
        raise InvalidTrialError(f"`inforce {arguments[0]}` took more than {_TIMEOUT} seconds") from error
    if done.returncode:
        raise InvalidTrialError(f"`inforce {arguments[0]}` failed: {done.stderr.strip()[-300:]}")
    return done.stdout


@dataclass
class Session:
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
        return dict(reply.get("hookSpecificOutput", {}))
