"""The places in a file where a value may be given: the settings of code, and the sentences of prose."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial

from inforce.text import syntax
from inforce.text.matcher.hits import Span
from inforce.text.matcher.lines import LONGEST_LINE, above, wrapped_from
from inforce.text.matcher.values.settings import Setting, looks_like_code, settings_in
from inforce.text.matcher.values.subjects import Subject, joined
from inforce.text.quantities import Quantity, find_quantities
from inforce.text.quantities.units import NUMBERS
from inforce.text.syntax import Source
from inforce.text.words import row

_CLAUSE_BREAKS = (", ", " and ", " but ", " while ", " whereas ", " | ")
_SENTENCE_BREAKS = (". ", "; ", "! ", "? ")
_OCCASIONS = set(row("if when whenever once after following"))
_CUE_REACH = 8  # how many lines above a value its key or heading is looked for


class Sentence:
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
    source: Source, cues: Sequence[str], *, needs_a_number: bool = True, among: Iterable[int] | None = None
) -> Iterator[tuple[int, Setting | Sentence]]:
    """Each with the index of its line, for the lines that are at or just under a cue. Comments hold none."""
    lines, wanted = source.code.split("\n"), None if among is None else set(among)
    position, last_cue, is_fenced = 0, -_CUE_REACH - 1, False
    is_in_the_path = any(cue in source.path.lower().replace("nvmrc", "node") for cue in cues)
    for index, line in enumerate(lines):
        folded = line[:LONGEST_LINE].lower()
        last_cue = index if any(cue in folded for cue in cues) else last_cue
        is_fenced ^= folded.lstrip().startswith(("```", "~~~"))
        is_near = index - last_cue <= _CUE_REACH or is_in_the_path
        if is_near and (wanted is None or index in wanted) and (not needs_a_number or _has_a_number(folded)):
            if source.language != syntax.PROSE or is_fenced or looks_like_code(line[:LONGEST_LINE]):
                yield from ((index, setting) for setting in settings_in(source, lines, index, position))
            else:
                yield from ((index, sentence) for sentence in _sentences(source.path, lines, index, position))
        position += len(line) + 1


def _has_a_number(line: str) -> bool:
    return any(map(str.isdigit, line)) or not NUMBERS.keys().isdisjoint(line.replace("-", " ").split())


def _sentences(path: str, lines: list[str], index: int, position: int) -> Iterator[Sentence]:
    line, lead = lines[index][:LONGEST_LINE].rstrip(), wrapped_from(lines, index) if lines[index].strip() else ""
    text = f"{lead} {line}" if lead else line
    offset = position + len(line) - len(text)
    text = text.replace(" vs. ", " or  ").replace(" vs ", " or ").replace("e.g. ", "e.g  ")
    for mark in _SENTENCE_BREAKS:
        text = text.replace(mark, mark[0] + "\n")
    for part in text.split("\n"):
        yield Sentence(part, offset, position, partial(_surroundings, path, lines, index))
        offset += len(part) + 1


def _surroundings(path: str, lines: list[str], index: int) -> str:
    return "\n".join([path, *above(lines, index)])
