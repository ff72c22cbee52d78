"""Check files on disk, and write their fixes back in the encoding they came in."""

import difflib
import logging
import os
import secrets
import shutil
import stat
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from inforce import home
from inforce.checks.checker import Checker
from inforce.core.errors import InforceError, UnreadableError
from inforce.documents import limits
from inforce.documents.encodings import decode
from inforce.documents.walk import find_files
from inforce.text.names.uses import Use
from inforce.transfer import rulings_file

log = logging.getLogger("inforce")

BASELINE = "inforce.baseline.jsonl"
_OUR_FILES = (home.SETTINGS_FILE, rulings_file.NAME, BASELINE)
_LARGEST = 256 * limits.MEGABYTE


@dataclass(frozen=True, slots=True, kw_only=True)
class CheckedFile:
    path: str  # relative to the workspace root, unless it lies outside
    file: Path
    text: str
    encoding: str
    uses: list[Use]


def check_files(root: Path, paths: Iterable[Path], checker: Checker) -> Iterator[CheckedFile]:
    """The files that use a retired name. One that cannot be read is named, and the rest are still checked."""
    if not checker.renames:
        return
    for file in _text_files(root, paths):
        path = path_in(root, file)
        try:
            text, encoding = decode(_read(file))
        except UnreadableError as error:
            log.warning("%s: not checked: %s", path, error)
            continue
        if uses := checker.uses(text, path):
            yield CheckedFile(path=path, file=file, text=text, encoding=encoding, uses=uses)


def path_in(root: Path, file: Path) -> str:
    return str(file).removeprefix(os.path.join(root, "")).replace(os.sep, "/")


def save(checked: CheckedFile, text: str) -> bool:
    """Replace the file whole or not at all, and say why if not."""
    draft = checked.file.with_name(f".{secrets.token_hex(4)}.inforce")
    try:
        data, status = text.encode(checked.encoding), checked.file.stat()
        if not status.st_mode & stat.S_IWUSR:
            log.warning("%s: not fixed: it is read-only; make it writable", checked.path)
            return False
        draft.write_bytes(data)
        shutil.copymode(checked.file, draft)
        os.replace(draft, checked.file)
    except UnicodeEncodeError:
        log.warning("%s: not fixed: %s cannot hold the new name; save it as UTF-8", checked.path, checked.encoding)
    except OSError as error:
        log.warning("%s: not fixed: %s", checked.path, error.strerror)
        draft.unlink(missing_ok=True)
    else:
        return True
    return False


def diff(checked: CheckedFile, text: str) -> Iterator[str]:
    before, after = (each.removesuffix("\n").split("\n") for each in (checked.text, text))
    return difflib.unified_diff(before, after, f"a/{checked.path}", f"b/{checked.path}", n=1, lineterm="")


def _text_files(root: Path, paths: Iterable[Path]) -> Iterator[Path]:
    """A path outside the workspace is read when it is asked for by name; a link that leads out is not."""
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
