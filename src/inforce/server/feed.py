"""The log as a feed. Each listener polls the database, so it hears what any replica or local command wrote."""

import json
from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import datetime
from itertools import count, islice
from typing import Any

from anyio import sleep, to_thread
from starlette.datastructures import State

from inforce.core.errors import StoreError
from inforce.core.events import Entry, EventKind
from inforce.core.plain import to_plain
from inforce.server.access import Visit
from inforce.store.log import Log

_POLL_SECONDS = 0.25
_POLLS_A_HEARTBEAT = 20
_AT_ONCE = 50
_MOST_CLAIMS = 10_000


@dataclass(frozen=True, slots=True)
class Item:
    """One event. Each free text in `body` is `{text, salt}`, or `{erased}` once it has been erased."""

    seq: int
    hash: str
    id: str
    kind: EventKind
    time: datetime
    actor: str
    body: dict[str, Any]


def items_after(log: Log, after: int, limit: int) -> list[Item]:
    """Fewer than ``limit`` when they are large."""
    items: list[Item] = []
    claims = 0
    for entry in islice(log.entries(after=after), limit):
        items.append(_item(entry))
        claims += len(entry.event.body.get("claims", ()))
        if claims > _MOST_CLAIMS:
            break
    return items


async def follow(server: State, visit: Visit, after: int) -> AsyncIterator[str]:
    """Server-sent events. It ends if the token is revoked or the database goes away, and the client resumes."""
    log = visit.checkout.store.log
    with server.metrics.feeds.track_inprogress():
        yield "retry: 1000\n\n"
        for poll in count(1):
            try:
                items = await to_thread.run_sync(items_after, log, after, _AT_ONCE, limiter=server.door.threads)
                has_news = items or poll % _POLLS_A_HEARTBEAT == 0
                if server.stopping() or (has_news and not await server.door.recognise(visit.token)):
                    return
            except StoreError:
                return
            if has_news:
                yield "".join(f"id: {item.seq}\ndata: {json.dumps(to_plain(item))}\n\n" for item in items) or ":\n\n"
            if items:
                after = items[-1].seq
            else:
                await sleep(_POLL_SECONDS)


def _item(entry: Entry) -> Item:
    event = entry.event
    return Item(entry.seq, entry.hash, event.id, event.kind, event.time, event.actor, event.body)
