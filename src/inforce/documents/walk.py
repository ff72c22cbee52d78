"""Which files to read. Nothing that git ignores is found, and no link leads out of the workspace."""

import logging
import os
import re
import stat
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from inforce.core.errors import UnreadableError
from inforce.decoding import encoding_of
from inforce.documents import gitignore, limits
from inforce.documents.suffixes import UNREAD_SUFFIXES, format_of
from inforce.text import syntax

log = logging.getLogger("inforce")

_NEVER_ENTERED = {".git", ".hg", ".svn", "node_modules", "__pycache__", "site-packages", ".tox", "__MACOSX"}
_FOLDER_MARKERS = ("pyvenv.cfg", "CACHEDIR.TAG")
_NOT_PROSE = ("cmakelists.txt", "robots.txt")
_PACKAGE_LIST = re.compile(r".*(?:requirements|constraints).*\.txt")
_PINNED_PACKAGE = re.compile(rb"^[\w.\[\],-]+ ?[=><~]=", re.MULTILINE)


class Tree:
    """A workspace's files, listed once."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._is_generated: dict[str, bool] = {}

    def find(self, paths: Iterable[Path], *, any_text: bool = False) -> Iterator[Path]:
        """Each document once, in a fixed order. A path given by name is read even if git ignores it.

        `any_text` gives every text file, source code included.
        """
        seen: set[Path] = set()
        for given in paths:
            path = Path(os.path.realpath(self.root / given))
            if not path.is_relative_to(self.root):
                log.warning("%s: outside the workspace, so not read", given)
                continue
            for file in self._files_in(path, any_text) if path.is_dir() else [path]:
                if file not in seen and not (any_text and _holds_no_text(file)):
                    seen.add(file)
                    yield file

    def shows(self, file: Path) -> bool:
        """Whether it is a file of the workspace that git does not ignore."""
        index = bisect_left(self._listed, str(file))
        return self._listed[index : index + 1] == [str(file)] and file.is_file()

    @cached_property
    def _listed(self) -> list[str]:
        return self._list(self.root)

    def _list(self, folder: Path) -> list[str]:
        listed = gitignore.listed_by_git(folder)
        return sorted(gitignore.walk(self.root, folder, _NEVER_ENTERED)) if listed is None else listed

    def _files_in(self, folder: Path, any_text: bool) -> Iterator[Path]:
        """The files under a folder. A link gives its target, which is then read once, under its own name."""
        prefix = os.path.join(folder, "")
        inside = self._listed[bisect_left(self._listed, prefix) : bisect_left(self._listed, prefix + "\U0010ffff")]
        # A folder with nothing on the list is ignored, or a repository of its own, but it was asked for by name.
        for name in inside or self._list(folder):
            if not (any_text or is_document(name)) or self._lies_in_generated(name, prefix):
                continue
            file = Path(os.path.realpath(name))
            if os.path.islink(name) and not self.shows(file):
                continue
            if file.is_relative_to(self.root) and file.is_file():
                yield file

    def _lies_in_generated(self, path: str, top: str) -> bool:
        """Whether it is among installed packages or in a cache, even one that no rule ignores."""
        folder = os.path.dirname(path)
        if len(folder) <= len(top):
            return False
        if folder not in self._is_generated:
            marked = any(os.path.exists(os.path.join(folder, name)) for name in _FOLDER_MARKERS)
            self._is_generated[folder] = marked or os.path.basename(folder) in _NEVER_ENTERED
        return self._is_generated[folder] or self._lies_in_generated(folder, top)


def find_files(root: Path, paths: Iterable[Path], *, any_text: bool = False) -> Iterator[Path]:
    return Tree(root).find(paths, any_text=any_text)


def read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError("not a regular file; leave it out")
        limits.check_size(path.name, status.st_size)
        return path.read_bytes()
    except OSError as error:
        raise UnreadableError(f"cannot be opened: {error.strerror}; check that it exists and may be read") from None


def is_document(path: str) -> bool:
    name = os.path.basename(path).lower()
    has_document_suffix = format_of(name) or name.endswith(UNREAD_SUFFIXES)
    is_sidecar = name.startswith(("~$", "._"))  # Word's lock files, and macOS's metadata
    if not has_document_suffix or is_sidecar or name in _NOT_PROSE:
        return False
    return not (_PACKAGE_LIST.fullmatch(name) and _PINNED_PACKAGE.search(_head(Path(path))))


def _holds_no_text(file: Path) -> bool:
    """Whether it is binary. Prose and programs are taken at their name; reading names one that is not text."""
    name = file.name.lower()
    if syntax.language_of(name) in (syntax.PROSE, *syntax.PROGRAMMING) and not name.startswith("._"):
        return False
    return name.endswith(limits.PACKED_SUFFIXES) or encoding_of(_head(file)) is None


def _head(file: Path) -> bytes:
    """The file's first bytes. Empty if it cannot be opened: reading it will name the cause."""
    try:
        if not file.is_file():
            return b""
        with file.open("rb") as opened:
            return opened.read(8192)
    except OSError:
        return b""
