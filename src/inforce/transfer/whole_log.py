"""The whole log, out and in."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from inforce.core.bodies import body_of
from inforce.core.errors import InforceError
from inforce.core.events import CHAIN_START, Event, chain_hash
from inforce.core.plain import from_plain, to_plain
from inforce.indexing.settle import settle
from inforce.ledger.checkout import Checkout
from inforce.ledger.json_lines import as_line, malformed, read_lines
from inforce.ledger.progress import Progress, silent

FORMAT, VERSION = "inforce-log", 1


def export(checkout: Checkout) -> Iterator[str]:
    log = checkout.store.log
    head = log.head()
    yield as_line({"format": FORMAT, "version": VERSION, "workspace": checkout.workspace, "events": head})
    for entry in takewhile(lambda entry: entry.seq <= head, log.entries()):
        yield as_line(to_plain(entry.event) | {"hash": entry.hash})


def load(checkout: Checkout, data: bytes, name: str, progress: Progress = silent) -> int:
    """Add an export's events, all or none. Returns how many were new here."""
    first, lines = read_lines(data, name, FORMAT, VERSION)
    events, previous = [], CHAIN_START
    for number, line in lines:
        try:
            events.append(event := checked_event(line))
        except ValueError as error:
            raise malformed(name, number, error) from None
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


def checked_event(plain: Any) -> Event:
    """An event from outside. Raises ValueError unless this release can store it and read it back."""
    try:
        event = from_plain(Event, plain)
        body_of(event)
        chain_hash(CHAIN_START, event)
    except (TypeError, KeyError, AttributeError, RecursionError, OverflowError) as error:
        raise ValueError(f"not an event: {error}") from None
    if event.time.tzinfo is None:
        raise ValueError("its time has no zone")
    return event
