"""What git knows of a branch, and of what became of its changes."""

import re
import subprocess
from itertools import pairwise
from pathlib import Path

from inforce.core.bodies import Fate

_WAIT_SECONDS = 20
_MOST_COMMITS = 500
_MOST_PATHS = 200
_MOSTLY, _HARDLY = 0.8, 0.1  # of a branch's changed lines, found elsewhere
_PATCH = ("--no-color", "--no-ext-diff", "--no-textconv", "--no-renames", "--no-prefix", "--unified=0")
_FILE_HEADER = re.compile(r"^diff --git (.*)$", re.MULTILINE)


class GitError(Exception):
    """Git is missing or slow, or the repository lacks what was asked for."""


class Repository:
    def __init__(self, root: Path) -> None:
        self._root = root

    def common_folder(self) -> str:
        """The ``.git`` folder that all its worktrees share."""
        return str((self._root / self._git("rev-parse", "--git-common-dir").strip()).resolve())

    def tip(self, branch: str) -> str | None:
        return self._refs(f"refs/heads/{branch}").get(f"refs/heads/{branch}")

    def is_pushed(self, branch: str) -> bool:
        return bool(self._refs(f"refs/remotes/*/{branch}"))

    def last_tip(self, branch: str, seen: str) -> str:
        """Of a deleted branch: where it was when this worktree last left it, unless it was seen further on."""
        entries = [line.split(" ", 1) for line in self._git("reflog", "-1000", "--format=%H %gs").splitlines()]
        for (_, message), (before, _) in pairwise(entries):
            if message.startswith(f"checkout: moving from {branch} to "):
                return before if self._git("rev-list", "-1", before, "--not", seen) else seen
        return seen

    def fate(self, tip: str) -> Fate:
        """Lines are compared, not commits, so that a squash or a rebase counts as a merge."""
        commits = self._git("rev-list", "--boundary", tip, "--not", "--all").split()
        if not commits:
            return Fate.KEPT
        base = next((commit[1:] for commit in commits if commit.startswith("-")), None)
        changed = _changed_lines(self._git("diff", *_PATCH, base, tip)) if base else set()
        if not (base and changed):
            return Fate.DOUBTFUL
        paths = self._git("diff", "--name-only", "--no-renames", "-z", base, tip).split("\0")[:-1]
        only = ["--", *(f":(top,literal){path}" for path in paths)] if len(paths) <= _MOST_PATHS else []
        committed = self._git("log", "-p", "-m", *_PATCH, f"-{_MOST_COMMITS}", "--format=", "--all", f"^{base}", *only)
        elsewhere = _changed_lines(committed + self._git("diff", *_PATCH, "HEAD", *only))
        share = len(changed & elsewhere) / len(changed)
        return Fate.KEPT if share >= _MOSTLY else Fate.ABANDONED if share <= _HARDLY else Fate.DOUBTFUL

    def _refs(self, pattern: str) -> dict[str, str]:
        lines = self._git("for-each-ref", "--format=%(refname) %(objectname)", pattern).splitlines()
        return dict(line.split(" ") for line in lines)

    def _git(self, *arguments: str) -> str:
        try:
            done = subprocess.run(
                ["git", "--no-optional-locks", *arguments],
                cwd=self._root,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                check=True,
                timeout=_WAIT_SECONDS,
            )
        except (OSError, subprocess.SubprocessError) as error:
            raise GitError(str(error)) from None
        return done.stdout.decode("utf-8", "replace")


def _changed_lines(patch: str) -> set[tuple[str, str]]:
    """Each added or removed line that has a word in it, with its file."""
    parts = _FILE_HEADER.split(patch)
    return {
        (file, line[0] + "".join(line[1:].split()))
        for file, changes in zip(parts[1::2], parts[2::2], strict=True)
        for line in changes.partition("\n@@")[2].splitlines()
        if line.startswith(("+", "-")) and any(map(str.isalnum, line))
    }
