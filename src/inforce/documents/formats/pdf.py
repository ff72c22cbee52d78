"""PDF. A page holds only placed lines, so paragraphs come from their spacing. A passage's line is its page."""

import io
import logging
import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import median_low

import pypdf
from pypdf.errors import DependencyError, FileNotDecryptedError, LimitReachedError

from inforce.core.errors import UnreadableError
from inforce.documents import limits
from inforce.documents.blocks import Block, Outline, Shape, table_row
from inforce.documents.field_names import Name, name_of
from inforce.documents.formats.lines import Flow
from inforce.documents.formats.margins import fields_in_margins
from inforce.documents.formats.pdf_tables import Run, find_rows
from inforce.documents.headers.status import read_notice
from inforce.text.words import split

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it reports every small repair

_LIGATURE = re.compile("[\ufb00-\ufb06\u2f00-\u2fdf]")
_FOLIO = re.compile(r"(?i)(?:page )?\b\d{1,4} ?(?:of|/) ?\d{1,4}$|page \d{1,4}|^\W{0,2}\d{1,3}\W{0,2}$")
_PRINTED_FROM = re.compile(r"(?:https?|file)://\S+ \d{1,4}/\d{1,4}")
_PRINTED_AT = re.compile(r"[\d/.-]{6,10}, \d\d?:\d\d ")
_BROKEN_WORD = re.compile(r"\b([^\W\d]+)-\n([a-z]+)")
_USUAL_LEADING = 1.2  # this and the next are shares of the font size
_WIDE_LETTER = 0.6
_IN_HEADER_TABLES = (Name.EFFECTIVE, Name.EXPIRES, Name.SCOPE, Name.NUMBER, Name.REPLACES, Name.REPLACED_BY)
_STREAM_LIMITS = ("zlib", "lzw", "run_length", "brotli", "array_based_stream")


@dataclass(slots=True)
class _PlacedLine:
    text: str
    page: int
    height: float  # above the foot of the page
    size: float
    right: float = 0  # a guess at where its text ends
    in_columns: bool = False
    runs: list[Run] = field(default_factory=list)


def outline(data: bytes) -> Outline:
    pages = _pages(data)
    blank = [str(number) for number, lines in enumerate(pages, 1) if not lines]
    if len(blank) == len(pages):
        raise UnreadableError("image-only: no page holds any text; run OCR on it first")
    lines, margins = _without_margins(pages)
    blocks = _blocks(lines)
    fields = fields_in_margins(margins)
    found = Outline(blocks, fields, marks_headings=sum(block.shape is Shape.HEADING for block in blocks) > 1)
    if blank:
        found.warnings.append(f"no text on page {', '.join(blank[:20])}; if that is a scan, run OCR on it first")
    return found


def _pages(data: bytes) -> list[list[_PlacedLine]]:
    largest = {f"{kind}_maximum_output_length": limits.LARGEST_PAGE for kind in _STREAM_LIMITS}
    try:
        with pypdf.apply_configuration(None, **largest):
            reader = pypdf.PdfReader(io.BytesIO(data))
            limits.check_count(len(reader.pages), limits.MOST_PAGES, "pages")
            unpacked = 0
            for page in reader.pages:
                contents = page.get_contents()
                unpacked += len(contents.get_data()) if contents else 0
                limits.check_unpacked(unpacked)
            return [_lines(page, number) for number, page in enumerate(reader.pages, 1)]
    except UnreadableError:
        raise
    except (FileNotDecryptedError, DependencyError):
        raise UnreadableError("encrypted: it needs a password; save a copy without one") from None
    except LimitReachedError:
        raise limits.too_large(
            f"a page unpacks to more than the limit of {limits.LARGEST_PAGE // limits.MEGABYTE} MB"
        ) from None
    except Exception as error:  # a damaged file makes pypdf raise errors of almost any type
        raise UnreadableError("corrupt: not a valid PDF; export it again") from error


def _lines(page: pypdf.PageObject, number: int) -> list[_PlacedLine]:
    lines = [_PlacedLine("", number, 0, 0)]

    def place(text: str, outer: list[float], inner: list[float], _font: object, size: float) -> None:
        size = round(abs(size) * math.hypot(*inner[2:4]) * math.hypot(*outer[2:4]), 1)
        left = inner[4] * outer[0] + inner[5] * outer[2] + outer[4]
        height = inner[4] * outer[1] + inner[5] * outer[3] + outer[5]
        for index, part in enumerate(text.split("\n")):
            if index:
                lines.append(_PlacedLine("", number, 0, 0))
            line = lines[-1]
            if part.strip() and line.text.strip():
                line.in_columns |= left > line.right + 2 * size
            elif part.strip():
                line.size, line.height = size, height - index * size * _USUAL_LEADING
            line.right = max(line.right, left + len(part) * size * _WIDE_LETTER)
            _append(line, left, _LIGATURE.sub(lambda joined: unicodedata.normalize("NFKC", joined[0]), part))

    page.extract_text(visitor_text=place)
    return _without_browser_marks([replace(line, text=" ".join(line.text.split())) for line in lines if line.runs])


