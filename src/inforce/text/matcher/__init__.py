"""Find what goes against checks. The write guard, `inforce check` and the library all use this one matcher.

A hook builds it on every write, so the reader of a kind of check loads only once a text holds some check's cue.
"""

from inforce.text.ignores import Ignores
from inforce.text.matcher import globs
from inforce.text.matcher.hits import Hit, TooSlowError, placed
from inforce.text.matcher.lines import NEAR_A_DIGIT, near_digits
from inforce.text.names import fold
from inforce.text.syntax import PROGRAMMING, PROSE, Source, is_generated, says_it_is_generated

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

    from inforce.text.matcher.lines import Added
    from inforce.text.matcher.shell import Command

COMMAND, DEPENDENCY, CALL, PATH, VALUE, PATTERN = "command", "dependency", "call", "path", "value", "pattern"
EXISTING, NEW = "existing ", "new "  # before a path's glob: only the files that are there, or only the others
_READERS = {COMMAND: "commands", DEPENDENCY: "dependencies", CALL: "calls", VALUE: "values.bounds", PATTERN: "patterns"}
_DATABASE_CLIENTS = ("psql", "mysql", "sqlite3")
_SIGNS_OF_A_SUBPROCESS = ("subprocess", "system", "popen", "exec", "spawn", "sh(", 'sh "', "sh '")
_NO_TESTS = f"!{globs.TESTS}"
_MOST_HITS = 10_000  # of one check in one file


class Target:
    """What one check looks for.

    Its ``cue`` is groups of words parted by "&". A text that lacks every word of some group cannot go against it.
    """

    __slots__ = ("cue", "kind", "paths", "pattern")

    def __init__(self, kind: str, pattern: str, paths: "Sequence[str]" = (), cue: str | None = None) -> None:
        self.kind, self.pattern, self.paths = kind, pattern, paths
        self.cue = _cue(kind, pattern) if cue is None else cue

    def may_be_in(self, folded: str) -> bool:
        for group in self.cue.removeprefix(NEAR_A_DIGIT).split("&"):
            for word in group.split(" "):
                if word in folded:
                    break
            else:
                return False
        # A short package, such as `ent` or `log`, is part of some longer word in nearly every file.
        is_one_word = self.kind == DEPENDENCY and self.cue == self.pattern and self.cue.isalpha()
        return not is_one_word or _stands_alone(self.cue, folded)


class Matcher:
    def __init__(self, targets: "Sequence[Target]") -> None:
        self.targets = targets
        self.too_slow: set[int] = set()  # the targets that ran out of time, and are skipped from then on

    def in_file(self, text: str, path: str, added: "Added | None" = None) -> list[Hit]:
        """In order. With ``added``, only what those lines bring in."""
        text = text if "\n" in text else text.replace("\r", "\n")
        source, new = Source(text.replace("\ufeff", " "), path), fold(added.text() if added else text)
        kinds = _kinds_in(source)
        # What a value is the value of may be said by the path, or on a line that is not new.
        whole = fold(f"{path}\n{text}").replace(".nvmrc", "node")
        present = [
            index
            for index, target in enumerate(self.targets)
            if target.kind in kinds and target.may_be_in(whole if target.kind in (VALUE, CALL) else new)
            if globs.covers(target.paths, path)
        ]
        present = self._with_a_number(present, source, added) if source.language != PROSE else present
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
        folded = fold(" ".join([*command.prefixes, *command.words]))
        present = [
            index
            for index, target in enumerate(self.targets)
            if target.kind in (COMMAND, DEPENDENCY, PATTERN) and target.may_be_in(folded)
            if globs.covers(target.paths, f"{folder}/")
        ]
        found = self._each(present, lambda target: [0] * _reader(target.kind, "is_run")(target.pattern, command))
        hits = [Hit(index, 0, " ".join([*command.prefixes, *command.words])) for index, _ in found]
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

    def _with_a_number(self, present: list[int], source: Source, added: "Added | None") -> list[int]:
        """Without the amounts that no new digit stands near, since the reader of values is slow to load."""
        amounts = {index for index in present if self.targets[index].cue.startswith(NEAR_A_DIGIT)}
        if not (amounts and added):
            return present
        near = fold(f"{source.path}\n{near_digits(added.lines, added.indexes)}").replace(".nvmrc", "node")
        names = {index: self.targets[index].cue[1:].partition("&")[0].split(" ") for index in amounts}
        return [index for index in present if index not in amounts or any(name in near for name in names[index])]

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


def _stands_alone(word: str, text: str) -> bool:
    """Whether the text has the word with no letter on either side."""
    at = -1
    while (at := text.find(word, at + 1)) >= 0:
        if not (text[at - 1 : at].isalpha() or text[at + len(word) : at + len(word) + 1].isalpha()):
            return True
    return False


def _reader(kind: str, function: str) -> "Callable[..., Any]":
    """Each kind's module has ``cue`` and ``in_source``, and ``is_run`` if a command can go against it."""
    reader: Callable[..., Any] = getattr(__import__(f"{__name__}.{_READERS[kind]}", fromlist=[function]), function)
    return reader


def _kinds_in(source: Source) -> set[str]:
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
