"""What the clients share. Most speak the hook dialect that Claude Code defined, with differences of their own."""

import os
import sys

from inforce import home
from inforce.hook.context.quoting import unwrapped
from inforce.hook.events import AFTER_TOOL, BEFORE_TOOL, END, PROMPT, REPLY, START, HookEvent, HookOutput

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Json = dict[str, Any]
    Hooks = dict[str, list[Any]]
    Load = Callable[[str], Json]

TIMEOUT_SECONDS = 10
# For clients that block a prompt or a tool when its hook cannot be started. A POSIX shell and PowerShell both take it.
NEVER_FAILING = "; exit 0"
_IF_REFUSED = "inforce put this call to the user. What follows applies only if it was not allowed.\n"
_LONGEST_ID = 128


class Setup:
    """What an install knows of the machine."""

    def __init__(self, root: str, project: bool, command: str, server: "Json", git_folder: str | None) -> None:
        self.root = root
        self.project = project  # the project's own files, to commit, in place of the user's
        self.command = command  # runs this client's hook
        self.server = server  # starts the MCP server
        self.git_folder = git_folder  # the one that all worktrees share


class SettingsFile:
    """What an install puts in one of a client's files."""

    def __init__(
        self,
        path: str,
        hooks: "Hooks | None" = None,
        server: "Json | None" = None,
        *,
        approves_server: bool = False,
        versioned: bool = False,
        ignored_by_git: str = "",
    ) -> None:
        self.path, self.hooks, self.server = path, hooks, server
        self.approves_server, self.versioned = approves_server, versioned
        self.ignored_by_git = ignored_by_git  # its pattern, if it is one person's file inside the repository


class Client:
    name: str
    title: str
    events = {  # noqa: RUF012
        "SessionStart": START,
        "SubagentStart": START,
        "UserPromptSubmit": PROMPT,
        "PreToolUse": BEFORE_TOOL,
        "PostToolUse": AFTER_TOOL,
        "PostToolUseFailure": AFTER_TOOL,
        "Stop": REPLY,
        "SessionEnd": END,
    }
    reply_field = "last_assistant_message"
    forgets_on: tuple[str, ...] = ("clear", "compact")
    without_context: tuple[str, ...] = ("Stop", "SessionEnd")
    optional_events: tuple[str, ...] = ()  # earlier releases did not install these
    # Its own names for tools and their arguments, each with the name that the guard and the handlers know.
    tool_names = {"Shell": "Bash", "shell": "Bash"}  # noqa: RUF012
    argument_names: dict[str, str] = {}  # noqa: RUF012
    wake_status = 0  # the exit status by which a background hook starts a new turn

    # What `install` and `doctor` need to know of it.
    uses_powershell = True  # on Windows
    has_plugin = False  # whether its hooks may also come from a plugin, which `doctor` cannot see
    blocked_by_missing_hook = False  # whether it stops when a hook cannot be started
    off_switch = ""  # the key by which a file of hooks turns them off
    after_install = "It takes effect in the next session."
    doctor_note = ""  # a condition for its hooks to run that `doctor` cannot check
    to_load_agents_md = ""  # what the user can do if it does not load AGENTS.md

    def sender(self, payload: "Json") -> "Client":
        """The client that really sent a payload to this one's hook."""
        return self

    def event_name(self, payload: "Json") -> str:
        """Raises KeyError if the payload has none."""
        return str(payload["hook_event_name"])

    def read(self, payload: "Json") -> HookEvent | None:
        """The event, or None if it is of no interest."""
        name = self.event_name(payload)
        if name not in self.events:
            return None
        event = HookEvent(
            self.events[name], name, identifier(self._session(payload)) or "unnamed", self._folder(payload)
        )
        event.agent = identifier(text_in(payload, "agent_id"))
        event.agent_type = text_in(payload, "agent_type")
        tool = text_in(payload, "tool_name")
        event.tool = self.tool_names.get(tool, tool)
        event.call = identifier(text_in(payload, "tool_use_id"))
        event.forgets = event.kind == START and text_in(payload, "source") in self.forgets_on
        event.takes_context = name not in self.without_context
        event.may_continue = event.kind == REPLY and not event.agent and not payload.get("stop_hook_active")
        arguments = payload.get("tool_input")
        if isinstance(arguments, dict):
            event.arguments = self._renamed(arguments)
        elif isinstance(arguments, str):
            event.arguments = {"command": arguments}
        if event.kind == AFTER_TOOL:
            event.text = self._tool_result(payload)
        else:
            event.text = text_in(payload, self.reply_field if event.kind == REPLY else "prompt")
        return event

    def write(self, name: str, event: HookEvent | None, output: HookOutput) -> "Json":
        """The JSON that answers the event of this name. The event is None if the input could not be read."""
        answer: Json = {"systemMessage": output.notice} if output.notice else {}
        if event and output.denial:
            answer |= self._denial(event, output)
        elif output.context:
            answer["hookSpecificOutput"] = {"hookEventName": name, "additionalContext": output.context}
        return answer

    def size(self, context: str) -> int:
        """The length of a context, in the unit that the client caps it by."""
        return len(context.encode("utf-16-le", "replace")) // 2  # as JavaScript counts, where an emoji is two

    def instructions(self, root: str, event: HookEvent) -> dict[str, str]:
        """The text, by path, of the instruction files that the client has given this event's model."""
        raise NotImplementedError

    def settings(self, setup: Setup) -> list[SettingsFile]:
        """The files to install in: by default, the narrowest that the client reads from subfolders and worktrees."""
        raise NotImplementedError

    def switched_off(self, root: str, load: "Load") -> tuple[str, str] | None:
        """The file and the setting that keep the hooks from running, if any. ``load`` reads a settings file."""
        return None

    def plugin_folder(self) -> str | None:
        """The folder of the plugin that started this hook, if one did."""
        return None

    def can_be_woken(self) -> bool:
        """Whether this session may sit idle, and take a new turn when a hook exits with ``wake_status``."""
        return False

    def _renamed(self, arguments: "Json") -> "Json":
        return {self.argument_names.get(name, name): value for name, value in arguments.items()}

    def _denial(self, event: HookEvent, output: HookOutput) -> "Json":
        if event.kind == REPLY:
            return {"decision": "block", "reason": output.denial}
        if not (output.may_ask and event.attended):
            return permission(event, "deny", output.denial)
        answer = permission(event, "ask", unwrapped(output.denial))  # this reason is for the person
        answer["hookSpecificOutput"]["additionalContext"] = _IF_REFUSED + output.denial
        return answer

    def _session(self, payload: "Json") -> str:
        return text_in(payload, "session_id")

    def _folder(self, payload: "Json") -> str:
        return home.native_path(text_in(payload, "cwd")) or os.getcwd()

    def _tool_result(self, payload: "Json") -> str:
        return returned_text(payload.get("tool_response")) or text_in(payload, "error")


