"""HTML, parsed by lxml: the text that a page shows, with the line of the file that each piece comes from."""

import re
from dataclasses import dataclass, replace
from typing import cast

from lxml import etree

from inforce.documents import limits
from inforce.documents.blocks import TAB_TITLE, Block, Field, Outline, Shape, table_row
from inforce.documents.formats import front_matter

_HEADINGS = {f"h{rank}": rank for rank in range(1, 7)}
_UNSHOWN = {"script", "style", "nav", "template", "noscript", "svg", "select", "button", "iframe", "del", "s", "strike"}
_UNSHOWN_STYLE = re.compile(r"line-through|display: ?none")
_STRUCK_CLASS = re.compile(r"(?:^|\})\s*+\.([\w-]++) ?\{[^{}]{0,500}line-through")  # as Google Docs exports it
_INLINE = {
    *("a", "abbr", "b", "bdi", "big", "cite", "code", "dfn", "em", "font", "i", "img", "ins", "kbd", "label", "mark"),
    *("q", "samp", "small", "span", "strong", "sub", "sup", "time", "tt", "u", "var", "wbr", "del", "s", "strike"),
}
_BANNER_CLASS = re.compile(r"alert|admonition|banner|callout|notice|warning")
_LONGEST_CELL = 1000  # a longer cell belongs to a table that lays the page out


def outline(text: str) -> Outline:
    text, found = front_matter.take(text)
    walker = _HtmlWalker(1)
    found.blocks = walker.read(text)
    found.fields += walker.fields
    return found


def fragment(text: str, line: int) -> list[Block]:
    return _HtmlWalker(line).read(text)


@dataclass(frozen=True, slots=True)
class _Context:
    """What the enclosing elements make of a piece of text."""

    tag: str = ""  # of the innermost element that is not inline
    depth: int = 0
    lists: int = 0
    rank: int = 0
    is_code: bool = False
    is_term: bool = False
    is_banner: bool = False
    is_shown: bool = True

    def inside(self, element: etree._Element, struck_classes: set[str]) -> "_Context":
        tag, classes = element.tag, element.get("class", "")
        is_hidden = element.get("hidden") is not None or "headerlink" in classes
        is_hidden |= not struck_classes.isdisjoint(classes.split())
        is_shown = self.is_shown and not (
            tag in _UNSHOWN or is_hidden or _UNSHOWN_STYLE.search(element.get("style", ""))
        )
        if tag in _INLINE:
            return self if is_shown == self.is_shown else replace(self, is_shown=is_shown)
        limits.check_depth(self.depth, limits.DEEPEST_MARKUP)
        is_banner = tag in ("blockquote", "aside") or (tag == "div" and bool(_BANNER_CLASS.search(classes)))
        return _Context(
            tag=tag,
            depth=self.depth + 1,
            lists=self.lists + (tag == "li"),
            rank=self.rank or _HEADINGS.get(tag, 0),
            is_code=self.is_code or tag == "pre",
            is_term=tag == "dt" or self.tag == "dt",
            is_banner=self.is_banner or is_banner,
            is_shown=is_shown,
        )


class _HtmlWalker:
    def __init__(self, first_line: int) -> None:
        self.fields: list[Field] = []
        self._blocks: list[Block] = []
        self._contexts = [_Context()]
        self._offset, self._line = first_line - 1, first_line
        self._parts: list[str] = []
        self._links: list[str] = []
        self._struck_classes: set[str] = set()
        self._start = self._end = 0  # the lines on which the gathered parts start and end
        self._row: list[int] = []  # where each cell of the open row begins among the blocks
        self._new_table = self._new_item = False

    def read(self, text: str) -> list[Block]:
        parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, no_network=True)
        root = etree.fromstring(f"<html>{text}".encode(), parser)
        if any("depth" in error.message for error in parser.error_log):
            raise limits.too_deep(limits.DEEPEST_MARKUP)
        for top in (root, *root.itersiblings(etree.Element)):
            for event, element in etree.iterwalk(top, events=("start", "end", "comment")):
                if event == "start":
                    self._open(element)
                elif event == "end":
                    self._close(element)
                else:
                    self._pass_over(element.text)
                self._write(element.text if event == "start" else element.tail)
        return self._blocks

    def _open(self, element: etree._Element) -> None:
        tag = element.tag
        if tag not in _INLINE:
            self._flush()
        self._line = max(self._line, (cast(int, element.sourceline) or 0) + self._offset)
        self._contexts.append(self._contexts[-1].inside(element, self._struck_classes))
        if tag == "meta" and element.get("name"):
            self.fields.append(
                Field(element.get("name", "").rpartition(".")[2], element.get("content", ""), self._line)
            )
        elif tag == "style":
            self._struck_classes.update(_STRUCK_CLASS.findall(element.text or ""))
        elif tag == "a":
            self._links.append(element.get("href", ""))
        elif tag in ("table", "tr"):
            self._end_row()
            self._new_table |= tag == "table"
        elif tag in ("td", "th"):
            self._row.append(len(self._blocks))
        elif tag == "li":
            self._new_item = True

    def _close(self, element: etree._Element) -> None:
        if element.tag not in _INLINE:
            self._flush()
        if element.tag in ("tr", "table", "html"):
            self._end_row()
        self._contexts.pop()

    def _pass_over(self, text: str | None) -> None:
        self._line += (text or "").count("\n")

    def _write(self, text: str | None) -> None:
        line = self._line
        self._pass_over(text)
        if not text or not self._contexts[-1].is_shown or (text.isspace() and not self._parts):
            return
        if not self._parts:
            self._start = self._end = line + text.count("\n", 0, len(text) - len(text.lstrip()))
            text = text.lstrip()
        elif line > self._end and (text[:1].isspace() or self._parts[-1][-1:].isspace()):
            text = "\n" * (line - self._end) + text
        self._parts.append(text)
        self._end += text.count("\n")

    def _flush(self) -> None:
        text, links, context = "".join(self._parts).rstrip(), tuple(filter(None, self._links)), self._contexts[-1]
        self._parts, self._links = [], []
        if text and context.tag == "title":
            self.fields.append(Field(TAB_TITLE, text, self._start))
        elif text:
            block = self._block(text, context)
            block.links = links
            self._blocks.append(block)
            self._new_item = False

    def _block(self, text: str, context: _Context) -> Block:
        if context.is_code:
            return Block(Shape.CODE, text, self._start)
        if context.rank:
            return Block(Shape.HEADING, text, self._start, context.rank)
        text = text.rstrip(":") + ":" if context.is_term else text
        shape = Shape.ITEM if self._new_item else Shape.PARAGRAPH
        return Block(shape, text, self._start, context.lists, banner=context.is_banner)

    def _end_row(self) -> None:
        starts, self._row = self._row, []
        inside = self._blocks[starts[0] :] if len(starts) > 1 else []
        if not inside:
            return
        ends = [*starts[1:], len(self._blocks)]
        cells = [" ".join(block.text for block in self._blocks[a:b]) for a, b in zip(starts, ends, strict=True)]
        if max(map(len, cells)) <= _LONGEST_CELL:
            row = table_row(cells, inside[0].line, heads_table=self._new_table)
            row.links = tuple(link for block in inside for link in block.links)
            self._blocks[starts[0] :] = [row]
        self._new_table = False