def _append(line: _PlacedLine, left: float, text: str) -> None:
    if text.strip() and (not line.runs or text[0].isspace() or line.text[-1].isspace()):
        line.runs.append(Run(left, text))
    elif line.runs:
        line.runs[-1].text += text
    line.text += text


def _without_browser_marks(lines: list[_PlacedLine]) -> list[_PlacedLine]:
    """The lines without the time and the address that a browser stamps on a page, even on a single one."""
    if len(lines) > 2 and _PRINTED_FROM.fullmatch(lines[-1].text) and _PRINTED_AT.match(lines[-2].text):
        return lines[:-2]
    return lines


def _without_margins(pages: list[list[_PlacedLine]]) -> tuple[list[_PlacedLine], list[str]]:
    """The lines of the text, and apart from them the running headers and footers."""
    edges = [{id(line): line for line in lines[:2] + lines[-2:]} for lines in pages]
    keys = {key: (_FOLIO.sub("", line.text), round(line.height)) for edge in edges for key, line in edge.items()}
    counts = Counter(keys.values())
    running = {key for key, count in counts.items() if count > max(len(pages) // 3, 1) or not key[0].strip("-–— ")}
    kept = [line for lines in pages for line in lines if keys.get(id(line)) not in running]
    return (kept, sorted(text for text, _ in running)) if kept else (pages[0], [])


def _blocks(lines: list[_PlacedLine]) -> list[Block]:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    usual = max(sizes, key=lambda size: sizes[size], default=0)
    larger = sorted((size for size in sizes if size > usual * 1.12), reverse=True)
    drops = [a.height - b.height for a, b in pairwise(lines) if a.size == b.size == usual and a.height > b.height]
    leading = median_low(sorted(drops)[: len(drops) // 2 + 1]) if drops else 0
    width = max((len(line.text) for line in lines), default=0)
    flow = Flow()
    rows = {index: row for row in find_rows([line.runs for line in lines]) for index in row.lines}
    for index, (above, line) in enumerate(pairwise([_PlacedLine(".", 0, 0, 0), *lines])):
        row = rows.get(index)
        is_close_below = above.size == line.size and 0 < above.height - line.height < line.size * 1.5
        if row and line.size not in larger:
            if index == row.lines.start:
                flow.add(table_row(row.cells, line.page, heads_table=row.is_first))
        elif cells := _field_in_table(line):
            flow.add(table_row(cells, line.page, text=line.text))
        elif line.size not in larger or len(line.text) > 150:
            if _is_parted(above, line, leading, width):
                flow.close()
            flow.write(line.text, line.page)
        elif is_close_below and not flow.in_paragraph:  # a heading that wraps
            flow.blocks[-1].text += f" {line.text}"
        else:
            flow.add(Block(Shape.HEADING, line.text, line.page, min(larger.index(line.size) + 1, 6)))
    return _with_whole_words(flow.close())


def _field_in_table(line: _PlacedLine) -> tuple[str, str] | None:
    """The name and value in a line such as "Applies to Staff in Spain", which is what a header table leaves."""
    words = line.text.split()
    if line.page > 1 or len(words) > 10 or line.text.endswith(".") or ":" in line.text:
        return None
    for count in (3, 2, 1):
        name, value = " ".join(words[:count]), " ".join(words[count:])
        fits = read_notice(value) if name_of(name) is Name.STATUS else name_of(name) in _IN_HEADER_TABLES
        if fits and name[0].isupper() and value and not value[0].islower():
            return name, value
    return None


def _with_whole_words(blocks: list[Block]) -> list[Block]:
    """The blocks with broken words joined. The hyphen stays unless the word is written without it elsewhere."""
    words = {word for block in blocks for word in split(block.text.lower())}
    for block in blocks:
        block.text = _BROKEN_WORD.sub(
            lambda m: m[1] + ("" if (m[1] + m[2]).lower() in words else "-") + m[2], block.text
        )
    return blocks


def _is_parted(above: _PlacedLine, line: _PlacedLine, leading: float, width: int) -> bool:
    if line.text[0].islower() and above.text[-1] not in ".:!?":
        return False
    if above.in_columns and line.in_columns:
        return True
    if above.page != line.page:
        return above.text[-1] in ".:!?。" or len(above.text) < width * 0.7
    had_room = len(above.text) + len(line.text.split()[0]) < width * 0.6
    return above.height - line.height > leading * 1.25 or (had_room and line.text[0].isupper())
