"""``Workspace``, the one facade: every use case, with the team's pull and push. Each loads when it is first called."""

from __future__ import annotations

import logging
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Concatenate, ParamSpec, Self, TypeVar

from inforce import home, team
from inforce.core.checks import Check, CheckKind
from inforce.core.claims import Claim, Kind, Speaker, State
from inforce.core.event_bodies import Action
from inforce.core.motions import Motion
from inforce.core.results import Answer, Comparison, Conflict, Finding
from inforce.core.rulings import Ruling
from inforce.core.sources import Source
from inforce.ingest import freshness
from inforce.ledger import branches, claim_history, lookup
from inforce.ledger.checkout import Checkout
from inforce.ledger.claim_history import History
from inforce.ledger.decisions import decisions_with_copies
from inforce.ledger.progress import Progress, silent
from inforce.ledger.verdict_log import VerdictLog
from inforce.transfer import rulings_merge

if TYPE_CHECKING:
    from inforce.checks.listing import Enforced
    from inforce.checks.project import ProjectChecker
    from inforce.doctor.parts import Diagnosis
    from inforce.erasure.erase import EraseReport
    from inforce.ingest.intake import IngestReport
    from inforce.install.installing import InstallReport
    from inforce.ledger.sessions import Session
    from inforce.register.register import Register
    from inforce.team.joining import JoinReport
    from inforce.verdicts.review import Review
    from inforce.worker.jobs import SyncReport

StrPath = str | os.PathLike[str]
P = ParamSpec("P")
T = TypeVar("T")


def _in_step(method: Callable[Concatenate[Workspace, P], T]) -> Callable[Concatenate[Workspace, P], T]:
    """On a checkout that has joined a team server, pull before the method and push after it."""

    @wraps(method)
    def in_step(workspace: Workspace, /, *arguments: P.args, **keywords: P.kwargs) -> T:
        with workspace.batch():
            return method(workspace, *arguments, **keywords)

    return in_step


def _several(given: str | Iterable[str]) -> tuple[str, ...]:
    """The texts as a tuple. A lone string is one text, and not its letters."""
    return (given,) if isinstance(given, str) else tuple(given)


def _warn_if_not_compared(claims: Sequence[Claim]) -> None:
    """Log that a decision is in another language, since silence would read as an all-clear."""
    from inforce.language.english import is_english

    if not all(is_english(claim.quote) for claim in claims):
        logging.getLogger("inforce").warning("Not compared with other decisions: only English is. It can be searched.")


