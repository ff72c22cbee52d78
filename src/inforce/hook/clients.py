"""Each client's hook JSON, in and out."""

import os

from inforce.hook.events import AFTER_TOOL, BEFORE_TOOL, COMPACTED, END, PROMPT, REPLY, START, Event, Reply
from inforce.hook.shared import quick_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Json = dict[str, Any]

_LONGEST_ID = 128


class Client:
    """The dialect that Claude Code defined, and that Codex also speaks."""

    events = {  # noqa: RUF012
        "SessionStart": START,
        "SubagentStart": START,
        "UserPromptSubmit": PROMPT,
        "PreToolUse": BEFORE_TOOL,
        "PostToolUse": AFTER_TOOL,
        "Stop": REPLY,
        "SessionEnd": END,
    }
    reply_field = "last_assistant_message"
    forgets_on: tuple[str, ...] = ("clear", "compact")
    without_context: tuple[str, ...] = ("Stop", "SessionEnd")

    def __init__(self, name: str) -> None:
        self.name = name

    def read(self, payload: "Json") -> Event | None:
        """None for an event that is of no interest."""
        name = _text(payload, "hook_event_name")
        if name not in self.events:
            return None
        session = _identifier(_text(payload, "conversation_id") or _text(payload, "session_id")) or "unnamed"
        event = Event(self.events[name], name, session, self._folder(payload))
        event.agent = _identifier(_text(payload, "agent_id"))
        event.tool = _text(payload, "tool_name")
        event.call = _identifier(_text(payload, "tool_use_id"))
        event.forgets = event.kind == START and _text(payload, "source") in self.forgets_on
        event.takes_context = name not in self.without_context
        if isinstance(arguments := payload.get("tool_input"), dict):
            event.arguments = arguments
        elif isinstance(arguments, str):
            event.arguments = {"command": arguments}
        if event.kind == AFTER_TOOL:
            event.text = self._output(payload)
        else:
            event.text = _text(payload, self.reply_field if event.kind == REPLY else "prompt")
        return event

    def write(self, name: str, reply: Reply) -> "Json":
        answer: Json = {"systemMessage": reply.notice} if reply.notice else {}
        if reply.denial:
            answer |= self._denial(name, reply.denial)
        elif reply.context:
            answer["hookSpecificOutput"] = {"hookEventName": name, "additionalContext": reply.context}
        return answer

    def _denial(self, name: str, reason: str) -> "Json":
        decision = {"hookEventName": name, "permissionDecision": "deny", "permissionDecisionReason": reason}
        return {"hookSpecificOutput": decision}

    def _folder(self, payload: "Json") -> str:
        return _text(payload, "cwd") or os.getcwd()

    def _output(self, payload: "Json") -> str:
        return _returned_text(payload.get("tool_response"))


class Gemini(Client):
    events = {  # noqa: RUF012
        "SessionStart": START,
        "BeforeAgent": PROMPT,
        "BeforeTool": BEFORE_TOOL,
        "AfterTool": AFTER_TOOL,
        "AfterAgent": REPLY,
        "PreCompress": COMPACTED,
        "SessionEnd": END,
    }
    reply_field = "prompt_response"
    forgets_on = ("clear", "resume")  # a saved conversation leaves out what hooks added to prompts
    without_context = ("BeforeTool", "AfterAgent", "PreCompress", "SessionEnd")

    def read(self, payload: "Json") -> Event | None:
        # The automatic kind fires before every model request, whether or not anything is then compressed.
        if payload.get("hook_event_name") == "PreCompress" and payload.get("trigger") != "manual":
            return None
        return super().read(payload)

    def _denial(self, name: str, reason: str) -> "Json":
        return {"decision": "deny", "reason": reason}


class Cursor(Client):
    events = {  # noqa: RUF012
        "sessionStart": START,
        "beforeSubmitPrompt": PROMPT,
        "preToolUse": BEFORE_TOOL,
        "beforeShellExecution": BEFORE_TOOL,
        "postToolUse": AFTER_TOOL,
        "beforeReadFile": AFTER_TOOL,
        "afterAgentResponse": REPLY,
        "preCompact": COMPACTED,
        "sessionEnd": END,
    }
    reply_field = "text"
    without_context = tuple(events.keys() - {"sessionStart", "postToolUse"})

    def read(self, payload: "Json") -> Event | None:
        event = super().read(payload)
        if event and event.name in ("beforeShellExecution", "beforeReadFile"):
            event.tool, event.arguments = "Read" if event.kind == AFTER_TOOL else "Shell", payload
        return event

    def write(self, name: str, reply: Reply) -> "Json":
        answer: Json = {"user_message": reply.notice} if reply.notice else {}
        if reply.denial:
            return {"permission": "deny", "agent_message": reply.denial, "user_message": reply.denial}
        if reply.context:
            answer["additional_context"] = reply.context
        if name == "beforeSubmitPrompt":
            answer["continue"] = True
        elif name in ("preToolUse", "beforeShellExecution", "beforeReadFile"):
            answer["permission"] = "allow"
        return answer

    def _folder(self, payload: "Json") -> str:
        # A user's hooks run in ~/.cursor, so the working folder says nothing.
        roots = payload.get("workspace_roots")
        first = roots[0] if isinstance(roots, list) and roots and isinstance(roots[0], str) else ""
        return _text(payload, "cwd") or first or os.getcwd()

    def _output(self, payload: "Json") -> str:
        output = _text(payload, "tool_output")
        try:
            return _returned_text(quick_json.loads(output))
        except ValueError:
            return output or _text(payload, "content")


CLIENTS = {
    client.name: client for client in (Client("claude-code"), Client("codex"), Gemini("gemini"), Cursor("cursor"))
}


def _text(payload: "Json", field: str) -> str:
    value = payload.get(field)
    return value if isinstance(value, str) else ""


def _identifier(text: str) -> str:
    return "".join(letter if letter.isalnum() or letter in "-_.:@" else "_" for letter in text[:_LONGEST_ID])


def _returned_text(response: object) -> str:
    if isinstance(response, dict):
        response = [response.get(field) for field in ("file", "content", "llmContent", "stdout", "output", "text")]
    if isinstance(response, list):
        return "\n".join(filter(None, map(_returned_text, response)))
    return response if isinstance(response, str) else ""
