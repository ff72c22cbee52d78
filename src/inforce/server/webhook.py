"""Announce each new conflict, in the JSON that Slack's incoming webhooks take."""

import logging
import time
from collections.abc import Callable
from html import escape
from urllib.parse import urlsplit

import httpx

from inforce import Conflict, InforceError
from inforce.core.conflicts import conflict_id
from inforce.ledger.checkout import Checkout
from inforce.server.jobs import for_each
from inforce.server.workspaces import Workspaces
from inforce.store.announced import Announced
from inforce.team.client import connections

_WATCHED = ""  # among a workspace's announced conflicts: those from before the webhook are there too
_MOST_QUOTES = 4
_SECONDS_BETWEEN, _LONGEST_WAIT = 1, 3600  # Slack takes one message a second
_NEVER_TAKEN = (400, 403, 404, 410, 413, 422)

log = logging.getLogger("inforce")


class Webhook:
    """A conflict is noted once the receiver has taken it, so a crash between the two repeats it, never drops it."""

    def __init__(
        self, url: str, workspaces: Workspaces, page: str | None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._clock, self._not_before = clock, clock()
        self._url, self._workspaces, self._page = url, workspaces, page
        self._done_to: dict[str, int] = {}
        for checkout in self._watched():
            announced = Announced(checkout.store)
            if _WATCHED not in announced.all():
                announced.add([_WATCHED, *(name for _, names in _conflicts(checkout) for name in names)])

    def announce_new(self) -> None:
        """Posts the oldest conflict that is not yet announced, unless it is too soon for the receiver."""
        for_each(self._watched(), self._announce)

    def _watched(self) -> list[Checkout]:
        """A server that was started for one workspace tells its channel of no other."""
        at_hand = self._workspaces.at_hand
        return [self._workspaces.ensure(at_hand)] if at_hand else [*self._workspaces.all()]

    def _announce(self, checkout: Checkout) -> None:
        store = checkout.store
        head = store.log.head()
        if self._clock() < self._not_before or self._done_to.get(checkout.workspace) == head:
            return
        with store.database.job(-store.number) as taken:
            if not taken:
                return
            announced = Announced(store)
            known = announced.all()
            new = [(conflict, names) for conflict, names in _conflicts(checkout) if known.isdisjoint(names)]
            if new:
                conflict, names = new[0]
                self._post(conflict)
                announced.add([_WATCHED, *names])
            if len(new) <= 1:
                self._done_to[checkout.workspace] = head

    def _post(self, conflict: Conflict) -> None:
        """The address is a secret, so no message names more than its host."""
        host = urlsplit(self._url).hostname
        try:
            response = connections(self._url).post(self._url, json=message(conflict, self._page), timeout=10)
        except httpx.HTTPError as error:
            raise InforceError(f"{host} cannot be reached ({type(error).__name__}).") from None
        asked = response.headers.get("retry-after", "")
        self._not_before = self._clock() + max(
            _SECONDS_BETWEEN, min(float(asked), _LONGEST_WAIT) if asked.isdecimal() else 0
        )
        if response.status_code in _NEVER_TAKEN:
            log.warning("%s refused the notice of %s (HTTP %s).", host, conflict.id, response.status_code)
        elif not response.is_success:
            raise InforceError(f"{host} answered HTTP {response.status_code}.")


def message(conflict: Conflict, page: str | None) -> dict[str, object]:
    """Escaped and without markup, so that no quote can mention a channel or pose as a link."""
    lines = [f"New conflict {conflict.id}: {conflict.reason}"]
    for claim in conflict.claims[:_MOST_QUOTES]:
        lines.append(
            f"• “{' '.join(claim.statement.split())}” ({', '.join(filter(None, [claim.author, claim.place]))})"
        )
    if more := len(conflict.claims[_MOST_QUOTES:]):
        lines.append(f"• and {more} more")
    lines.append(f"Rule on it at {page}/#/inbox?item={conflict.id}" if page else "Rule on it with: inforce review")
    text = escape("\n".join(lines), quote=False).replace("@", "@\u200b")
    return {"text": text, "mrkdwn": False, "unfurl_links": False}


def _conflicts(checkout: Checkout) -> list[tuple[Conflict, list[str]]]:
    """Each with every id that it could have, since a conflict takes another when its oldest pair is settled."""
    return [(conflict, list(map(conflict_id, pairs))) for conflict, pairs in checkout.view().conflicts_with_pairs()]
