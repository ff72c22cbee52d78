"""The log as laptops and listeners read it, a page at a time."""

from dataclasses import replace
from typing import Any

from inforce.core.errors import InforceError
from inforce.core.events import LogEntry
from inforce.core.json_values import to_plain
from inforce.store.log import Log

_AT_ONCE = 20
_MOST_CLAIMS = 2000


class OtherLogError(InforceError):
    """The caller has seen events that this log does not have, as after a restore."""


def events_after(log: Log, after: int, limit: int) -> list[dict[str, Any]]:
    """Events as JSON values. Fewer than ``limit`` when they are large."""
    items: list[dict[str, Any]] = []
    claims = 0
    while len(items) < limit and claims < _MOST_CLAIMS:
        entries = log.page(after, min(_AT_ONCE, limit - len(items)))
        if not entries:
            break
        items += map(_item, entries)
        claims += sum(len(entry.event.body.get("claims") or ()) for entry in entries)
        after = entries[-1].seq
    return items


def position(log: Log, earlier: str) -> tuple[int, str]:
    """The head and its witness, provided that the log still has the earlier witness."""
    head, hashed = log.tip()
    current = f"{head}:{hashed}" if head else ""
    seq, _, earlier_hash = earlier.partition(":")
    if earlier not in ("", current) and log.hash_at(int(seq)) != earlier_hash:
        raise OtherLogError("This is not the log that you saw before; read it again from the start.")
    return head, current


def _item(entry: LogEntry) -> dict[str, Any]:
    """The entry as JSON values. Its body is JSON already, and may be large, so it is not walked."""
    event = entry.event
    return {"seq": entry.seq, "hash": entry.hash, **to_plain(replace(event, body={})), "body": event.body}
