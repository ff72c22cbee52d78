"""Finds what a write or a command brings in that is not in force."""

from inforce.hook.guard.changes import Change
from inforce.hook.shared import quick_json
from inforce.hook.shared.snapshot import (
    ACCEPTED_VALUE,
    BANNED_PATTERN,
    DENY,
    DOUBTED_VALUE,
    FAILED_CHECK,
    HELD_VALUE,
    RETIRED_NAME,
    UNREVIEWED,
    WARN,
    Snapshot,
)
from inforce.text import globs
from inforce.text.check_matcher import PATTERN, Matcher, Target
from inforce.text.check_matcher.hits import Hit, placed
from inforce.text.check_matcher.lines import LONGEST_LINE, Added

TYPE_CHECKING = False
if TYPE_CHECKING:
    from inforce.text.check_matcher.shell import Command


_MOST_CANDIDATES = 200
_FIRST_LOOK = 50_000
_MOST_OF_A_KIND = 200


class Breach:
    """One place that the guard objects to. ``rule`` is the guard's own, such as ``RETIRED_NAME``."""

    def __init__(self, rule: str, subject: str, found: str, line: str, number: int = 0, mode: str = DENY) -> None:
        self.rule, self.subject = rule, subject  # the subject of the note that explains it
        self.found, self.line, self.number, self.mode = found, line, number, mode
        self.replacement = ""

    @property
    def is_verdict(self) -> bool:
        return self.mode == DENY


class Checks:
    """The snapshot's checks, behind the one matcher."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._rows = snapshot.rows("SELECT kind, pattern, paths, cue, mode, subject FROM checks ORDER BY position")
        self.matcher = Matcher(
            [Target(kind, pattern, paths.splitlines(), cue) for kind, pattern, paths, cue, *_ in self._rows]
        )

    def in_change(self, change: Change, path: str, added: Added) -> list[Breach]:
        hits = self.matcher.in_file(change.after, path, added)[:_MOST_OF_A_KIND]
        return [self._breach(hit, added.lines[min(hit.line, len(added.lines)) - 1]) for hit in hits]

    def in_command(self, command: "Command", folder: str) -> list[Breach]:
        return [self._breach(hit, hit.found) for hit in self.matcher.in_command(command, folder)]

    def on_edit(self, path: str, *, exists: bool) -> list[Breach]:
        return [self._breach(hit, hit.found) for hit in self.matcher.on_edit(path, exists=exists)]

    def rename_mode(self, subject: str, path: str) -> str:
        """The mode in which a rename is enforced at this path. Empty if a person has limited it to others."""
        limits = [(paths, mode) for kind, _, paths, _, mode, its in self._rows if kind == "name" and its == subject]
        if not limits:
            return DENY
        return next((mode for paths, mode in limits if globs.covers(paths.splitlines(), path)), "")

    def _breach(self, hit: Hit, line: str) -> Breach:
        kind, *_, mode, subject = self._rows[hit.target]
        return Breach(BANNED_PATTERN if kind == PATTERN else FAILED_CHECK, subject, hit.found, line, hit.line, mode)


def has_verdicts(snapshot: Snapshot) -> bool:
    return bool(snapshot.rows("SELECT 1 FROM renames UNION ALL SELECT 1 FROM checks WHERE mode = ? LIMIT 1", DENY))


def mode_of(snapshot: Snapshot, breach: Breach) -> str:
    """Observe, warn or deny: the milder of what the settings say and what the evidence allows."""
    is_doubted = breach.rule == DOUBTED_VALUE
    configured: str = snapshot.meta.get(HELD_VALUE if is_doubted else breach.rule, DENY)
    return WARN if configured == DENY and (is_doubted or breach.mode in (WARN, UNREVIEWED)) else configured


def breaches(
    snapshot: Snapshot, change: Change, path: str, checks: Checks | None, *, values: bool = True
) -> list[Breach]:
    """The breaches in the lines that a change adds. Without ``checks``, only retired names and disputed values."""
    added = Added(change.before, change.after)
    if not added.indexes:
        return []
    found = _retired_names(snapshot, change, added, path, checks)
    found += _values(snapshot, change, added, path) if values else []
    return found + (checks.in_change(change, path, added) if checks else [])


def _retired_names(snapshot: Snapshot, change: Change, added: Added, path: str, checks: Checks | None) -> list[Breach]:
    renames = snapshot.rows("SELECT old, new, subject FROM renames ORDER BY position")
    if not renames:
        return []
    from inforce.text.retired_names import NameMatcher

    matcher = NameMatcher([(old, new) for old, new, _ in renames])
    found: list[Breach] = []
    # Every use takes time, and one is enough to deny: a long text is read whole only if its start is clean.
    lengths = (_FIRST_LOOK, None) if len(change.after) > 2 * _FIRST_LOOK else (None,)
    for length in lengths:
        for use in matcher.find(change.after[:length], path):
            is_whole = not length or use.end < length - LONGEST_LINE
            if len(found) < _MOST_OF_A_KIND and is_whole and added.brings_in(use.line, use.column, use.found):
                subject = renames[use.pair][2]
                mode = (checks or Checks(snapshot)).rename_mode(subject, path)
                if mode:
                    found.append(Breach(RETIRED_NAME, subject, use.found, added.lines[use.line - 1], use.line, mode))
                    found[-1].replacement = use.replacement
        if found:
            break
    return found


def _values(snapshot: Snapshot, change: Change, added: Added, path: str) -> list[Breach]:
    if not snapshot.meta.get("guarded"):
        return []
    from inforce.text.words import cue, row

    vocabulary = " ".join({*change.after.split(), path})
    hits: dict[str, int] = {}
    for claim, needed in snapshot.rows_among(
        "SELECT claim, needed FROM cues WHERE cue IN (...)", set(map(cue, row(vocabulary)))
    ):
        hits[claim] = hits.get(claim, 1 - needed) + 1
    candidates = sorted((claim for claim in hits if hits[claim] > 0), key=hits.__getitem__, reverse=True)
    sql = "SELECT rule, value, subject FROM guarded WHERE claim IN (...)"
    rules = snapshot.rows_among(sql, candidates[:_MOST_CANDIDATES])
    return _stated_values(rules, change, added, path) if any(rule != ACCEPTED_VALUE for rule, _, _ in rules) else []


def _stated_values(rules: list[tuple[str, str, str]], change: Change, added: Added, path: str) -> list[Breach]:
    from inforce.text.check_matcher.values.disputed import Value
    from inforce.text.syntax import SourceText

    source = SourceText(change.after, path)
    values = [Value(**quick_json.loads(value)) for _, value, _ in rules]
    spans = [(span, index) for index, value in enumerate(values) for span in value.in_source(source, added.indexes)]
    accepted = {span for span, index in spans if rules[index][0] == ACCEPTED_VALUE}
    return [
        Breach(rules[hit.target][0], rules[hit.target][2], hit.found.strip(), added.lines[hit.line - 1], hit.line)
        for hit in placed(change.after, spans)[:_MOST_OF_A_KIND]
        if rules[hit.target][0] in (HELD_VALUE, DOUBTED_VALUE) or (hit.start, hit.end) not in accepted
        if added.brings_in(hit.line, hit.column, hit.found)
    ]
