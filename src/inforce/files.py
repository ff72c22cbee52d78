"""Small file operations that work on POSIX and on Windows. The hook uses them, so they do without pathlib."""

import codecs
import os
import sys
import time
import zlib

POLL_SECONDS = 0.004
PRIVATE = 0o600  # the mode of a file that only its owner may read


def read(path: str, most: int = -1, *, from_end: bool = False) -> str:
    """At most this many bytes of a regular file, as text. Empty if it cannot be read."""
    try:
        if not os.path.isfile(path):  # opening a named pipe would wait for ever
            return ""
        with open(path, "rb") as file:
            if from_end:
                file.seek(max(0, os.path.getsize(path) - most))
            data = file.read(most)
    except (OSError, ValueError):
        return ""
    # Windows PowerShell saves UTF-16. `decoding` and `json.detect_encoding` both take too long for a hook to load.
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8"
    return data.decode(encoding, "replace").removeprefix("\ufeff")


def write_whole(
    path: str | os.PathLike[str], content: str | bytes, *, only_new: bool = False, mode: int = 0o666
) -> None:
    """Write a file so that a reader, or a crash, sees all of the old content or all of the new.

    With ``only_new``, raise FileExistsError rather than replace a file.
    """
    if only_new and os.path.exists(path):
        raise FileExistsError(path)
    folder, name = os.path.split(path)
    draft = os.path.join(folder, f".{name}.{os.urandom(4).hex()}")
    try:
        with open(draft, "wb", opener=lambda file, flags: os.open(file, flags, mode)) as file:
            file.write(content.encode() if isinstance(content, str) else content)
        if not (only_new and _linked(draft, path)):
            os.replace(draft, path)
    finally:
        remove(draft)


def write_private(path: str, text: str) -> None:
    """As ``write_whole``, for a file that only this user may read. It makes the folder if there is none."""
    os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
    write_whole(path, text.encode("utf-8", "replace"), mode=PRIVATE)


def append(path: str, text: str) -> None:
    descriptor = _open(path, os.O_WRONLY | os.O_APPEND)
    with open(descriptor, "wb") as file:
        file.write(text.encode("utf-8", "replace"))


def remove(path: str) -> bool:
    """Delete a file, and return whether it was there."""
    try:
        os.remove(path)
    except FileNotFoundError:
        return False
    return True


def names(folder: str) -> list[str]:
    """The names in a folder, sorted, without hidden ones such as drafts."""
    try:
        return sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except OSError:
        return []


def age(path: str) -> float:
    """Seconds since a file was last changed. Infinite if there is none."""
    try:
        return time.time() - os.stat(path).st_mtime
    except OSError:
        return float("inf")


def is_recent(path: str, seconds: float) -> bool:
    """Whether a file was changed within this time. One dated far ahead, by a clock since set back, was not."""
    return abs(age(path)) < seconds


def stamp(path: str) -> str:
    """A text that changes whenever a file or a folder does."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return "missing"
    return f"{status.st_mtime_ns}:{status.st_ctime_ns}:{status.st_size}"


def digest(text: str) -> str:
    """A short name for a text. It tells texts apart and keeps no secret; hashlib is slow to import."""
    data = text.encode("utf-8", "replace")
    return f"{zlib.crc32(data):08x}{zlib.crc32(data[::-1]) & 0xFFFF:04x}"


class Lock:
    """Ends with its process, however that ends. Entering gives whether it was had in time."""

    def __init__(self, path: str, patience: float = 0) -> None:
        self._path, self._patience = path, patience

    def __enter__(self) -> bool:
        self._descriptor = _open(self._path, os.O_RDWR)
        deadline = time.monotonic() + self._patience
        while not (held := _try_lock(self._descriptor)) and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)
        return held

    def __exit__(self, *_: object) -> None:
        os.close(self._descriptor)


def _linked(draft: str, path: str | os.PathLike[str]) -> bool:
    """Whether a hard link was made. It fails if the name is taken, as a rename does not. Some systems have none."""
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:
        return False
    return True


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def _open(path: str, flags: int) -> int:
    flags |= os.O_CREAT | getattr(os, "O_BINARY", 0)
    try:
        return os.open(path, flags, PRIVATE)
    except FileNotFoundError:
        os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
        return os.open(path, flags, PRIVATE)
