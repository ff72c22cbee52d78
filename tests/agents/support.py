"""Agent sessions that speak each client's own JSON, to the real command or to the hook in this process."""

import io
import json
import os
import subprocess
import tempfile
import time
import uuid
from dataclasses import dataclass
from unittest.mock import patch

from inforce.controls.hooks import state_at
from inforce.hook import main
from inforce.hook.shared import catch_up
from inforce.install.clients import this_program

CLIENTS = ("claude-code", "codex", "gemini", "cursor", "copilot")
_EVENTS = {
    "start": ("SessionStart", "SessionStart", "SessionStart", "sessionStart", "SessionStart"),
    "prompt": ("UserPromptSubmit", "UserPromptSubmit", "BeforeAgent", "beforeSubmitPrompt", "UserPromptSubmit"),
    "before": ("PreToolUse", "PreToolUse", "BeforeTool", "preToolUse", "PreToolUse"),
    "after": ("PostToolUse", "PostToolUse", "AfterTool", "postToolUse", "PostToolUse"),
    "reply": ("Stop", "Stop", "AfterAgent", "afterAgentResponse", "Stop"),
}
RENAME = "Guest Pass has been renamed to Invite Key."
ROLLBACK = "We decided that the rollback window is {} minutes."


@dataclass
class Answer:
    json: dict

    @property
    def context(self):
        return self.json.get("hookSpecificOutput", {}).get("additionalContext") or self.json.get(
            "additional_context", ""
        )

    @property
    def denial(self):
        specific = self.json.get("hookSpecificOutput", {})
        decisions = {specific.get("permissionDecision"), self.json.get("decision"), self.json.get("permission")}
        if not decisions & {"deny", "ask", "block"}:
            return self.json.get("followup_message", "")
        return specific.get("permissionDecisionReason") or self.json.get("reason") or self.json["agent_message"]

    @property
    def notice(self):
        return self.json.get("systemMessage", "")


def run_hook(client, data, cwd, *options, env=None):
    command = [*this_program(), "hook", client, *options]
    variables = os.environ | (env or {})
    return subprocess.run(command, input=data, cwd=cwd, env=variables, capture_output=True, timeout=120, check=False)


def through_the_command(client, data, cwd):
    done = run_hook(client, data, cwd)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout


def in_this_process(client, data, cwd):
    out, err = io.StringIO(), io.StringIO()
    streams = patch.multiple("sys", stdin=io.TextIOWrapper(io.BytesIO(data)), stdout=out, stderr=err)
    with streams, patch.object(main.Watchdog, "arm"):  # the watchdog would end the test run
        assert main.run([client]) == 0
    assert err.getvalue() == ""
    return out.getvalue()


class Session:
    def __init__(self, folder, name, client, transport):
        self.folder, self.name, self.client, self._transport = folder, name, client, transport

    def payload(self, event, **fields):
        name = self._pick(*_EVENTS[event]) if event in _EVENTS else event
        where = {"conversation_id": self.name, "workspace_roots": [str(self.folder)]}
        where = where if self.client == "cursor" else {"session_id": self.name, "cwd": str(self.folder)}
        return json.dumps({"hook_event_name": name, **where, **fields}).encode()

    def send(self, event, **fields):
        return Answer(json.loads(self._transport(self.client, self.payload(event, **fields), self.folder) or "{}"))

    def start(self, source="startup"):
        return self.send("start", source=source)

    def prompt(self, text):
        return self.send("prompt", prompt=text)

    def reply(self, text):
        if self.client == "copilot":
            with tempfile.NamedTemporaryFile("w", encoding="utf-8") as transcript:
                message = {"type": "assistant.message", "data": {"content": text}}
                print(json.dumps(message, separators=(",", ":")), file=transcript, flush=True)
                return self.send("reply", transcript_path=transcript.name)
        field = self._pick("last_assistant_message", "last_assistant_message", "prompt_response", "text")
        return self.send("reply", **{field: text})

    def call(self, tool, **arguments):
        return self.send("before", tool_name=tool, tool_input=arguments, tool_use_id=uuid.uuid4().hex)

    def write(self, path, text):
        if self.client == "codex":
            added = "".join(f"+{line}\n" for line in text.splitlines())
            return self.call("apply_patch", command=f"*** Begin Patch\n*** Add File: {path}\n{added}*** End Patch\n")
        if self.client == "copilot":
            return self.call("Write", path=str(self.folder / path), file_text=text)
        tool = self._pick("Write", "", "write_file", "Write")
        return self.call(tool, file_path=str(self.folder / path), content=text)

    def edit(self, path, old, new):
        if self.client == "codex":
            return self.call("apply_patch", command=f"*** Begin Patch\n*** Update File: {path}\n@@\n-{old}\n+{new}\n")
        if self.client == "copilot":
            return self.call("Edit", path=str(self.folder / path), old_str=old, new_str=new)
        tool = self._pick("Edit", "", "replace", "Write")
        return self.call(tool, file_path=str(self.folder / path), old_string=old, new_string=new)

    def shell(self, command):
        return self.call(self._pick("Bash", "Bash", "run_shell_command", "Shell", "Bash"), command=command)

    def read(self, path):
        text, named = (self.folder / path).read_text(encoding="utf-8"), {"file_path": str(self.folder / path)}
        fields = self._pick(
            {"tool_name": "Read", "tool_input": named, "tool_response": {"type": "text", "file": {"content": text}}},
            {"tool_name": "Bash", "tool_input": {"command": f"cat {path}"}, "tool_response": text},
            {"tool_name": "read_file", "tool_input": named, "tool_response": {"llmContent": text}},
            {"tool_name": "Read", "tool_input": named, "tool_output": json.dumps({"content": text})},
            {
                "tool_name": "Read",
                "tool_input": {"path": named["file_path"]},
                "tool_result": {"text_result_for_llm": text},
            },
        )
        return self.send("after", **fields)

    def _pick(self, *for_each_client):
        return for_each_client[CLIENTS.index(self.client)]


def state_of(workspace):
    return state_at(str(workspace.root))


def eventually(holds):
    deadline = time.monotonic() + 90
    while not (result := holds()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def stop_worker(state):
    state.pause()
    eventually(lambda: not catch_up.worker_is_running(state))


def hold(workspace, first="A", second="B"):
    """Two sessions disagree on the rollback window. Returns the conflict and the claim for 43 minutes."""
    claim = workspace.decide(ROLLBACK.format(43), session=first)
    workspace.decide(ROLLBACK.format(16), session=second)
    return next(conflict for conflict in workspace.conflicts() if claim.id in {c.id for c in conflict.claims}), claim


def accepted(workspace, text):
    return workspace.accept(workspace.decide(text).id)


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    subprocess.run(["git", *identity, *map(str, arguments)], cwd=folder, check=True, capture_output=True)
