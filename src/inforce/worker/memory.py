"""Keeps the worker small: it lives for as long as a session does, and its models alone take most of its allowance."""

import ctypes
import sqlite3
import sys
import time
from contextlib import closing

_PAGE_CACHE_BYTES = 12_000_000
_RELEASE_EVERY = 1.0


def limit_page_caches() -> None:
    """Each loop has its own connection to the store. The limit is for all of them together."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"PRAGMA soft_heap_limit = {_PAGE_CACHE_BYTES}")


def keep_releasing() -> None:
    """Hand freed memory back to the system, for ever. glibc would keep it, and loading a model frees a great deal."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        while True:
            time.sleep(_RELEASE_EVERY)
            trim(0)
