"""Runs git, always within a time limit. The hook uses this too, so it does without pathlib."""

import os
import subprocess
from collections.abc import Mapping

Folder = str | os.PathLike[str]

_USUAL_SECONDS = 60


class GitError(Exception):
    """Git is missing or slow, or the repository lacks what was asked for."""

    def __init__(self, cause: str, status: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause  # the first line that git printed, which may be empty
        self.status = status  # None if it did not start, or ran out of time


class GitMissingError(GitError):
    """Git cannot be started."""


class Git:
    """Git, as run in one folder. Paths are relative to that folder. Each method raises ``GitError``."""

    def __init__(
        self, folder: Folder, seconds: float = _USUAL_SECONDS, environment: Mapping[str, str] | None = None
    ) -> None:
        self._folder, self._seconds, self._environment = folder, seconds, environment

    def run(self, *arguments: str) -> bytes:
        """What the command prints."""
        try:
            done = subprocess.run(
                ["git", "--no-optional-locks", *arguments],
                cwd=self._folder,
                env=self._environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=self._seconds,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise GitError(f"git took more than {self._seconds:g} seconds") from None
        except OSError as error:
            raise GitMissingError(str(error)) from None
        except ValueError as error:  # a null character in an argument
            raise GitError(str(error)) from None
        if done.returncode:
            raise GitError(done.stderr.decode(errors="replace").strip().partition("\n")[0], done.returncode)
        return done.stdout

    def text(self, *arguments: str) -> str:
        """What the command prints, without the last line break."""
        return self.run(*arguments).decode(errors="replace").removesuffix("\n")

    def paths(self, *arguments: str) -> list[str]:
        """The fields that a command prints when it is given ``-z``."""
        return [os.fsdecode(field) for field in self.run(*arguments).split(b"\0")[:-1]]

    def common_folder(self) -> str:
        """The full path of the ``.git`` folder that all worktrees share."""
        printed = os.fsdecode(self.run("rev-parse", "--git-common-dir").rstrip(b"\r\n"))
        return os.path.realpath(os.path.join(self._folder, printed))

    def merge_base(self, ref: str) -> str:
        """The last commit that ``ref`` and HEAD share."""
        return self.text("merge-base", "--end-of-options", ref, "HEAD")

    def changes_since(self, commit: str) -> list[tuple[str, str, str]]:
        """For each tracked file that differs from a commit: git's letter for how, its path then, and its path now."""
        fields = iter(self.paths("diff", "-z", "--name-status", "--find-renames", "--relative", commit, "--"))
        changes = []
        for status in fields:
            letter, old = status[0], next(fields)
            changes.append((letter, old, next(fields) if letter in "RC" else old))
        return changes

    def untracked(self) -> list[str]:
        """The files that are neither tracked nor ignored."""
        return self.paths("ls-files", "-z", "--others", "--exclude-standard")

    def file_at(self, commit: str, path: str) -> bytes:
        return self.run("cat-file", "blob", f"{commit}:./{path}")
