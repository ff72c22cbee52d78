"""Gemini CLI."""

import os

from inforce.hook.clients import base
from inforce.hook.clients.base import NEVER_FAILING, TIMEOUT_SECONDS, Client, SettingsFile, Setup
from inforce.hook.context import instructions
from inforce.hook.events import AFTER_TOOL, BEFORE_TOOL, COMPACTED, END, PROMPT, REPLY, START, HookEvent, HookOutput
from inforce.hook.shared import quick_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from inforce.hook.clients.base import Json, Load

_HOOK_NAME = "inforce"
_SYSTEM_SETTINGS = base.system_file(
    "settings.json",
    linux="/etc/gemini-cli",
    macos="/Library/Application Support/GeminiCli",
    windows="C:/ProgramData/gemini-cli",
)
_WRITES = "write_file|replace|run_shell_command"
_STARTS_A_SUBAGENT = "invoke_agent"
_TOOLS = {
    "run_shell_command": "Bash",
    "read_file": "Read",
    "read_many_files": "Read",
    "grep_search": "Grep",
    "search_file_content": "Grep",
}
_ARGUMENTS = {"absolute_path": "file_path", "dir_path": "workdir", "allow_multiple": "replace_all"}


class Gemini(Client):
    name = "gemini"
    title = "Gemini CLI"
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
    tool_names = Client.tool_names | _TOOLS
    argument_names = _ARGUMENTS
    blocked_by_missing_hook = True
    after_install = "Gemini CLI runs hooks only in folders that you have trusted."
    to_load_agents_md = "add the line `@AGENTS.md` to GEMINI.md"

    def read(self, payload: "Json") -> HookEvent | None:
        event = super().read(payload)
        if event is None:
            return None
        # The automatic kind fires before every model request, whether or not anything is then compressed.
        if event.kind == COMPACTED and payload.get("trigger") != "manual":
            return None
        if event.kind == BEFORE_TOOL and event.tool == _STARTS_A_SUBAGENT:
            event.kind, event.agent, event.takes_context = START, os.urandom(4).hex(), True
        if event.kind == AFTER_TOOL and event.tool == "ask_user":
            event.picks = _picks(event)
        return event

    def write(self, name: str, event: HookEvent | None, output: HookOutput) -> "Json":
        answer = super().write(name, event, output)
        if event and event.kind == START and event.tool == _STARTS_A_SUBAGENT and output.context:
            prompt = f"{output.context}\n\n{base.text_in(event.arguments, 'prompt')}"
            answer["hookSpecificOutput"] = {"hookEventName": name, "tool_input": event.arguments | {"prompt": prompt}}
        return answer

    def instructions(self, root: str, event: HookEvent) -> dict[str, str]:
        return instructions.with_imports(instructions.found(root, event.folder, "GEMINI.md"))

    def settings(self, setup: Setup) -> list[SettingsFile]:
        # It does not read a project's own file from a subfolder.
        matchers = {
            "SessionStart": "",
            "BeforeAgent": "",
            "BeforeTool": f"^({_WRITES}|{_STARTS_A_SUBAGENT}|mcp_inforce_.*)$",
            "AfterTool": f"^({_WRITES}|read_file|read_many_files|grep_search|ask_user)$",
            "AfterAgent": "",
            "PreCompress": "manual",
            "SessionEnd": "",
        }
        command = setup.command + NEVER_FAILING
        hook = {"name": _HOOK_NAME, "type": "command", "command": command, "timeout": TIMEOUT_SECONDS * 1000}
        hooks = {event: [base.matching(matcher) | {"hooks": [hook]}] for event, matcher in matchers.items()}
        users, projects, _ = _settings_files(setup.root)
        return [SettingsFile(projects if setup.project else users, hooks, setup.server)]

    def switched_off(self, root: str, load: "Load") -> tuple[str, str] | None:
        path, enabled = base.last_setting(load, _settings_files(root), "hooksConfig", "enabled")
        if enabled is False:
            return path, "hooksConfig.enabled"
        for path in _settings_files(root):
            _, disabled = base.last_setting(load, [path], "hooksConfig", "disabled")
            if isinstance(disabled, list) and _HOOK_NAME in disabled:
                return path, "hooksConfig.disabled"
        return None

    def _denial(self, event: HookEvent, output: HookOutput) -> "Json":
        return {"decision": "deny", "reason": output.denial}


def _picks(event: HookEvent) -> list[tuple[str, str]]:
    """Each question with its answer, which the result gives by the question's position."""
    try:
        answers = quick_json.loads(event.text)["answers"]
        questions = enumerate(event.arguments["questions"])
        return [(base.text_in(asked, "question"), base.text_in(answers, str(index))) for index, asked in questions]
    except (ValueError, LookupError, TypeError):  # the dialog was dismissed
        return []


def _settings_files(root: str) -> list[str]:
    """The user's, the project's and the administrator's settings files."""
    own = [os.path.join(folder, ".gemini", "settings.json") for folder in (base.user_folder("GEMINI_CLI_HOME"), root)]
    return [*own, os.environ.get("GEMINI_CLI_SYSTEM_SETTINGS_PATH") or _SYSTEM_SETTINGS]


CLIENT = Gemini()
