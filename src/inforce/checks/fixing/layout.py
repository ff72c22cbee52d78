"""What depends on the length or the words of a line: anchors, underlines and the columns of tables."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from inforce.text import syntax
from inforce.text.markup import plain_text
from inforce.text.retired_names import Edit, edits_for
from inforce.text.retired_names.uses import Use

# `](guide.md#setup`, `]: #setup` or `href="#setup`; in AsciiDoc, `<<_setup` or `xref:guide.adoc#_setup`.
_LINK_TO_ANCHOR = re.compile(r"""(?:\]\(|\]: +|href=["'])[^\s)#"']{0,500}#([\w-]+)|(?:<<|xref:[^\s#]{0,200}#?)(_\w+)""")
_UNDERLINE = re.compile(r"""([=\-~^"'`#*+_.:])\1{2,}""")
_SETEXT_UNDERLINE = re.compile(r"\r?\n(?:=+|-+)\r?$", re.MULTILINE)
_SIMPLE_TABLE_BORDER = re.compile(r" *=+(?: +=+)+ *\r?$", re.MULTILINE)


def anchors_linked_in(text: str) -> set[str]:
    return {(fragment or section).lower() for fragment, section in _LINK_TO_ANCHOR.findall(text)}


def repairs(text: str, path: str, edits: Sequence[Edit], is_linked: Callable[[str], bool]) -> list[Edit]:
    """The further edits that keep a document's links working and its underlines and columns in line."""
    if syntax.language_of(path, text) != syntax.PROSE:
        return []
    found: list[Edit] = []
    for (start, end), group in groupby(edits, lambda edit: _line_at(text, edit[0])):
        on_line = list(group)
        if on_line[-1][1] > end:
            continue
        growth = _growth(on_line)
        underlines = _underlines(text, start, end)
        found += [(first, last, text[first] * (last - first + growth)) for first, last in underlines if growth]
        if anchor := _kept_anchor(text, path, (start, end), is_linked):
            found.append((start, start, anchor))
        if not underlines:
            found += [edit for edit, _ in _paddings(text, path, on_line) if edit]
    return found


def too_wide(text: str, path: str, uses: Sequence[Use]) -> list[Use]:
    """The uses whose cell has no room for the new name, in a table that only parses while its columns are in line."""
    if not _is_rst(path):
        return []
    found = []
    for _, group in groupby(uses, lambda use: use.line):
        on_line = list(group)
        for edit, cell in _paddings(text, path, edits_for(text, on_line)):
            if edit is None:
                found += [use for use in on_line if cell[0][0] <= use.start < cell[-1][1]]
    return found


def _is_rst(path: str) -> bool:
    return syntax.file_name(path).endswith(".rst")


def _line_at(text: str, position: int) -> tuple[int, int]:
    """The start and end of a line, without its line break."""
    start = text.rfind("\n", 0, position) + 1
    end = text.find("\n", position)
    if end < 0:
        end = len(text)
    if text.endswith("\r", start, end):
        end -= 1
    if text.startswith("\ufeff", start):
        start += 1
    return start, end


def _growth(edits: Sequence[Edit]) -> int:
    return sum(len(new) - (end - start) for start, end, new in edits)


def _underlines(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The spans of the lines under and over a title, where they are as long as it is."""
    below = _line_at(text, min(len(text), end + len(_line_break_at(text, end))))
    is_underlined = below[0] > start and _UNDERLINE.fullmatch(text, *below)
    if not is_underlined or below[1] - below[0] < len(text[start:end].strip()):
        return []
    above = _line_at(text, max(0, start - 1))
    line_above = text[slice(*above)]
    if line_above == text[slice(*below)]:
        return [above, below]
    opens_paragraph = start <= 1 or not line_above.strip() or text.startswith("..", above[0])
    return [below] if opens_paragraph else []


def _line_break_at(text: str, end: int) -> str:
    return "\r\n" if text.startswith("\r", end) else "\n"


def _kept_anchor(text: str, path: str, line: tuple[int, int], is_linked: Callable[[str], bool]) -> str:
    """What to put above a heading that links lead to, so that its old anchor stays."""
    heading = text[slice(*line)]
    newline = _line_break_at(text, line[1])
    words = plain_text(heading.strip("#= ")).lower()
    if re.match("=+ ", heading):  # AsciiDoc
        anchor = "_" + "_".join(re.findall(r"\w+", words))
        return f"[[{anchor}]]{newline}" if is_linked(anchor) and f"[[{anchor}]]" not in text else ""
    is_underlined = _SETEXT_UNDERLINE.match(text, line[1]) and ": " not in heading
    is_markdown_heading = not _is_rst(path) and (is_underlined or re.match("#+ ", heading))
    has_own_anchor = "{#" in heading
    if not is_markdown_heading or has_own_anchor:
        return ""
    anchor = re.sub(r"[^\w -]", "", words).replace(" ", "-")
    tag = f'<a id="{anchor}"></a>'
    return tag + 2 * newline if is_linked(anchor) and tag not in text else ""


def _paddings(text: str, path: str, edits: Sequence[Edit]) -> Iterator[tuple[Edit | None, list[Edit]]]:
    """For each cell that these edits of one line change: its new padding, or None if it has no room, and its edits."""
    start, end = _line_at(text, edits[0][0])
    borders = _cell_ends(text, path, start, end)
    for border, group in groupby(edits, lambda edit: next((at for at in borders if at >= edit[1]), None)):
        cell = list(group)
        if border is None or not _growth(cell):
            continue
        content_end = max(cell[-1][1], start + len(text[start:border].rstrip(" ")))
        spaces = border - content_end - _growth(cell)
        is_aligned = _is_rst(path) or border - content_end > 1
        if is_aligned:
            padding = (content_end, border, " " * spaces) if spaces > 0 else None
            yield padding, cell


def _cell_ends(text: str, path: str, start: int, end: int) -> list[int]:
    """Where each cell of a table's row ends: at a "|", or at a column of reStructuredText's "===  ===" border."""
    line = text[start:end]
    if line.strip().startswith("|") and line.rstrip().endswith("|"):
        return [start + at for at, mark in enumerate(line) if mark == "|"]
    paragraph = max(0, text.rfind("\n\n", 0, start), text.rfind("\n\r\n", 0, start))
    border = _SIMPLE_TABLE_BORDER.search(text, paragraph, start) if _is_rst(path) else None
    columns = [gap.end() - 1 for gap in re.finditer("= +=", border[0])] if border else []
    return [start + column for column in columns if column < len(line)]
