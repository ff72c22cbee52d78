"""The files of a folder that git does not ignore."""

import logging
import os
import re
from collections.abc import Container, Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

from inforce.git import Git, GitError, GitMissingError

log = logging.getLogger("inforce")

# Git sets these for its hooks, and they would hold for any other folder too.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")
_NO_MONITOR = ("-c", "core.fsmonitor=")  # a repository's settings can name a program for git to run
_NOT_IGNORED = 1  # the exit status of `git check-ignore`

_Ignores = tuple[tuple[str, GitIgnoreSpec], ...]  # each with its folder, outermost first


def listed_by_git(folder: Path) -> list[str] | None:
    """Full paths, sorted. None where git has no say: outside a repository, or in a folder that it ignores whole."""
    environment = {name: value for name, value in os.environ.items() if name not in _HOOK_VARIABLES}
    git = Git(folder, environment=environment | {"LC_ALL": "C"})
    try:
        names = git.paths(*_NO_MONITOR, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        if not names and _ignores_its_folder(git):
            return None
    except GitError as error:
        if not isinstance(error, GitMissingError) and "not a git repository" not in error.cause:
            log.warning("%s: git cannot list its files (%s), so only .gitignore files apply", folder, error.cause)
        return None
    return sorted(os.path.normpath(os.path.join(folder, name)) for name in set(names))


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


def _ignores_its_folder(git: Git) -> bool:
    try:
        git.run(*_NO_MONITOR, "check-ignore", "--quiet", ".")
    except GitError as error:
        if error.status == _NOT_IGNORED:
            return False
        raise
    return True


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
    """Whether the line is well formed. Git passes over one that is not."""
    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True


def _is_ignored(path: str, ignores: _Ignores) -> bool:
    for folder, spec in reversed(ignores):
        is_ignored = spec.check_file(path[len(folder) :]).include
        if is_ignored is not None:
            return is_ignored
    return False
