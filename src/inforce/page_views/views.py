"""What the review page draws. These shapes change with the page, so they are no part of the public library."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

from inforce.ledger.checkout import Checkout
from inforce.page_views.decisions import Screen, screen
from inforce.page_views.inbox import Inbox, VerdictStatus, inbox, verdict_status
from inforce.page_views.source_map import SourceMap, source_map
from inforce.register.entries import Grouping, RegisterFilter

if TYPE_CHECKING:
    from inforce.page_views.answer import ShownAnswer
    from inforce.page_views.decision import DecisionPage
    from inforce.page_views.health import HealthPage, RetiredNames
    from inforce.page_views.source_text import SourcePage
    from inforce.page_views.timeline import Timeline


class PageViews:
    """One method for each view. One that asks or reads files loads when it is called."""

    def __init__(self, checkout: Checkout) -> None:
        self._checkout = checkout

    def screen(self, wanted: RegisterFilter, by: Grouping, group: str | None, start: int, size: int) -> Screen:
        return screen(self._checkout, wanted, by, group, start, size)

    def decision(self, id: str) -> DecisionPage:
        from inforce.page_views.decision import decision_page

        return decision_page(self._checkout, id)

    def source(self, path: str, line: int = 0) -> SourcePage:
        from inforce.page_views.source_text import source_text

        return source_text(self._checkout, path, line)

    def map(self) -> SourceMap:
        return source_map(self._checkout)

    def inbox(self, text: str = "", limit: int = 100) -> Inbox:
        return inbox(self._checkout, text, limit)

    def verdict_status(self, verdict_id: str) -> VerdictStatus:
        return verdict_status(self._checkout, verdict_id)

    def answer(self, question: str, as_of: date | None = None, scope: str | None = None) -> ShownAnswer:
        from inforce.page_views.answer import shown_answer

        return shown_answer(self._checkout, question, as_of, scope)

    def timeline(self, question: str, scope: str | None = None) -> Timeline:
        from inforce.page_views.timeline import timeline

        return timeline(self._checkout, question, scope)

    def health(self) -> HealthPage:
        from inforce.page_views.health import health

        return health(self._checkout, self._checkout.local)

    def retired_names(self) -> RetiredNames:
        from inforce.page_views.health import retired_names

        return retired_names(self._checkout, self._checkout.local)

    def uses_of_old_name(self, id: str) -> int:
        from inforce.page_views.health import uses_of_old_name

        return uses_of_old_name(self._checkout, self._checkout.local, id)
