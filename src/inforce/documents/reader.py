"""One file's bytes to a Document. The result depends on the bytes and the file's name alone."""

import re
from dataclasses import replace
from importlib import import_module
from posixpath import basename, splitext

from inforce.core.documents import Document, Role
from inforce.core.errors import UnreadableError
from inforce.documents import layout, limits
from inforce.documents.blocks import Outline, Shape
from inforce.documents.encodings import readable_text, visible
from inforce.documents.entries import entry_standings, role_in_entry
from inforce.documents.headers.header import read_header
from inforce.documents.passages import passages
from inforce.text.redact import redact

REVISION = 1  # raise it whenever the same bytes would read differently, so that files are read again

FORMATS = {
    suffix: module
    for module, suffixes in {
        "markdown": ".md .markdown .mdown .mkd .mdx .mdc",
        "rst": ".rst .rest",
        "asciidoc": ".adoc .asciidoc",
        "plain": ".txt .text",
        "mail": ".eml",
        "html": ".html .htm .xhtml",
        "docx": ".docx",
        "pdf": ".pdf",
    }.items()
    for suffix in suffixes.split()
}
UNREAD_SUFFIXES = (".doc", ".odt", ".rtf", ".pages")  # plainly documents, so passing them over in silence would mislead
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
_FROM_BYTES = ("docx", "pdf", "mail")
_EMBEDDED_IMAGE = re.compile(r"data:[\w/+.-]{1,40};base64,[A-Za-z0-9+/=]{100,}+")
_RULE_FILES = (".cursorrules", ".windsurfrules", ".clinerules")


def format_of(name: str) -> str | None:
    name = basename(name).lower()
    if name in _RULE_FILES:
        return "markdown"
    stem, suffix = splitext(name)
    return FORMATS.get(splitext(stem)[1] if suffix == ".erb" else suffix)


def read(data: bytes, name: str) -> Document:
    """A file of no known format is read as plain text. Raises UnreadableError, which gives the cause."""
    limits.check_size(name, len(data))
    if name.lower().endswith(UNREAD_SUFFIXES):
        raise UnreadableError(f"{splitext(name)[1]} files are not read; save it as .docx or PDF")
    if data.startswith(_LFS_POINTER):
        raise UnreadableError("only a Git LFS pointer to the file; run `git lfs pull`")
    outline = _outline(data, format_of(name) or "plain")
    if not outline.blocks and not outline.fields:
        outline.warnings.append("it holds no text")
    blocks = layout.arrange(outline)
    entries = entry_standings(blocks)
    reading = read_header(outline.fields, blocks, basename(name), entries)
    found = []
    for passage in passages(blocks, reading.title, in_record=reading.header.record):
        role = Role.HEADER if (passage.block, passage.quote) in reading.marks else passage.role
        if passage.block in entries:
            role = role_in_entry(entries[passage.block], role)
        found.append(passage if role is passage.role else replace(passage, role=role))
        limits.check_count(len(found), limits.MOST_PASSAGES, "sentences")
    return Document(header=reading.header, passages=tuple(found), warnings=(*outline.warnings, *reading.warnings))


def _outline(data: bytes, form: str) -> Outline:
    reader = import_module(f"inforce.documents.formats.{form}")
    outline: Outline = reader.outline(data if form in _FROM_BYTES else _text(data, form))
    for block in outline.blocks:
        block.paged = form in ("docx", "pdf")
        if block.shape is not Shape.CODE:
            limits.check_count(len(block.text), limits.LONGEST_PARAGRAPH, "characters in one paragraph")
    if form in (*_FROM_BYTES, "html"):
        _redact_extracted(outline)
    return outline


def _redact_extracted(outline: Outline) -> None:
    """Markup can cut a secret in two, so here it shows only in the extracted text."""
    outline.fields = [replace(field, value=redact(visible(field.value))) for field in outline.fields]
    for block in outline.blocks:
        block.text = redact(visible(block.text))
        block.cells = tuple(redact(visible(cell)) for cell in block.cells)
        block.links = tuple(map(redact, block.links))


def _text(data: bytes, form: str) -> str:
    """Counting marks is quick, so what is far past a limit is refused before it is parsed."""
    text = _EMBEDDED_IMAGE.sub("data:", readable_text(data))
    limits.check_count(text.count("\n"), limits.MOST_LINES, "lines")
    limits.check_count(text.count("|"), limits.MOST_CELLS, "table cells")
    limits.check_count(text.count("<"), limits.MOST_TAGS, "tags")
    limits.check_count((text.count(". ") + text.count("。")) // 2, limits.MOST_PASSAGES, "sentences")
    if form != "html":
        limits.check_count(max(map(len, text.split("\n"))), limits.LONGEST_PARAGRAPH, "characters in one line")
    return redact(text)
