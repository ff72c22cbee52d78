"""What the matcher finds."""

Span = tuple[int, int]


class TooSlowError(Exception):
    """A check took longer than its share of time."""


class Hit:
    """One place that goes against the target at this index. Lines and columns count from 1."""

    __slots__ = ("column", "end", "found", "line", "start", "target")

    def __init__(self, target: int, start: int, found: str, line: int = 0, column: int = 0) -> None:
        self.target, self.start, self.end, self.found = target, start, start + len(found), found
        self.line, self.column = line, column

    def __repr__(self) -> str:
        return f"Hit({self.line}:{self.column} {self.found!r})"


def placed(text: str, spans: list[tuple[Span, int]]) -> list[Hit]:
    """A hit for each span and index, in the order of the text."""
    hits, line, counted, line_start = [], 1, 0, int(text.startswith("\ufeff"))
    for (start, end), index in sorted(set(spans)):
        line += text.count("\n", counted, start)
        line_start, counted = text.rfind("\n", counted, start) + 1 or line_start, start
        hits.append(Hit(index, start, text[start:end], line, start - line_start + 1))
    return hits
