"""``Register``: what ``Workspace.register`` gives. A part that asks or reads files loads when it is called."""

from __future__ import annotations

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from inforce.ledger.checkout import Checkout
from inforce.register.browsing import Screen, screen
from inforce.register.entries import Filter, Group, Grouping, entries, grouped
from inforce.register.inbox import Fate, Inbox, fate, inbox
from inforce.register.source_map import SourceMap, source_map

if TYPE_CHECKING:
    from inforce.register.answers import ShownAnswer
    from inforce.register.branch import Ended
    from inforce.register.decision import DecisionPage
    from inforce.register.health import Health, RetiredNames
    from inforce.register.source_text import SourceText
    from inforce.register.timeline import Timeline

_EVERYTHING = Filter()


class Register:
    """The record, arranged for people."""

    def __init__(self, checkout: Checkout) -> None:
        self._checkout = checkout

    def groups(
        self, wanted: Filter = _EVERYTHING, by: Grouping = Grouping.RECORD, since: str | None = None
    ) -> list[Group]:
        """The decisions in force. With ``since``, a git reference, only what this branch decided after leaving it."""
        found = [entry for entry in entries(self._checkout.view(wanted.on)) if wanted.admits(entry)]
        if since is not None:
            from inforce.register.branch import Branch

            found = list(filter(Branch(self._checkout, since).decided, found))
        return grouped(found, Grouping(by))

    def ended(self, since: str, wanted: Filter = _EVERYTHING) -> list[Ended]:
        """The rules that this branch took out of force. A filter on anything but text leaves none."""
        from inforce.register.branch import Branch

        found = Branch(self._checkout, since).ended() if wanted == Filter(text=wanted.text) else []
        return [each for each in found if wanted.has_words_in(f"{each.statement} {each.place}")]

    def markdown(self, wanted: Filter = _EVERYTHING, by: Grouping = Grouping.RECORD, since: str | None = None) -> str:
        """The same decisions as a page of Markdown."""
        from inforce.register.markdown import register_markdown

        title = "Decisions" if since is None else f"Decided since {since}"
        ended = [] if since is None else self.ended(since, wanted)
        return register_markdown(self._checkout.view(wanted.on), self.groups(wanted, by, since), ended, title)

    def export_adr(self, id: str) -> Path:
        """Write an accepted decision as the project's next decision record, and return the file."""
        from inforce.register.adr.exporting import export_adr

        return export_adr(self._checkout, id)

    # What the review page draws. These shapes may change with the page.

    def screen(self, wanted: Filter, by: Grouping, group: str | None, start: int, size: int) -> Screen:
        return screen(self._checkout, wanted, by, group, start, size)

    def decision(self, id: str) -> DecisionPage:
        from inforce.register.decision import decision_page

        return decision_page(self._checkout, id)

    def source(self, path: str, line: int = 0) -> SourceText:
        from inforce.register.source_text import source_text

        return source_text(self._checkout, path, line)

    def map(self) -> SourceMap:
        return source_map(self._checkout)

    def inbox(self, text: str = "", limit: int = 100) -> Inbox:
        return inbox(self._checkout, text, limit)

    def fate(self, verdict_id: str) -> Fate:
        return fate(self._checkout, verdict_id)

    def answer(self, question: str, as_of: date | None = None, scope: str | None = None) -> ShownAnswer:
        from inforce.register.answers import shown_answer

        return shown_answer(self._checkout, question, as_of, scope)

    def timeline(self, question: str, scope: str | None = None) -> Timeline:
        from inforce.register.timeline import timeline

        return timeline(self._checkout, question, scope)

    def health(self) -> Health:
        from inforce.register.health import health

        return health(self._checkout, self._checkout.local)

    def retired_names(self) -> RetiredNames:
        from inforce.register.health import retired_names

        return retired_names(self._checkout, self._checkout.local)

    def uses_of_old_name(self, id: str) -> int:
        from inforce.register.health import uses_of_old_name

        return uses_of_old_name(self._checkout, self._checkout.local, id)
