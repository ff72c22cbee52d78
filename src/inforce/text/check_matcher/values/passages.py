"""The places in a file where a value may be given: the settings of code, and the sentences of prose."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import accumulate

from inforce.text import syntax
from inforce.text.check_matcher.hits import Span
from inforce.text.check_matcher.lines import LONGEST_LINE, above, wrapped_from
from inforce.text.check_matcher.values.settings import Setting, looks_like_code, settings_in
from inforce.text.quantities import Quantity, find_quantities
from inforce.text.quantities.units import NUMBERS
from inforce.text.retired_names import fold
from inforce.text.subjects import Subject, joined
from inforce.text.syntax import SourceText
from inforce.text.words import row

_CUE_REACH = 8  # how many lines above a value its key or heading is looked for
_CLAUSE_BREAKS = (", ", " and ", " but ", " while ", " whereas ", " | ")
_SENTENCE_BREAKS = (". ", "; ", "! ", "? ")
_OCCASIONS = set(row("if when whenever once after following"))


class Prose:
    """One sentence of a file, with its place there."""

    def __init__(self, text: str, offset: int, line_start: int, surroundings: Callable[[], str]) -> None:
        self.text, self.surroundings = text, surroundings
        self.offset, self._line_start = offset, line_start  # a wrapped sentence starts before its line
        self.words = row(text)

    @cached_property
    def quantities(self) -> list[Quantity]:
        return find_quantities(self.text)

    def span_of(self, quantity: Quantity | None = None) -> Span | None:
        """Where in the file the quantity is, or else the sentence. None if that is on the line before."""
        start, end = (quantity.start, quantity.end) if quantity else (0, len(self.text))
        return (
            (max(self._line_start, self.offset + start), self.offset + end)
            if self.offset + end > self._line_start
            else None
        )

    def clause(self, quantity: Quantity, subject: Subject) -> tuple[list[str], list[str]]:
        """The words on each side of a quantity, short of what belongs to its neighbours."""
        others = [other for other in self.quantities if other is not quantity and other.kind == quantity.kind]
        start = max((other.end for other in others if other.end <= quantity.start), default=0)
        end = min((other.start for other in others if other.start >= quantity.end), default=None)
        before, after = self.text[start : quantity.start], self.text[quantity.end : end]
        occasion, comma, rest = before.partition(", ")
        if comma and (words := row(occasion)) and words[0] in _OCCASIONS and subject.terms.isdisjoint(words):
            before = rest  # "If a deploy fails, ..." names no subject
        if start:
            before = before[max(0, *(before.rfind(mark) for mark in _CLAUSE_BREAKS)) :]
        if end is not None:
            after = after[: min((at for mark in _CLAUSE_BREAKS if (at := after.find(mark)) >= 0), default=len(after))]
        # A count's noun, as in "3 retries", is often the subject itself.
        noun = [word for word in row(quantity.text) if word in subject.terms]
        return joined(row(before), subject.known), noun + joined(row(after.replace(", ", " and ")), subject.known)


def passages(
    source: SourceText, cues: Sequence[str], *, needs_a_number: bool = True, among: Iterable[int] | None = None
) -> Iterator[tuple[int, Setting | Prose]]:
    """Each with the index of its line, for the lines that are at or just under a cue. Comments hold none."""
    reader = _reader_of(source)
    indexes = reader.near(cues) if among is None else sorted(set(among).intersection(reader.near(cues)))
    for index in indexes:
        if not needs_a_number or _has_a_number(source.code_lines[index][:LONGEST_LINE].lower()):
            yield from ((index, passage) for passage in reader.on_line(index))


class _Reader:
    """Reads each line at most once, however many checks ask about it."""

    def __init__(self, source: SourceText) -> None:
        self._source, self._folded = source, fold(source.code)
        self._starts = list(accumulate((len(line) + 1 for line in source.code_lines), initial=0))
        is_prose = source.language == syntax.PROSE
        self._fences = [
            at for at, line in enumerate(source.code_lines) if is_prose and line.lstrip().startswith(("```", "~~~"))
        ]
        self._read: dict[int, list[Setting | Prose]] = {}

    def near(self, cues: Sequence[str]) -> Sequence[int]:
        count, path = len(self._source.code_lines), self._source.path.lower().replace("nvmrc", "node")
        if any(cue in path for cue in cues):
            return range(count)
        cued = {at for cue in cues for at in self._lines_with(cue)}
        return sorted({index for first in cued for index in range(first, min(count, first + _CUE_REACH + 1))})

    def _lines_with(self, cue: str) -> Iterator[int]:
        at = -1
        while (at := self._folded.find(cue, at + 1)) >= 0:
            yield bisect(self._starts, at) - 1

    def on_line(self, index: int) -> list[Setting | Prose]:
        if index not in self._read:
            source, start = self._source, self._starts[index]
            is_fenced = bisect(self._fences, index) % 2 == 1
            if source.language != syntax.PROSE or is_fenced or looks_like_code(source.code_lines[index][:LONGEST_LINE]):
                self._read[index] = list(settings_in(source, index, start))
            else:
                self._read[index] = list(_sentences(source.path, source.code_lines, index, start))
        return self._read[index]


_reader_of = lru_cache(maxsize=1)(_Reader)


def _has_a_number(line: str) -> bool:
    return any(map(str.isdigit, line)) or not NUMBERS.keys().isdisjoint(line.replace("-", " ").split())


def _sentences(path: str, lines: list[str], index: int, position: int) -> Iterator[Prose]:
    line, lead = lines[index][:LONGEST_LINE].rstrip(), wrapped_from(lines, index) if lines[index].strip() else ""
    text = f"{lead} {line}" if lead else line
    offset = position + len(line) - len(text)
    text = text.replace(" vs. ", " or  ").replace(" vs ", " or ").replace("e.g. ", "e.g  ")
    for mark in _SENTENCE_BREAKS:
        text = text.replace(mark, mark[0] + "\n")
    for part in text.split("\n"):
        yield Prose(part, offset, position, partial(_surroundings, path, lines, index))
        offset += len(part) + 1


def _surroundings(path: str, lines: list[str], index: int) -> str:
    return "\n".join([path, *above(lines, index)])
