"""A project as it was at the commit where a branch left another."""

import subprocess
from datetime import datetime
from functools import cache
from pathlib import Path

from inforce.core.documents import Document
from inforce.core.errors import InforceError, UnreadableError
from inforce.core.identity import essence
from inforce.core.sources import Status
from inforce.documents import reader

_GIT_SECONDS = 60


class Fork:
    """The last commit that the checkout and ``ref`` share."""

    def __init__(self, root: Path, ref: str, branch: str | None) -> None:
        self._root = root
        try:
            self._base = self._git("merge-base", "--end-of-options", ref, "HEAD").decode().strip()
        except (subprocess.CalledProcessError, ValueError):
            cure = "name a branch, tag or commit that it has fetched (a shallow clone needs more history)"
            raise InforceError(f"Git finds no commit that {ref!r} and this checkout share; {cure}.") from None
        name = self._git("rev-parse", "--symbolic-full-name", ref).decode().strip()
        self._is_other_branch = name.startswith(("refs/heads/", "refs/remotes/")) and not name.endswith(f"/{branch}")
        self._time = datetime.fromisoformat(self._git("show", "-s", "--format=%cI", self._base).decode().strip())
        self._commits = {self._base, *self._git("rev-list", f"{self._base}..HEAD").decode().split()}
        self.changed = self._changed_files()  # the path that each had at the fork, by its path now
        self._files = set(
            self._git("ls-tree", "-r", "-z", "--name-only", self._base).decode(errors="replace").split("\0")
        )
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
        now = file.read_bytes().splitlines() if file.is_file() else []
        return b"\n".join(set(now).difference(self._content(path).splitlines())).decode(errors="replace")

    def is_deleted(self, path: str) -> bool:
        return path in self._files and not (self._root / path).exists()

    def _is_unchanged(self, path: str) -> bool:
        return path in self._files and path not in self.changed

    def _changed_files(self) -> dict[str, str]:
        listed = self._git("diff", "--relative", "--find-renames", "--name-status", "-z", self._base, "--")
        fields, paths = iter(listed.decode(errors="replace").split("\0")[:-1]), {}
        for status in fields:
            earlier = next(fields)
            paths[next(fields) if status.startswith("R") else earlier] = earlier
        return paths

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
        return self._git("cat-file", "blob", f"{self._base}:./{path}") if path in self._files else b""

    def _git(self, *arguments: str) -> bytes:
        command = ["git", "-C", str(self._root), *arguments]
        return subprocess.run(command, capture_output=True, check=True, timeout=_GIT_SECONDS).stdout
