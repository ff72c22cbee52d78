"""``Register``: what ``Workspace.register`` gives. A part that reads git or writes files loads when it is called."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from inforce.ledger.checkout import Checkout
from inforce.ledger.lookup import has_every_word
from inforce.register.entries import Grouping, RegisterFilter, RegisterGroup, admits, entries, grouped

if TYPE_CHECKING:
    from inforce.register.branch import EndedRule

_EVERYTHING = RegisterFilter()


class Register:
    """The record, arranged for people."""

    def __init__(self, checkout: Checkout) -> None:
        self._checkout = checkout

    def groups(
        self, wanted: RegisterFilter = _EVERYTHING, by: Grouping = Grouping.RECORD, since: str | None = None
    ) -> list[RegisterGroup]:
        """The decisions in force. With ``since``, a git reference, only what this branch decided after leaving it."""
        found = [entry for entry in entries(self._checkout.view(wanted.on)) if admits(wanted, entry)]
        if since is not None:
            from inforce.register.branch import Branch

            found = list(filter(Branch(self._checkout, since).decided, found))
        return grouped(found, Grouping(by))

    def ended(self, since: str, wanted: RegisterFilter = _EVERYTHING) -> list[EndedRule]:
        """The rules that this branch took out of force. A filter on anything but text leaves none."""
        from inforce.register.branch import Branch

        found = Branch(self._checkout, since).ended() if wanted == RegisterFilter(text=wanted.text) else []
        return [each for each in found if has_every_word(f"{each.statement} {each.place}", wanted.text)]

    def markdown(
        self, wanted: RegisterFilter = _EVERYTHING, by: Grouping = Grouping.RECORD, since: str | None = None
    ) -> str:
        """The same decisions as a page of Markdown."""
        from inforce.register.markdown import register_markdown

        title = "Decisions" if since is None else f"Decided since {since}"
        ended = [] if since is None else self.ended(since, wanted)
        return register_markdown(self._checkout.view(wanted.on), self.groups(wanted, by, since), ended, title)

    def export_adr(self, id: str) -> Path:
        """Write an accepted decision as the project's next decision record, and return the file."""
        from inforce.register.adr.exporting import export_adr

        return export_adr(self._checkout, id)
