"""AsciiDoc, line by line. An `include::` is passed over, so nothing outside the file is read."""

import re

from inforce.documents.blocks import Block, Field, Outline, Shape, table_row
from inforce.documents.formats import front_matter
from inforce.documents.formats.lines import Flow

_HEADING = re.compile(r"(={1,6}|#{1,6}) +(.+)")
_ATTRIBUTE = re.compile(r":([\w-]{1,60}):(?: +(.*))?")
_VERBATIM_FENCE = re.compile(r"-{4,}|\.{4,}|\+{4,}|/{4,}|```\w*")
_NOT_TEXT = re.compile(r"={4,}|\*{4,}|_{4,}|--|\+|'''|<<<|\[[^\[\]]*\]|\[\[[^\[\]]*\]\]|\w+::\S*\[.*\]")
_CODE_STYLE = re.compile(r"\[(?:source|listing|literal|plantuml|mermaid|comment)\b.*")
_ITEM = re.compile(r"(\*{1,5}|\.{1,5}|-|\d{1,3}\.) +(?=\S)")
_TERM = re.compile(r"[^:]{1,80}::(?: |$)")
_ADMONITION = re.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): ")
_COLUMNS = re.compile(r"""cols=["']?(?:(\d{1,2})(?:\*|["'\]]|$)|([^"'\]]+))""")
_CELL_STYLE = re.compile(r"^[\d.+*<>^]{0,6}[adehlms]?(?=\|)")


def outline(text: str) -> Outline:
    text, found = front_matter.take(text)
    lines = [*(line.rstrip() for line in text.expandtabs().split("\n")), ""]
    flow, index = Flow(), 0
    while index < len(lines) - 1:
        if attribute := _ATTRIBUTE.fullmatch(lines[index]):
            found.fields.append(
                Field(attribute[1].removeprefix("page-").removeprefix("rev"), attribute[2] or "", index + 1)
            )
            index += 1
        else:
            index = _delimited(lines, index, flow) or _line(lines, index, flow)
    found.blocks = flow.close()
    return found


def _delimited(lines: list[str], index: int, flow: Flow) -> int | None:
    """Take a table or a block of code, and give the index of the line after it."""
    line, below = lines[index], lines[index + 1]
    if line.startswith("|==="):
        end = next((n for n in range(index + 1, len(lines)) if lines[n].startswith("|===")), len(lines))
        for row in _table(lines, index, end):
            flow.add(row)
    elif _VERBATIM_FENCE.fullmatch(line):
        closing = "```" if line[0] == "`" else line
        end = next((n for n in range(index + 1, len(lines)) if lines[n] == closing), len(lines))
        if line[0] != "/":
            flow.close().append(Block(Shape.CODE, "\n".join(lines[index + 1 : end]), index + 2))
    elif _CODE_STYLE.fullmatch(line) and below and not _VERBATIM_FENCE.fullmatch(below) and below[0] != ".":
        end = lines.index("", index)
        if not line.startswith("[comment"):
            flow.close().append(Block(Shape.CODE, "\n".join(lines[index + 1 : end]), index + 2))
    else:
        return None
    flow.close()
    return end + 1


def _line(lines: list[str], index: int, flow: Flow) -> int:
    line, below, number = lines[index].strip(), lines[index + 1], index + 1
    if line.startswith("//"):
        return number
    if _NOT_TEXT.fullmatch(line):
        flow.close()
    elif heading := _HEADING.fullmatch(line):
        flow.add(Block(Shape.HEADING, heading[2].rstrip("= "), number, len(heading[1])))
    elif item := _ITEM.match(line):
        flow.item(line[item.end() :], number, len(item[1]) if item[1][0] in "*." else 1)
    elif not flow.in_paragraph and _is_underlined(line, below):
        flow.add(Block(Shape.HEADING, line, number, "=-~".index(below[0]) + 1))
        return number + 1
    elif re.match(r"\.\w", line) and not flow.in_paragraph:
        flow.add(Block(Shape.PARAGRAPH, line[1:], number))
    else:
        if _TERM.match(line):
            flow.close()
        flow.write(line.removesuffix(" +"), number, banner=bool(_ADMONITION.match(line)))
    return number


def _is_underlined(line: str, below: str) -> bool:
    is_as_long = abs(len(below) - len(line)) < 3
    return line[:1].isalnum() and is_as_long and bool(re.fullmatch(r"=+|-+|~+", below))


def _table(lines: list[str], start: int, end: int) -> list[Block]:
    """The table's rows. Cells flow into them whatever the line breaks; `cols` or the first line gives the width."""
    cells: list[tuple[int, list[str]]] = []
    for number in (number for number in range(start + 1, end) if not lines[number].startswith("//")):
        carried, *opened = re.split(r"(?<!\\)\|", _CELL_STYLE.sub("", lines[number]))
        if cells:
            cells[-1][1].append(carried)
        cells += [(number, [text]) for text in opened]
    if not cells:
        return []
    width = _stated_width(lines[max(start - 2, 0) : start]) or _first_row_width(lines, cells, end)
    rows = []
    for first in range(0, len(cells), width):
        row = cells[first : first + width]
        number = row[0][0]
        alone = row[-1][0] == number and lines[number].count("|") == width and not any(row[-1][1][1:])
        texts = [" ".join(parts) for _, parts in row]
        rows.append(table_row(texts, number + 1, heads_table=not first, text=lines[number] if alone else ""))
    return rows


def _stated_width(above: list[str]) -> int:
    columns = _COLUMNS.search(" ".join(above))
    if not columns:
        return 0
    return int(columns[1]) if columns[1] else len(re.split("[,;]", columns[2]))


def _first_row_width(lines: list[str], cells: list[tuple[int, list[str]]], end: int) -> int:
    first = cells[0][0]
    on_first_line = sum(number == first for number, _ in cells)
    blank = min(lines.index("", first), end)
    return on_first_line if on_first_line > 1 or blank == end else sum(number < blank for number, _ in cells)
