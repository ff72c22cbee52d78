"""Check files on disk, and write their fixes back in the encoding they came in."""

import difflib
import logging
import os
import stat
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from inforce import home
from inforce.checks.checker import Checker, Mark
from inforce.checks.git_changes import Changes
from inforce.core.errors import InforceError, UnreadableError
from inforce.decoding import decode
from inforce.documents import limits
from inforce.documents.walk import find_files
from inforce.text.fingerprints import BASELINE
from inforce.text.retired_names.uses import Use

log = logging.getLogger("inforce")

_OUR_FILES = (home.SETTINGS_FILE, home.RULINGS_FILE, BASELINE)
_LARGEST = 256 * limits.MEGABYTE


@dataclass(frozen=True, slots=True, kw_only=True)
class CheckedFile:
    path: str  # relative to the workspace root, unless it lies outside
    file: Path
    text: str
    encoding: str
    marks: list[Mark]
    before: str | None = None  # its text at the commit that it is compared with

    @property
    def uses(self) -> list[Use]:
        return [mark for mark in self.marks if isinstance(mark, Use)]


def check_files(
    root: Path, paths: Iterable[Path], checker: Checker, changes: Changes | None = None
) -> Iterator[CheckedFile]:
    """The files that have a mark. Each is read only when its turn comes, so that a fix starts from its latest text."""
    for file in text_files(root, paths, changes) if checker else ():
        read = read_file(root, file)
        marks = checker.marks(read.text, read.path) if read else []
        if read and marks and changes:
            read = replace(read, before=changes.before(read.path))
            marks = checker.marks(read.text, read.path, read.before)
        if read and marks:
            yield replace(read, marks=marks)


def read_file(root: Path, file: Path) -> CheckedFile | None:
    """The file's text. None if it cannot be read, which is logged so that the rest are still checked."""
    path = path_in(root, file)
    try:
        text, encoding = decode(_read(file))
    except UnreadableError as error:
        log.warning("%s: not checked: %s", path, error)
        return None
    return CheckedFile(path=path, file=file, text=text, encoding=encoding, marks=[])


def path_in(root: Path, file: Path) -> str:
    return str(file).removeprefix(os.path.join(root, "")).replace(os.sep, "/")


def save(checked: CheckedFile, text: str) -> bool:
    """Write the fix and return True, or log why not."""
    try:
        if not checked.file.stat().st_mode & stat.S_IWUSR:
            problem = "it is read-only; make it writable"
        elif _overwrite(checked.file, checked.text.encode(checked.encoding), text.encode(checked.encoding)):
            return True
        else:
            problem = "it is not as it was read; try again"
    except UnicodeEncodeError:
        problem = f"{checked.encoding} cannot hold the new name; save it as UTF-8"
    except OSError as error:
        problem = str(error.strerror)
    log.warning("%s: not fixed: %s", checked.path, problem)
    return False


def _overwrite(file: Path, old: bytes, new: bytes) -> bool:
    """Replace the bytes, and return False if they were not the old ones.

    It writes in place, which keeps the owner, links and permissions. A full disk or an interrupt puts the old back.
    """

    def put(data: bytes) -> None:
        stream.seek(0)
        written = 0
        while written < len(data):
            written += stream.write(data[written:])
        stream.truncate()

    with file.open("r+b", buffering=0) as stream:
        if stream.read() != old:
            return False
        try:
            put(new)
        except BaseException:
            put(old)
            raise
    return True


def diff(checked: CheckedFile, text: str) -> Iterator[str]:
    before, after = (each.removesuffix("\n").split("\n") for each in (checked.text, text))
    return difflib.unified_diff(before, after, f"a/{checked.path}", f"b/{checked.path}", n=1, lineterm="")


def text_files(root: Path, paths: Iterable[Path], changes: Changes | None = None) -> Iterator[Path]:
    """The text files under these paths. One outside the workspace is read if it is named, but not through a link."""
    inside: list[Path] = []
    outside: list[Path] = []
    for given in paths:
        if not given.exists():
            raise InforceError(f"{given} does not exist; check the path.")
        if given.name.lower().endswith(limits.PACKED_SUFFIXES):
            log.warning("%s: not checked: only text files are; save it as text", given)
        path = Path(os.path.abspath(given))
        if path.is_relative_to(root) or path.resolve().is_relative_to(root):
            inside.append(path)
        else:
            outside += find_files(path if path.is_dir() else path.resolve().parent, [path], any_text=True)
    if changes:
        inside, outside = changes.under(inside), []
    files = dict.fromkeys([*find_files(root, inside, any_text=True), *outside])
    return (file for file in files if file.name not in _OUR_FILES)


def _read(file: Path) -> bytes:
    try:
        status = file.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError("not a regular file; leave it out")
        if status.st_size > _LARGEST:
            raise limits.too_large(f"over the limit of {_LARGEST // limits.MEGABYTE} MB")
        return file.read_bytes()
    except OSError as error:
        raise UnreadableError(f"cannot be opened: {error.strerror}") from None
