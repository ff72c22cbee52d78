"""The public ``Workspace``: a thin skin on the use cases, each loaded when it is first called."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from datetime import date, datetime
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from inforce import team
from inforce.core.claims import Claim
from inforce.core.results import Answer, Conflict, Finding
from inforce.core.sources import Source
from inforce.ledger.checkout import Checkout
from inforce.ledger.lookup import find_claim
from inforce.transfer import rulings_file
from inforce.verdicts import giving

if TYPE_CHECKING:
    from inforce.ingest.intake import IngestReport

StrPath = str | os.PathLike[str]
P = ParamSpec("P")
T = TypeVar("T")


def _in_step(method: Callable[Concatenate[Workspace, P], T]) -> Callable[Concatenate[Workspace, P], T]:
    """On a checkout that has joined a team server, pull before the method and push after it."""

    @wraps(method)
    def in_step(workspace: Workspace, /, *arguments: P.args, **keywords: P.kwargs) -> T:
        with team.in_step(workspace._checkout):
            return method(workspace, *arguments, **keywords)

    return in_step


class Workspace:
    """A project's record of which decisions are in force. Safe to share between threads and processes."""

    def __init__(self, checkout: Checkout) -> None:
        """Use ``create`` or ``open``."""
        self._checkout = checkout
        rulings_file.merge_if_possible(checkout)

    @classmethod
    def create(cls, folder: StrPath = ".") -> Workspace:
        """Write ``folder/inforce.toml``, or attach this clone to the workspace that the file already names."""
        return cls(Checkout.create(folder))

    @classmethod
    def open(cls, folder: StrPath = ".") -> Workspace:
        """Open the workspace in or above this folder."""
        return cls(Checkout.open(folder))

    @property
    def root(self) -> Path:
        """The folder that holds ``inforce.toml``."""
        assert self._checkout.root
        return self._checkout.root

    @_in_step
    def ingest(self, paths: StrPath | Iterable[StrPath] = ()) -> IngestReport:
        """Read files and folders, and return once they are searchable and scanned for conflicts."""
        from inforce.ingest.folders import ingest

        rulings_file.merge_if_possible(self._checkout)
        return ingest(self._checkout, [paths] if isinstance(paths, str | os.PathLike) else paths)

    @_in_step
    def sources(self) -> list[Source]:
        """The files that this checkout has read, by path."""
        return sorted(self._checkout.view().sources.values(), key=lambda source: source.path)

    @_in_step
    def claims(self) -> list[Claim]:
        """Claims in every state: the sources' in reading order, then the sessions'."""
        return self._checkout.view().all_claims()

    @_in_step
    def ask(
        self, question: str, as_of: date | None = None, known_at: datetime | None = None, scope: str | None = None
    ) -> Answer:
        """What is in force on ``as_of``, by the record as it stood at ``known_at``."""
        from inforce.ask.answer import ask

        return ask(self._checkout, question, as_of, known_at, scope)

    @_in_step
    def check(self, text: str) -> list[Finding]:
        """Each use of a name that an accepted rename retired."""
        from inforce.checks.retired_names import check

        return check(self._checkout, text)

    @_in_step
    def fix(self, text: str, identifiers: bool = False) -> str:
        """The text with retired names replaced: in prose, or in code and paths too."""
        from inforce.checks.retired_names import fix

        return fix(self._checkout, text, identifiers)

    @_in_step
    def decide(self, text: str, session: str = "", statement: str | None = None) -> Claim:
        """Record one decision and scan it. A ``statement`` that says more than the text is refused."""
        from inforce.capture.decide import decide

        return decide(self._checkout, text, session, statement)

    @_in_step
    def capture(self, text: str, role: str = "user", session: str = "") -> list[Claim]:
        """Find and record the decisions in one turn of a conversation."""
        from inforce.capture.decide import capture

        return capture(self._checkout, text, role, session)

    @_in_step
    def conflicts(self, possible: bool = False) -> list[Conflict]:
        """The open conflicts, oldest first. With ``possible``, the doubtful pairs follow them."""
        return self._checkout.view().conflicts(possible)

    def accept(self, id: str, reason: str = "") -> Claim:
        """Rule that a claim is in force."""
        giving.accept(self._checkout, id, reason)
        return find_claim(self._checkout, id)

    def reject(self, id: str, reason: str = "") -> Claim:
        """Rule that a claim is not in force."""
        giving.reject(self._checkout, id, reason)
        return find_claim(self._checkout, id)

    def supersede(self, old_id: str, new_id: str, reason: str = "") -> None:
        """Rule that one claim replaces another."""
        giving.supersede(self._checkout, old_id, new_id, reason)

    def resolve(self, conflict_id: str, keep: Iterable[str], reason: str = "") -> None:
        """Close a conflict. Keeping every claim means that all hold; keeping none rejects them all."""
        giving.resolve(self._checkout, conflict_id, [keep] if isinstance(keep, str) else keep, reason)

    def undo(self) -> None:
        """Take back your latest verdict."""
        giving.undo(self._checkout)

    def __repr__(self) -> str:
        return f"Workspace.open({str(self.root)!r})"
