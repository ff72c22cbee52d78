"""Find what goes against checks. The write guard, `inforce check` and the library all use this one matcher.

A hook builds it on every write, so the module for a kind of check loads only once a text holds some check's cue.
"""

from inforce.text import globs
from inforce.text.check_matcher import cues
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

# The values of `core.checks.CheckKind`, which a hook has no time to import.
COMMAND = "command"
DEPENDENCY = "dependency"
CALL = "call"
PATH = "path"
VALUE = "value"
PATTERN = "pattern"

# Before a path's glob: only the files that are there, or only the others.
EXISTING = "existing "
NEW = "new "
DIRECTLY = "^"  # before a program: only when no runner, such as `uv run`, starts it
PACKAGE_NAME = r"@?\w[\w./:@-]*"  # the pattern of a dependency: lodash, @mui/core, github.com/pkg/errors
_MODULES = {COMMAND: "commands", DEPENDENCY: "dependencies", CALL: "calls", VALUE: "values.bounds", PATTERN: "patterns"}
_DATABASE_CLIENTS = ("psql", "mysql", "sqlite3")
_SIGNS_OF_A_SUBPROCESS = ("subprocess", "system", "popen", "exec", "spawn", "sh(", 'sh "', "sh '")
_NO_TESTS = f"!{globs.TESTS}"
_MOST_HITS = 10_000  # of one check in one file


class Target:
    """What one check looks for. Its cue is worked out, unless the snapshot gives it."""

    __slots__ = ("cue", "kind", "paths", "pattern")

    def __init__(self, kind: str, pattern: str, paths: "Sequence[str]" = (), cue: str | None = None) -> None:
        self.kind = kind
        self.pattern = pattern
        self.paths = paths
        self.cue = _cue(kind, pattern) if cue is None else cue


class Matcher:
    def __init__(self, targets: "Sequence[Target]") -> None:
        self.targets = targets
        self.too_slow: set[int] = set()  # the targets that ran out of time, and are skipped from then on

    def in_file(self, text: str, path: str, added: "Added | None" = None) -> list[Hit]:
        """The hits in a file's text, in order. With ``added``, only those that its lines bring in."""
        if not self.targets:
            return []
        if "\n" not in text:
            text = text.replace("\r", "\n")
        source = SourceText(text.replace("\ufeff", " "), path)
        cued = self._cued_in(source, added)
        if not cued or is_generated(path) or says_it_is_generated(source):
            return []
        found = self._run_each(cued, lambda target: _function_for(target.kind, "in_source")(target.pattern, source))
        ignores = Ignores(fold(text))
        tests_start = _inline_tests(text, path)
        kept = []
        for index, (start, end) in found:
            is_an_exempt_test = start >= tests_start and _NO_TESTS in self.targets[index].paths
            if not is_an_exempt_test and not ignores.cover(start, end):
                kept.append(((start, end), index))
        return [hit for hit in placed(text, kept) if not added or added.brings_in(hit.line, hit.column, hit.found)]

    def in_command(self, command: "Command", folder: str = "") -> list[Hit]:
        """The hits of a command that is run in this folder of the workspace."""
        line = " ".join([*command.variables, *command.prefixes, *command.words])
        feeding = command.piped_from.words if command.piped_from else []
        folded = fold(" ".join([*feeding, line]))
        cued = [
            index
            for index, target in enumerate(self.targets)
            if target.kind in (COMMAND, DEPENDENCY, PATTERN) or (target.kind == CALL and "=" in target.pattern)
            if cues.is_in(target.cue, folded) and globs.covers(target.paths, f"{folder}/")
        ]

        def lines_against(target: Target) -> list[str]:
            return [line] if _function_for(target.kind, "is_run")(target.pattern, command) else []

        hits = [Hit(index, 0, found) for index, found in self._run_each(cued, lines_against)]
        if command.program in _DATABASE_CLIENTS:
            hits += self._in_queries(command, folder)
        return hits

    def on_edit(self, path: str, *, exists: bool) -> list[Hit]:
        """The hits of a write to this file, whatever is written."""
        return [
            Hit(index, 0, path)
            for index, target in enumerate(self.targets)
            if target.kind == PATH and not target.pattern.startswith(NEW if exists else EXISTING)
            if globs.matches(glob_of(target.pattern), path) and globs.covers(target.paths, path)
        ]

    def _in_queries(self, command: "Command", folder: str) -> list[Hit]:
        """The hits in the SQL that is given to a database's client. A SELECT changes nothing, so it is let through."""
        queries = "\n".join([*command.words[1:], command.input])
        hits = self.in_file(queries, f"{folder}/query.sql")
        return [Hit(hit.target, 0, hit.found) for hit in hits if not hit.found.lower().startswith("select")]

    def _cued_in(self, source: SourceText, added: "Added | None") -> list[int]:
        """The indexes of the targets that hold for this file, and whose cue it has."""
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

    def _run_each(self, indexes: list[int], find: "Callable[[Target], Iterable[Any]]") -> "list[tuple[int, Any]]":
        """What ``find`` gives for each of these targets, with the target's index."""
        found = []
        for index in set(indexes) - self.too_slow:
            try:
                found += [(index, each) for each, _ in zip(find(self.targets[index]), range(_MOST_HITS), strict=False)]
            except TooSlowError:
                self.too_slow.add(index)
        return found


def glob_of(pattern: str) -> str:
    return pattern.removeprefix(EXISTING).removeprefix(NEW)


def _function_for(kind: str, name: str) -> "Callable[..., Any]":
    """A function of this kind's module, which is imported now if it has not been.

    Each has ``cue`` and ``in_source``, and ``is_run`` if a command can go against it.
    """
    module = __import__(f"{__name__}.{_MODULES[kind]}", fromlist=[name])
    function: Callable[..., Any] = getattr(module, name)
    return function


def _kinds_in(source: SourceText) -> set[str]:
    """The kinds of check that such a file can go against."""
    if source.language == PROSE:
        return {VALUE, PATTERN}
    runs_nothing = source.language in PROGRAMMING and not any(sign in source.text for sign in _SIGNS_OF_A_SUBPROCESS)
    return set(_MODULES) - {COMMAND} if runs_nothing else set(_MODULES)


def _inline_tests(text: str, path: str) -> int:
    """Where the tests at the foot of a Rust file start, or else the end of the text."""
    if path.endswith(".rs"):
        for newline in ("\n", "\r\n"):
            start = text.find(f"#[cfg(test)]{newline}mod tests {{")
            if start >= 0:
                return start
    return len(text)


def _cue(kind: str, pattern: str) -> str:
    return str(_function_for(kind, "cue")(pattern)) if kind in _MODULES else ""
