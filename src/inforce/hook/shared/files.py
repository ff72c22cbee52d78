"""Small file operations that hooks and the worker share. All work on POSIX and on Windows."""

import os
import sys
import time
import zlib

POLL_SECONDS = 0.004
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")


def read(path: str, most: int = -1, *, from_end: bool = False) -> str:
    """The start or the end of a regular file, or nothing if there is none."""
    try:
        if not os.path.isfile(path):  # opening a named pipe would wait for ever
            return ""
        with open(path, "rb") as file:
            if from_end:
                file.seek(max(0, os.path.getsize(path) - most))
            data = file.read(most)
    except (OSError, ValueError):
        return ""
    return data.decode("utf-16" if data[:2] in _UTF16_MARKS else "utf-8", "replace").removeprefix("\ufeff")


def write(path: str, text: str) -> None:
    """Readers see all of the text or none of it."""
    folder, name = os.path.split(path)
    draft = os.path.join(folder, f".{name}.{os.urandom(4).hex()}")
    append(draft, text)
    os.replace(draft, path)


def append(path: str, text: str) -> None:
    descriptor = _open(path, os.O_WRONLY | os.O_APPEND)
    with open(descriptor, "wb") as file:
        file.write(text.encode("utf-8", "replace"))


def remove(path: str) -> bool:
    try:
        os.remove(path)
    except FileNotFoundError:
        return False
    return True


def names(folder: str) -> list[str]:
    try:
        return sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except OSError:
        return []


def age(path: str) -> float:
    try:
        return time.time() - os.stat(path).st_mtime
    except OSError:
        return float("inf")


def is_recent(path: str, seconds: float) -> bool:
    """False too for a file that is dated far ahead, as when the clock has been set back."""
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
        return os.open(path, flags, 0o600)
    except FileNotFoundError:
        os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
        return os.open(path, flags, 0o600)
