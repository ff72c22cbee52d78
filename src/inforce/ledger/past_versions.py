"""Which version of each source speaks for a day in the past.

The first version that was read speaks for all earlier time, within the dates that it states. An edit or a deletion
counts from when it was read, unless the edit states a new day on which it takes effect.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from inforce.store.records import Records, Version

Change = tuple[str, str | None, datetime]  # a path, the version that it changed to or None, and when


def versions_on(day_end: datetime, changes: Sequence[Change], records: Records) -> dict[str, str]:
    """The version at each path."""
    versions = records.versions()
    histories: dict[str, list[tuple[Version | None, datetime]]] = defaultdict(list)  # by lineage
    at_path: dict[str, Version] = {}
    for path, version, time in changes:
        gone = at_path.pop(path, None)
        # A file that has moved is listed at its new path already, or is about to be.
        if gone and histories[gone.lineage][-1][0] == gone:
            histories[gone.lineage].append((None, time))
        if version in versions:
            at_path[path] = versions[version]
            histories[at_path[path].lineage].append((at_path[path], time))
    # Where two files have had one path, the one that came first has it.
    chosen = (_version_on(day_end, history, records) for history in reversed(histories.values()))
    return {version.path: version.version for version in chosen if version}


def _version_on(
    day_end: datetime, history: Sequence[tuple[Version | None, datetime]], records: Records
) -> Version | None:
    (chosen, _), *later = history
    headers = records.headers([version.version for version, _ in history if version]) if later else {}
    day = day_end.astimezone().date()
    for version, time in later:
        if time <= day_end:
            chosen = version
        elif version and chosen:
            was, now = (headers[each.version][1].effective for each in (chosen, version))
            is_same_text = version.checksum == chosen.checksum  # moved, or read again by a later release
            takes_effect_by_then = was and now and was < now <= day
            if is_same_text or takes_effect_by_then:
                chosen = version
    return chosen
