"""What a branch decided: the decisions in force that the commit it left from did not have."""

import subprocess
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import cache
from pathlib import Path

from inforce.core.claims import Claim
from inforce.core.errors import InforceError, UnreadableError
from inforce.core.identity import essence
from inforce.core.sources import Status
from inforce.documents import reader
from inforce.ledger.checkout import Checkout
from inforce.register.entries import Entry
from inforce.transfer import rulings_file

_GIT_SECONDS = 60


def decided_since(checkout: Checkout, ref: str, found: Sequence[Entry]) -> list[Entry]:
    """Those that the branch wrote into a document or the rulings file, and those that sessions on it decided."""
    if checkout.root is None:
        raise InforceError("A server has no branches; run this in a checkout.")
    fork = _Fork(checkout.root, ref, checkout.branch)
    new_verdicts = fork.added_to(rulings_file.NAME)

    def is_new(claim: Claim) -> bool:
        if claim.path is not None:
            return not fork.had(claim.path, claim.quote)
        reading = checkout.store.records.readings([claim.id])[0]
        return claim.branch == checkout.branch and fork.is_before(reading.time, (reading.origin or {}).get("commit"))

    def is_decided_here(entry: Entry) -> bool:
        copies = entry.claim, *entry.copies
        written = [claim for claim in copies if claim.path is not None]
        if entry.ruling and entry.ruling.id in new_verdicts:
            return True
        return all(map(is_new, written)) if written else any(map(is_new, copies))

    return list(filter(is_decided_here, found))


class _Fork:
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
        self._earlier_paths = self._changed_files()
        self._files = set(
            self._git("ls-tree", "-r", "-z", "--name-only", self._base).decode(errors="replace").split("\0")
        )
        self._sentences = cache(self._read)

    def had(self, path: str, quote: str) -> bool:
        """Whether the file said this at the fork, and was more than a proposal."""
        if path in self._files and path not in self._earlier_paths:
            return True
        return essence(quote) in self._sentences(self._earlier_paths.get(path, path))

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

    def _changed_files(self) -> dict[str, str]:
        """The path that each had at the fork."""
        listed = self._git("diff", "--relative", "--find-renames", "--name-status", "-z", self._base, "--")
        fields, paths = iter(listed.decode(errors="replace").split("\0")[:-1]), {}
        for status in fields:
            earlier = next(fields)
            paths[next(fields) if status.startswith("R") else earlier] = earlier
        return paths

    def _read(self, path: str) -> str:
        with suppress(UnreadableError):
            document = reader.read(self._content(path), path)
            if document.header.status is not Status.PROPOSED:
                return essence(" ".join(passage.quote for passage in document.passages))
        return ""

    def _content(self, path: str) -> bytes:
        return self._git("cat-file", "blob", f"{self._base}:./{path}") if path in self._files else b""

    def _git(self, *arguments: str) -> bytes:
        command = ["git", "-C", str(self._root), *arguments]
        return subprocess.run(command, capture_output=True, check=True, timeout=_GIT_SECONDS).stdout