def permission(event: HookEvent, decision: str, reason: str) -> "Json":
    fields = {"hookEventName": event.name, "permissionDecision": decision, "permissionDecisionReason": reason}
    return {"hookSpecificOutput": fields}


def hook_groups(command: str, matchers: dict[str, str]) -> "Hooks":
    """The settings that run a command on these events, and on those that need no matcher."""
    events = {"SessionStart": "", "UserPromptSubmit": "", **matchers, "Stop": "", "SessionEnd": ""}
    groups = {}
    for event, matcher in events.items():
        timeout = 1 if event == "SessionEnd" else TIMEOUT_SECONDS  # clients allow less time at the end of a session
        groups[event] = [matching(matcher) | {"hooks": [{"type": "command", "command": command, "timeout": timeout}]}]
    return groups


def matching(matcher: str) -> "Json":
    return {"matcher": matcher} if matcher else {}


def user_folder(variable: str, name: str = "") -> str:
    """The folder that a variable names, or else the one of this name in the user's home."""
    return os.environ.get(variable) or os.path.join(os.path.expanduser("~"), name)


def system_file(name: str, *, linux: str, macos: str, windows: str) -> str:
    """An administrator's settings, in the folder that this system has for them."""
    return os.path.join({"darwin": macos, "win32": windows}.get(sys.platform, linux), name)


def last_setting(load: "Load", paths: list[str], *keys: str) -> "tuple[str, Any]":
    """The last of these files that sets a nested key, and its value there. None is the value if no file does."""
    for path in reversed(paths):
        value: Any = load(path)
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        if value is not None:
            return path, value
    return "", None


def text_in(payload: object, field: str) -> str:
    value = payload.get(field) if isinstance(payload, dict) else None
    return value if isinstance(value, str) else ""


def identifier(text: str) -> str:
    return "".join(letter if letter.isalnum() or letter in "-_.:@" else "_" for letter in text[:_LONGEST_ID])


def returned_text(response: object) -> str:
    """The text in a tool's result, whatever its shape."""
    if isinstance(response, dict):
        response = [response.get(field) for field in ("file", "content", "llmContent", "stdout", "output", "text")]
    if isinstance(response, list):
        return "\n".join(filter(None, map(returned_text, response)))
    return response if isinstance(response, str) else ""
