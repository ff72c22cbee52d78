"""Finds what a text uses that is not in force."""

from functools import partial

from inforce.hook.guard.changes import Change
from inforce.hook.guard.lines import Added
from inforce.hook.shared import quick_json
from inforce.hook.shared.snapshot import Snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re

RETIRED_NAME = "retired_name"
HELD_VALUE = "held_value"
OVERRULED_VALUE = "overruled_value"
BANNED_PATTERN = "banned_pattern"
SUPERSEDED_VALUE = "superseded_value"  # documents replaced it, not a person, so it is pointed out but never denied
ACCEPTED_VALUE = "accepted_value"  # clears a line, whatever was once ruled against
_MOST_CANDIDATES = 200
_FIRST_LOOK = 50_000
_LONGEST_LINE = 2_000
_MOST_OF_A_KIND = 200


class Breach:
    def __init__(self, rule: str, subject: str, found: str, line: str) -> None:
        self.rule, self.subject = rule, subject  # the subject of the note that explains it
        self.found, self.line = found, line
        self.replacement = ""


def breaches(snapshot: Snapshot, change: Change, path: str, root: str | None) -> list[Breach]:
    """In the lines that a change adds. With a ``root``, identifiers that its code already has are let through."""
    added = Added(change.before, change.after)
    if not added.indexes:
        return []
    found = _retired_names(snapshot, change, added, path, root) + _values(snapshot, added, path)
    return found + (_banned(snapshot, added, path) if root else [])


def banned_commands(snapshot: Snapshot, commands: list[str]) -> list[Breach]:
    """A ban that names no paths also covers running the thing: ``pip install``, though not ``uv pip install``."""
    return [
        Breach(BANNED_PATTERN, subject, match[0], command)
        for pattern, subject in snapshot.rows("SELECT pattern, subject FROM bans WHERE paths = ''")
        for command in commands
        if (match := _compiled(pattern).match(command[:_LONGEST_LINE])) and match[0]
    ]


def _compiled(pattern: str) -> "re.Pattern[str]":
    import re  # most workspaces ban nothing

    return re.compile(pattern)


def _retired_names(snapshot: Snapshot, change: Change, added: Added, path: str, root: str | None) -> list[Breach]:
    if not (renames := snapshot.rows("SELECT old, new, subject FROM renames ORDER BY position")):
        return []
    from inforce.text.names import NameMatcher

    matcher, indexes, found = NameMatcher([(old, new) for old, new, _ in renames]), set(added.indexes), []
    # Every use takes time, and one is enough to deny: a long text is read whole only if its start is clean.
    for length in (_FIRST_LOOK, None) if len(change.after) > 2 * _FIRST_LOOK else (None,):
        uses = [use for use in matcher.find(change.after[:length], path) if use.line - 1 in indexes]
        uses = [use for use in uses if not length or use.end < length - _LONGEST_LINE][:_MOST_OF_A_KIND]
        uses = [u for u in uses if not added.was_there(u.line - 1, u.column - 1, u.column - 1 + len(u.found))]
        if root and any(use.code for use in uses):
            from inforce.hook.guard.identifiers import without_existing

            uses = without_existing(uses, change, root)
        if uses:
            break
    for use in uses:
        found.append(Breach(RETIRED_NAME, renames[use.pair][2], use.found, added.lines[use.line - 1]))
        found[-1].replacement = use.replacement
    return found


def _values(snapshot: Snapshot, added: Added, path: str) -> list[Breach]:
    if not snapshot.meta.get("guarded"):
        return []
    from inforce.hook.guard.wording import cue, row

    vocabulary = " ".join({*" ".join(added.lines).split(), path})
    hits: dict[str, int] = {}
    for claim, needed in snapshot.rows_among(
        "SELECT claim, needed FROM cues WHERE cue IN (...)", set(map(cue, row(vocabulary)))
    ):
        hits[claim] = hits.get(claim, 1 - needed) + 1
    candidates = sorted((claim for claim in hits if hits[claim] > 0), key=hits.__getitem__, reverse=True)
    sql = "SELECT rule, value, subject FROM guarded WHERE claim IN (...)"
    rules = snapshot.rows_among(sql, candidates[:_MOST_CANDIDATES])
    return _stated_values(rules, added, path) if any(rule != ACCEPTED_VALUE for rule, _, _ in rules) else []


def _stated_values(rules: list[tuple[str, str, str]], added: Added, path: str) -> list[Breach]:
    from inforce.hook.guard.values import Value, sentences, stated

    values = [(rule, Value(**quick_json.loads(value)), subject) for rule, value, subject in rules]
    found: list[Breach] = []
    for index in added.indexes:
        line = added.lines[index][:_LONGEST_LINE]
        for sentence in sentences(line, added.wrapped_from(index), partial(added.surroundings, index, path)):
            spans = [(rule, subject, span) for rule, value, subject in values if (span := stated(value, sentence))]
            accepted = {span for rule, _, span in spans if rule == ACCEPTED_VALUE}
            found += [
                Breach(rule, subject, line[span[0] : span[1]].strip(), line)
                for rule, subject, span in spans
                if (rule == HELD_VALUE or span not in accepted) and not added.was_there(index, *span)
            ]
        if len(found) > _MOST_OF_A_KIND:
            break
    return found


def _banned(snapshot: Snapshot, added: Added, path: str) -> list[Breach]:
    found = []
    for pattern, paths, subject in snapshot.rows("SELECT pattern, paths, subject FROM bans"):
        if paths and not _compiled(paths).search(path):
            continue
        for index in added.indexes:
            match = _compiled(pattern).search(added.lines[index])
            if match and match[0] and not added.was_there(index, *match.span()):
                found.append(Breach(BANNED_PATTERN, subject, match[0], added.lines[index]))
                break
    return found
