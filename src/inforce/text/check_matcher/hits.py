"""What the matcher finds."""

from inforce.text.syntax import LineCounter

Span = tuple[int, int]


class TooSlowError(Exception):
    """A check took longer than its share of time."""


class Hit:
    """One place that goes against the target at this index. Lines and columns count from 1."""

    __slots__ = ("column", "end", "found", "line", "start", "target")

    def __init__(self, target: int, start: int, found: str, line: int = 0, column: int = 0) -> None:
        self.target = target
        self.start = start
        self.end = start + len(found)
        self.found = found
        self.line = line
        self.column = column

    def __repr__(self) -> str:
        return f"Hit({self.line}:{self.column} {self.found!r})"


def placed(text: str, spans: list[tuple[Span, int]]) -> list[Hit]:
    """A hit for each span and index, in the order of the text."""
    lines = LineCounter(text)
    return [Hit(index, start, text[start:end], *lines.at(start)) for (start, end), index in sorted(set(spans))]
