"""Which files to read. Nothing that git ignores is found, and no link leads out of the workspace."""

import logging
import os
import re
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

from inforce.core.errors import UnreadableError
from inforce.documents import limits
from inforce.documents.encodings import is_binary
from inforce.documents.folders import is_instruction_file, is_usual_folder
from inforce.documents.reader import UNREAD_SUFFIXES, format_of

log = logging.getLogger("inforce")

_NEVER_ENTERED = {".git", ".hg", ".svn", "node_modules", "__pycache__", "site-packages", ".tox", "__MACOSX"}
_OTHER_PEOPLES = {"vendor", "third_party", "third-party", "testdata", "fixtures"}
_FOLDER_MARKERS = ("pyvenv.cfg", "CACHEDIR.TAG")
_NOT_PROSE = ("cmakelists.txt", "robots.txt")
_PACKAGE_LIST = re.compile(r".*(?:requirements|constraints).*\.txt")
_PINNED_PACKAGE = re.compile(rb"^[\w.\[\],-]+ ?[=><~]=", re.MULTILINE)
_USUAL_FILE = re.compile(
    r"(?:readme|contributing|architecture|decisions|conventions|governance|security|style_?guide)\.\w+"
)

_Ignores = tuple[tuple[str, GitIgnoreSpec], ...]  # each with its folder, outermost first


def find_files(root: Path, paths: Iterable[Path], *, any_text: bool = False) -> Iterator[Path]:
    """Each document once, in a fixed order. A path given by name is read even if git ignores it.

    `any_text` gives every text file, source code included.
    """
    root = root.resolve()
    seen: set[Path] = set()
    for given in paths:
        path = Path(os.path.realpath(root / given))
        if not path.is_relative_to(root):
            log.warning("%s: outside the workspace, so not read", given)
            continue
        found = (file for file in _walk(root, path) if _is_wanted(file, any_text)) if path.is_dir() else [path]
        for file in found:
            if file not in seen and not (any_text and _holds_no_text(file)):
                seen.add(file)
                yield file


def usual_places(root: Path) -> list[Path]:
    """Folders of records, docs and policies at any depth, agent instruction files, and the top README and its kin."""
    root = root.resolve()
    places: dict[Path, None] = {}
    for file in _walk(root, root):
        parts = file.relative_to(root).parts
        if not format_of(file.name) or _OTHER_PEOPLES.intersection(parts):
            continue
        depth = next((depth for depth, part in enumerate(parts[:-1], 1) if is_usual_folder(part)), 0)
        if depth:
            places[root.joinpath(*parts[:depth])] = None
        elif is_instruction_file("/".join(parts)) or (len(parts) == 1 and _USUAL_FILE.fullmatch(file.name.lower())):
            places[file] = None
    return list(places)


def read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError("not a regular file; leave it out")
        limits.check_size(path.name, status.st_size)
        return path.read_bytes()
    except OSError as error:
        raise UnreadableError(f"cannot be opened: {error.strerror}; check that it exists and may be read") from None


def _walk(root: Path, top: Path) -> Iterator[Path]:
    pending = [(top, _ignores_above(root, top))]
    while pending:
        folder, ignores = pending.pop()
        ignores += _ignore_file(folder, ".gitignore")
        folders = []
        for entry in _entries(folder):
            path, is_folder = folder / entry.name, entry.is_dir(follow_symlinks=False)
            if entry.name in _NEVER_ENTERED or _is_ignored(entry.path + "/" * is_folder, ignores):
                continue
            if is_folder and not any(os.path.exists(os.path.join(entry.path, name)) for name in _FOLDER_MARKERS):
                folders.append((path, ignores))
            elif entry.is_file(follow_symlinks=False):
                yield path
            elif entry.is_symlink():
                yield from _linked_file(root, path)
        pending += reversed(folders)


def _linked_file(root: Path, link: Path) -> Iterator[Path]:
    """A link inside the workspace stands for its file, which is then read once, under its own name."""
    target = Path(os.path.realpath(link))
    inside = target.is_relative_to(root) and not _NEVER_ENTERED.intersection(target.relative_to(root).parts)
    if inside and os.path.isfile(target) and not _is_ignored(str(target), _ignores_above(root, target)):
        yield target


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return sorted(entries, key=lambda entry: entry.name)
    except OSError as error:
        log.warning("%s: cannot be listed: %s", folder, error.strerror)
        return []


def _ignores_above(root: Path, path: Path) -> _Ignores:
    ignores = _ignore_file(root, ".git/info/exclude")
    for folder in reversed(path.parents):
        if folder.is_relative_to(root):
            ignores += _ignore_file(folder, ".gitignore")
    # Rules that hide the very folder that was asked for would hide all that it holds.
    return tuple(rules for rules in ignores if not (path.is_dir() and _is_ignored(f"{path}/", (rules,))))


def _ignore_file(folder: Path, name: str) -> _Ignores:
    file = folder / name
    try:
        lines = [] if file.is_symlink() else read_bytes(file).decode("utf-8-sig", "replace").splitlines()
    except (UnreadableError, OSError):
        return ()
    return ((os.path.join(folder, ""), GitIgnoreSpec.from_lines(filter(_is_pattern, lines))),)


def _is_pattern(line: str) -> bool:
    """Git passes over a malformed line."""
    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True


def _is_ignored(path: str, ignores: _Ignores) -> bool:
    for folder, spec in reversed(ignores):
        if (verdict := spec.check_file(path[len(folder) :]).include) is not None:
            return verdict
    return False


def _is_wanted(file: Path, any_text: bool) -> bool:
    if any_text:
        return True
    name = file.name.lower()
    if not (format_of(name) or name.endswith(UNREAD_SUFFIXES)) or name.startswith(("~$", "._")) or name in _NOT_PROSE:
        return False
    return not (_PACKAGE_LIST.fullmatch(name) and _PINNED_PACKAGE.search(_head(file)))


def _holds_no_text(file: Path) -> bool:
    return file.name.lower().endswith(limits.PACKED_SUFFIXES) or is_binary(_head(file))


def _head(file: Path) -> bytes:
    """Empty for a file that cannot be opened: reading it will name the cause."""
    try:
        if not file.is_file():
            return b""
        with file.open("rb") as opened:
            return opened.read(8192)
    except OSError:
        return b""
