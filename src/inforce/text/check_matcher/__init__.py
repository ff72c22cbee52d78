"""Find what goes against checks. The write guard, `inforce check` and the library all use this one matcher.

A hook builds it on every write, so the reader of a kind of check loads only once a text holds some check's cue.
"""

from inforce.text.check_matcher import cues, globs
from inforce.text.check_matcher.hits import Hit, TooSlowError, placed
from inforce.text.ignore_comments import Ignores
from inforce.text.retired_names import fold
from inforce.text.syntax import PROGRAMMING, PROSE, SourceText, is_generated, says_it_is_generated

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

    from inforce.text.check_matcher.lines import Added
    from inforce.text.check_matcher.shell import Command

COMMAND, DEPENDENCY, CALL, PATH, VALUE, PATTERN = "command", "dependency", "call", "path", "value", "pattern"
# Before a path's glob: only the files that are there, or only the others.
EXISTING = "existing "
NEW = "new "
DIRECTLY = "^"  # before a program: only when no runner, such as `uv run`, starts it
PACKAGE_NAME = r"@?\w[\w./:@-]*"  # the pattern of a dependency: lodash, @mui/core, github.com/pkg/errors
_READERS = {COMMAND: "commands", DEPENDENCY: "dependencies", CALL: "calls", VALUE: "values.bounds", PATTERN: "patterns"}
_DATABASE_CLIENTS = ("psql", "mysql", "sqlite3")
_SIGNS_OF_A_SUBPROCESS = ("subprocess", "system", "popen", "exec", "spawn", "sh(", 'sh "', "sh '")
_NO_TESTS = f"!{globs.TESTS}"
_MOST_HITS = 10_000  # of one check in one file


class Target:
    """What one check looks for. Its cue is worked out, unless the snapshot gives it."""

    __slots__ = ("cue", "kind", "paths", "pattern")

    def __init__(self, kind: str, pattern: str, paths: "Sequence[str]" = (), cue: str | None = None) -> None:
        self.kind, self.pattern, self.paths = kind, pattern, paths
        self.cue = _cue(kind, pattern) if cue is None else cue


class Matcher:
    def __init__(self, targets: "Sequence[Target]") -> None:
        self.targets = targets
        self.too_slow: set[int] = set()  # the targets that ran out of time, and are skipped from then on

    def in_file(self, text: str, path: str, added: "Added | None" = None) -> list[Hit]:
        """In order. With ``added``, only what those lines bring in."""
        if not self.targets:
            return []
        text = text if "\n" in text else text.replace("\r", "\n")
        source = SourceText(text.replace("\ufeff", " "), path)
        present = self._cued_in(source, added)
        if not present or is_generated(path) or says_it_is_generated(source):
            return []
        ignores = Ignores(fold(text))
        spans = self._each(present, lambda target: _reader(target.kind, "in_source")(target.pattern, source))
        tests = _inline_tests(text, path)
        spans = [
            (index, span) for index, span in spans if span[0] < tests or _NO_TESTS not in self.targets[index].paths
        ]
        hits = placed(text, [(span, index) for index, span in spans if not ignores.cover(*span)])
        return [hit for hit in hits if not added or added.brings_in(hit.line, hit.column, hit.found)]

    def in_command(self, command: "Command", folder: str = "") -> list[Hit]:
        """For a command that is run in this folder of the workspace."""
        line = " ".join([*command.variables, *command.prefixes, *command.words])
        feeding = command.piped_from.words if command.piped_from else []
        folded = fold(" ".join([*feeding, line]))
        present = [
            index
            for index, target in enumerate(self.targets)
            if target.kind in (COMMAND, DEPENDENCY, PATTERN) or (target.kind == CALL and "=" in target.pattern)
            if cues.is_in(target.cue, folded) and globs.covers(target.paths, f"{folder}/")
        ]
        found = self._each(present, lambda target: [0] * _reader(target.kind, "is_run")(target.pattern, command))
        hits = [Hit(index, 0, line) for index, _ in found]
        if command.program in _DATABASE_CLIENTS:
            queries = "\n".join([*command.words[1:], command.input])
            changing = (
                hit for hit in self.in_file(queries, f"{folder}/query.sql") if hit.found[:6].lower() != "select"
            )
            hits += [Hit(hit.target, 0, hit.found) for hit in changing]
        return hits

    def on_edit(self, path: str, *, exists: bool) -> list[Hit]:
        """For the mere fact that this file is written."""
        return [
            Hit(index, 0, path)
            for index, target in enumerate(self.targets)
            if target.kind == PATH and not target.pattern.startswith(NEW if exists else EXISTING)
            if globs.matches(glob_of(target.pattern), path) and globs.covers(target.paths, path)
        ]

    def _cued_in(self, source: SourceText, added: "Added | None") -> list[int]:
        """The targets that hold for this file, and whose cue it has."""
        whole, kinds = fold(source.text), _kinds_in(source)
        new = fold(added.text()) if added else whole
        # An import that is not new may say what a call is of, and the path or a heading what a value is of.
        texts = {CALL: whole, VALUE: cues.joined(f"{fold(source.path)}\n{whole}")}
        near = texts[VALUE]
        if added and source.language != PROSE:
            near = cues.joined(fold(f"{source.path}\n{cues.near_digits(added.lines, added.indexes)}"))
        return [
            index
            for index, target in enumerate(self.targets)
            if target.kind in kinds
            if cues.is_in(target.cue, near if target.cue.startswith(cues.NEAR_A_DIGIT) else texts.get(target.kind, new))
            if globs.covers(target.paths, source.path)
        ]

    def _each(self, indexes: list[int], find: "Callable[[Target], Iterable[Any]]") -> "list[tuple[int, Any]]":
        found = []
        for index in set(indexes) - self.too_slow:
            try:
                found += [(index, each) for each, _ in zip(find(self.targets[index]), range(_MOST_HITS), strict=False)]
            except TooSlowError:
                self.too_slow.add(index)
        return found


def glob_of(pattern: str) -> str:
    return pattern.removeprefix(EXISTING).removeprefix(NEW)


def _reader(kind: str, function: str) -> "Callable[..., Any]":
    """Each kind's module has ``cue`` and ``in_source``, and ``is_run`` if a command can go against it."""
    reader: Callable[..., Any] = getattr(__import__(f"{__name__}.{_READERS[kind]}", fromlist=[function]), function)
    return reader


def _kinds_in(source: SourceText) -> set[str]:
    """The kinds of check that such a file can go against."""
    if source.language == PROSE:
        return {VALUE, PATTERN}
    runs_nothing = source.language in PROGRAMMING and not any(sign in source.text for sign in _SIGNS_OF_A_SUBPROCESS)
    return set(_READERS) - {COMMAND} if runs_nothing else set(_READERS)


def _inline_tests(text: str, path: str) -> int:
    """Where the tests at the foot of a Rust file start, or else its end."""
    starts = [text.find(f"#[cfg(test)]{newline}mod tests {{") for newline in ("\n", "\r\n") if path.endswith(".rs")]
    return next((start for start in starts if start >= 0), len(text))


def _cue(kind: str, pattern: str) -> str:
    return str(_reader(kind, "cue")(pattern)) if kind in _READERS else ""
