"""The log as a feed. Each listener polls the database, so it hears what any replica or local command wrote."""

import json
from collections import Counter
from collections.abc import AsyncIterator, Callable
from itertools import count

from anyio import sleep, to_thread

from inforce import StoreError
from inforce.server.access import Authenticator, Caller
from inforce.server.metrics import Metrics
from inforce.server.replies import RefusalError

_POLL_SECONDS = 0.25
_POLLS_A_HEARTBEAT = 20
_AT_ONCE = 20
_MOST_FEEDS_EACH = 64


class Feeds:
    def __init__(self, authenticator: Authenticator, metrics: Metrics, stopping: Callable[[], bool]) -> None:
        self._authenticator, self._stopping = authenticator, stopping
        self._open = Counter[tuple[str, str]]()
        metrics.feeds.set_function(self._open.total)

    def follow(self, caller: Caller, after: int) -> AsyncIterator[str]:
        """Server-sent events. They end if the token is revoked or the database goes away, and the client resumes."""
        listener = caller.workspace.id, caller.grant.name
        if self._open[listener] >= _MOST_FEEDS_EACH:
            raise RefusalError(429, f"A token may have {_MOST_FEEDS_EACH} live feeds; close one.")
        return self._stream(caller, listener, after)

    async def _stream(self, caller: Caller, listener: tuple[str, str], after: int) -> AsyncIterator[str]:
        events_after = caller.workspace.events_after
        self._open[listener] += 1
        try:
            yield "retry: 1000\n\n"
            for poll in count(1):
                items = await to_thread.run_sync(events_after, after, _AT_ONCE, limiter=self._authenticator.threads)
                is_due = items or poll % _POLLS_A_HEARTBEAT == 0
                if self._stopping():
                    return
                if is_due:
                    if not await self._authenticator.recognise(caller.token):
                        return
                    yield "".join(f"id: {item['seq']}\ndata: {json.dumps(item)}\n\n" for item in items) or ":\n\n"
                if items:
                    after = items[-1]["seq"]
                else:
                    await sleep(_POLL_SECONDS)
        except StoreError:
            return
        finally:
            self._open[listener] -= 1
