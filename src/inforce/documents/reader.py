"""One file's bytes to a Document. The result depends on the bytes and the file's name alone."""

import re
from collections import defaultdict
from dataclasses import replace
from importlib import import_module
from posixpath import basename, splitext

from inforce.core.documents import Document, Exclusion, Header, Passage, SectionRole, passage_key
from inforce.core.errors import UnreadableError
from inforce.decoding import decode, tidy
from inforce.documents import layout, limits
from inforce.documents.blocks import Block, Outline, Shape
from inforce.documents.code import code_passages
from inforce.documents.expiry import find_deadlines
from inforce.documents.folder_names import holds_no_rules, is_licence
from inforce.documents.headers.header import read_header
from inforce.documents.headers.parts import find_parts, in_part
from inforce.documents.headers.status_words import Stage
from inforce.documents.passages import exclude, passages
from inforce.documents.suffixes import UNREAD_SUFFIXES, format_of
from inforce.text.redact import REDACTED, redact, redact_cells

REVISION = 8  # raise it whenever the same bytes would read differently, so that files are read again

REGISTER_MARK = "Listed by `inforce decisions`; change the sources, not this page."
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
_FROM_BYTES = ("docx", "pdf", "mail")
_EMBEDDED_IMAGE = re.compile(r"data:[\w/+.-]{1,40};base64,[A-Za-z0-9+/=]{100,}+")
_MERGE_START = re.compile(r"^<{7}(?:<* |$)", re.MULTILINE)
_MERGE_REST = re.compile(r"^(?:>{7}(?:>* |$)|={7}$)", re.MULTILINE)  # a merge that was half finished has only one
_LICENCE_TITLE = re.compile(
    r"(?i)(?:the )?(?:mit|isc|bsd|apache|gnu|mozilla|eclipse)\b[\w -]* licen[cs]e(?:\W+(?:mit|version|v?\d+))*\W*"
)


def read(data: bytes, name: str) -> Document:
    """The file as a document; one of no known format is read as plain text. Raises UnreadableError."""
    limits.check_size(name, len(data))
    if name.lower().endswith(UNREAD_SUFFIXES):
        raise UnreadableError(f"{splitext(name)[1]} files are not read; save it as .docx or PDF")
    if data.startswith(_LFS_POINTER):
        raise UnreadableError("only a Git LFS pointer to the file; run `git lfs pull`")
    outline = _outline(data, format_of(name) or "plain")
    if any(block.text == REGISTER_MARK for block in outline.blocks[:2]):
        # Reading it back would keep ended rules in force.
        return Document(header=Header(revision=REVISION), passages=())
    if not outline.blocks and not outline.fields:
        outline.warnings.append("it holds no text")
    blocks = layout.arrange(outline)
    parts, name = find_parts(blocks), basename(name)
    front = read_header(outline.fields, blocks, name, parts)
    found = []
    is_a_licence = is_licence(name) or _LICENCE_TITLE.fullmatch(front.header.title)
    body_role = SectionRole.BACKGROUND if holds_no_rules(name) else SectionRole.BODY
    for passage in passages(blocks, front.title, in_record=front.header.record):
        role = body_role if passage.role is SectionRole.BODY else passage.role
        role = SectionRole.HEADER if (passage.block, passage.quote) in front.marks else role
        marked = passage if role is passage.role else replace(passage, role=role)
        marked = in_part(marked, parts.stages.get(passage.block, Stage.ADOPTED))
        found.append(exclude(marked, "the text of a licence") if is_a_licence else marked)
        limits.check_count(len(found), limits.MOST_PASSAGES, "sentences")
    deadlines = find_deadlines(found, front.header, name)
    header = replace(front.header, deadlines=deadlines, exclusions=_exclusions(found), revision=REVISION)
    code = (
        []
        if is_a_licence or holds_no_rules(name)
        else code_passages(blocks, front.title, in_record=front.header.record)
    )
    adopted = tuple(line for line in code if parts.stages.get(line.block, Stage.ADOPTED) is Stage.ADOPTED)
    return Document(header=header, passages=tuple(found), code=adopted, warnings=(*outline.warnings, *front.warnings))


def blocks_of(data: bytes, name: str) -> list[Block]:
    """All of the file's blocks, code included, without secrets. Raises UnreadableError."""
    return layout.arrange(_outline(data, format_of(name) or "plain"))


def _exclusions(found: list[Passage]) -> tuple[Exclusion, ...]:
    keys = defaultdict(list)
    for passage in found:
        if passage.excluded:
            keys[passage.excluded].append(passage_key(passage.quote, passage.line))
    return tuple(Exclusion(why=why, keys=tuple(its_keys)) for why, its_keys in keys.items())


def _outline(data: bytes, form: str) -> Outline:
    reader = import_module(f"inforce.documents.formats.{form}")
    if form in _FROM_BYTES:
        outline: Outline = reader.outline(data)
    else:
        text, encoding = decode(data)
        text = _checked(tidy(text), form)
        outline = reader.outline(text)
        _refuse_unresolved_merge(text, outline)
        if not encoding.startswith(("utf", "cp1252")):
            outline.warnings.append(f"its encoding was guessed to be {encoding}; if it reads wrong, save it as UTF-8")
    for block in outline.blocks:
        block.paged = form in ("docx", "pdf")
        if block.shape is not Shape.CODE:
            limits.check_count(len(block.text), limits.LONGEST_PARAGRAPH, "characters in one paragraph")
    if form in (*_FROM_BYTES, "html"):
        _redact_extracted(outline)
    _redact_columns(outline)
    return outline


def _checked(text: str, form: str) -> str:
    """The text without secrets. Counting marks is quick, so what is far past a limit is refused before it is parsed."""
    text = _EMBEDDED_IMAGE.sub("data:", text)
    limits.check_count(text.count("\n"), limits.MOST_LINES, "lines")
    limits.check_count(text.count("|"), limits.MOST_CELLS, "table cells")
    limits.check_count(text.count("<"), limits.MOST_TAGS, "tags")
    limits.check_count((text.count(". ") + text.count("。")) // 2, limits.MOST_PASSAGES, "sentences")
    if form != "html":
        limits.check_count(max(map(len, text.split("\n"))), limits.LONGEST_PARAGRAPH, "characters in one line")
    return redact(text)


def _refuse_unresolved_merge(text: str, outline: Outline) -> None:
    """Raise if git's conflict markers are in the text, unless in a code block, where they are an example."""
    code = [block for block in outline.blocks if block.shape is Shape.CODE]
    for start in _MERGE_START.finditer(text) if _MERGE_REST.search(text) else ():
        line = text.count("\n", 0, start.start()) + 1
        if not any(block.line <= line <= block.line + block.text.rstrip().count("\n") for block in code):
            raise UnreadableError(f"unresolved merge: git's conflict markers start on line {line}; finish the merge")


def _redact_extracted(outline: Outline) -> None:
    """Redact the extracted text, since markup can cut a secret in two."""
    outline.fields = [replace(field, value=redact(tidy(field.value))) for field in outline.fields]
    for block in outline.blocks:
        block.text = redact(tidy(block.text))
        block.cells = tuple(redact(tidy(cell)) for cell in block.cells)
        block.links = tuple(map(redact, block.links))


def _redact_columns(outline: Outline) -> None:
    columns: tuple[str, ...] = ()
    for block in outline.blocks:
        if block.heads_table:
            columns = block.cells
        elif block.cells and (text := redact_cells(columns, block.cells, block.text)) != block.text:
            block.text, block.cells = text, tuple(cell if cell in text else REDACTED for cell in block.cells)
