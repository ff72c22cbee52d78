"""reStructuredText, line by line. No directive is ever run, so nothing outside the file is read."""

import re
from itertools import pairwise, zip_longest

from inforce.documents.blocks import Block, Outline, table_row
from inforce.documents.formats import front_matter
from inforce.documents.formats.lines import RULE, Flow, indent_of, pipe_cells

_DIRECTIVE = re.compile(r"\.\. +([\w:-]+?) ?::(?: +(.*))?$")
_FOOTNOTE = re.compile(r"\.\. +\[[^\[\]]{1,40}\] +(.*)")
_FIELD = re.compile(r":[^:`\s][^:`]{0,60}:(?: |$)")
_SIMPLE_BORDER = re.compile(r"=++(?: ++=++)++")
_GRID_BORDER = re.compile(r"\+(?:[-=]++\+)++")
_TARGET = re.compile(r"^\.\. _`?([^:`\n]{1,200})`?: +(\S+)", re.MULTILINE)
_NAMED_LINK = re.compile(r"`([^`<>]{1,200})`_")
_NOTICES = {"note", "warning", "important", "attention", "caution", "danger", "tip", "hint", "admonition", "seealso"}
_NOT_PROSE = re.compile(
    r"code.*|sourcecode|parsed-literal|.*include|raw|math|image|toctree|contents|index|highlight|graphviz|digraph|uml"
    r"|mermaid|doctest|test\w+|productionlist|auto\w+|role|sectnum|meta|.*diag|ipython|plot"
)


def outline(text: str) -> Outline:
    text, found = front_matter.take(text)
    reader = _Reader(text.expandtabs().split("\n"))
    found.blocks = reader.read()
    targets = {name.lower(): target for name, target in _TARGET.findall(text)}
    for block in found.blocks if targets else ():
        block.links = tuple(filter(None, (targets.get(name.lower()) for name in _NAMED_LINK.findall(block.text))))
    return found


class _Reader:
    """Each method that takes a construct is given the index of its first line, and returns the index after it."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = [*(line.rstrip() for line in lines), "", ""]
        self._flow = Flow()
        self._notice_indent: int | None = None

    def read(self) -> list[Block]:
        index = 0
        while index < len(self._lines) - 2:
            line = self._lines[index]
            if line and self._notice_indent is not None and indent_of(line) <= self._notice_indent:
                self._notice_indent = None
            index = self._structure(index) or self._text(index)
        return self._flow.close()

    def _structure(self, index: int) -> int | None:
        text, below = self._lines[index].strip(), self._lines[index + 1].strip()
        if text.startswith((".. ", "__ ")) or text == "..":
            return self._explicit(index)
        if not text or self._flow.in_paragraph:
            return None
        if _GRID_BORDER.fullmatch(text):
            return self._grid_table(index)
        if _SIMPLE_BORDER.fullmatch(text):
            return self._simple_table(index)
        if text.startswith(">>>"):
            return self._lines.index("", index)
        if RULE.fullmatch(text):
            if below and self._lines[index + 2].strip() == text:
                self._flow.heading(below, index + 2, text[:2])
                return index + 3
            return index + 1
        if RULE.fullmatch(below):
            self._flow.heading(text, index + 1, below[0])
            return index + 2
        return None

    def _text(self, index: int) -> int:
        line = self._lines[index]
        text, indent = line.strip(), indent_of(line)
        if _FIELD.match(text):
            self._flow.close()
        if text != "::":
            self._flow.write(
                line.replace("| ", "", text.startswith("| ")), index + 1, banner=self._notice_indent is not None
            )
        if text.endswith("::") and not self._lines[index + 1]:
            return self._skip(index, indent + len(text) - len(text.lstrip("-*+ ")))
        return index + 1

    def _explicit(self, index: int) -> int:
        line = self._lines[index]
        self._flow.close()
        if footnote := _FOOTNOTE.match(line.strip()):
            self._flow.write(footnote[1], index + 1)
            return index + 1
        directive = _DIRECTIVE.match(line.strip())
        if not directive or _NOT_PROSE.fullmatch(name := directive[1].lower()):
            return self._skip(index, indent_of(line))
        if name in ("list-table", "csv-table"):
            return self._listed_table(index, name)
        if name in _NOTICES:
            self._notice_indent = indent_of(line)
            self._flow.write(directive[2] or "", index + 1, banner=True)
        index += 1
        while _FIELD.match(self._lines[index].strip()):
            index += 1
        return index

    def _skip(self, index: int, indent: int) -> int:
        self._flow.close()
        index += 1
        while index < len(self._lines) - 2 and (not self._lines[index] or indent_of(self._lines[index]) > indent):
            index += 1
        return index

    def _grid_table(self, index: int) -> int:
        rows: list[tuple[int, list[list[str]]]] = []
        while (text := self._lines[index].strip()).startswith(("+", "|")):
            if text[0] == "+":
                rows.append((index + 1, []))
            else:
                rows[-1][1].append(pipe_cells(text))
            index += 1
        self._add_rows(rows)
        return index

    def _simple_table(self, index: int) -> int:
        starts = [column.start() for column in re.finditer("=+", self._lines[index])][:50]
        rows: list[tuple[int, list[list[str]]]] = []
        for index in range(index + 1, len(self._lines) - 1):  # noqa: B020
            line = self._lines[index]
            if not line.strip("=- "):
                if line.strip().startswith("=") and not self._lines[index + 1]:
                    break
                continue
            cells = [line[start:end] for start, end in pairwise([0, *starts[1:], len(line)])]
            if cells[0].strip() or not rows:
                rows.append((index, []))
            rows[-1][1].append(cells)
        self._add_rows(rows)
        return index + 1

    def _listed_table(self, index: int, name: str) -> int:
        end = self._skip(index, indent_of(self._lines[index]))
        rows: list[tuple[int, list[str]]] = []
        for number in range(index + 1, end):
            text = self._lines[number].strip()
            if not text or (not rows and _FIELD.match(text)):
                continue
            if name == "csv-table":
                rows.append((number, [cell.strip('" ') for cell in re.findall(r' *"[^"]*"|[^,]+', text)]))
            elif text[0] == "*" or not rows:
                rows.append((number, [text.lstrip("*- ")]))
            elif text == "-" or text.startswith("- "):
                rows[-1][1].append(text[2:])
            else:
                rows[-1][1][-1] += f" {text}"
        for position, (number, cells) in enumerate(rows):
            self._flow.add(table_row(cells, number + 1, heads_table=not position))
        return end

    def _add_rows(self, rows: list[tuple[int, list[list[str]]]]) -> None:
        for position, (index, lines) in enumerate(row for row in rows if row[1]):
            cells = [" ".join(parts) for parts in zip_longest(*lines, fillvalue="")]
            verbatim = self._lines[index].strip() if len(lines) == 1 else ""
            self._flow.add(table_row(cells, index + 1, heads_table=not position, text=verbatim))
