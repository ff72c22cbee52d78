"""GitHub Copilot CLI, and VS Code, which reads the same hook files."""

import os

from inforce import files
from inforce.hook.clients import base
from inforce.hook.clients.base import NEVER_FAILING, TIMEOUT_SECONDS, Client, SettingsFile, Setup
from inforce.hook.context import instructions
from inforce.hook.events import AFTER_TOOL, COMPACTED, REPLY, HookEvent, HookOutput
from inforce.hook.shared import quick_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from inforce.hook.clients.base import Json, Load

_TOOLS = {
    "bash": "Bash",
    "run_in_terminal": "Bash",
    "powershell": "PowerShell",
    "view": "Read",
    "read_file": "Read",
    "grep": "Grep",
    "grep_search": "Grep",
    "rg": "Grep",
}
_ARGUMENTS = {
    "filePath": "file_path",
    "file_text": "content",
    "old_str": "old_string",
    "new_str": "new_string",
    "oldString": "old_string",
    "newString": "new_string",
    "newCode": "new_source",
}
_ANSWERED = "User responded: "
_END_OF_TRANSCRIPT = 200_000


class Copilot(Client):
    name = "copilot"
    title = "Copilot CLI"
    events = Client.events | {"PreCompact": COMPACTED}
    forgets_on = (*Client.forgets_on, "resume")  # what a hook says at this start replaces what it said at the last
    without_context = (*Client.without_context, "PreCompact")
    tool_names = Client.tool_names | _TOOLS
    argument_names = _ARGUMENTS
    blocked_by_missing_hook = True
    off_switch = "disableAllHooks"
    after_install = "It takes effect in the next session, in folders that you have trusted."

    def event_name(self, payload: "Json") -> str:
        if "hook_event_name" not in payload and "agentName" in payload:
            return "SubagentStart"
        return super().event_name(payload)

    def read(self, payload: "Json") -> HookEvent | None:
        event = super().read(payload)
        if event is None:
            return None
        event.attended = True  # when nobody is there, it denies by itself, and gives the reason
        if event.tool.startswith("inforce-"):
            event.tool = event.tool.replace("inforce-", "mcp__inforce__", 1)
        if base.text_in(payload, "tool_input").lstrip().startswith("*** Begin Patch"):
            event.tool = "apply_patch"  # which the CLI calls Edit
        if event.tool == "insert_edit_into_file":
            event.arguments["content"] = event.arguments.get("code")
        lines = event.arguments.get("new_source")
        if isinstance(lines, list):
            event.arguments["new_source"] = "\n".join(map(str, lines))
        listed = event.arguments.get("replacements")
        if isinstance(listed, list):
            event.arguments["replacements"] = [self._renamed(each) for each in listed if isinstance(each, dict)]
        if event.kind == AFTER_TOOL and event.tool == "AskUserQuestion" and event.text.startswith(_ANSWERED):
            event.picks = _picks(event.arguments, event.text.removeprefix(_ANSWERED))
        if event.kind == REPLY and not (event.text or event.agent):
            event.text = _last_message(base.text_in(payload, "transcript_path"))
        return event

    def write(self, name: str, event: HookEvent | None, output: HookOutput) -> "Json":
        # The CLI reads the fields at the top, and VS Code those in Claude Code's place.
        answer = super().write(name, event, output)
        specific = answer.get("hookSpecificOutput", {})
        return answer | {field: value for field, value in specific.items() if field != "hookEventName"}

    def instructions(self, root: str, event: HookEvent) -> dict[str, str]:
        names = ("AGENTS.md", "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md")
        return {} if event.agent else instructions.read(instructions.found(root, event.folder, *names))

    def settings(self, setup: Setup) -> list[SettingsFile]:
        hook = {"type": "command", "command": setup.command + NEVER_FAILING, "timeoutSec": TIMEOUT_SECONDS}
        hooks = {event: [hook] for event in self.events}
        folder = os.path.join(setup.root, ".github") if setup.project else _user_folder()
        servers = "mcp.json" if setup.project else "mcp-config.json"
        return [
            SettingsFile(os.path.join(folder, "hooks", "inforce.json"), hooks, versioned=True),
            SettingsFile(os.path.join(folder, servers), server=setup.server | {"tools": ["*"]}),
        ]

    def switched_off(self, root: str, load: "Load") -> tuple[str, str] | None:
        projects = [os.path.join(root, ".github", "copilot", name) for name in ("settings.json", "settings.local.json")]
        paths = [os.path.join(_user_folder(), "settings.json"), *projects]
        path, disabled = base.last_setting(load, paths, self.off_switch)
        return (path, self.off_switch) if disabled is True else None

    def _session(self, payload: "Json") -> str:
        parent = base.text_in(payload, "parent_agent_id")  # a subagent has a session id of its own
        return parent or super()._session(payload) or base.text_in(payload, "sessionId")

    def _tool_result(self, payload: "Json") -> str:
        return base.text_in(payload.get("tool_result"), "text_result_for_llm") or super()._tool_result(payload)


def _picks(form: "Json", response: str) -> list[tuple[str, str]]:
    """Each question of the dialog with its answer. One field's comes alone, and several as ``name=value, ...``."""
    try:
        fields = form["requestedSchema"]["properties"]
        if len(fields) == 1:
            return [_pick(field, response, base.text_in(form, "message")) for field in fields.values()]
        picks, rest = [], f", {response}"
        for name in sorted(fields, key=lambda name: -rest.find(f", {name}=")):
            if f", {name}=" in rest:
                rest, _, value = rest.partition(f", {name}=")
                picks.append(_pick(fields[name], value, base.text_in(fields[name], "title")))
        return picks[::-1]
    except (LookupError, TypeError, AttributeError):  # the model wrote the form
        return []


def _pick(field: "Json", value: str, prompt: str) -> tuple[str, str]:
    """The field's own question, or else the prompt, and the value as it was shown."""
    texts = (base.text_in(field, "title"), base.text_in(field, "description"))
    labels = {"true": "Yes", "false": "No"}
    labels |= zip(field.get("enum", ()), map(str, field.get("enumNames", ())), strict=False)
    labels |= {option["const"]: str(option["title"]) for option in field.get("oneOf", ())}
    return next((text for text in texts if text.endswith("?")), prompt), labels.get(value, value)


def _last_message(transcript: str) -> str:
    """The agent's final reply, which the event itself leaves out."""
    for line in reversed(files.read(transcript, _END_OF_TRANSCRIPT, from_end=True).split("\n")):
        if line.startswith('{"type":"user.message"'):
            break
        if line.startswith('{"type":"assistant.message"'):
            try:
                return base.text_in(quick_json.loads(line).get("data"), "content")
            except ValueError:  # it is still being written
                break
    return ""


def _user_folder() -> str:
    return base.user_folder("COPILOT_HOME", ".copilot")


CLIENT = Copilot()
