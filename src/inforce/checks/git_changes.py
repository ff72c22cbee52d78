"""What git tracks, and what it says has changed since a commit."""

import os
import subprocess
from contextlib import suppress
from pathlib import Path

from inforce.core.errors import InforceError, UnreadableError
from inforce.decoding import decode


def tracked_below(folder: Path, name: str) -> list[Path]:
    """The files of this name that git tracks in the folder's subfolders. There are none outside a repository."""
    try:
        command = ["git", "ls-files", "-z", f"*/{name}"]
        listed = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return []
    return [folder / os.fsdecode(path) for path in listed.split(b"\0")[:-1]]


class Changes:
    """From where the history parted from a commit, to the files as they are now."""

    def __init__(self, root: Path, since: str) -> None:
        self._root = root
        cure = "name a commit, and in CI fetch the whole history"
        try:
            self._base = self._git("merge-base", "--end-of-options", since, "HEAD").decode().strip()
            fields = iter(self._names("diff", "--name-status", "--find-renames", "--relative", self._base))
            self._earlier: dict[str, str | None] = dict.fromkeys(
                self._names("ls-files", "--others", "--exclude-standard")
            )
        except subprocess.CalledProcessError as error:
            cause = error.stderr.decode("utf-8", "replace").strip().partition("\n")[0] or "no history in common"
            raise InforceError(f"Cannot compare with {since!r} ({cause}); {cure}.") from None
        except OSError:
            raise InforceError("--since needs git; install it.") from None
        for status in fields:
            old = next(fields)
            if status[0] != "D":
                self._earlier[next(fields) if status[0] in "RC" else old] = None if status[0] == "A" else old

    def under(self, places: list[Path]) -> list[Path]:
        """The changed files in these places. Links and submodules are left out."""
        files, tops = (self._root / path for path in sorted(self._earlier)), [place.resolve() for place in places]
        return [
            file for file in files if any(map(file.is_relative_to, tops)) and file.is_file() and not file.is_symlink()
        ]

    def before(self, path: str) -> str:
        """The text that the file had, under this name or the one that it was moved from."""
        if old := self._earlier.get(path):
            with suppress(subprocess.CalledProcessError, UnreadableError):
                return decode(self._git("cat-file", "blob", f"{self._base}:./{old}"))[0]
        return ""

    def _names(self, command: str, *arguments: str) -> list[str]:
        return self._git(command, "-z", *arguments).decode("utf-8", "surrogateescape").split("\0")[:-1]

    def _git(self, *arguments: str) -> bytes:
        return subprocess.run(
            ["git", *arguments], cwd=self._root, stdin=subprocess.DEVNULL, capture_output=True, check=True
        ).stdout