class Workspace:
    """A project's record of which decisions are in force. Safe to share between threads and processes."""

    SETTINGS_FILE = home.SETTINGS_FILE
    RULINGS_FILE = home.RULINGS_FILE

    def __init__(self, checkout: Checkout, actor: str | None = None) -> None:
        """Use ``create`` or ``open``."""
        self._checkout = checkout
        self._thread = threading.local()
        if actor and not checkout.joined:
            checkout.actor = actor
        rulings_merge.merge_if_possible(checkout)

    @classmethod
    def create(cls, folder: StrPath = ".", actor: str | None = None) -> Workspace:
        """Write ``folder/inforce.toml``, or attach this clone to the workspace that the file already names."""
        return cls(Checkout.create(folder), actor)

    @classmethod
    def open(cls, folder: StrPath = ".", actor: str | None = None) -> Workspace:
        """Open the workspace in or above this folder. ``actor`` signs its events, unless a team's token does."""
        return cls(Checkout.open(folder), actor)

    @staticmethod
    def find_root(folder: StrPath = ".") -> Path | None:
        """The root of the workspace in or above this folder, if there is one. Nothing is opened."""
        root = home.find_root(os.fspath(folder))
        return Path(root) if root else None

    @property
    def id(self) -> str:
        """The id in ``inforce.toml``."""
        return self._checkout.workspace

    @property
    def root(self) -> Path:
        """The folder that holds ``inforce.toml``."""
        assert self._checkout.root
        return self._checkout.root

    @property
    def actor(self) -> str:
        """The name on this workspace's decisions and verdicts."""
        return self._checkout.actor

    def close(self) -> None:
        """Let go of the store's file. A later call opens it again."""
        self._checkout.store.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Workspace.open({str(self._checkout.root)!r})"

    # Reading

    @_in_step
    def ingest(self, paths: StrPath | Iterable[StrPath] = (), progress: Progress = silent) -> IngestReport:
        """Read files and folders, and return once they are searchable and scanned for conflicts."""
        from inforce.ingest.checkout_files import ingest

        rulings_merge.merge_if_possible(self._checkout)
        with freshness.reading(self._checkout):
            return ingest(self._checkout, [paths] if isinstance(paths, str | os.PathLike) else paths, progress)

    @_in_step
    def take_in(self, files: Mapping[str, Callable[[], bytes]], gone: Sequence[str] = ()) -> IngestReport:
        """As ``ingest``, for documents that are not on disk: each path, and a function that gives its bytes."""
        from inforce.ingest.intake import take_in

        return take_in(self._checkout, files, gone)

    @staticmethod
    def warm_up() -> None:
        """Load now the models that the first decision would otherwise wait for."""
        from inforce.worker.warming import warm_up

        warm_up()

    def settle(self, soon: bool = False) -> None:
        """Index and compare the claims that are queued. With ``soon``, only if they are few."""
        from inforce.indexing.backlog import settle, settle_soon

        if soon:
            settle_soon(self._checkout)
        else:
            settle(self._checkout)

    @_in_step
    def sources(self) -> list[Source]:
        """The files that this checkout has read, by path."""
        return sorted(self._checkout.view().sources.values(), key=lambda source: source.path)

    @_in_step
    def claims(self, text: str = "", kind: Kind | None = None, state: State | None = None) -> list[Claim]:
        """The claims that have every word of the text: the sources' in reading order, then the sessions'."""
        found = lookup.search_claims(self._checkout, text, kind and Kind(kind), state and State(state))
        return freshness.marked(self._checkout, found)

    @_in_step
    def session_claims(self) -> list[Claim]:
        """What was decided in sessions, in every state, oldest first."""
        return self._checkout.view().session_claims()

    @_in_step
    def claim(self, id: str) -> Claim:
        """The claim with this id, or with the one id that starts like this."""
        return freshness.marked(self._checkout, [lookup.find_claim(self._checkout, id)])[0]

    @_in_step
    def decisions(self) -> list[Claim]:
        """The rules and decisions in force, one claim for each however many copies it has."""
        return freshness.marked(self._checkout, [copies[0] for copies in decisions_with_copies(self._checkout.view())])

    @_in_step
    def register(self) -> Register:
        """The decisions arranged for people: filtered and grouped, as Markdown, or written out as a record."""
        from inforce.register.register import Register

        return Register(self._checkout)

    @_in_step
    def show(self, id: str) -> History:
        """A claim, with everything that has happened to it."""
        return replace(claim_history.history(self._checkout, id), claim=self.claim(id))

    @_in_step
    def ask(
        self,
        question: str,
        as_of: date | str | None = None,
        known_at: date | str | None = None,
        scope: str | None = None,
    ) -> Answer:
        """What is in force on ``as_of``, by the record as it stood at ``known_at``."""
        from inforce.ask.answer import ask

        if known_at:
            return ask(self._checkout, question, as_of, known_at, scope)
        freshness.catch_up_quickly(self._checkout)
        return freshness.marked_answer(self._checkout, ask(self._checkout, question, as_of, None, scope))

    # Checking

    @_in_step
    def check(self, text: str, path: str = "") -> list[Finding]:
        """Each use of a retired name and, for a text with a path, each place that goes against a check."""
        from inforce.checks.single_text import check

        return check(self._checkout, text, path)

    @_in_step
    def fix(self, text: str, identifiers: bool = False) -> str:
        """The text with retired names replaced: in prose, or in code and paths too."""
        from inforce.checks.single_text import fix

        return fix(self._checkout, text, identifiers)

    @classmethod
    def checker(cls, folder: StrPath = ".", paths: Iterable[StrPath] = ()) -> ProjectChecker:
        """The checker of the workspace around ``folder``, or else around one of the ``paths``.

        A clone with no store, as in CI, gets one from its rulings file.
        """
        from inforce.checks.project import open_checker

        def pulled(root: StrPath) -> Checkout:
            with cls.open(root).batch() as workspace:
                return workspace._checkout

        return open_checker(folder, paths, pulled)

    @_in_step
    def checks(self) -> list[Enforced]:
        """The claims that have checks in force."""
        from inforce.checks.listing import in_force

        return in_force(self._checkout)

    @_in_step
    def checks_of(self, id: str, count: bool = True) -> Enforced:
        """A claim's checks, or those that accepting it would attach, with how many places go against them."""
        from inforce.checks.listing import of_claim

        return of_claim(self._checkout, id, count)

    def suggest_checks(self, id: str) -> Enforced:
        """The checks that the language model suggests for a claim. None counts until it is enforced."""
        from inforce.checks.suggesting import suggest

        return suggest(self._checkout, id)

    def enforce(self, id: str, checks: Iterable[Check], reason: str = "") -> Enforced:
        """Accept a claim with these checks in place of its own."""
        return self.checks_of(self._rule_on(Motion(Action.ACCEPT, id, checks=tuple(checks)), reason).id)

    @_in_step
    def edit_checks(
        self,
        ids: str | Iterable[str],
        *,
        add: Iterable[tuple[CheckKind, str]] = (),
        remove: str | Iterable[str] = (),
        drop: bool = False,
        paths: str | Iterable[str] = (),
        everywhere: bool = False,
        warns: bool | None = None,
        reason: str = "",
    ) -> Ruling:
        """Accept claims with their checks changed, as one verdict.

        ``add`` takes kinds with patterns, ``remove`` takes patterns, and ``drop`` removes every check that there was.
        ``paths``, ``everywhere`` and ``warns`` change the added checks or, if none is added, those that are left.
        """
        from inforce.verdicts.check_edits import CheckEdit, motions_for

        edit = CheckEdit(
            add=tuple(add),
            remove=_several(remove),
            drop=drop,
            paths=_several(paths),
            everywhere=everywhere,
            warns=warns,
        )
        return self.rule(motions_for(self._checkout, _several(ids), edit), reason)

    def remaining_uses(self, id: str) -> int:
        """How often this checkout's files still use the old name of a rename."""
        from inforce.checks.single_text import remaining_uses

        return remaining_uses(self._checkout, self.claim(id))

    # Deciding

    @_in_step
    def decide(self, text: str, session: str = "", statement: str | None = None) -> Claim:
        """Record one decision and scan it. A ``statement`` that says more than the text is refused."""
        from inforce.capture.decide import decide

        claim = decide(self._checkout, text, session, statement)
        _warn_if_not_compared([claim])
        return claim

    @_in_step
    def propose(self, text: str, session: str = "", statement: str | None = None) -> Claim:
        """As ``decide``, for an agent's own choice."""
        from inforce.capture.decide import decide

        return decide(self._checkout, text, session, statement, Speaker.AGENT)

    @_in_step
    def capture(self, text: str, role: str = "user", session: str = "") -> list[Claim]:
        """Find and record the decisions in one turn of a conversation."""
        from inforce.capture.decide import capture

        claims = capture(self._checkout, text, role, session)
        _warn_if_not_compared(claims)
        return claims

    @_in_step
    def predecessors(self, id: str) -> list[Claim]:
        """The claims that this one has taken the place of."""
        return self._checkout.view().predecessors(self.claim(id).id)

    @_in_step
    def conflicts(self, possible: bool = False) -> list[Conflict]:
        """The open conflicts, oldest first. With ``possible``, the doubtful pairs follow them."""
        return freshness.marked_conflicts(self._checkout, self._checkout.view().conflicts(possible))

    @_in_step
    def conflicts_of(self, claim_ids: str | Iterable[str]) -> list[Conflict]:
        """The open conflicts that any of these claims is in, oldest first."""
        return freshness.marked_conflicts(self._checkout, lookup.conflicts_of(self._checkout, _several(claim_ids)))

    @_in_step
    def conflict(self, id: str) -> Conflict:
        """The open conflict with this id. The error for a closed one says who closed it."""
        return lookup.find_conflict(self._checkout, id)[0]

    @_in_step
    def explain(self, first_id: str, second_id: str) -> Comparison:
        """How two claims were judged, and why. A pair that was never stored is judged now."""
        first, second = self.claim(first_id), self.claim(second_id)
        stored = claim_history.judgement(self._checkout, first.id, second.id)
        if stored:
            return stored
        from inforce.language.compare import compare_claims

        return compare_claims(first, second)

    # Ruling

    @_in_step
    def review(self) -> Review:
        """What waits for a verdict."""
        from inforce.verdicts.review import review

        return review(self._checkout.view())

    @_in_step
    def verdicts(self) -> list[Ruling]:
        """Every verdict in the order of the log, undone ones and their undos included."""
        return VerdictLog(self._checkout.store).history()

    def rule(self, motions: Sequence[Motion], reason: str = "") -> Ruling:
        """Record several motions as one verdict, which ``undo`` takes back in one step."""
        from inforce.verdicts import giving

        return giving.rule(self._checkout, motions, reason)

    def accept(self, id: str, reason: str = "") -> Claim:
        """Rule that a claim is in force."""
        return self._rule_on(Motion(Action.ACCEPT, id), reason)

    def reject(self, id: str, reason: str = "") -> Claim:
        """Rule that a claim is not in force."""
        return self._rule_on(Motion(Action.REJECT, id), reason)

    def supersede(self, old_id: str, new_id: str, reason: str = "") -> None:
        """Rule that one claim replaces another."""
        self.rule([Motion(Action.SUPERSEDE, old_id, successor=new_id)], reason)

    def resolve(self, conflict_id: str, keep: Iterable[str], reason: str = "") -> None:
        """Close a conflict. Keeping every claim means that all hold; keeping none rejects them all."""
        self.rule([Motion(Action.RESOLVE, conflict_id, keep=_several(keep))], reason)

    def dismiss(self, id: str, reason: str = "") -> None:
        """Say that a conflict, a rename or a captured decision is a misreading."""
        self.rule([Motion(Action.DISMISS, id)], reason)

    def amend(self, id: str, text: str = "", reason: str = "", *, old: str = "", new: str = "") -> Claim:
        """Record the right decision in place of a claim or of every side of a conflict, or a rename's right names."""
        return self._rule_on(Motion(Action.AMEND, id, text=text, old=old, new=new), reason)

    def pin(self, id: str) -> Claim:
        """Tell every agent session of this claim when it starts."""
        return self._rule_on(Motion(Action.PIN, id))

    def unpin(self, id: str) -> Claim:
        """Deliver this claim only when it is relevant."""
        return self._rule_on(Motion(Action.UNPIN, id))

    def ban(self, id: str, pattern: str, glob: str | None = None, reason: str = "") -> Claim:
        """Enforce an accepted claim by a regular expression that must not be written."""
        return self._rule_on(Motion(Action.BAN, id, pattern=pattern, glob=glob), reason)

    def undo(self, verdict_id: str | None = None) -> Ruling:
        """Take back a verdict, by default your latest, and return it."""
        from inforce.verdicts import giving

        return giving.undo(self._checkout, verdict_id)

    def _rule_on(self, motion: Motion, reason: str = "") -> Claim:
        """Record one motion, and return the claim that it is about, as it now stands."""
        ruling = self.rule([motion], reason)
        return lookup.find_claim(self._checkout, ruling.verdict.claims[0])

    # Coding agents

    @staticmethod
    def installable() -> tuple[str, ...]:
        """What ``install`` takes: each client that has hooks, and the name that stands for all the others."""
        from inforce.install import clients

        return clients.INSTALLABLE

    def install(self, client: str, *, project: bool = False) -> InstallReport:
        """Add the hooks and the MCP server to a client's settings: the user's or, with ``project``, the shared ones."""
        from inforce.install import clients, installing

        report = installing.install(client, self.root, project=project)
        if client != clients.NO_HOOKS:
            self.brief(client)  # makes the snapshot, so that the first session need not wait for it
        return report

    @staticmethod
    def uninstall(client: str, folder: StrPath = ".", *, project: bool = False) -> list[Path]:
        """Take out what ``install`` added, and return the files that changed. It works where ``open`` fails."""
        from inforce.install import installing

        root = Workspace.find_root(folder) or Path(folder).resolve()
        return installing.uninstall(client, root, project=project)

    @_in_step
    def brief(self, client: str = "claude-code", *, whole: bool = False) -> str:
        """What a new session of this client is told. ``whole`` has no budget."""
        from inforce.worker.briefing import brief

        return brief(self._checkout, client, whole=whole)

    def sessions(self) -> list[Session]:
        """The agent sessions of the last 30 days on this machine, the most recently active first."""
        from inforce.controls.hooks import Hooks

        return Hooks(self.root).sessions()

    def sync(self) -> SyncReport:
        """Read changed documents and queued turns, talk to the team server, and bring the hooks up to date."""
        from inforce.worker import jobs

        return jobs.sync(self._checkout)

    @staticmethod
    def diagnose(folder: StrPath = ".") -> Iterator[Diagnosis]:
        """A diagnosis of each part, and of a real event sent through each hop. It works where ``open`` fails."""
        from inforce.doctor.hooks import examine

        return examine(os.fspath(folder))

    # Moving and erasing the record

    def export(self) -> Iterator[str]:
        """The whole log, as the lines of a JSON Lines file."""
        from inforce.transfer import export_file

        with self.batch():
            return export_file.export(self._checkout)

    @_in_step
    def export_rulings(self) -> Path:
        """Write the rulings file, to be committed, and return its path."""
        return rulings_merge.write(self._checkout)

    @_in_step
    def import_log(self, file: StrPath | BinaryIO | Iterable[str], progress: Progress = silent) -> int:
        """Add an export's events, all or none, from a path, an open file or its lines. Returns how many were new."""
        from inforce.transfer import export_file

        return export_file.load_file(self._checkout, file, progress)

    @_in_step
    def containing(self, id: str) -> list[Claim]:
        """The other claims that have this one's words in theirs, which ``erase`` keeps unless it is told not to."""
        from inforce.erasure.erase import containing

        return containing(self._checkout, id)

    @_in_step
    def erase(self, id: str, containing: bool = False) -> EraseReport:
        """Remove a claim and its copies for good and, with ``containing``, every claim that has its words."""
        from inforce.erasure.erase import erase

        return erase(self._checkout, id, containing)

    # Teams

    @classmethod
    def join(cls, url: str, token: str, folder: StrPath = ".", progress: Progress = silent) -> JoinReport:
        """Move the checkout in or above this folder to a team server, with its history."""
        from inforce.team import joining

        return joining.join(folder, url, token, progress)

    def leave(self) -> None:
        """Forget the team server and the token. The store keeps all that it has."""
        from inforce.team import joining

        joining.leave(self._checkout)

    @contextmanager
    def batch(self) -> Iterator[Self]:
        """Pull from the team server once before the block and push once after it, and not around each call in it."""
        if getattr(self._thread, "is_in_batch", False):
            yield self
            return
        with team.in_step(self._checkout):
            branches.note_deleted(self._checkout)
            self._thread.is_in_batch = True
            try:
                yield self
            finally:
                self._thread.is_in_batch = False
