"""A project as it was at the commit where a branch left another."""

from datetime import datetime
from functools import cache
from pathlib import Path

from inforce.core.documents import Document
from inforce.core.errors import InforceError, UnreadableError
from inforce.core.identity import essence
from inforce.core.sources import Status
from inforce.decoding import decode
from inforce.documents import reader
from inforce.git import Git, GitError


class Fork:
    """The last commit that the checkout and ``ref`` share."""

    def __init__(self, root: Path, ref: str, branch: str | None) -> None:
        self._root, self._git = root, Git(root)
        try:
            self._base = self._git.merge_base(ref)
        except GitError:
            cure = "name a branch, tag or commit that it has fetched (a shallow clone needs more history)"
            raise InforceError(f"Git finds no commit that {ref!r} and this checkout share; {cure}.") from None
        name = self._git.text("rev-parse", "--symbolic-full-name", ref)
        self._is_other_branch = name.startswith(("refs/heads/", "refs/remotes/")) and not name.endswith(f"/{branch}")
        self._time = datetime.fromisoformat(self._git.text("show", "-s", "--format=%cI", self._base))
        self._commits = {self._base, *self._git.text("rev-list", f"{self._base}..HEAD").split()}
        # The path that each file had at the fork, by its path now.
        self.changed = {new: old for _, old, new in self._git.changes_since(self._base)}
        self._files = set(self._git.paths("ls-tree", "-r", "-z", "--name-only", self._base))
        self.document, self._sentences = cache(self._document), cache(self._all_said)

    def had(self, path: str, quote: str) -> bool:
        """Whether the file said this at the fork, and was more than a proposal."""
        return self._is_unchanged(path) or essence(quote) in self._sentences(path)

    def had_adopted(self, path: str) -> bool:
        """Whether the file was there at the fork, and was more than a proposal."""
        return self._is_unchanged(path) or bool(self._sentences(path))

    def is_before(self, time: datetime, commit: str | None) -> bool:
        """Whether the fork came before something that was said on this branch. A rebase changes nothing."""
        if self._is_other_branch:
            return True
        return commit in self._commits if commit else time >= self._time

    def added_to(self, path: str) -> str:
        """The lines that a file has gained."""
        file = self._root / path
        now = _lines(file.read_bytes()) if file.is_file() else set()
        return "\n".join(now - _lines(self._content(path)))

    def is_deleted(self, path: str) -> bool:
        return path in self._files and not (self._root / path).exists()

    def _is_unchanged(self, path: str) -> bool:
        return path in self._files and path not in self.changed

    def _document(self, path: str) -> Document | None:
        """What the file that is now at this path said at the fork. None if that cannot be read."""
        earlier = self.changed.get(path, path)
        try:
            return reader.read(self._content(earlier), earlier)
        except UnreadableError:
            return None

    def _all_said(self, path: str) -> str:
        document = self.document(path)
        if document is None or document.header.status is Status.PROPOSED:
            return ""
        return essence(" ".join(passage.quote for passage in document.passages))

    def _content(self, path: str) -> bytes:
        return self._git.file_at(self._base, path) if path in self._files else b""


def _lines(data: bytes) -> set[str]:
    try:
        return set(decode(data)[0].splitlines())
    except UnreadableError:
        return set()
