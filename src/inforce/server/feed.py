"""The log as a feed. Each listener polls the database, so it hears what any replica or local command wrote."""

import json
from collections import Counter
from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from itertools import count
from typing import Any

from anyio import sleep, to_thread

from inforce import StoreError
from inforce.core.events import Entry
from inforce.core.plain import to_plain
from inforce.server.access import Door, Visit
from inforce.server.metrics import Metrics
from inforce.server.replies import RefusalError
from inforce.store.log import Log

_POLL_SECONDS = 0.25
_POLLS_A_HEARTBEAT = 20
_AT_ONCE = 20
_MOST_CLAIMS = 2000
_MOST_FEEDS_EACH = 64


def items_after(log: Log, after: int, limit: int) -> list[dict[str, Any]]:
    """Events as JSON values. Fewer than ``limit`` when they are large."""
    items: list[dict[str, Any]] = []
    claims = 0
    while len(items) < limit and claims < _MOST_CLAIMS:
        if not (entries := log.page(after, min(_AT_ONCE, limit - len(items)))):
            break
        items += map(_item, entries)
        claims += sum(len(entry.event.body.get("claims") or ()) for entry in entries)
        after = entries[-1].seq
    return items


class Feeds:
    def __init__(self, door: Door, metrics: Metrics, stopping: Callable[[], bool]) -> None:
        self._door, self._stopping = door, stopping
        self._open = Counter[tuple[str, str]]()
        metrics.feeds.set_function(self._open.total)

    def follow(self, visit: Visit, after: int) -> AsyncIterator[str]:
        """Server-sent events. They end if the token is revoked or the database goes away, and the client resumes."""
        listener = visit.checkout.workspace, visit.grant.name
        if self._open[listener] >= _MOST_FEEDS_EACH:
            raise RefusalError(429, f"A token may have {_MOST_FEEDS_EACH} live feeds; close one.")
        return self._stream(visit, listener, after)

    async def _stream(self, visit: Visit, listener: tuple[str, str], after: int) -> AsyncIterator[str]:
        log = visit.checkout.store.log
        self._open[listener] += 1
        try:
            yield "retry: 1000\n\n"
            for poll in count(1):
                items = await to_thread.run_sync(items_after, log, after, _AT_ONCE, limiter=self._door.threads)
                speaks = items or poll % _POLLS_A_HEARTBEAT == 0
                if self._stopping() or (speaks and not await self._door.recognise(visit.token)):
                    return
                if speaks:
                    yield "".join(f"id: {item['seq']}\ndata: {json.dumps(item)}\n\n" for item in items) or ":\n\n"
                if items:
                    after = items[-1]["seq"]
                else:
                    await sleep(_POLL_SECONDS)
        except StoreError:
            return
        finally:
            self._open[listener] -= 1


def _item(entry: Entry) -> dict[str, Any]:
    """A body is JSON already, and may be large, so it is not walked."""
    event = entry.event
    return {"seq": entry.seq, "hash": entry.hash, **to_plain(replace(event, body={})), "body": event.body}
