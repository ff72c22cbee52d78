"""Cursor, from its documentation."""

import os

from inforce import home
from inforce.hook.clients import base
from inforce.hook.clients.base import TIMEOUT_SECONDS, Client, SettingsFile, Setup
from inforce.hook.context import instructions
from inforce.hook.events import AFTER_TOOL, BEFORE_TOOL, COMPACTED, END, PROMPT, REPLY, START, HookEvent, HookOutput
from inforce.hook.shared import quick_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from inforce.hook.clients.base import Json

_ASK_PERMISSION = ("preToolUse", "beforeShellExecution", "beforeReadFile")


class Cursor(Client):
    name = "cursor"
    title = "Cursor"
    events = {  # noqa: RUF012
        "sessionStart": START,
        "beforeSubmitPrompt": PROMPT,
        "preToolUse": BEFORE_TOOL,
        "beforeShellExecution": BEFORE_TOOL,
        "postToolUse": AFTER_TOOL,
        "beforeReadFile": AFTER_TOOL,
        "afterAgentResponse": REPLY,
        "stop": REPLY,
        "preCompact": COMPACTED,
        "sessionEnd": END,
    }
    reply_field = "text"
    without_context = tuple(events.keys() - {"sessionStart", "postToolUse"})
    optional_events = ("stop",)
    argument_names = {"target_file": "file_path", "contents": "content", "working_directory": "workdir"}  # noqa: RUF012

    def read(self, payload: "Json") -> HookEvent | None:
        event = super().read(payload)
        if event and event.name in ("beforeShellExecution", "beforeReadFile"):
            event.tool = "Read" if event.kind == AFTER_TOOL else "Bash"
            event.arguments = self._renamed(payload)
        if event and event.kind == REPLY:
            # One event has the reply's text, and the other can send the agent back to work.
            event.may_continue = event.name == "stop" and payload.get("status") == "completed"
        return event

    def write(self, name: str, event: HookEvent | None, output: HookOutput) -> "Json":
        # It blocks a tool on an answer that does not fit the event, so an unread input gets one that fits any.
        if output.denial and name == "stop":
            return {"followup_message": output.denial}
        if output.denial:
            return {"permission": "deny", "agent_message": output.denial, "user_message": output.denial}
        answer: Json = {"user_message": output.notice} if output.notice else {}
        if output.context:
            answer["additional_context"] = output.context
        if name in ("beforeSubmitPrompt", ""):
            answer["continue"] = True
        if name in (*_ASK_PERMISSION, ""):
            answer["permission"] = "allow"
        return answer

    def instructions(self, root: str, event: HookEvent) -> dict[str, str]:
        paths = instructions.found(root, event.folder, "AGENTS.md", "CLAUDE.md", ".cursorrules")
        rules = instructions.below(os.path.join(root, ".cursor", "rules"), ".mdc")
        return instructions.read(paths) | {path: text for path, text in rules.items() if "alwaysApply: true" in text}

    def settings(self, setup: Setup) -> list[SettingsFile]:
        folder = os.path.join(setup.root if setup.project else os.path.expanduser("~"), ".cursor")
        matchers = dict.fromkeys(("sessionStart", "beforeSubmitPrompt", "postToolUse", "afterAgentResponse"), "")
        matchers |= {"preToolUse": "Shell|Write", "stop": "", "preCompact": "", "sessionEnd": ""}
        hook = {"command": setup.command, "timeout": TIMEOUT_SECONDS}
        hooks = {event: [hook | base.matching(matcher)] for event, matcher in matchers.items()}
        server = setup.server | {"args": [*setup.server["args"], "${workspaceFolder}"]}
        return [
            SettingsFile(os.path.join(folder, "hooks.json"), hooks, versioned=True),
            SettingsFile(os.path.join(folder, "mcp.json"), server=server),
        ]

    def _session(self, payload: "Json") -> str:
        return base.text_in(payload, "conversation_id") or super()._session(payload)

    def _folder(self, payload: "Json") -> str:
        """The first of the window's folders that has a workspace. A user's hooks run in ~/.cursor."""
        roots = payload.get("workspace_roots")
        given = [payload.get("cwd"), *(roots if isinstance(roots, list) else [])]
        folders = [home.native_path(folder) for folder in given if folder and isinstance(folder, str)]
        return next(filter(home.find_root, folders), folders[0] if folders else os.getcwd())

    def _tool_result(self, payload: "Json") -> str:
        output = base.text_in(payload, "tool_output")
        try:
            return base.returned_text(quick_json.loads(output))
        except ValueError:
            return output or base.text_in(payload, "content")


CLIENT = Cursor()
