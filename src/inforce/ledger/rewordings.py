"""A claim's id is a digest of its quote, so it changes when a later reader words the same text differently."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from inforce.documents.rewordings import same_text, same_words
from inforce.store.records import Reading, Records, Version


def reworded(records: Records, claims: Sequence[str]) -> dict[str, str]:
    """For each of the claims that only an earlier reader gives, the claim that the latest gives in its place."""
    versions = records.versions()
    found = {}
    readings = defaultdict(list)
    for reading in records.readings(claims) if versions else ():
        readings[reading.claim].append(reading)
    history = _VersionHistory(records, versions)
    for claim, its_readings in readings.items():
        if successor := history.successor(its_readings):
            found[claim] = successor
    return found


class _VersionHistory:
    def __init__(self, records: Records, versions: dict[str, Version]) -> None:
        self._versions = versions
        self._by_lineage, self._by_path = defaultdict(list), defaultdict(list)
        for version in versions.values():
            self._by_lineage[version.lineage].append(version)
            self._by_path[version.path].append(version)
        self._readings = cache(records.readings_of_version)
        self._revision = cache(lambda version: records.headers([version])[version][1].revision)

    def successor(self, readings: list[Reading]) -> str | None:
        read = [reading for reading in readings if reading.version in self._versions]
        if not read:
            return self._of_quoted(readings[-1])
        last = max(reversed(read), key=lambda reading: self._revision(reading.version))
        own = self._versions[last.version]
        revision = self._revision(own.version)
        later = [each for each in self._by_lineage[own.lineage] if self._revision(each.version) > revision]
        for version in sorted(later, key=lambda each: (-self._revision(each.version), each.checksum != own.checksum)):
            known = {reading.claim for reading in self._readings(own.version)}
            quotes = {claim: quoted for claim, quoted in self._quotes(version, last).items() if claim not in known}
            if version.checksum == own.checksum:
                successor = same_text((last.wording.quote, last.line or 0), quotes)
            else:
                successor = same_words(last.wording.quote, quotes)
            if successor:
                return successor
        return None

    def _of_quoted(self, reading: Reading) -> str | None:
        """The successor of a claim that came with a rulings file, and so has a path but no version."""
        versions = self._by_path.get((reading.origin or {}).get("path") or "", [])
        successors = (same_words(reading.wording.quote, self._quotes(version, reading)) for version in versions)
        return next(filter(None, successors), None)

    def _quotes(self, version: Version, like: Reading) -> dict[str, tuple[str, int]]:
        readings = (each for each in self._readings(version.version) if each.wording.old == like.wording.old)
        return {each.claim: (each.wording.quote, each.line or 0) for each in readings}
