"""The files that were written during a turn, and what they said before it."""

import os
import time

from inforce import home
from inforce.git import Git, GitError
from inforce.text.fingerprints import BASELINE

_TICK = 0.005  # a file's time is taken from a coarser clock
_OUR_FILES = (home.SETTINGS_FILE, home.RULINGS_FILE, BASELINE)
_NOT_WALKED = {"node_modules", "venv", "vendor", "build", "dist", "target", "__pycache__"}


class ChangedFiles:
    def __init__(self, root: str, start: float, seconds: float) -> None:
        """``start`` is when the turn began. ``seconds`` limits each call to git, and a walk where there is no git."""
        self._root, self._start, self._deadline = root, start, time.monotonic() + seconds
        self._git = Git(root, seconds)
        try:
            self._base = self._git.text("rev-list", "-1", f"--before={int(start)}", "HEAD")
        except GitError:
            self._base = ""

    def paths(self) -> list[str]:
        try:
            candidates = self._listed_by_git()
        except GitError:
            candidates = self._walked()
        return [path for path in candidates if path not in _OUR_FILES and self._was_written(path)]

    def before(self, path: str) -> str:
        """The file's text at the last commit before the turn. Empty if it was not there."""
        try:
            return self._git.file_at(self._base, path).decode("utf-8", "replace") if self._base else ""
        except GitError:
            return ""

    def _listed_by_git(self) -> list[str]:
        if not self._base:
            return self._git.paths("ls-files", "-z", "--others", "--exclude-standard", "--cached")
        untracked = self._git.untracked()
        try:
            return untracked + [path for letter, _, path in self._git.changes_since(self._base) if letter in "AM"]
        except GitError:
            return untracked

    def _walked(self) -> list[str]:
        paths: list[str] = []
        for folder, folders, names in os.walk(self._root):
            folders[:] = [name for name in folders if name not in _NOT_WALKED and (name[0] != "." or name == ".github")]
            paths += [os.path.relpath(os.path.join(folder, name), self._root).replace(os.sep, "/") for name in names]
            if time.monotonic() > self._deadline:
                break
        return paths

    def _was_written(self, path: str) -> bool:
        file = os.path.join(self._root, path)
        return os.path.isfile(file) and not os.path.islink(file) and os.path.getmtime(file) >= self._start - _TICK
