"""New code has to call what already exists by its real name, even if that name is retired."""

import os
import re
import subprocess
import time

from inforce.hook.guard.changes import LARGEST_FILE, Change
from inforce.hook.shared import files
from inforce.text.names.uses import Use

_PROSE = (".md", ".mdx", ".markdown", ".rst", ".txt", ".adoc", ".jsonl")
_NOT_OURS = {"node_modules", "venv", "vendor", "build", "dist", "target", "__pycache__"}
_SEARCH_SECONDS = 1.5
_LONGEST = 200
_LETTERS = re.compile(r"[\w$]*")


def without_existing(uses: list[Use], change: Change, root: str) -> list[Use]:
    named = {use: _identifier(change.after, use) for use in uses if use.code and " " not in use.found}
    existing = _among(set(named.values()), change.before)
    if wanted := set(named.values()) - existing:
        existing |= _in_repository(wanted, root)
    return [use for use in uses if named.get(use) not in existing]


def _identifier(text: str, use: Use) -> str:
    before = _LETTERS.findall(text[max(0, use.start - _LONGEST) : use.start][::-1])[0][::-1]
    return f"{before}{use.found}{_LETTERS.findall(text[use.end : use.end + _LONGEST])[0]}"


def _among(identifiers: set[str], text: str) -> set[str]:
    return {name for name in identifiers if name in text and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text)}


def _in_repository(wanted: set[str], root: str) -> set[str]:
    patterns = [part for name in sorted(wanted) for part in ("-e", name)]
    code = [f":!*{suffix}" for suffix in _PROSE]
    try:
        found = _git(root, "grep", "--untracked", "-IohwF", *patterns, "--", ".", *code)
        return _among(wanted, found + _git(root, "ls-files", "--cached", "--others", "--exclude-standard"))
    except subprocess.TimeoutExpired:
        return wanted  # too large to tell, and a wrong denial costs more than a missed one
    except OSError:
        return _in_folder(wanted, root)


def _git(root: str, *arguments: str) -> str:
    done = subprocess.run(
        ["git", *arguments],
        cwd=root,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=_SEARCH_SECONDS,
        check=False,
    )
    if done.returncode > 1:
        raise OSError("not a git repository")
    return done.stdout.decode("utf-8", "replace")


def _in_folder(wanted: set[str], root: str) -> set[str]:
    found: set[str] = set()
    deadline = time.monotonic() + _SEARCH_SECONDS
    for folder, folders, names in os.walk(root):
        folders[:] = [name for name in folders if not name.startswith(".") and name not in _NOT_OURS]
        found |= _among(wanted, " ".join([*folders, *names]))
        for name in names:
            if found == wanted or time.monotonic() > deadline:
                return wanted
            if not name.endswith(_PROSE):
                found |= _among(wanted - found, files.read(os.path.join(folder, name), LARGEST_FILE))
    return found
