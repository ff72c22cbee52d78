"""PDF. A page holds only placed lines, so paragraphs come from their spacing. A passage's line is its page."""

import io
import logging
import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

import pypdf
from pypdf.errors import DependencyError, FileNotDecryptedError, LimitReachedError

from inforce.core.errors import UnreadableError
from inforce.documents import limits
from inforce.documents.blocks import Block, Outline, Shape
from inforce.documents.formats.lines import Flow

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it reports every small repair

_LIGATURE = re.compile("[\ufb00-\ufb06\u2f00-\u2fdf]")
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page )?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?\W*")
_STREAM_LIMITS = ("zlib", "lzw", "run_length", "brotli", "array_based_stream")


@dataclass(slots=True)
class _Line:
    text: str
    page: int
    height: float  # above the foot of the page
    size: float


def outline(data: bytes) -> Outline:
    pages = _pages(data)
    blank = [str(number) for number, lines in enumerate(pages, 1) if not lines]
    if len(blank) == len(pages):
        raise UnreadableError("image-only: no page holds any text; run OCR on it first")
    found = Outline(_blocks(_without_margins(pages)), marks_headings=False)
    if blank:
        found.warnings.append(f"no text on page {', '.join(blank[:20])}; if that is a scan, run OCR on it first")
    return found


def _pages(data: bytes) -> list[list[_Line]]:
    largest = {f"{kind}_maximum_output_length": limits.LARGEST_PAGE for kind in _STREAM_LIMITS}
    try:
        with pypdf.apply_configuration(None, **largest):
            reader = pypdf.PdfReader(io.BytesIO(data))
            limits.check_count(len(reader.pages), limits.MOST_PAGES, "pages")
            unpacked = 0
            for page in reader.pages:
                unpacked += len(contents.get_data()) if (contents := page.get_contents()) else 0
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


def _lines(page: pypdf.PageObject, number: int) -> list[_Line]:
    lines = [_Line("", number, 0, 0)]

    def place(text: str, outer: list[float], inner: list[float], _font: object, size: float) -> None:
        for index, part in enumerate(text.split("\n")):
            if index:
                lines.append(_Line("", number, 0, 0))
            if part.strip() and not lines[-1].text.strip():
                lines[-1].size = round(abs(size) * math.hypot(*inner[2:4]) * math.hypot(*outer[2:4]), 1)
                lines[-1].height = inner[4] * outer[1] + inner[5] * outer[3] + outer[5] - index * lines[-1].size * 1.2
            lines[-1].text += _LIGATURE.sub(lambda joined: unicodedata.normalize("NFKC", joined[0]), part)

    page.extract_text(visitor_text=place)
    return [_Line(" ".join(line.text.split()), number, line.height, line.size) for line in lines if line.text.strip()]


def _without_margins(pages: list[list[_Line]]) -> list[_Line]:
    """Page numbers go. A running header or footer is kept once, since it may carry the status."""
    kept, seen = [], set()
    for lines in pages:
        for index, line in enumerate(lines):
            at_edge = index < 2 or index >= len(lines) - 2
            key = (re.sub(r"(?i)page \d+|\d+ ?(?:of|/) ?\d+", "", line.text), round(line.height))
            if not (at_edge and (key in seen or _PAGE_NUMBER.fullmatch(line.text))):
                kept.append(line)
            if at_edge:
                seen.add(key)
    return kept


def _blocks(lines: list[_Line]) -> list[Block]:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    usual = max(sizes, key=lambda size: sizes[size], default=0)
    larger = sorted((size for size in sizes if size > usual * 1.12), reverse=True)
    drops = [a.height - b.height for a, b in pairwise(lines) if a.size == b.size == usual and a.height > b.height]
    leading = median_low(sorted(drops)[: len(drops) // 2 + 1]) if drops else 0
    width = max((len(line.text) for line in lines), default=0)
    flow = Flow()
    for above, line in pairwise([_Line(".", 0, 0, 0), *lines]):
        if line.size not in larger or len(line.text) > 150:
            if _is_parted(above, line, leading, width):
                flow.close()
            flow.write(line.text, line.page)
        elif above.size == line.size and 0 < above.height - line.height < line.size * 1.5 and not flow.in_paragraph:
            flow.blocks[-1].text += f" {line.text}"
        else:
            flow.add(Block(Shape.HEADING, line.text, line.page, min(larger.index(line.size) + 1, 6)))
    return flow.close()


def _is_parted(above: _Line, line: _Line, leading: float, width: int) -> bool:
    if line.text[0].islower() and above.text[-1] not in ".:!?":
        return False
    if above.page != line.page:
        return above.text[-1] in ".:!?。" or len(above.text) < width * 0.7
    had_room = len(above.text) + len(line.text.split()[0]) < width * 0.6
    return above.height - line.height > leading * 1.25 or (had_room and line.text[0].isupper())
