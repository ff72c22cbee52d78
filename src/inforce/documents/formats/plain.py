"""Plain text: notes, saved emails, chat logs, and documents laid out with underlines and indents."""

import re

from inforce.documents.blocks import Block, Outline, Shape, table_row
from inforce.documents.formats import front_matter
from inforce.documents.formats.lines import RULE, Flow, pipe_cells

_HASH_HEADING = re.compile(r"(#{1,6}) +(.+)|(={1,6}) ?([^=]+)={1,6}$")
_TABLE_RULE = re.compile(r"[-=+|: ]{3,}")
_QUOTED = re.compile(r"(?: {0,3}>)++ ?")
_FENCES = ("```", "<pre>", "</pre>")


def outline(text: str) -> Outline:
    text, found = front_matter.take(text)
    lines = text.split("\n")
    flow, index = Flow(), 0
    while index < len(lines):
        index = _read(lines, index, flow)
    found.blocks, found.marks_headings = flow.close(), False
    return found


def _read(lines: list[str], index: int, flow: Flow) -> int:
    """Take one construct, and give the index of the line after it."""
    line, number = lines[index].strip(), index + 1
    below = lines[number].strip() if number < len(lines) else ""
    if line.startswith(_FENCES[:2]):
        end = next((n for n in range(number, len(lines)) if lines[n].strip().startswith(_FENCES)), len(lines))
        flow.add(Block(Shape.CODE, "\n".join(lines[number:end]), number + 1))
        return end + 1
    has_tabbed_cells = "\t" in line and not flow.in_paragraph and len(line.split("\t")[0]) > 3
    is_underlined = line and RULE.fullmatch(below) and not line.endswith(".")
    if RULE.fullmatch(line) or _TABLE_RULE.fullmatch(line):
        flow.close()
    elif heading := _HASH_HEADING.match(line):
        flow.add(Block(Shape.HEADING, heading[2] or heading[4], number, len(heading[1] or heading[3])))
    elif line.count("|") > 1 or has_tabbed_cells:
        cells = pipe_cells(line) if "|" in line else line.split("\t")
        first = not flow.blocks or flow.blocks[-1].shape is not Shape.ROW or not lines[index - 1].strip()
        flow.add(table_row(cells, number, heads_table=first, text=line))
    elif is_underlined and not flow.in_paragraph:
        flow.heading(line, number, below[0])
    else:
        quoted = _QUOTED.match(lines[index])
        if flow.in_paragraph and flow.blocks[-1].banner != bool(quoted):
            flow.close()
        flow.write(lines[index][quoted.end() if quoted else 0 :].expandtabs(), number, banner=bool(quoted))
    return number
