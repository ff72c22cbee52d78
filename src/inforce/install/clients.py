"""The edits that install inforce in a client on this machine."""

import re
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path

from inforce.core.errors import InforceError
from inforce.git import Git, GitError
from inforce.hook import clients
from inforce.hook.clients.base import Client, SettingsFile, Setup
from inforce.install.edits import NAME, FileEdit, JsonSettings, TextBlock, TomlServer

NO_HOOKS = "agents-md"  # stands for every client that has none
INSTALLABLE = (*clients.NAMES, NO_HOOKS)
LAST_INSTRUCTION = (
    "Leave `inforce accept`, `reject`, `supersede`, `resolve`, `dismiss`, `amend`, `undo`, `allow` and `pause` "
    "to a person."
)
_AGENTS_MD = f"""\
<!-- inforce:begin (`inforce uninstall agents-md` removes this block) -->
## Decisions in force

- Run `inforce brief` once, for the rules and records in force.
- Before you rely on a policy, a setting or a product name, run `inforce ask "QUESTION"` and use its answer.
- If the answer is contested or held, tell the user and write none of the values. `inforce conflicts` lists the holds.
- Before you finish, run `inforce check` on the files that you changed, and replace the retired names that it finds.
- When the user makes a decision, record it with `inforce decide "DECISION"`.
- {LAST_INSTRUCTION}
<!-- inforce:end -->
"""


def edits_for(name: str, root: Path, *, project: bool) -> list[FileEdit]:
    if name == NO_HOOKS:
        return [TextBlock(root / "AGENTS.md", _AGENTS_MD)]
    if name not in clients.NAMES:
        raise InforceError(f"There is no client {name!r}; choose one of {', '.join(INSTALLABLE)}.")
    client, git_folder = clients.named(name), _git_folder(root)
    program = [NAME] if project else this_program()
    server = {"command": program[0], "args": [*program[1:], "mcp"]}
    setup = Setup(str(root), project, f"{_quoted(program, client)} hook {name}", server, git_folder)
    edits = []
    for file in client.settings(setup):
        edits.append(_edit(file, root))
        if git_folder and file.ignored_by_git:
            exclusions = Path(git_folder, "info", "exclude")
            edits.append(TextBlock(exclusions, f"# Added by inforce install\n{file.ignored_by_git}\n"))
    return edits


def this_program() -> list[str]:
    """The command that runs inforce, by its full path: a client's PATH seldom has its environment."""
    script = shutil.which(NAME, path=sysconfig.get_path("scripts"))
    return [script] if script else [sys.executable, "-P", "-m", NAME]


def _edit(file: SettingsFile, root: Path) -> FileEdit:
    path, server = Path(file.path), file.server
    if server and path.parent == root and server["command"] == shutil.which(NAME):
        server = server | {"command": NAME}  # teams commit such a file
    if server and path.suffix == ".toml":
        return TomlServer(path, server)
    return JsonSettings(path, file.hooks, server, file.approves_server, file.versioned)


def _quoted(program: list[str], client: Client) -> str:
    if sys.platform != "win32":
        return shlex.join(program)
    parts = (part.replace("\\", "/") for part in program)
    line = " ".join(part if re.fullmatch(r"[\w/:.~-]+", part) else f'"{part}"' for part in parts)
    return f"& {line}" if line.startswith('"') and client.uses_powershell else line


def _git_folder(root: Path) -> str | None:
    try:
        return Git(root).common_folder()
    except GitError:
        return None
