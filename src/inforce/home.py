"""Where a workspace is, and where its state is kept.

The hook runs this on every prompt, so it uses plain strings: pathlib, tomllib and re would spend its budget.
"""

import os
import sys
import zlib

from inforce import files

SETTINGS_FILE = "inforce.toml"
STORE_FILE = "store.db"
RULINGS_FILE = "inforce.rulings.jsonl"
_LARGEST_SETTINGS = 16 << 20
_UUID_SHAPE = [8, 4, 4, 4, 12]


def data_folder() -> str:
    if chosen := os.environ.get("INFORCE_HOME"):
        return os.path.abspath(os.path.expanduser(chosen))
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or os.path.expanduser(r"~\AppData\Local")
    elif sys.platform == "darwin":
        base = os.path.expanduser("~/Library/Application Support")
    else:
        base = os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")
    return os.path.join(base, "inforce")


def find_root(start: str) -> str | None:
    """The nearest folder at or above ``start`` that holds the settings file."""
    return _nearest(os.path.realpath(start), SETTINGS_FILE)


def native_path(path: str) -> str:
    """A path as this system spells it. On Windows, Cursor writes ``/c:/src`` and Git Bash ``/c/src``."""
    drive, _, rest = path[1:].partition("/")
    letter = drive.removesuffix(":")
    if sys.platform == "win32" and path.startswith("/") and len(letter) == 1 and letter.isalpha():
        return f"{letter}:/{rest}"
    return path


def is_workspace_id(text: str) -> bool:
    """Whether it is a UUID. The id comes from a committed file and names a folder, so nothing else will do."""
    return [len(part) for part in text.split("-")] == _UUID_SHAPE and not text.strip("0123456789abcdef-")


def settings_text(root: str) -> str:
    """The text of the settings file. Empty if it cannot be read."""
    return files.read(os.path.join(root, SETTINGS_FILE), _LARGEST_SETTINGS)


def workspace_id(root: str) -> str | None:
    for line in settings_text(root).splitlines():
        key, _, value = line.partition("#")[0].partition("=")
        if key.strip() == "id":
            found = value.strip().strip("\"'").lower()
            return found if is_workspace_id(found) else None
    return None


def workspace_folder(workspace: str) -> str:
    return os.path.join(data_folder(), "workspaces", workspace)


def checkout_id(root: str) -> str:
    return _short_name(root)


def attach(root: str, workspace: str) -> None:
    """Let this repository, with all its worktrees, use the workspace's store."""
    marker, repository = _marker(root, workspace)
    os.makedirs(workspace_folder(workspace), mode=0o700, exist_ok=True)
    files.write_private(marker, repository)


def is_attached(root: str, workspace: str) -> bool:
    """Whether a person has attached this clone to the workspace. A copied id grants nothing."""
    marker, repository = _marker(root, workspace)
    return files.read(marker) == repository.encode("utf-8", "replace").decode()


def branch(root: str) -> str | None:
    git = git_folder(root)
    head = files.read(os.path.join(git, "HEAD")).strip() if git else ""
    return head.removeprefix("ref: refs/heads/") if head.startswith("ref: ") else None


def git_folder(root: str) -> str | None:
    """This worktree's own ``.git`` folder, found without running git."""
    top = _nearest(root, ".git")
    if top is None:
        return None
    git = os.path.join(top, ".git")
    return git if os.path.isdir(git) else os.path.join(top, files.read(git).removeprefix("gitdir:").strip())


def _marker(root: str, workspace: str) -> tuple[str, str]:
    """The file that says that this repository is attached, and the repository's path, which that file holds."""
    repository = root
    if git := git_folder(root):
        repository = os.path.realpath(os.path.join(git, files.read(os.path.join(git, "commondir")).strip()))
        top = _nearest(root, ".git") or root
        if os.path.basename(repository) == ".git":
            # Naming the main working folder keeps a workspace attached when `git init` comes after `inforce init`.
            repository = os.path.normpath(os.path.join(os.path.dirname(repository), os.path.relpath(root, top)))
    return os.path.join(workspace_folder(workspace), "attached", _short_name(repository)), repository


def _nearest(folder: str, name: str) -> str | None:
    while not os.path.exists(os.path.join(folder, name)):
        folder, below = os.path.dirname(folder), folder
        if folder == below:
            return None
    return folder


def _short_name(path: str) -> str:
    data = os.fsencode(path)
    return f"{zlib.crc32(data):08x}{zlib.crc32(data[::-1]):08x}"
