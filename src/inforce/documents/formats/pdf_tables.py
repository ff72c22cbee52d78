"""Tables in a PDF, which marks none: lines whose words start at the same places are rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from inforce.documents.formats.lines import BULLET

_ALIGNED = 0.2  # points
_MOST_COLUMNS = 12
_CLAUSE_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.?|\[\d{1,3}\]|\W")


@dataclass(slots=True)
class Run:
    """Words that were placed together."""

    left: float
    text: str


@dataclass(slots=True)
class Row:
    cells: list[str]
    lines: range
    is_first: bool


def find_rows(lines: Sequence[Sequence[Run]]) -> Iterator[Row]:
    start = 0
    while start < len(lines):
        spans = _table_from(lines, start)
        table = [lines[span.start] for span in spans]
        is_regular = len(set(map(len, table))) == 1
        for index, span in enumerate(spans if len(spans) > 1 else ()):
            neighbours = [*table[max(index - 1, 0) : index], *table[index + 1 : index + 2]]
            cells = _cells(table[index], neighbours, is_regular)
            cells[-1] += "".join(f" {run.text}" for line in span[1:] for run in lines[line])
            yield Row(cells, span, is_first=not index)
        start = spans[-1].stop


def _table_from(lines: Sequence[Sequence[Run]], start: int) -> list[range]:
    """Each row's lines. A row takes several when its last cell wraps."""
    spans = [range(start, start + 1)]
    for index in range(start + 1, len(lines)) if _can_be_row(lines[start]) else ():
        above, line = lines[spans[-1].start], lines[index]
        is_new_row = _can_be_row(line) and above[0].text != line[0].text
        if is_new_row and any(_starts_in(run, above) for run in line[1:]):
            spans.append(range(index, index + 1))
        elif len(line) == 1 and _starts_in(line[0], above):
            spans[-1] = range(spans[-1].start, index + 1)
        else:
            break
    return spans


def _cells(row: Sequence[Run], neighbours: list[Sequence[Run]], is_regular: bool) -> list[str]:
    """The row's cells. Centred ones line up with nothing, so where all rows have as many runs, each run is one."""
    cells = [row[0].text]
    for run in row[1:]:
        if is_regular or any(_starts_in(run, other) for other in neighbours):
            cells.append(run.text)
        else:
            cells[-1] += f" {run.text}"
    return cells


def _can_be_row(line: Sequence[Run]) -> bool:
    """Whether it has several runs and is no list item, whose text lines up too after its bullet."""
    if not 1 < len(line) <= _MOST_COLUMNS:
        return False
    first = line[0].text.strip()
    return not (BULLET.match(f"{first} item") or _CLAUSE_NUMBER.fullmatch(first) or first[0].islower())


def _starts_in(run: Run, line: Sequence[Run]) -> bool:
    return any(abs(run.left - other.left) < _ALIGNED for other in line[1:])
