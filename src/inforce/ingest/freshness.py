"""Keeps the record in step with a checkout's files, and says so where it is not."""

import json
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from weakref import WeakKeyDictionary

from inforce import files, home
from inforce.core.claims import Claim
from inforce.core.errors import StoreError, UnreadableError
from inforce.core.identity import checksum_of
from inforce.core.results import Answer, Conflict
from inforce.hook.shared.state import HookState
from inforce.ledger.checkout import Checkout
from inforce.ledger.source_versions import SERVER_CHECKOUT, Listing

_MISSING, _UNREADABLE = "missing", "unreadable"
_MOST_WHILE_ASKING = 20  # files; more are left to the worker
_PATIENCE, _LONGEST_READING = 5.0, 600.0
_SHARE_OF_TIME_FOR_WALKS = 0.01
_CAVEAT = "{} has changed since it was read, and may no longer say this"


@dataclass
class _Seen:
    """What is known of a checkout's files, so that only those whose stamp has changed are opened."""

    checksums: dict[str, list[str]] = field(default_factory=dict)  # path -> its stamp, and its checksum then
    refused: dict[str, str] = field(default_factory=dict)  # path -> the checksum with which it could not be read
    found: list[str] = field(default_factory=list)  # by the last walk
    watched: dict[str, str] = field(default_factory=dict)  # the stamps of the folders where new files would appear
    next_walk: float = 0


class _FileWatch:
    def __init__(self, root: Path, state: HookState) -> None:
        self._root, self._file = str(root), state.stamps(str(root))
        self._as_read: tuple[Listing | None, dict[str, str]] = (None, {})
        self.was_behind = True  # at the last look
        try:
            self.seen = _Seen(**json.loads(files.read(self._file)))
        except (ValueError, TypeError):
            self.seen = _Seen()

    def as_read(self, checkout: Checkout) -> dict[str, str]:
        """The checksum with which each of this folder's sources was read."""
        listing, records = checkout.view().listing, checkout.store.records
        if self._as_read[0] is not listing:
            versions, uploaded = records.versions(), {version for _, version in records.listings(SERVER_CHECKOUT)}
            own = {path: versions.get(version) for path, version in listing.versions.items() if version not in uploaded}
            if listing.borrowed and not any(os.path.exists(os.path.join(self._root, path)) for path in own):
                own = {}  # an import, in a folder that has none of its files
            self._as_read = listing, {path: version.checksum for path, version in own.items() if version}
        return self._as_read[1]

    def checksums(self, paths: Iterable[str]) -> dict[str, str]:
        known = self.seen.checksums
        stamps = {path: files.stamp(os.path.join(self._root, path)) for path in paths}
        changed = [path for path, stamp in stamps.items() if known.get(path, [""])[0] != stamp]
        if changed:
            known = self.seen.checksums = known | {path: [stamps[path], self._checksum(path)] for path in changed}
            self.save()
        return {path: known[path][1] for path in stamps}

    def documents(self, checkout: Checkout, walk: bool) -> list[str]:
        """The files that `ingest` would read. The folders are walked when one changes, and now and then."""
        seen = self.seen
        if walk or time.time() >= seen.next_walk or any(files.stamp(f) != stamp for f, stamp in seen.watched.items()):
            from inforce.ingest.discovery import files_in

            began = time.time()
            before = self._watched(seen.found)
            seen.found = files_in(Path(self._root), checkout.view().listing.places)
            seen.watched = self._watched(seen.found) | before  # a change during the walk brings another
            seen.next_walk = began + max(1, (time.time() - began) / _SHARE_OF_TIME_FOR_WALKS)
            self.save()
        return seen.found

    def save(self) -> None:
        with suppress(OSError):  # an agent's sandbox may forbid it
            files.write_private(self._file, json.dumps(vars(self.seen)))

    def _watched(self, found: list[str]) -> dict[str, str]:
        folders = {".", *(str(folder) for path in found for folder in PurePosixPath(path).parents)}
        paths = [os.path.join(self._root, folder) for folder in folders]
        if git := home.git_folder(self._root):
            paths.append(os.path.join(git, "logs", "HEAD"))  # grows with each pull and change of branch
        return {path: files.stamp(path) for path in paths}

    def _checksum(self, path: str) -> str:
        from inforce.documents.walk import read_bytes

        file = Path(self._root, path)
        if not os.path.isfile(file):
            return _MISSING
        try:
            # A listed file may have become a link out of the workspace.
            return checksum_of(read_bytes(file)) if file.resolve().is_relative_to(self._root) else _MISSING
        except UnreadableError:
            return _UNREADABLE


_watches: WeakKeyDictionary[Checkout, _FileWatch] = WeakKeyDictionary()


