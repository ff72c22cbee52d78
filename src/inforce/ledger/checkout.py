"""A checkout: one working folder, and the store that it shares with the rest of its workspace."""

import getpass
import logging
import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path

from inforce import home
from inforce.core.errors import InforceError, NotFoundError, StoreError
from inforce.core.events import Body, Event, EventKind, LogEntry, new_event
from inforce.core.identity import short_id
from inforce.core.json_values import to_plain
from inforce.hook.shared.state import HookState
from inforce.ledger import membership, settings, snapshots
from inforce.ledger.settings import Settings
from inforce.ledger.source_versions import SERVER_CHECKOUT
from inforce.ledger.view import View, Views
from inforce.store.sqlite import Sqlite
from inforce.store.store import Store

ERASING_FILE = "erasing"  # there from before an erasure is committed until its last trace is gone


class Checkout:
    """On a team server there is no working folder, so ``root`` is None."""

    def __init__(self, store: Store, workspace: str, root: Path | None, actor: str) -> None:
        self.store = store
        self.workspace = workspace
        self.root = root
        self.actor = actor
        self.id = short_id(store.instance, root) if root else SERVER_CHECKOUT
        self.folder = Path(home.workspace_folder(workspace))
        # Whose files and sessions can be looked at. A server may have one.
        self.local: Checkout | None = self if root else None
        self._views = Views(store, self.id)
        self._settings: tuple[int, Settings] = (0, Settings())

    @classmethod
    def create(cls, folder: str | os.PathLike[str]) -> "Checkout":
        """Start a workspace here, or attach to the one that a committed settings file names."""
        root = Path(folder).resolve()
        try:
            root.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                settings.write_new(root)
            workspace = _workspace_id(root)
            home.attach(str(root), workspace)
        except OSError as error:
            cure = "choose a folder that can be written to (INFORCE_HOME moves the stored state)"
            raise InforceError(f"Cannot write {error.filename or root}: {error.strerror}; {cure}.") from None
        return cls._attached(root, workspace)

    @classmethod
    def open(cls, folder: str | os.PathLike[str] = ".") -> "Checkout":
        found = home.find_root(os.fspath(folder))
        if found is None:
            where = Path(folder).resolve()
            raise NotFoundError(
                f"No {home.SETTINGS_FILE} in or above {where}; run `inforce init` at the project's root."
            )
        root = Path(found)
        workspace = _workspace_id(root)
        if not home.is_attached(found, workspace):
            raise NotFoundError(f"This clone is not attached to its workspace yet; run `inforce init` in {root}.")
        store = store_file(workspace)
        if not os.path.lexists(store):
            cure = "to bring back its verdicts, restore a backup or run `inforce import` on an export"
            logging.getLogger("inforce").warning("The store at %s is gone, so this starts a new one; %s.", store, cure)
        return cls._attached(root, workspace)

    @classmethod
    def _attached(cls, root: Path, workspace: str) -> "Checkout":
        checkout = cls(Store(Sqlite(store_file(workspace)), workspace), workspace, root, local_user())
        with suppress(membership.TeamError):  # each exchange reports it, and `inforce join` must be able to mend it
            if member := membership.read(checkout.folder):
                checkout.actor = member.name
        if (checkout.folder / ERASING_FILE).exists():
            with suppress(StoreError):
                checkout._remove_traces()
        return checkout

    @property
    def settings(self) -> Settings:
        """Read again when the file changes, since a worker outlives an edit."""
        if self.root:
            with suppress(OSError):
                changed = (self.root / home.SETTINGS_FILE).stat().st_mtime_ns
                if changed != self._settings[0]:
                    self._settings = changed, settings.read(self.root)
        return self._settings[1]

    @property
    def joined(self) -> bool:
        """Whether this checkout has joined a team server."""
        return self.root is not None and (self.folder / membership.FILE).exists()

    @property
    def branch(self) -> str | None:
        return home.branch(str(self.root)) if self.root else None

    def view(self, as_of: date | None = None, known_at: datetime | None = None) -> View:
        return self._views.at(self.settings, as_of, known_at and known_at.astimezone(UTC))

    def event(self, kind: EventKind, body: object, time: datetime | None = None) -> Event:
        plain: Body = to_plain(body, sparse=True)
        return new_event(kind, plain, self.actor, time)

    def record(self, events: Sequence[Event]) -> list[LogEntry]:
        """Append to the log and tell the hooks. Inside a transaction, append directly and announce afterwards."""
        entries = self._append(events)
        self.recorded(entries)
        return entries

    def erase(self, events: Sequence[Event]) -> list[str]:
        """Record erasures. Returns a warning for each place that may still have the text."""
        self._append(events)
        warnings = self._remove_traces()
        self.announce()
        return warnings

    def recorded(self, entries: Sequence[LogEntry]) -> None:
        """What must follow an append, once it is committed."""
        if any(entry.event.kind is EventKind.ERASED for entry in entries):
            self._remove_traces()
        if entries:
            self.announce()

    def announce(self) -> None:
        if self.root:
            snapshots.changed(HookState(str(self.folder)))

    def _append(self, events: Sequence[Event]) -> list[LogEntry]:
        erasures = {event.id for event in events if event.kind is EventKind.ERASED}
        if self.root and erasures - self.store.log.known(list(erasures)):
            with suppress(OSError):  # the append fails too, and says why
                (self.folder / ERASING_FILE).touch()
        return self.store.append(events)

    def _remove_traces(self) -> list[str]:
        from inforce.ledger.erasure.traces import remove_traces

        warnings = remove_traces(self.store, self.folder, self.root, self.view())
        if self.root:
            (self.folder / ERASING_FILE).unlink(missing_ok=True)
        for warning in warnings:
            logging.getLogger("inforce").warning("%s", warning)
        return warnings


def store_file(workspace: str) -> Path:
    return Path(home.workspace_folder(workspace), home.STORE_FILE)


def _workspace_id(root: Path) -> str:
    settings.read(root)
    if workspace := home.workspace_id(str(root)):
        return workspace
    raise InforceError(f"The id in {root / home.SETTINGS_FILE} is not a UUID; restore it from version control.")


def local_user() -> str:
    try:
        return os.environ.get("INFORCE_ACTOR") or getpass.getuser()
    except (KeyError, OSError):
        return "unknown"
