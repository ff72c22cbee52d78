"""The files of a folder that git does not ignore."""

import logging
import os
import re
import subprocess
from collections.abc import Container, Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

log = logging.getLogger("inforce")

# Git sets these for its hooks, and they would hold for any other folder too.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")

_Ignores = tuple[tuple[str, GitIgnoreSpec], ...]  # each with its folder, outermost first


def listed_by_git(folder: Path) -> list[str] | None:
    """Full paths, sorted. None where git has no say: outside a repository, or in a folder that it ignores whole."""
    try:
        listed = _git(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    except OSError:
        return None
    if listed.returncode or not listed.stdout:
        ignored = _git(folder, "check-ignore", "--quiet", ".")
        if ignored.returncode > 1 and b"not a git repository" not in ignored.stderr:
            cause = ignored.stderr.decode(errors="replace").partition("\n")[0]
            log.warning("%s: git cannot list its files (%s), so only .gitignore files apply", folder, cause)
        return [] if ignored.returncode == 1 and not listed.returncode else None
    names = {os.fsdecode(name) for name in listed.stdout.split(b"\0") if name}
    return sorted(os.path.normpath(os.path.join(folder, name)) for name in names)


def walk(root: Path, top: Path, never_entered: Container[str]) -> Iterator[str]:
    """The files and links under `top`, by the `.gitignore` files from `root` down. Other checkouts are left out."""
    pending = [(top, _ignores_above(root, top))]
    while pending:
        folder, ignores = pending.pop()
        ignores += _ignore_file(folder)
        for entry in _entries(folder):
            is_folder = entry.is_dir(follow_symlinks=False)
            if entry.name in never_entered or _is_ignored(entry.path + "/" * is_folder, ignores):
                continue
            if not is_folder:
                yield entry.path
            elif not os.path.isfile(os.path.join(entry.path, ".git")):
                pending.append((Path(entry.path), ignores))


def _git(folder: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    environment = {name: value for name, value in os.environ.items() if name not in _HOOK_VARIABLES} | {"LC_ALL": "C"}
    command = ["git", "-c", "core.fsmonitor=", *arguments]
    return subprocess.run(
        command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=False
    )


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return list(entries)
    except OSError as error:
        log.warning("%s: cannot be listed: %s", folder, error.strerror)
        return []


def _ignores_above(root: Path, top: Path) -> _Ignores:
    ignores = (
        rules for folder in reversed(top.parents) if folder.is_relative_to(root) for rules in _ignore_file(folder)
    )
    # Rules that hide the very folder that was asked for would hide all that it holds.
    return tuple(rules for rules in ignores if not _is_ignored(f"{top}/", (rules,)))


def _ignore_file(folder: Path) -> _Ignores:
    file = folder / ".gitignore"
    try:
        if file.is_symlink() or not file.is_file():
            return ()
        lines = file.read_text("utf-8-sig", "replace").splitlines()
    except OSError:
        return ()
    return ((os.path.join(folder, ""), GitIgnoreSpec.from_lines(filter(_is_pattern, lines))),)


def _is_pattern(line: str) -> bool:
    """Git passes over a malformed line."""
    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True


def _is_ignored(path: str, ignores: _Ignores) -> bool:
    for folder, spec in reversed(ignores):
        if (verdict := spec.check_file(path[len(folder) :]).include) is not None:
            return verdict
    return False
