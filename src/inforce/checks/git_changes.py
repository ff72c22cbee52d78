"""What git tracks, and what it says has changed since a commit."""

from contextlib import suppress
from pathlib import Path

from inforce.core.errors import InforceError, UnreadableError
from inforce.decoding import decode
from inforce.git import Git, GitError, GitMissingError


def tracked_below(folder: Path, name: str) -> list[Path]:
    """The files of this name that git tracks in the folder's subfolders. There are none outside a repository."""
    try:
        return [folder / path for path in Git(folder).paths("ls-files", "-z", f"*/{name}")]
    except GitError:
        return []


class Changes:
    """What has changed between the merge base with a commit and the files as they are now."""

    def __init__(self, root: Path, since: str) -> None:
        self._root, self._git = root, Git(root)
        try:
            self._base = self._git.merge_base(since)
            changes, untracked = self._git.changes_since(self._base), self._git.untracked()
        except GitMissingError:
            raise InforceError("--since needs git; install it.") from None
        except GitError as error:
            cause, cure = error.cause or "no history in common", "name a commit, and in CI fetch the whole history"
            raise InforceError(f"Cannot compare with {since!r} ({cause}); {cure}.") from None
        self._old_paths: dict[str, str | None] = dict.fromkeys(untracked)  # by the path now; None for a new file
        self._old_paths |= {new: None if letter == "A" else old for letter, old, new in changes if letter != "D"}

    def under(self, places: list[Path]) -> list[Path]:
        """The changed files in these places. Links and submodules are left out."""
        tops = [place.resolve() for place in places]
        changed = (self._root / path for path in sorted(self._old_paths))
        inside = (file for file in changed if any(map(file.is_relative_to, tops)))
        return [file for file in inside if file.is_file() and not file.is_symlink()]

    def before(self, path: str) -> str:
        """The text that the file had, under this name or the one that it was moved from."""
        if old := self._old_paths.get(path):
            with suppress(GitError, UnreadableError):
                return decode(self._git.file_at(self._base, old))[0]
        return ""
