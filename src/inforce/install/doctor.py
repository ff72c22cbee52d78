"""Checks every part, then sends real events through every hop."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from inforce import home, team
from inforce.core.errors import InforceError, StoreError
from inforce.hook.shared.snapshot import store_problem
from inforce.ingest import freshness
from inforce.install import rehearsal
from inforce.install.installing import hook_problem, installed_clients, outdated_installs
from inforce.ledger import settings
from inforce.ledger.checkout import Checkout
from inforce.worker.controls import state_at

_LOCK_SECONDS = 5
_MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    ok: bool
    detail: str  # what was found or, if it is not ok, the cause and the cure


def examine(folder: str) -> Iterator[Check]:
    """Parts that need a broken one are left out."""
    root = Path(home.find_root(folder) or str(Checkout.open(folder).root))
    for name, part in (("workspace", _workspace), ("store", _store)):
        yield (check := _check(name, part, root))
        if not check.ok:
            return
    parts = {"hash chain": _chain, "documents": _documents, "models": _models, "team server": _team, "hooks": _hooks}
    for name, part in parts.items():
        yield _check(name, part, root)
    yield _check("worker", rehearsal.reach_worker, root)
    yield from (Check(*hop) for hop in rehearsal.two_sessions())


def _check(name: str, part: Callable[[Path], str], root: Path) -> Check:
    try:
        return Check(name, True, part(root))
    except InforceError as error:
        return Check(name, False, str(error))
    except OSError as error:
        return Check(name, False, f"{error.strerror}: {error.filename}; make it readable and writable.")


def _workspace(root: Path) -> str:
    settings.read(root)
    state_at(str(root))
    return str(root)


def _store(root: Path) -> str:
    path = state_at(str(root)).store
    cure = "Restore it from a backup; or move it aside, then run `inforce import` on an export, or `inforce ingest`."
    if problem := store_problem(path, cure):
        raise StoreError(problem)
    try:
        with closing(sqlite3.connect(path, timeout=_LOCK_SECONDS, isolation_level=None)) as database:
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
            database.executescript("BEGIN IMMEDIATE; ROLLBACK")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise StoreError(f"The store at {path} is locked; end the process that is writing to it.") from None
        verdict = str(error)
    if verdict != "ok":
        raise StoreError(f"The store at {path} cannot be used ({verdict.splitlines()[-1]}). {cure}")
    waiting = Checkout.open(root).store.backlog.size()
    return f"{path}; {waiting:,} claims wait to be scanned, which `inforce sync` does" if waiting else path


def _chain(root: Path) -> str:
    log = Checkout.open(root).store.log
    if problem := log.verify():
        raise StoreError(f"The log's hash chain is broken: {problem}. Restore the store from a backup or an export.")
    return f"whole, over {log.head():,} events"


def _documents(root: Path) -> str:
    checkout = Checkout.open(root)
    if waiting := sorted(freshness.waiting(checkout, walk=True)):
        raise InforceError(f"Stale: {_some(waiting)} changed since the last reading; run `inforce sync`.")
    if unread := sorted(path for path, stamp in freshness.stamps(checkout).items() if not stamp):
        raise InforceError(f"Stale: {_some(unread)} can no longer be read; run `inforce ingest` for the cause.")
    count = len(checkout.view().sources)
    return f"{count:,} read, and none has changed since" if count else "none read yet; `inforce ingest` reads them"


def _some(paths: list[str]) -> str:
    more = f" and {len(paths) - _MOST_NAMED:,} more" if len(paths) > _MOST_NAMED else ""
    return ", ".join(paths[:_MOST_NAMED]) + more


def _models(root: Path) -> str:
    from inforce.capture.agent_turns import missing_models

    if (missing := missing_models()) is None:
        return "switched off by INFORCE_MODELS, so only rules and full-text search are used"
    if missing:
        raise InforceError(f"These do not load: {', '.join(missing)}. Run `inforce model` for the cause.")
    return "all load"


def _team(root: Path) -> str:
    team.exchange(checkout := Checkout.open(root), patient=True)
    if not (standing := team.standing(checkout)):
        return "not joined to one"
    kept = [f"{count:,} events stay here: {reason}" for reason, count in standing.kept.items()]
    return "; ".join([f"in step with {standing.url}, as {standing.name}", *kept])


def _hooks(root: Path) -> str:
    if os.path.exists(state_at(str(root)).paused):
        raise InforceError("The hooks are paused; run `inforce resume`.")
    if problem := hook_problem(root):
        raise InforceError(problem)
    clients = installed_clients(root)
    if not clients:
        return "not installed, unless by the Claude Code plugin"
    remarks = [f"installed for {', '.join(clients)}"]
    if "codex" in clients:
        remarks.append("Codex runs them only once you have trusted them with /hooks")
    remarks += [f"`{again}` would bring them up to date" for again in outdated_installs(root)]
    return "; ".join(remarks)
