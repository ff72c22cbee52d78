"""Watches the branches on which decisions were made, and records what became of those that are deleted.

Git forgets a branch's tip, and that it was pushed, along with the branch. So both are noted while it lives.
"""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from inforce.core.claims import Wording
from inforce.core.errors import StoreError
from inforce.core.event_bodies import Fate, Said
from inforce.core.events import EventKind
from inforce.core.identity import short_id
from inforce.core.json_values import from_plain, to_plain
from inforce.files import write_whole
from inforce.git import GitError
from inforce.ledger.checkout import Checkout
from inforce.ledger.git import Repository
from inforce.ledger.source_versions import DEFAULT_BRANCHES

_FOLDER = "branches"


@dataclass(frozen=True, slots=True, kw_only=True)
class _WatchedBranch:
    repository: str
    branch: str  # as its decisions name it
    renamed_to: str = ""
    tip: str
    first_decided: datetime
    last_decided: datetime
    is_pushed: bool = False  # or may have been
    fate: Fate = Fate.KEPT  # as last recorded
    refs: str = ""  # a digest of when git last changed anything that bears on it

    @property
    def name(self) -> str:
        return self.renamed_to or self.branch


def watch(checkout: Checkout) -> None:
    """Start or go on watching the current branch. Call it just before a decision is recorded."""
    branch = checkout.branch
    if checkout.root is None or branch is None or branch in DEFAULT_BRANCHES:
        return
    with suppress(GitError, OSError):  # the decision then lapses as any other does
        repository = Repository(checkout.root)
        if tip := repository.tip(branch):
            folder, now = repository.common_folder(), datetime.now(UTC)
            file = checkout.folder / _FOLDER / f"{short_id(folder, branch)}.json"
            watched = _read(file)
            if watched is None or _has_given_up_its_name(repository, watched):
                watched = _WatchedBranch(repository=folder, branch=branch, tip=tip, first_decided=now, last_decided=now)
            _write(file, replace(watched, tip=tip, last_decided=now))


def note_deleted(checkout: Checkout) -> None:
    """Record the fate of each watched branch that is gone. Git runs only if its files show a change."""
    if checkout.root is None:
        return
    for file in (checkout.folder / _FOLDER).glob("*.json"):
        with suppress(GitError, OSError, StoreError):
            watched = _read(file)
            lapse = timedelta(days=checkout.settings.lapse_days)
            if watched is None or datetime.now(UTC) - watched.last_decided > lapse:
                file.unlink()
                continue
            refs = _refs_digest(watched)
            if refs != watched.refs:
                _look_again(checkout, file, replace(watched, refs=refs))


def _has_given_up_its_name(repository: Repository, watched: _WatchedBranch) -> bool:
    return watched.fate is not Fate.KEPT or repository.last_name(watched.name, watched.first_decided) != watched.branch


def _look_again(checkout: Checkout, file: Path, watched: _WatchedBranch) -> None:
    assert checkout.root
    repository = Repository(checkout.root)
    if repository.common_folder() != watched.repository:  # another clone's branch
        return
    is_pushed = watched.is_pushed or repository.is_pushed(watched.name)
    if watched.fate is Fate.KEPT:  # it lived until the last look
        is_pushed = is_pushed or repository.may_have_pushed(watched.first_decided)
        watched = replace(watched, renamed_to=repository.last_name(watched.name, watched.first_decided))
    tip = repository.tip(watched.name)
    if tip and watched.fate is Fate.KEPT:
        _write(file, replace(watched, tip=tip, is_pushed=is_pushed))
        return
    last_tip = watched.tip
    try:
        if watched.fate is Fate.KEPT:
            last_tip = repository.last_tip(watched.name, watched.tip)
        fate = repository.fate(last_tip)
    except GitError:  # its commits have been pruned
        fate = Fate.DOUBTFUL if watched.fate is Fate.KEPT else watched.fate
    if fate is Fate.ABANDONED and is_pushed:
        fate = Fate.DOUBTFUL
    if fate is not watched.fate:
        _record(checkout, watched, fate)
    if fate is Fate.KEPT and not tip:
        file.unlink()
    else:  # its changes may yet turn up, with the next pull
        _write(file, replace(watched, tip=last_tip, is_pushed=is_pushed, fate=fate))


def _record(checkout: Checkout, watched: _WatchedBranch, fate: Fate) -> None:
    said_there = [
        claim.id
        for claim in checkout.view().everything().session_claims()
        if (claim.branch, claim.author) == (watched.branch, checkout.actor)
        and claim.recorded
        and claim.recorded >= watched.first_decided
    ]
    readings = checkout.store.records.readings(said_there)
    names = (watched.branch, watched.name)
    said_elsewhere = {each.claim for each in readings if each.origin and each.origin["branch"] not in names}
    ids = tuple(claim for claim in said_there if claim not in said_elsewhere)
    if ids:
        said = Said(claim=ids[0], wording=Wording(quote="", statement=""), replaces=ids, fate=fate)
        checkout.record([checkout.event(EventKind.DECIDED, said)])


def _refs_digest(watched: _WatchedBranch) -> str:
    names = ["packed-refs", "reftable/tables.list", "config", "FETCH_HEAD", "logs/HEAD", "refs/heads"]
    names += [f"refs/heads/{watched.name}", f"refs/remotes/origin/{watched.name}"]
    paths = (os.path.join(watched.repository, name) for name in names)
    return short_id(*(os.stat(path).st_mtime_ns if os.path.exists(path) else 0 for path in paths))


def _read(file: Path) -> _WatchedBranch | None:
    try:
        return from_plain(_WatchedBranch, json.loads(file.read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return None


def _write(file: Path, watched: _WatchedBranch) -> None:
    file.parent.mkdir(exist_ok=True)
    write_whole(file, json.dumps(to_plain(watched)))
