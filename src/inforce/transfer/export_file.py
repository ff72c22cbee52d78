"""The whole log, out and in."""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import takewhile
from typing import BinaryIO, cast

from inforce.core.errors import InforceError
from inforce.core.event_bodies import body_of, checked_event, fits_first_format
from inforce.core.events import CHAIN_START, EventKind, chain_hash
from inforce.core.json_values import to_plain
from inforce.indexing.backlog import settle
from inforce.ledger.checkout import Checkout
from inforce.ledger.json_lines import as_line, malformed, read_lines
from inforce.ledger.progress import Progress, silent

Export = str | os.PathLike[str] | BinaryIO | Iterable[str]

FORMAT, NEWEST = "inforce-log", 2
LARGEST = 2**30  # bytes; the events are checked in memory before any is stored


def export(checkout: Checkout) -> Iterator[str]:
    """The lines of the file. It has the first format unless a verdict needs the second."""
    log = checkout.store.log
    head = log.head()
    is_first = all(fits_first_format(body_of(entry.event)) for entry in log.entries(EventKind.RULED))
    version = 1 if is_first else NEWEST
    yield as_line({"format": FORMAT, "version": version, "workspace": checkout.workspace, "events": head})
    for entry in takewhile(lambda entry: entry.seq <= head, log.entries()):
        yield as_line(to_plain(entry.event) | {"hash": entry.hash})


def load_file(checkout: Checkout, file: Export, progress: Progress = silent) -> int:
    """As ``load``, from a path, an open file or lines. No more of a binary file is read than could be loaded."""
    if isinstance(file, str | os.PathLike):
        try:
            with open(file, "rb") as opened:
                return load_file(checkout, opened, progress)
        except OSError as error:
            raise InforceError(f"Cannot read {file}: {error.strerror}.") from None
    name = str(getattr(file, "name", "The input"))
    if isinstance(file, io.TextIOBase) or not hasattr(file, "read"):
        return load(checkout, "\n".join(line.rstrip("\r\n") for line in file).encode(), name, progress)
    binary = cast("BinaryIO", file)
    with suppress(OSError):  # a pipe or a buffer has no size
        _refuse_if_too_large(os.fstat(binary.fileno()).st_size, name)
    return load(checkout, binary.read(LARGEST + 1), name, progress)


def load(checkout: Checkout, data: bytes, name: str, progress: Progress = silent) -> int:
    """Add an export's events, all or none. Returns how many were new here."""
    _refuse_if_too_large(len(data), name)
    first, lines = read_lines(data, name, FORMAT, NEWEST)
    events, previous = [], CHAIN_START
    for number, line in lines:
        try:
            event = checked_event(line)
        except ValueError as error:
            raise malformed(name, number, error) from None
        events.append(event)
        previous = chain_hash(previous, event)
        if previous != line.get("hash"):
            raise malformed(name, number, "it was altered, or a line before it is missing")
    if len(events) != first.get("events"):
        raise InforceError(
            f"{name} is cut short: it has {len(events)} of {first.get('events')} events; export it again."
        )
    added = checkout.record(events)
    settle(checkout, progress)
    return len(added)


def _refuse_if_too_large(size: int, name: str) -> None:
    if size > LARGEST:
        raise InforceError(
            f"{name} is over {LARGEST >> 20} MB, the most that can be imported; copy the store, or join its server."
        )
