"""Word documents. A passage's line is the number of its paragraph."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import count
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from inforce.core.errors import UnreadableError
from inforce.documents import limits
from inforce.documents.blocks import Block, Outline, Shape, table_row
from inforce.documents.formats.margins import fields_in_margins

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_MOST_ELEMENTS = 1_000_000
_UNSEEN = ("del", "moveFrom", "Fallback", "pPr", "instrText")
_UNSEEN_MARKS = ("strike", "dstrike", "vanish")
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_HEADING_STYLE = re.compile(r"heading ?(\d)")
_CODE_STYLE = re.compile(r"code|preformatted|verbatim|macro|^toc")


def outline(data: bytes) -> Outline:
    if data.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise UnreadableError("encrypted: it needs a password; save a copy without one")
        raise UnreadableError("encrypted, or in the old .doc format; save it as a .docx with no password")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            return _read(package)
    except (
        zipfile.BadZipFile,
        zlib.error,
        ParseError,
        LookupError,
        EOFError,
        ValueError,
        NotImplementedError,
        OSError,
    ):
        raise UnreadableError("corrupt: not a valid Word document; save it again from Word") from None


def _read(package: zipfile.ZipFile) -> Outline:
    names = package.namelist()
    parts = [name for name in names if re.fullmatch(r"word/(?:document|styles|footnotes|header|footer)\d*\.xml", name)]
    if any(package.getinfo(name).flag_bits & 1 for name in parts):
        raise UnreadableError("encrypted: it needs a password; save a copy without one")
    limits.check_unpacked(sum(package.getinfo(name).file_size for name in parts))
    trees = {name.removeprefix("word/").removesuffix(".xml"): _parse(package, name) for name in parts}
    body = _DocumentBody(trees.get("styles", Element("")))
    blocks = list(body.blocks(trees["document2" if "document2" in trees else "document"]))
    if not blocks and any("/media/" in name for name in names):
        raise UnreadableError("image-only: it holds pictures and no text; run OCR on it first")
    blocks += body.blocks(trees.get("footnotes", Element("")))
    edges = [tree for name, tree in trees.items() if name.startswith(("header", "footer"))]
    margins = [_text(paragraph).strip() for tree in edges for paragraph in tree.iter("p")]
    margins += [watermark.get("string", "").upper() for tree in edges for watermark in tree.iter("textpath")]
    return Outline(
        blocks, fields_in_margins(margins), marks_headings=any(block.shape is Shape.HEADING for block in blocks)
    )


class _Builder(TreeBuilder):
    """Drops namespaces, and holds the tree to the limits as it grows."""

    depth = elements = 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        self.depth, self.elements = self.depth + 1, self.elements + 1
        limits.check_depth(self.depth, limits.DEEPEST_MARKUP)
        limits.check_count(self.elements, _MOST_ELEMENTS, "XML elements")
        return super().start(tag.rpartition("}")[2], {name.rpartition("}")[2]: value for name, value in attrs.items()})

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag.rpartition("}")[2])

    def doctype(self, *_: object) -> None:
        raise ParseError("Word writes no DOCTYPE, and its entities could expand without bound")


def _parse(package: zipfile.ZipFile, name: str) -> Element:
    parser = XMLParser(target=_Builder())
    with package.open(name) as part:
        while chunk := part.read(limits.MEGABYTE):
            parser.feed(chunk)
    root: Element = parser.close()
    return root


class _DocumentBody:
    def __init__(self, styles: Element) -> None:
        self._styles = {style.get("styleId"): style for style in styles.iter("style")}
        self._numbers = count(1)

    def blocks(self, parent: Element) -> Iterator[Block]:
        for child in parent:
            if child.tag == "p":
                yield from self._paragraph(child, next(self._numbers))
            elif child.tag == "tbl":
                yield from self._table(child)
            elif child.tag not in _UNSEEN:
                yield from self.blocks(child)

    def _table(self, table: Element) -> Iterator[Block]:
        is_first = True  # a caption across the whole table may stand above the column names
        for row in table.iterfind("tr"):
            cells = [list(self.blocks(cell)) for cell in row if cell.tag in ("tc", "sdt")]
            inside = [block for cell in cells for block in cell]
            if len(cells) < 2 or not inside:
                yield from inside
            else:
                texts = [" ".join(block.text for block in cell) for cell in cells]
                yield table_row(texts, inside[0].line, heads_table=is_first)
                is_first = False

    def _paragraph(self, paragraph: Element, number: int) -> Iterator[Block]:
        text = _text(paragraph).strip()
        style = self._styles.get(_value(paragraph, "pPr/pStyle"), Element(""))
        name = _value(style, "name").lower()
        if not text or _CODE_STYLE.search(name):
            return
        outline_level = _value(paragraph, "pPr/outlineLvl") or _value(style, "pPr/outlineLvl")
        heading = _HEADING_STYLE.match(name)
        if name == "title" or heading or outline_level in tuple("012345"):
            if name == "title":
                rank = 1
            else:
                rank = int(heading[1]) if heading else int(outline_level) + 1
                if number > 1 or rank == 0:  # only the first paragraph can be the title
                    rank += 1
            yield Block(Shape.HEADING, text, number, rank)
        elif paragraph.find("pPr/numPr") is not None or style.find("pPr/numPr") is not None:
            depth = _value(paragraph, "pPr/numPr/ilvl")
            yield Block(Shape.ITEM, text, number, int(depth) + 1 if depth in tuple("12345678") else 1)
        else:
            yield Block(Shape.PARAGRAPH, text, number)


def _text(element: Element) -> str:
    """The text with every tracked change accepted, and nothing that is struck through or hidden."""
    if element.tag in _UNSEEN or (element.tag == "r" and any(_is_on(element, mark) for mark in _UNSEEN_MARKS)):
        return ""
    if element.tag == "t":
        return element.text or ""
    inside = "".join(map(_text, element))
    return _CHARACTERS.get(element.tag) or (f"{inside}\n" if element.tag == "p" else inside)


def _is_on(run: Element, mark: str) -> bool:
    found = run.find(f"rPr/{mark}")
    return found is not None and found.get("val") not in ("0", "false")


def _value(element: Element, path: str) -> str:
    found = element.find(path)
    return "" if found is None else found.get("val", "")
