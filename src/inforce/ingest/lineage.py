"""Recognise a source after a move, and a sentence after an edit."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import count
from posixpath import basename

from inforce.core.event_bodies import Succession
from inforce.core.identity import fingerprint, short_id
from inforce.ledger.source_versions import Listing
from inforce.store.records import Records

_LIKE_ENOUGH = 0.5
_LIKE_ENOUGH_IN_PLACE = 0.3  # one sentence where one other stood
_MOST_PAIRINGS = 2500


class Lineages:
    """Gives each file of one ingest its lineage. No two files of a checkout share one."""

    def __init__(self, records: Records, listing: Listing, checksums: Mapping[str, str], gone: Iterable[str]) -> None:
        self._records, self._listing = records, listing
        self.versions = records.versions()
        listed = {path: self.versions[v] for path, v in listing.versions.items() if v in self.versions}
        left = [listed.pop(path) for path in gone if path in listed]
        self.last_version = {version.lineage: version.version for version in (*listed.values(), *left)}
        self._of_path = {path: version.lineage for path, version in listed.items()}
        self._taken = set(self._of_path.values())
        new = {path: checksum for path, checksum in checksums.items() if path not in listed}
        if new:
            history = [self.versions[v] for _, v in records.listings(None) if v in self.versions]
            named = {path: checksum + basename(path) for path, checksum in new.items()}  # tells copies apart
            self._match(named, [(version.checksum + basename(version.path), version.lineage) for version in left])
            self._match(new, [(version.checksum, version.lineage) for version in left])
            self._match({path: path for path in new}, [(version.path, version.lineage) for version in history])
            self._match(new, [(version.checksum, version.lineage) for version in history])

    def of(self, path: str, quotes: Callable[[], Iterable[str]]) -> str:
        """The file's lineage. ``quotes`` is called only if it may be a departed file, moved and edited at once."""
        if path not in self._of_path:
            fresh = (short_id(path, attempt) for attempt in count())
            self._take(path, self._most_alike(quotes) or next(each for each in fresh if each not in self._taken))
        return self._of_path[path]

    def _match(self, keys: Mapping[str, str], known: Sequence[tuple[str, str]]) -> None:
        lineages: dict[str, list[str]] = {}
        for key, lineage in reversed(known):
            lineages.setdefault(key, []).append(lineage)
        for path, key in keys.items():
            free = (lineage for lineage in lineages.get(key, ()) if lineage not in self._taken)
            if path not in self._of_path and (found := next(free, None)):
                self._take(path, found)

    def _take(self, path: str, lineage: str) -> None:
        self._of_path[path] = lineage
        self._taken.add(lineage)

    def _most_alike(self, quotes: Callable[[], Iterable[str]]) -> str | None:
        holders, sizes = self._departed
        if not holders:
            return None
        own = set(map(fingerprint, quotes()))
        shared = Counter(version for each in own for version in holders.get(each, ()))
        for version, common in sorted(shared.items(), key=lambda item: (-item[1], item[0])):
            lineage = self.versions[version].lineage
            if lineage not in self._taken and common >= _LIKE_ENOUGH * max(len(own), sizes[version]):
                return lineage
        return None

    @cached_property
    def _departed(self) -> tuple[dict[str, list[str]], dict[str, int]]:
        """For versions whose file has left this checkout: which had each sentence, and how many each had."""
        holders: dict[str, list[str]] = {}
        sizes = {}
        for version in self._listing.once_listed & self.versions.keys():
            if self.versions[version].lineage not in self._taken:
                sentences = {fingerprint(r.wording.quote) for r in self._records.readings_of_version(version)}
                sizes[version] = len(sentences)
                for sentence in sentences:
                    holders.setdefault(sentence, []).append(version)
        return holders, sizes


def find_edits(before: Mapping[str, str], after: Mapping[str, str]) -> list[Succession]:
    """The sentences that were edited. Each version maps claim ids to quotes, in the order of the file."""
    old, new = list(before), list(after)
    edits = []
    for change, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        removed = {claim: before[claim] for claim in old[old_start:old_end] if claim not in after}
        added = {claim: after[claim] for claim in new[new_start:new_end] if claim not in before}
        if change == "replace":
            edits += _pair_up(removed, added)
    unpaired = {c: before[c] for c in before.keys() - after.keys() - {edit.earlier for edit in edits}}
    arrived = {c: after[c] for c in after.keys() - before.keys() - {edit.later for edit in edits}}
    return edits + _pair_up(unpaired, arrived, in_place=False)


def _pair_up(removed: dict[str, str], added: dict[str, str], in_place: bool = True) -> list[Succession]:
    if len(removed) * len(added) <= _MOST_PAIRINGS:
        candidates = [(old, new) for old in removed for new in added]
    else:
        candidates = list(zip(removed, added, strict=False)) if in_place else []
    least = _LIKE_ENOUGH_IN_PLACE if in_place and len(candidates) == 1 else _LIKE_ENOUGH
    scored = sorted(((_likeness(removed[old], added[new]), old, new) for old, new in candidates), reverse=True)
    edits, paired = [], set[str]()
    for likeness, old, new in scored:
        if likeness >= least and paired.isdisjoint((old, new)):
            paired |= {old, new}
            edits.append(Succession(earlier=old, later=new))
    return edits


def _likeness(a: str, b: str) -> float:
    words = a.casefold().split(), b.casefold().split()
    return (SequenceMatcher(None, *words) if min(map(len, words)) > 3 else SequenceMatcher(None, a, b)).ratio()
