"""Headers to sources: what each file's place and the other files add to what it says of itself."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from inforce.core.documents import Header
from inforce.core.sources import Authority, Source, Status
from inforce.documents.authority import authority_of
from inforce.documents.folder_names import (
    covered_paths,
    is_among_records,
    is_index_of_records,
    is_template,
    overridden_file,
    status_by_place,
)

if TYPE_CHECKING:
    from inforce.documents.reference_targets import Directory

Overrides = Callable[[str], tuple[Status | None, Authority | None]]


def describe(headers: Mapping[str, Header], as_of: date, overrides: Overrides) -> dict[str, Source]:
    settings = {path: overrides(path) for path in headers}
    alone = {path: _alone(path, header, *settings[path]) for path, header in headers.items()}
    supersessions = _Supersessions(headers, alone, as_of)
    return {path: source if settings[path][0] else supersessions.applied_to(source) for path, source in alone.items()}


def shared_numbers(headers: Mapping[str, Header]) -> Iterator[tuple[str, str]]:
    """Each record whose number another beside it has too, with a warning."""
    for number, paths in _directory_of(headers).shared_numbers():
        records = [path for path in paths if _is_record(path, headers[path])]
        for path in records[1:]:
            yield (
                path,
                f"{records[0]} has the number {number} too, so a reference by number finds neither; renumber one",
            )


def _directory_of(headers: Mapping[str, Header]) -> "Directory":
    # Its patterns take a while to compile, and many workspaces have no document that names another.
    from inforce.documents.reference_targets import Directory

    return Directory(headers)


def _is_record(path: str, header: Header) -> bool:
    return header.record or is_among_records(path)


def _alone(path: str, header: Header, status: Status | None, authority: Authority | None) -> Source:
    record = _is_record(path, header)
    place = status_by_place(path)
    if is_index_of_records(path) and header.status is Status.PROPOSED:
        header = replace(header, status=None)  # it explains how a record starts out
    rejected, caveat = header.rejected, ""
    if status:
        rejected = rejected and status is Status.RETIRED
    elif is_template(path, is_record=record):
        status, rejected, caveat = Status.PROPOSED, False, "a template, going by its name"
    elif place and (header.status is None or (place[0] is Status.RETIRED and header.status is Status.STANDING)):
        status, rejected = place[0], "rejected" in place[1].lower()
        caveat = f"{status}, going by the name {place[1]}"
    was_decided = record and header.status in (Status.STANDING, Status.RETIRED) and not rejected
    return Source(
        path=path,
        title=header.title,
        status=status or header.status or Status.STANDING,
        rejected=rejected,
        authority=authority or authority_of(path, header),
        effective=header.effective or (header.dated if was_decided else None),
        expires=header.expires,
        scope=header.scope,
        globs=covered_paths(path, header.globs),
        caveat=_joined("considered and rejected" if rejected else caveat, header.caveat),
    )


class _Supersessions:
    """Who replaces whom, as of one day."""

    def __init__(self, headers: Mapping[str, Header], sources: Mapping[str, Source], as_of: date) -> None:
        self._headers, self._sources, self._as_of = headers, sources, as_of
        self._said_to_replace: dict[str, list[str]] = defaultdict(list)
        self._said_to_partly_replace: dict[str, list[str]] = defaultdict(list)
        for path in sorted(headers):
            partly = self._resolved(headers[path].partly_replaces, path, later=False)
            for old in dict.fromkeys(partly + self._resolved(headers[path].replaces, path, later=False)):
                (self._said_to_partly_replace if old in partly else self._said_to_replace)[old].append(path)
            if overridden := overridden_file(path):
                self._said_to_partly_replace[overridden].append(path)

    @cached_property
    def _directory(self) -> "Directory":
        return _directory_of(self._headers)

    def applied_to(self, source: Source) -> Source:
        path, header = source.path, self._headers[source.path]
        named = self._resolved(header.replaced_by, path, later=True)
        partly = self._resolved(header.partly_replaced_by, path, later=True)
        replacers = [new for new in self._said_to_replace.get(path, ()) if self._may_replace(new, source)]
        if header.status is not Status.RETIRED and "partly superseded" in header.caveat:
            partly += replacers
        partly += [new for new in self._said_to_partly_replace.get(path, ()) if self._may_replace(new, source)]
        whole = replacers if header.status is Status.RETIRED else [new for new in replacers if new not in partly]
        successors = named + self._oldest_first([new for new in whole if new not in named])
        if source.status is Status.RETIRED:
            return self._retired(source, successors, named)
        if successor := next(filter(self._has_taken_over, successors), None):
            return _superseded(source, successor)
        if header.retired_on and header.retired_on <= self._as_of:
            return replace(source, status=Status.RETIRED)
        return self._with_caveats(source, list(dict.fromkeys(partly)), successors)

    def _retired(self, source: Source, successors: list[str], named: list[str]) -> Source:
        """A retired source as it stood on the day asked about, when it may still have been in force."""
        header = self._headers[source.path]
        successors = [new for new in successors if new in named or self._sources[new].status is not Status.PROPOSED]
        starts = [self._sources[new].effective for new in successors or self._later_versions(source)]
        first_start = min(filter(None, starts)) if starts and all(starts) else None
        retired_on = header.retired_on or first_start
        if retired_on and retired_on > self._as_of and not source.rejected:
            caveat = _joined(f"retired from {retired_on}", header.caveat)
            return replace(source, status=Status.STANDING, caveat=caveat)
        successor = next(filter(self._has_taken_over, successors), successors[0] if successors else None)
        return _superseded(source, successor) if successor else source

    def _with_caveats(self, source: Source, partly: list[str], successors: list[str]) -> Source:
        header = self._headers[source.path]
        notes = [f"partly superseded by {new}{self._reservation(new)}" for new in partly]
        notes += [
            f"to be superseded by {new}{self._reservation(new)}" for new in successors if not self._has_expired(new)
        ]
        if not partly and header.partly_replaced_by:
            notes.append(f"partly superseded by {header.partly_replaced_by[0]}")
        for old in self._resolved(header.partly_replaces, source.path, later=False):
            if source.status is Status.PROPOSED:
                notes.append(f"only proposed, though it would partly supersede {old}")
        own = [note for note in source.caveat.split("; ") if not (partly and note == "partly superseded")]
        if not notes:
            return source
        return replace(source, partly_superseded_by=tuple(partly), caveat=_joined(*notes, *own))

    def _resolved(self, references: tuple[str, ...], origin: str, *, later: bool) -> list[str]:
        found = []
        for reference in references:
            paths = self._directory.resolve(reference, origin)
            if len(paths) > 1:
                paths = [path for path in paths if self._follows(*((path, origin) if later else (origin, path)))]
            found += self._oldest_first(paths)
        return list(dict.fromkeys(found))

    def _follows(self, new: str, old: str) -> bool:
        """Whether the new one may be the later. Only their dates can say that it is not."""
        start, earlier_start = self._sources[new].effective, self._sources[old].effective
        return not (start and earlier_start) or start > earlier_start

    def _may_replace(self, new: str, old: Source) -> bool:
        """Whether its word counts. A note cannot retire a policy, and two documents cannot each retire the other."""
        successor = self._sources[new]
        is_outranked = successor.authority is Authority.INFORMAL and old.authority is not Authority.INFORMAL
        if successor.rejected or is_outranked:
            return False
        return old.path not in self._said_to_replace.get(new, ()) or not self._follows(old.path, new)

    def _has_taken_over(self, path: str) -> bool:
        source = self._sources[path]
        started = not source.effective or source.effective <= self._as_of
        return started and source.status is not Status.PROPOSED and not source.rejected and not self._has_expired(path)

    def _has_expired(self, path: str) -> bool:
        source = self._sources[path]
        replaced = path in self._said_to_replace or self._headers[path].replaced_by
        return bool(source.expires and source.expires < self._as_of and not replaced)

    def _later_versions(self, source: Source) -> list[str]:
        if not source.effective:
            return []
        others = self._directory.other_versions(source.path)
        return [
            path
            for path in others
            if self._sources[path].status is not Status.PROPOSED and self._follows(path, source.path)
        ]

    def _oldest_first(self, paths: list[str]) -> list[str]:
        return sorted(paths, key=lambda path: (self._sources[path].effective or date.max, path))

    def _reservation(self, path: str) -> str:
        source = self._sources[path]
        if source.status is Status.PROPOSED:
            return ", which is itself still proposed"
        return f" from {source.effective}" if source.effective and source.effective > self._as_of else ""


def _superseded(source: Source, successor: str) -> Source:
    caveat = _joined("considered and rejected" if source.rejected else "", f"superseded by {successor}")
    return replace(source, status=Status.RETIRED, superseded_by=successor, caveat=caveat)


def _joined(*notes: str) -> str:
    return "; ".join(filter(None, notes))
