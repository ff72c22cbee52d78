"""Whether each part of a workspace is sound: its settings, store, log, documents, models and team server."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

from inforce import home, team
from inforce.controls.hooks import state_at
from inforce.core.errors import InforceError, StoreError
from inforce.hook.shared.snapshot import store_problem
from inforce.ingest import freshness
from inforce.ledger import settings
from inforce.ledger.checkout import Checkout

_LOCK_SECONDS = 5
_MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class Diagnosis:
    name: str
    ok: bool
    detail: str  # what was found or, if it is not ok, the cause and the cure
    warning: str = ""  # what deserves attention though the part works

    @classmethod
    def of(cls, name: str, examine: Callable[[], str | tuple[str, str]]) -> Self:
        """``examine`` returns the detail, alone or with a warning, and raises if the part is broken."""
        try:
            found = examine()
        except InforceError as error:
            return cls(name, False, str(error))
        except OSError as error:
            return cls(name, False, f"{error.strerror}: {error.filename}; make it readable and writable.")
        return cls(name, True, found) if isinstance(found, str) else cls(name, True, *found)


def diagnose(folder: str) -> Iterator[Diagnosis]:
    """A diagnosis of each part. A broken workspace or store is the last, since the other parts need it."""
    root = Path(home.find_root(folder) or str(Checkout.open(folder).root))
    for name, part in (("workspace", _workspace), ("store", _store)):
        found = Diagnosis.of(name, partial(part, root))
        yield found
        if not found.ok:
            return
    yield Diagnosis.of("hash chain", partial(_chain, root))
    yield Diagnosis.of("documents", partial(_documents, root))
    yield Diagnosis.of("models", _models)
    yield Diagnosis.of("team server", partial(_team, root))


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
            (result,) = database.execute("PRAGMA quick_check(1)").fetchone()
            database.executescript("BEGIN IMMEDIATE; ROLLBACK")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise StoreError(f"The store at {path} is locked; end the process that is writing to it.") from None
        result = str(error)
    if result != "ok":
        raise StoreError(f"The store at {path} cannot be used ({result.splitlines()[-1]}). {cure}")
    waiting = Checkout.open(root).store.backlog.size()
    return f"{path}; {waiting:,} claims wait to be scanned, which `inforce sync` does" if waiting else path


def _chain(root: Path) -> str:
    log = Checkout.open(root).store.log
    if problem := log.verify():
        raise StoreError(f"The log's hash chain is broken: {problem}. Restore the store from a backup or an export.")
    return f"whole, over {log.head():,} events"


def _documents(root: Path) -> str | tuple[str, str]:
    """How many are read. An edit that waits is only a warning, since the next question or hook event reads it."""
    checkout = Checkout.open(root)
    waiting = sorted(freshness.waiting(checkout, walk=True))
    unread = sorted(path for path, stamp in freshness.stamps(checkout).items() if not (stamp or path in waiting))
    if unread:
        raise InforceError(f"Stale: {_some(unread)} can no longer be read; run `inforce ingest` for the cause.")
    count = len(checkout.view().sources)
    if waiting:
        return f"{count:,} read", f"Stale: {_some(waiting)} changed since the last reading; run `inforce sync`."
    return f"{count:,} read, and none has changed since" if count else "none read yet; `inforce ingest` reads them"


def _some(paths: list[str]) -> str:
    more = f" and {len(paths) - _MOST_NAMED:,} more" if len(paths) > _MOST_NAMED else ""
    return ", ".join(paths[:_MOST_NAMED]) + more


def _models() -> str:
    from inforce.models import catalogue, loading

    if loading.switched_off():
        return "switched off by INFORCE_MODELS, so only rules and full-text search are used"
    missing = [f"the {model.use} model" for model in catalogue.MODELS if loading.load(model) is None]
    if missing:
        raise InforceError(f"These do not load: {', '.join(missing)}. Run `inforce model` for the cause.")
    return "all load"


def _team(root: Path) -> str:
    checkout = Checkout.open(root)
    team.exchange(checkout, patient=True)
    report = team.report(checkout)
    if report is None:
        return "not joined to one"
    kept = [f"{count:,} events stay here: {reason}" for reason, count in report.kept.items()]
    return "; ".join([f"in step with {report.url}, as {report.name}", *kept])
