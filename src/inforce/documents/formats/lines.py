"""What the line-based formats share: gathering wrapped lines into paragraphs and list items."""

import re

from inforce.documents import limits
from inforce.documents.blocks import Block, Shape
from inforce.text.check_matcher.lines import indent_of

BULLET = re.compile(r"(?:[-*+•◦▪‣●○■·–\uf0b7\uf0a7]|\(?(?:\d{1,3}|[a-z#]|[ivx]{1,4})[.)])[ \t]++(?=\S)|[•・](?=\S)")
RULE = re.compile(r"""([-=~^*#+_"'`.:])\1{2,}+""")
_PIPE = re.compile(r"(?<!\\)\|")


def pipe_cells(row: str) -> list[str]:
    return _PIPE.split(row.strip().removeprefix("|").removesuffix("|"))


class Flow:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._open: list[str] = []
        self._indents: list[int] = []
        self._ranks: list[str] = []

    @property
    def in_paragraph(self) -> bool:
        return bool(self._open)

    def add(self, block: Block) -> None:
        self.close()
        self._indents.clear()
        self.blocks.append(block)

    def heading(self, text: str, line: int, style: str) -> None:
        """Add a heading. Styles of underline rank in the order in which they first appear."""
        if style not in self._ranks:
            self._ranks.append(style)
        self.add(Block(Shape.HEADING, text.strip(), line, self._ranks.index(style) + 1))

    def write(self, text: str, line: int, *, banner: bool = False) -> None:
        """One line of the file: it starts an item, continues what is open, or starts a paragraph."""
        indent, text = indent_of(text), text.strip()
        if not text:
            self.close()
        elif (bullet := BULLET.match(text)) and not self._wraps_onto(bullet[0]):
            self.item(text[bullet.end() :], line, indent, banner=banner)
        elif self._open:
            self._open.append(text)
        else:
            self._leave_lists(indent)
            self._start(Block(Shape.PARAGRAPH, text, line, len(self._indents), banner=banner))

    def item(self, text: str, line: int, indent: int, *, banner: bool = False) -> None:
        self.close()
        self._leave_lists(indent)
        self._indents.append(indent)
        limits.check_depth(len(self._indents), limits.DEEPEST_LIST)
        self._start(Block(Shape.ITEM, text, line, len(self._indents), banner=banner))

    def close(self) -> list[Block]:
        if self._open:
            self.blocks[-1].text = "\n".join(self._open)
            self._open = []
        return self.blocks

    def _start(self, block: Block) -> None:
        self.blocks.append(block)
        self._open = [block.text]

    def _leave_lists(self, indent: int) -> None:
        while self._indents and self._indents[-1] >= indent:
            self._indents.pop()

    def _wraps_onto(self, bullet: str) -> bool:
        """Whether the bullet is the number that closes a wrapped sentence, as in "the limit is" over "30. Then"."""
        unfinished = self._open and self.blocks[-1].shape is Shape.PARAGRAPH and self._open[-1][-1] not in ".:!?"
        return bool(unfinished) and bullet[0].isalnum() and bullet[:2] not in ("1.", "1)", "a.", "a)")
