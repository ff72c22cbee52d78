"""Claude Code."""

import os

from inforce import files
from inforce.hook.clients import base, named
from inforce.hook.clients.base import NEVER_FAILING, Client, SettingsFile, Setup
from inforce.hook.context import instructions
from inforce.hook.events import AFTER_TOOL, BEFORE_TOOL, WATCH_SECONDS, HookEvent, HookOutput
from inforce.hook.shared import quick_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from inforce.hook.clients.base import Hooks, Json, Load

_LOCAL_SETTINGS = ".claude/settings.local.json"
_MANAGED_SETTINGS = base.system_file(
    "managed-settings.json",
    linux="/etc/claude-code",
    macos="/Library/Application Support/ClaudeCode",
    windows="C:/Program Files/ClaudeCode",
)
_WRITES = "Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell"
_OUR_SERVERS = ("mcp__inforce", "mcp__plugin_inforce_inforce")
_OUR_TOOLS = ("ask", "check", "propose", "conflicts", "show", "put_to_person")
_ASKING_MODES = ("default", "acceptEdits")
_WITHOUT_INSTRUCTIONS = ("Plan", "Explore")


class ClaudeCode(Client):
    name = "claude-code"
    title = "Claude Code"
    optional_events = ("PostToolUseFailure",)
    wake_status = 2
    uses_powershell = False
    has_plugin = True
    off_switch = "disableAllHooks"
    to_load_agents_md = "add the line `@AGENTS.md` to CLAUDE.md"
    after_install = (
        "It takes effect in the next session. For holds in the status line, see `inforce statusline --help`."
    )

    def sender(self, payload: "Json") -> Client:
        """Copilot, if the event is stamped with the time: it and VS Code run Claude Code's hooks too."""
        return named("copilot") if "timestamp" in payload else self

    def read(self, payload: "Json") -> HookEvent | None:
        event = super().read(payload)
        if event is None:
            return None
        event.attended = payload.get("permission_mode") in _ASKING_MODES and not _is_headless()
        response = payload.get("tool_response")
        if event.kind == AFTER_TOOL and event.tool == "AskUserQuestion" and isinstance(response, dict):
            answers = response.get("answers")
            if isinstance(answers, dict):
                event.picks = [(question, base.text_in(answers, question)) for question in answers]
        return event

    def write(self, name: str, event: HookEvent | None, output: HookOutput) -> "Json":
        answer = super().write(name, event, output)
        if event and event.kind == BEFORE_TOOL:
            server, _, tool = event.tool.rpartition("__")
            # It asks even before a tool that only reads, and so refuses them all when nobody is there.
            if server in _OUR_SERVERS and tool in _OUR_TOOLS:
                answer |= base.permission(event, "allow", "No tool of inforce lets a model give a verdict.")
        return answer

    def instructions(self, root: str, event: HookEvent) -> dict[str, str]:
        if event.agent_type in _WITHOUT_INSTRUCTIONS:
            return {}
        paths = instructions.found(root, event.folder, "CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
        excluded = _exclusions(root)
        paths = paths or instructions.found(root, event.folder, "AGENTS.md")
        loaded = instructions.with_imports([path for path in paths if not _matches(path, excluded)])
        for path, text in instructions.below(os.path.join(root, ".claude", "rules"), ".md").items():
            is_for_some_paths = text.startswith("---") and "\npaths:" in text
            if not is_for_some_paths and not _matches(path, excluded):
                loaded[path] = text
        return {path: instructions.uncommented(text) for path, text in loaded.items()}  # it drops HTML comments

    def settings(self, setup: Setup) -> list[SettingsFile]:
        # It does not read a project's own file from a subfolder, nor in a worktree until that is committed.
        hooks = self.hooks(setup.command)
        server = SettingsFile(os.path.join(setup.root, ".mcp.json"), server=setup.server)
        if setup.project:
            return [SettingsFile(os.path.join(setup.root, ".claude", "settings.json"), hooks), server]
        if setup.git_folder and os.path.basename(setup.git_folder) == ".git":
            local = os.path.join(os.path.dirname(setup.git_folder), _LOCAL_SETTINGS)
            return [SettingsFile(local, hooks, approves_server=True, ignored_by_git=f"/{_LOCAL_SETTINGS}"), server]
        # Outside a repository only the user's settings reach a subfolder. Identical hooks are run once.
        local = os.path.join(setup.root, _LOCAL_SETTINGS)
        return [SettingsFile(local, hooks, approves_server=True), SettingsFile(_user_settings(), hooks), server]

    def hooks(self, command: str) -> "Hooks":
        matchers = {
            "PreToolUse": f"^({_WRITES}|mcp__.*inforce__.*)$",
            "PostToolUse": f"^(Read|Grep|AskUserQuestion|{_WRITES})$",
            "PostToolUseFailure": "^(Bash|PowerShell)$",
            "SubagentStart": "",
        }
        hooks = base.hook_groups(command + NEVER_FAILING, matchers)  # for the sake of Copilot CLI
        # Its exit status is what wakes the session. Without `async`, `claude --print` would wait for the watch to end.
        background = {"async": True, "asyncRewake": True, "timeout": WATCH_SECONDS + 30}
        hooks["Stop"][0]["hooks"].append({"type": "command", "command": f"{command} --wake"} | background)
        return hooks

    def switched_off(self, root: str, load: "Load") -> tuple[str, str] | None:
        if base.last_setting(load, [_MANAGED_SETTINGS], "allowManagedHooksOnly")[1] is True:
            return _MANAGED_SETTINGS, "allowManagedHooksOnly"
        path, disabled = base.last_setting(load, _settings_files(root), self.off_switch)
        return (path, self.off_switch) if disabled is True else None

    def plugin_folder(self) -> str | None:
        return os.environ.get("CLAUDE_PLUGIN_ROOT")

    def can_be_woken(self) -> bool:
        # A headless run has no next turn, and would put off its exit to wait for one, unless its input is a stream.
        if not _is_headless():
            return True
        arguments = files.read(f"/proc/{os.environ.get('CLAUDE_PID')}/cmdline").replace("=", "\0")
        return os.environ["CLAUDE_CODE_ENTRYPOINT"] == "sdk-cli" and "--input-format\0stream-json" in arguments


def _is_headless() -> bool:
    return os.environ.get("CLAUDE_CODE_ENTRYPOINT", "").startswith("sdk")


def _exclusions(root: str) -> list[str]:
    """The globs of the instruction files that it is set to skip; all of them, if that setting cannot be read."""
    globs: list[str] = []
    for text in map(files.read, _settings_files(root)):
        if '"claudeMdExcludes"' in text:
            try:
                globs += map(str, quick_json.loads(text)["claudeMdExcludes"])
            except (ValueError, LookupError, TypeError):
                return ["*"]
    return globs


def _matches(path: str, globs: list[str]) -> bool:
    if not globs:
        return False
    from fnmatch import fnmatch  # it loads `re`

    return any(fnmatch(path, glob) for glob in globs)


def _settings_files(root: str) -> list[str]:
    """Its settings files, from the weakest to the strongest."""
    projects = (os.path.join(root, ".claude", "settings.json"), os.path.join(root, _LOCAL_SETTINGS))
    return [_user_settings(), *projects, _MANAGED_SETTINGS]


def _user_settings() -> str:
    return os.path.join(base.user_folder("CLAUDE_CONFIG_DIR", ".claude"), "settings.json")


CLIENT = ClaudeCode()
