"""What git knows of a branch, and of what became of its changes."""

import os
import re
from datetime import datetime
from itertools import pairwise
from pathlib import Path

from inforce.core.event_bodies import Fate
from inforce.git import Git

_WAIT_SECONDS = 20
_MOST_COMMITS = 500
_MOSTLY, _HARDLY = 0.8, 0.1  # of a branch's changed lines, found elsewhere
_MOVED = 0.5  # of one file's changed lines, found in other files
_PATCH = ("--no-color", "--no-ext-diff", "--no-textconv", "--no-renames", "--no-prefix", "--unified=0")
_FILE_HEADER = re.compile(r"^diff --git (.*)$", re.MULTILINE)
_COMMIT_HEADER = re.compile(r"^commit ", re.MULTILINE)
_RENAME = re.compile(r"@\{(\d+)\} Branch: renamed refs/heads/(\S+) to refs/heads/(\S+)")


class Repository(Git):
    def __init__(self, root: Path) -> None:
        super().__init__(root, _WAIT_SECONDS)

    def tip(self, branch: str) -> str | None:
        return self._refs(f"refs/heads/{branch}").get(f"refs/heads/{branch}")

    def is_pushed(self, branch: str) -> bool:
        return bool(self._refs(f"refs/remotes/*/{branch}"))

    def may_have_pushed(self, since: datetime) -> bool:
        """Whether any remote-tracking branch came or went. Its reflog goes with it, so only a folder's date tells."""
        logs = Path(self.common_folder(), "logs")
        if not logs.is_dir():  # reflogs are off, or in a reftable
            return bool(self.text("remote"))
        return any(os.path.getmtime(folder) > since.timestamp() for folder, _, _ in os.walk(logs / "refs/remotes"))

    def last_name(self, branch: str, since: datetime) -> str:
        """The name that a branch has after the renames that the reflogs still show."""
        entries = self.text("reflog", "--all", "--grep-reflog=^Branch: renamed", "--date=unix", "--format=%gd %gs")
        for time, old, new in reversed(_RENAME.findall(entries)):
            if old == branch and int(time) >= int(since.timestamp()):
                branch = new
        return branch

    def last_tip(self, branch: str, seen: str) -> str:
        """The tip of a deleted branch when this worktree last left it, or ``seen`` if that is further on."""
        entries = [line.split(" ", 1) for line in self.text("reflog", "-1000", "--format=%H %gs").splitlines()]
        for (_, message), (before, _) in pairwise(entries):
            if message.startswith(f"checkout: moving from {branch} to "):
                return before if self.text("rev-list", "-1", before, "--not", seen) else seen
        return seen

    def fate(self, tip: str) -> Fate:
        """What became of a deleted branch. Lines are compared, not commits, so a squash or a rebase is a merge."""
        commits = self.text("rev-list", "--boundary", tip, "--not", "--all").split()
        if not commits:
            return Fate.KEPT
        base = next((commit[1:] for commit in commits if commit.startswith("-")), None)
        changed = _changed_lines(self.text("diff", *_PATCH, base, tip)) if base else {}
        if not (base and changed):
            return Fate.DOUBTFUL
        committed = self._patches_after(base)
        stashed = self.text("stash", "list", "-p", *_PATCH, "--format=")
        uncommitted = self.text("diff", *_PATCH, "HEAD")
        share = _share_found(changed, _changed_lines(f"{committed}\n{stashed}\n{uncommitted}"))
        if share >= _MOSTLY:
            return Fate.KEPT
        has_unread_commits = len(_COMMIT_HEADER.findall(committed)) == _MOST_COMMITS
        if share > _HARDLY or has_unread_commits or self._left_untracked(base, tip):
            return Fate.DOUBTFUL
        return Fate.ABANDONED

    def _patches_after(self, base: str) -> str:
        """The log, with patches, of the latest commits that any branch has gained since this one."""
        timestamp = self.text("rev-list", "-1", "--timestamp", base).split()[0]
        later = ("--all", f"^{base}", f"--max-age={timestamp}", "--no-merges", f"--max-count={_MOST_COMMITS}")
        return self.text("log", "-p", *_PATCH, "--format=commit %H", *later)

    def _left_untracked(self, base: str, tip: str) -> bool:
        """Whether a file that these commits changed lies untracked in the working tree."""
        changed = self.text("diff", "--name-only", base, tip).splitlines()
        untracked = self.text("ls-files", "--others", "--exclude-standard", "--full-name", ":/").splitlines()
        return not set(changed).isdisjoint(untracked)

    def _refs(self, pattern: str) -> dict[str, str]:
        lines = self.text("for-each-ref", "--format=%(refname) %(objectname)", pattern).splitlines()
        return dict(line.split(" ") for line in lines)


def _changed_lines(patch: str) -> dict[str, set[str]]:
    """The added and removed lines that have a word in them, by file."""
    parts = _FILE_HEADER.split(patch)
    lines: dict[str, set[str]] = {}
    for file, changes in zip(parts[1::2], parts[2::2], strict=True):
        for line in changes.partition("\n@@")[2].splitlines():
            if line.startswith(("+", "-")) and any(map(str.isalnum, line)):
                lines.setdefault(file, set()).add(line[0] + "".join(line[1:].split()))
    return lines


def _share_found(changed: dict[str, set[str]], elsewhere: dict[str, set[str]]) -> float:
    """The share of the changed lines that are found elsewhere.

    Lines count in another file only if their own seems to have moved, since any two files share a few.
    """
    in_any_file = set().union(*elsewhere.values())
    found = 0
    for file, lines in changed.items():
        has_moved = len(lines & in_any_file) >= _MOVED * len(lines)
        found += len(lines & (in_any_file if has_moved else elsewhere.get(file, set())))
    return found / sum(map(len, changed.values()))
