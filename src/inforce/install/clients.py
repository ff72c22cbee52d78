"""Where each client reads its settings, and what inforce puts there.

A project's own hook file is not read when Gemini CLI or Claude Code starts in a subfolder, nor by any client in a
worktree until it is committed. So by default each client gets the narrowest file that it reads from all of those.
"""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

from inforce.hook.context.wake import WATCH_SECONDS
from inforce.install.edits import NAME, Block, Edit, JsonSettings, TomlServer

_TIMEOUT_SECONDS = 10
_LOCAL_SETTINGS = ".claude/settings.local.json"
_AGENTS_MD = """\
<!-- inforce:begin (`inforce uninstall agents-md` removes this block) -->
## Decisions in force

- Before you rely on a policy, a setting or a product name, run `inforce ask "QUESTION"` and use its answer.
- If the answer is contested or held, tell the user and write none of the values. `inforce conflicts` lists the holds.
- Before you finish, run `inforce check` on the files that you changed, and replace the retired names that it finds.
- When the user makes a decision, record it with `inforce decide "DECISION"`.
- Leave `inforce accept`, `reject`, `supersede`, `resolve`, `undo`, `allow` and `pause` to a person.
<!-- inforce:end -->
"""


def edits_for(client: str, root: Path, *, project: bool) -> list[Edit]:
    if client == "agents-md":
        return [Block(root / "AGENTS.md", _AGENTS_MD)]
    program = [NAME] if project else this_program()
    command = f"{_quoted(program)} hook {client}"
    server: dict[str, Any] = {"command": program[0], "args": [*program[1:], "mcp"]}
    if client == "claude-code":
        return _claude_code(root, command, server, project=project)
    if client == "codex":
        folder = root / ".codex" if project else _folder("CODEX_HOME", Path.home() / ".codex")
        hooks = _groups(command, {"PreToolUse": "Bash|apply_patch|mcp__inforce__.*", "PostToolUse": "Bash|apply_patch"})
        passed_on = {"env_vars": ["INFORCE_HOME", "INFORCE_MODELS", "XDG_DATA_HOME", "HF_HOME"]}
        return [JsonSettings(folder / "hooks.json", hooks), TomlServer(folder / "config.toml", server | passed_on)]
    if client == "gemini":
        folder = root if project else _folder("GEMINI_CLI_HOME", Path.home())
        return [JsonSettings(folder / ".gemini" / "settings.json", _gemini_hooks(command), server)]
    folder = (root if project else Path.home()) / ".cursor"
    server["args"].append("${workspaceFolder}")
    return [
        JsonSettings(folder / "hooks.json", _cursor_hooks(command), versioned=True),
        JsonSettings(folder / "mcp.json", server=server),
    ]


def this_program() -> list[str]:
    """By its full path, since a client's PATH seldom has the environment that inforce was installed in."""
    script = shutil.which(NAME, path=sysconfig.get_path("scripts"))
    return [script] if script else [sys.executable, "-P", "-m", NAME]


def claude_code_hooks(command: str) -> dict[str, list[Any]]:
    writes = "Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell"
    matchers = {"PreToolUse": f"^({writes}|mcp__.*inforce__.*)$", "PostToolUse": f"^(Read|Grep|{writes})$"}
    hooks = _groups(command, matchers | {"SubagentStart": ""})
    # Without `async`, `claude --print` would wait for the watch to end.
    background = {"async": True, "asyncRewake": True, "timeout": WATCH_SECONDS + 30}
    waker = {"type": "command", "command": f"{command} --wake"} | background
    hooks["Stop"][0]["hooks"].append(waker)
    return hooks


def _claude_code(root: Path, command: str, server: dict[str, Any], *, project: bool) -> list[Edit]:
    hooks = claude_code_hooks(command)
    if shutil.which(NAME) == server["command"]:
        server = server | {"command": NAME}  # teams commit .mcp.json
    edits: list[Edit] = [JsonSettings(root / ".mcp.json", server=server)]
    if project:
        return [JsonSettings(root / ".claude" / "settings.json", hooks), *edits]
    git = _git_folder(root)
    if git and git.name == ".git":
        ignored = Block(git / "info" / "exclude", f"# Added by inforce install\n/{_LOCAL_SETTINGS}\n")
        return [JsonSettings(git.parent / _LOCAL_SETTINGS, hooks, approves_server=True), *edits, ignored]
    # Outside a repository only the user's settings reach a subfolder. Claude Code runs identical hooks once.
    users = JsonSettings(_folder("CLAUDE_CONFIG_DIR", Path.home() / ".claude") / "settings.json", hooks)
    return [JsonSettings(root / _LOCAL_SETTINGS, hooks, approves_server=True), users, *edits]


def _groups(command: str, matchers: dict[str, str]) -> dict[str, list[Any]]:
    events = {"SessionStart": "", "UserPromptSubmit": "", **matchers, "Stop": "", "SessionEnd": ""}
    hook = {"type": "command", "command": command}
    # Clients allow a hook at the end of a session less time than the others.
    return {
        event: [_matching(matcher) | {"hooks": [hook | {"timeout": 1 if event == "SessionEnd" else _TIMEOUT_SECONDS}]}]
        for event, matcher in events.items()
    }


def _gemini_hooks(command: str) -> dict[str, list[Any]]:
    writes = "write_file|replace|run_shell_command"
    events = {
        "SessionStart": "",
        "BeforeAgent": "",
        "BeforeTool": f"^({writes}|mcp_inforce_.*)$",
        "AfterTool": f"^({writes}|read_file|read_many_files|grep_search)$",
        "AfterAgent": "",
        "PreCompress": "manual",
        "SessionEnd": "",
    }
    hook = {"name": NAME, "type": "command", "command": command, "timeout": _TIMEOUT_SECONDS * 1000}
    return {event: [_matching(matcher) | {"hooks": [hook]}] for event, matcher in events.items()}


def _cursor_hooks(command: str) -> dict[str, list[Any]]:
    events = dict.fromkeys(("sessionStart", "beforeSubmitPrompt", "postToolUse", "afterAgentResponse"), "")
    events |= {"preToolUse": "Shell|Write", "preCompact": "", "sessionEnd": ""}
    hook = {"command": command, "timeout": _TIMEOUT_SECONDS}
    return {event: [hook | _matching(matcher)] for event, matcher in events.items()}


def _matching(matcher: str) -> dict[str, Any]:
    return {"matcher": matcher} if matcher else {}


def _quoted(program: list[str]) -> str:
    if sys.platform == "win32":
        return subprocess.list2cmdline(part.replace("\\", "/") for part in program)
    return shlex.join(program)


def _folder(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default)


def _git_folder(root: Path) -> Path | None:
    """The one that all worktrees share."""
    try:
        asked = ["git", "rev-parse", "--git-common-dir"]
        answer = subprocess.run(asked, cwd=root, capture_output=True, timeout=10, check=True).stdout
    except (OSError, subprocess.SubprocessError):
        return None
    return (root / os.fsdecode(answer.rstrip(b"\r\n"))).resolve()