def stamps(checkout: Checkout) -> dict[str, str]:
    """The stamp of each source whose file is as it was read, and an empty one for each that is not."""
    watch = _watch(checkout)
    if watch is None:
        return {}
    as_read = watch.as_read(checkout)
    now = watch.checksums(as_read)
    return {path: watch.seen.checksums[path][0] if now[path] == as_read[path] else "" for path in as_read}


def waiting(checkout: Checkout, *, walk: bool = False) -> dict[str, str]:
    """The files that were changed, added or removed since they were read, each with its checksum now.

    A file that could not be read is left out until it changes again.
    """
    watch = _watch(checkout)
    if watch is None:
        return {}
    as_read = watch.as_read(checkout)
    if not as_read and checkout.view().listing.borrowed:
        return {}
    now = watch.checksums([*as_read, *watch.documents(checkout, walk)])
    changed = {path: checksum for path, checksum in now.items() if checksum != as_read.get(path, _MISSING)}
    readable = {path: checksum for path, checksum in changed.items() if checksum != watch.seen.refused.get(path)}
    watch.was_behind = bool(readable)
    return readable


def reading(checkout: Checkout, patience: float = _LONGEST_READING) -> files.Lock:
    """The lock that keeps two processes from reading the same changes."""
    return files.Lock(HookState(str(checkout.folder)).reading_lock(str(checkout.root)), patience)


def refresh(checkout: Checkout, *, walk: bool = False, patience: float = 0) -> int:
    """Read what has changed, and return the number of files. It leaves them to a process that is at it already."""
    watch = _watch(checkout)
    if watch is None or not waiting(checkout, walk=walk):
        return 0
    from inforce.documents.walk import read_bytes
    from inforce.ingest.intake import take_in

    with reading(checkout, patience) as has_lock:
        changed = waiting(checkout) if has_lock else {}
        if not changed:
            return 0
        gone = [path for path, checksum in changed.items() if checksum == _MISSING]
        loaders = {path: partial(read_bytes, Path(str(checkout.root), path)) for path in changed if path not in gone}
        take_in(checkout, loaders, gone)
        as_read = watch.as_read(checkout)
        watch.seen.refused |= {path: changed[path] for path in loaders if changed[path] != as_read.get(path)}
        watch.save()
    return len(changed)


def catch_up_quickly(checkout: Checkout) -> None:
    """Read a few changed files now, or have the worker read many. Where nothing can be written, do neither."""
    with suppress(OSError, StoreError):
        count = len(waiting(checkout))
        if count > _MOST_WHILE_ASKING:
            from inforce.hook.shared import catch_up

            state = HookState(str(checkout.folder))
            state.mark_active(str(checkout.root))
            catch_up.start_worker(state)
        elif count:
            refresh(checkout, patience=_PATIENCE)


def marked(checkout: Checkout, claims: list[Claim]) -> list[Claim]:
    """The claims, with a caveat on each whose file is no longer as it was read."""
    watch = _watch(checkout)
    as_read = watch.as_read(checkout) if watch else {}
    now = watch.checksums({claim.path for claim in claims if claim.path in as_read and claim.path}) if watch else {}
    stale = {path for path, checksum in now.items() if checksum != as_read[path]}
    return [
        replace(claim, caveat="; ".join(filter(None, [claim.caveat, _CAVEAT.format(claim.path)])))
        if claim.path in stale
        else claim
        for claim in claims
    ]


def marked_answer(checkout: Checkout, answer: Answer) -> Answer:
    """The answer with ``marked`` claims, and a note while any file waits to be read."""
    if governing := answer.governing:
        [governing] = marked(checkout, [governing])
    notes = [f"{_CAVEAT.format(governing.path)}."] if governing and governing != answer.governing else []
    watch = _watch(checkout)
    count = len(waiting(checkout)) if watch and watch.was_behind else 0
    if count:
        notes.append(f"Changes to {count:,} file{'s' * (count > 1)} are not read yet; `inforce sync` reads them.")
    dissent, related = marked(checkout, answer.dissent), marked(checkout, answer.related)
    return replace(answer, governing=governing, dissent=dissent, related=related, notes=[*answer.notes, *notes])


def marked_conflicts(checkout: Checkout, conflicts: list[Conflict]) -> list[Conflict]:
    claims = {claim.id: claim for claim in marked(checkout, [claim for each in conflicts for claim in each.claims])}
    return [
        replace(
            each,
            claims=[claims[claim.id] for claim in each.claims],
            governing=each.governing and claims.get(each.governing.id, each.governing),
        )
        for each in conflicts
    ]


def _watch(checkout: Checkout) -> _FileWatch | None:
    """The checkout's watch. None on a server, and until a person has had documents read."""
    if checkout.root is None or not checkout.view().listing.places:
        return None
    if checkout not in _watches:
        _watches[checkout] = _FileWatch(checkout.root, HookState(str(checkout.folder)))
    return _watches[checkout]
