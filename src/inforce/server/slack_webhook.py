"""Announce each new conflict, in the JSON that Slack's incoming webhooks take."""

import logging
import time
from collections.abc import Callable
from html import escape
from urllib.parse import urlsplit

import httpx

from inforce import Conflict, InforceError
from inforce.hosting import Host, HostedWorkspace
from inforce.network import connections, seconds_to_wait
from inforce.server.jobs import for_each

_MOST_QUOTES = 4
_SECONDS_BETWEEN, _LONGEST_WAIT = 1, 3600  # Slack takes one message a second
_WORTH_REPEATING = (408, 425, 429)  # and every failure of the receiver itself

log = logging.getLogger("inforce")


class Webhook:
    def __init__(self, url: str, host: Host, page: str | None, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._not_before = clock, clock()
        self._url, self._host, self._page = url, host, page
        self._done_to: dict[str, int] = {}
        for workspace in self._watched():
            workspace.start_announcing()

    def announce_new(self) -> None:
        """Posts the oldest conflict that is not yet announced, unless it is too soon for the receiver."""
        for_each(self._watched(), self._announce)

    def _watched(self) -> list[HostedWorkspace]:
        """Every workspace, unless the server was started for one: its channel is then told of no other."""
        at_hand = self._host.at_hand
        return [self._host.ensure(at_hand)] if at_hand else self._host.all()

    def _announce(self, workspace: HostedWorkspace) -> None:
        head = workspace.head()
        if self._clock() < self._not_before or self._done_to.get(workspace.id) == head:
            return
        if workspace.announce_next(self._post):
            self._done_to[workspace.id] = head

    def _post(self, conflict: Conflict) -> None:
        """Send one notice. The address is a secret, so no message names more than its host."""
        receiver = urlsplit(self._url).hostname
        try:
            response = connections(self._url).post(self._url, json=message(conflict, self._page), timeout=10)
        except httpx.HTTPError as error:
            raise InforceError(f"{receiver} cannot be reached ({type(error).__name__}).") from None
        asked = seconds_to_wait(response.headers.get("retry-after", ""), default=0)
        self._not_before = self._clock() + max(_SECONDS_BETWEEN, min(asked, _LONGEST_WAIT))
        if response.is_server_error or response.status_code in _WORTH_REPEATING:
            raise InforceError(f"{receiver} answered HTTP {response.status_code}.")
        if not response.is_success:
            log.warning("%s refused the notice of %s (HTTP %s).", receiver, conflict.id, response.status_code)


def message(conflict: Conflict, page: str | None) -> dict[str, object]:
    """The notice of a conflict. It is escaped and has no markup, so no quote can mention a channel or be a link."""
    lines = [f"New conflict {conflict.id}: {conflict.reason}"]
    for claim in conflict.claims[:_MOST_QUOTES]:
        origin = f"{claim.author}, {claim.place}" if claim.author else claim.place
        lines.append(f"• “{' '.join(claim.statement.split())}” ({origin})")
    if len(conflict.claims) > _MOST_QUOTES:
        lines.append(f"• and {len(conflict.claims) - _MOST_QUOTES} more")
    lines.append(f"Rule on it at {page}/#/inbox?item={conflict.id}" if page else "Rule on it with: inforce review")
    text = escape("\n".join(lines), quote=False).replace("@", "@\u200b")
    return {"text": text, "mrkdwn": False, "unfurl_links": False}
