"""One exchange of events with the team server. Ids make every step safe to repeat, so each event arrives once."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from filelock import FileLock, Timeout

from inforce import home
from inforce.core.errors import AlreadyRuledError
from inforce.core.event_bodies import checked_event
from inforce.core.events import Event, EventKind
from inforce.core.identity import short_id
from inforce.core.json_values import to_plain
from inforce.ledger import membership
from inforce.ledger.checkout import Checkout
from inforce.ledger.membership import Membership, TeamError
from inforce.ledger.progress import Progress, silent
from inforce.ledger.source_versions import DEFAULT_BRANCHES
from inforce.store.outbox import Outbox
from inforce.store.roles import Role
from inforce.team import outage_notices
from inforce.team.client import DivergedError, SilentError, TeamServer, TooLargeError
from inforce.team.protocol import PAGE, role_refusal

_QUICK_WAIT, _PATIENT_WAIT = 5, 600
_SCANNED_AT_ONCE = 50


class Exchange:
    def __init__(self, checkout: Checkout, member: Membership, patient: bool, progress: Progress = silent) -> None:
        checkout.actor = member.name
        self._checkout, self._member, self._patient, self._progress = checkout, member, patient, progress
        self._server = TeamServer(member.url, member.token, patient)
        self._outbox = Outbox(checkout.store)
        self._path = f"/workspaces/{checkout.workspace}"
        self._pulled: list[Event] = []
        self.sent = 0

    def begin(self) -> None:
        """Become a member, knowing nothing of what the server has."""
        with self._locked():
            self._outbox.start_over(offer_refused=True)
            membership.write(self._checkout.folder, self._member)

    def run(self) -> int:
        """Returns how many events were new here, over all its runs."""
        with self._locked():
            self._both_ways()
        self._scan_pulled()
        return len(self._pulled)

    def rule(self, make: Callable[[], Event]) -> Event:
        """Have the server record a verdict, and return its event. It refuses one that crosses another on its claims."""
        self.run()
        with self._locked():
            self._push()
            seen = self._outbox.cursor().pulled
            event = make()
            try:
                refused = self._post([event], seen=seen)
            except AlreadyRuledError:
                with suppress(TeamError):
                    self._pull()
                raise
            except SilentError as error:
                raise TeamError(f"{error} `inforce show` will tell whether the verdict arrived.") from None
            if refused:
                raise TeamError(f"The team server refused the verdict: {refused[event.id]}.")
            self._checkout.record([event])
        return event

    @contextmanager
    def _locked(self) -> Iterator[None]:
        wait = _PATIENT_WAIT if self._patient else _QUICK_WAIT
        try:
            with FileLock(self._checkout.folder / "team.lock").acquire(wait, poll_interval=0.01):
                yield
        except Timeout:
            raise TeamError("Another process is still exchanging with the team server; try again shortly.") from None
        except SilentError:
            outage_notices.timed_out(self._checkout)
            raise
        except OSError as error:
            raise TeamError(f"Cannot write in {self._checkout.folder}: {error.strerror}.") from None
        outage_notices.answered(self._checkout)

    def _both_ways(self) -> None:
        try:
            self._pull()
            self._push()
        except DivergedError:  # it was restored from a backup, so find out again what each side lacks
            self._outbox.start_over(offer_refused=False)
            self._pull()
            self._push()
        self._send_settings()

    def _pull(self) -> None:
        while True:
            cursor = self._outbox.cursor()
            page = self._server.call(
                "GET", f"{self._path}/events", after=cursor.pulled, limit=PAGE, witness=cursor.witness
            )
            try:
                events = list(map(checked_event, page["items"]))
                moved, head = replace(cursor, pulled=int(page["next"]), witness=str(page["witness"])), int(page["head"])
            except (ValueError, KeyError, TypeError) as error:
                raise TeamError(f"Cannot read what the team server sent ({error}); upgrade inforce.") from None
            if not events:
                return
            with self._checkout.store.transaction():
                self._outbox.delivered(event.id for event in events)
                self._outbox.move(replace(cursor, witness=moved.witness))
            self._pulled += [entry.event for entry in self._checkout.record(events)]
            self._outbox.move(moved)
            self._progress("Receiving", moved.pulled, head)
            if moved.pulled >= head:
                return

    def _push(self) -> None:
        head = self._checkout.store.log.head()
        while (pushed := self._outbox.cursor().pushed) < head:
            entries, end = self._outbox.next_to_send(pushed)
            self._offer([entry.event for entry in entries])
            self._outbox.move(replace(self._outbox.cursor(), pushed=end))
            self._progress("Sending", min(end, head), head)

    def _offer(self, events: Sequence[Event]) -> None:
        """Send events. What the server will not take is set aside with the reason, so that the rest goes through."""
        role = self._member.role
        refused = {event.id: reason for event in events if (reason := role_refusal(event.kind, role))}
        offered = [event for event in events if event.id not in refused]
        if offered:
            refused |= self._post_in_parts(offered)
        # Every store compares for itself, so nobody misses a comparison that stays behind.
        missed = {event.id for event in events if event.kind is not EventKind.COMPARED}
        self._outbox.refused({event: reason for event, reason in refused.items() if event in missed})

    def _post_in_parts(self, events: Sequence[Event]) -> dict[str, str]:
        try:
            return self._post(events)
        except TooLargeError:
            if len(events) == 1:
                return {events[0].id: "the server takes nothing that large"}
            half = len(events) // 2
            return self._post_in_parts(events[:half]) | self._post_in_parts(events[half:])

    def _post(self, events: Sequence[Event], seen: int | None = None) -> dict[str, str]:
        cursor = self._outbox.cursor()
        body: dict[str, Any] = {"events": to_plain(events), "witness": cursor.witness, "seen": seen}
        receipt = self._server.call("POST", f"{self._path}/events", body)
        self.sent += receipt["added"]
        refused = {each["id"]: each["reason"] for each in receipt["refused"]}
        with self._checkout.store.transaction():
            self._outbox.delivered(event.id for event in events if event.id not in refused)
            self._outbox.move(replace(cursor, witness=receipt["witness"]))
        return refused

    def _send_settings(self) -> None:
        """Send the settings that an owner has on the default branch, since the server has no folder of its own."""
        checkout = self._checkout
        if self._member.role is not Role.OWNER or checkout.root is None:
            return
        text, cursor = home.settings_text(str(checkout.root)), self._outbox.cursor()
        speaks_for_team = checkout.branch in DEFAULT_BRANCHES or home.git_folder(str(checkout.root)) is None
        if speaks_for_team and short_id(text) != cursor.settings:
            self._server.call("PUT", f"{self._path}/settings", {"text": text})
            self._outbox.move(replace(cursor, settings=short_id(text)))

    def _scan_pulled(self) -> None:
        """Scan new decisions, and only a slice of teammates' documents, so that the next exchange need not wait."""
        decided = [event.body["claim"] for event in self._pulled if event.kind is EventKind.DECIDED]
        others = self._outbox.unscanned(self._member.name, _SCANNED_AT_ONCE)
        if others or (self._pulled and self._checkout.store.backlog.size()):
            from inforce.indexing.backlog import settle_soon

            settle_soon(self._checkout, decided[-_SCANNED_AT_ONCE:] + others)
