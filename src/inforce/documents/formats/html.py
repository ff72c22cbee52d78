"""HTML: the text that a page shows, with the line of the file that each piece comes from."""

import re
from html.parser import HTMLParser

from inforce.documents import limits
from inforce.documents.blocks import TAB_TITLE, Block, Field, Outline, Shape, table_row
from inforce.documents.formats import front_matter

_HEADINGS = {f"h{rank}": rank for rank in range(1, 7)}
_UNSHOWN = {"script", "style", "nav", "template", "noscript", "svg", "select", "button", "iframe", "del", "s", "strike"}
_EMPTY = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
# The open elements that a tag ends, since their own end tags are optional.
_ENDED_BY = {
    **dict.fromkeys(("p", "div", "ul", "ol", "table", *_HEADINGS), ("p",)),
    **dict.fromkeys(("dt", "dd"), ("p", "dt", "dd")),
    **dict.fromkeys(("td", "th"), ("p", "td", "th")),
    "tr": ("p", "td", "th", "tr"),
    "li": ("p", "li"),
    "option": ("option",),
}
_INLINE = {
    *("a", "abbr", "b", "bdi", "big", "cite", "code", "dfn", "em", "font", "i", "img", "ins", "kbd", "label", "mark"),
    *("q", "samp", "small", "span", "strong", "sub", "sup", "time", "tt", "u", "var", "wbr", "del", "s", "strike"),
}
_BANNER_CLASS = re.compile(r"alert|admonition|banner|callout|notice|warning")
_LONGEST_CELL = 1000  # a longer cell belongs to a table that lays the page out


def outline(text: str) -> Outline:
    text, found = front_matter.take(text)
    page = _Page(text, 1)
    found.blocks, found.fields = page.blocks, found.fields + page.fields
    return found


def fragment(text: str, line: int) -> list[Block]:
    return _Page(text, line).blocks


class _Page(HTMLParser):
    def __init__(self, text: str, first_line: int) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self.fields: list[Field] = []
        self._offset = first_line - 1
        self._tags: list[str] = []
        self._parts: list[str] = []
        self._links: list[str] = []
        self._start = self._end = 0
        self._row: list[int] = []  # where each cell of the open row begins among the blocks
        self._new_table = self._new_item = False
        # close() takes quadratic time over unfinished tags; a last tag flushes the text just as well.
        self.feed(text.replace("<![", "<!-[") + "\n<p>")
        self._end_row()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if tag not in _INLINE:
            self._flush()
        while self._tags and self._tags[-1] in _ENDED_BY.get(tag, ()):
            self._tags.pop()
        self._note(tag, attributes)
        if "hidden" in attributes or "headerlink" in attributes.get("class", ""):
            tag += " hidden"
        elif tag == "div" and _BANNER_CLASS.search(attributes.get("class", "")):
            tag += " banner"
        if tag.partition(" ")[0] not in _EMPTY and (tag not in _INLINE or tag in _UNSHOWN or tag == "a"):
            self._tags.append(tag)
            limits.check_depth(len(self._tags), limits.DEEPEST_MARKUP)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _INLINE:
            self._flush()
        if tag in ("tr", "table"):
            self._end_row()
        for depth in reversed(range(len(self._tags))):
            if self._tags[depth].partition(" ")[0] == tag:
                del self._tags[depth:]
                break

    def handle_data(self, data: str) -> None:
        if (not self._parts and data.isspace()) or any(t in _UNSHOWN or t.endswith("hidden") for t in self._tags):
            return
        line = self.getpos()[0] + self._offset
        if not self._parts:
            self._start = self._end = line + data.count("\n", 0, len(data) - len(data.lstrip()))
            data = data.lstrip()
        elif line > self._end and (data[:1].isspace() or self._parts[-1][-1:].isspace()):
            data = "\n" * (line - self._end) + data
        self._parts.append(data)
        self._end += data.count("\n")

    def _note(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "meta" and "name" in attributes:
            name = attributes["name"].rpartition(".")[2]
            self.fields.append(Field(name, attributes.get("content", ""), self.getpos()[0]))
        elif tag == "a":
            self._tags = [open_tag for open_tag in self._tags if open_tag != "a"]
            self._links.append(attributes.get("href", ""))
        elif tag in ("table", "tr"):
            self._end_row()
            self._new_table |= tag == "table"
        elif tag in ("td", "th"):
            self._row.append(len(self.blocks))
        elif tag == "li":
            self._new_item = True

    def _flush(self) -> None:
        text, links = "".join(self._parts).rstrip(), tuple(filter(None, self._links))
        self._parts, self._links = [], []
        if text and "title" in self._tags:
            self.fields.append(Field(TAB_TITLE, text, self._start))
        elif text:
            block = self._block(text)
            block.links = links
            self.blocks.append(block)
            self._new_item = False

    def _block(self, text: str) -> Block:
        if "pre" in self._tags:
            return Block(Shape.CODE, text, self._start)
        if rank := next((_HEADINGS[tag] for tag in self._tags if tag in _HEADINGS), 0):
            return Block(Shape.HEADING, text, self._start, rank)
        if "dt" in self._tags[-2:]:
            text = text.rstrip(":") + ":"
        banner = any(tag in ("blockquote", "aside", "div banner") for tag in self._tags)
        shape = Shape.ITEM if self._new_item else Shape.PARAGRAPH
        return Block(shape, text, self._start, self._tags.count("li"), banner=banner)

    def _end_row(self) -> None:
        starts, self._row = self._row, []
        if len(starts) < 2 or not (inside := self.blocks[starts[0] :]):
            return
        ends = [*starts[1:], len(self.blocks)]
        cells = [" ".join(block.text for block in self.blocks[a:b]) for a, b in zip(starts, ends, strict=True)]
        if max(map(len, cells)) <= _LONGEST_CELL:
            row = table_row(cells, inside[0].line, heads_table=self._new_table)
            row.links = tuple(link for block in inside for link in block.links)
            self.blocks[starts[0] :] = [row]
        self._new_table = False
