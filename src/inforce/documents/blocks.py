"""What every format is reduced to: a flat run of headings, paragraphs, list items and table rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

TAB_TITLE = "browser tab"  # a field that gives the title only where nothing else does


class Shape(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    ITEM = auto()
    ROW = auto()
    CODE = auto()  # only its commands and settings are quoted; some records keep their header in one


@dataclass(slots=True)
class Block:
    shape: Shape
    text: str  # verbatim, with a line break wherever the file has one
    line: int
    level: int = 0  # a heading's rank, or how many lists enclose the block
    cells: tuple[str, ...] = ()
    heads_table: bool = False
    banner: bool = False  # set apart from the text, as a quotation or an admonition
    struck: bool = False  # struck out by markup that opens in an earlier block
    paged: bool = False  # `line` is a page or a paragraph, which no line break moves
    links: tuple[str, ...] = ()  # targets that the text does not spell out

    def line_at(self, breaks: int) -> int:
        return self.line if self.paged else self.line + breaks


@dataclass(frozen=True, slots=True)
class Field:
    """Something a document says of itself, such as `Status: Accepted`."""

    name: str
    value: str
    line: int = 1


@dataclass(slots=True)
class Outline:
    blocks: list[Block]
    fields: list[Field] = field(default_factory=list)  # front matter, attributes and meta tags
    warnings: list[str] = field(default_factory=list)
    marks_headings: bool = True  # False where only a line's look says that it is a heading


def table_row(cells: Sequence[str], line: int, *, heads_table: bool = False, text: str = "") -> Block:
    folded = tuple(" ".join(cell.split()) for cell in cells)
    return Block(Shape.ROW, text or " | ".join(filter(None, folded)), line, cells=folded, heads_table=heads_table)
