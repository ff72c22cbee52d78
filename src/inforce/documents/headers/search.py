"""Where to look for what a document says of itself: its opening, the sections meant for that, and its last lines."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace

from inforce.core.documents import SectionRole
from inforce.documents.blocks import Block, Field, Shape
from inforce.documents.field_names import ITSELF, Name, name_of, split_field
from inforce.documents.headers.facts import HeaderFacts
from inforce.documents.headers.fields import fields_of_row, note_field, note_status, parts_of_line, told_field
from inforce.documents.headers.prose import note_sentence, sends_readers_away
from inforce.documents.headers.references import MENTION
from inforce.documents.headers.status import is_legend, read_status
from inforce.documents.headers.status_words import Stage
from inforce.documents.layout import reads_as_sentence
from inforce.documents.passages import quotes
from inforce.documents.section_roles import (
    heading_words,
    is_document_control,
    is_record_heading,
    lists_records,
    role_under,
)
from inforce.text.dates import find_dates
from inforce.text.markup import plain_text

Mark = tuple[int, str]  # a block's index, and one of its quotes

_IN_A_FOOTER = (Name.EFFECTIVE, Name.EXPIRES, Name.REPLACES, Name.REPLACED_BY)
_LINKS_A_RECORD = re.compile(r"(?i)\W*(?:partially |partly )?(?:super[sc]ede|replaces|replaced by|amend)")
_SECTION_FIELDS = (*_IN_A_FOOTER, Name.STATUS, Name.DECIDED, Name.SCOPE, Name.PARTLY_REPLACES, Name.PARTLY_REPLACED_BY)
_WORTH_A_LOOK = re.compile(r"[Tt]h(?:is|ese)\s|Policy|uper[sc]e")
_SPEAKS_OF_ITSELF = re.compile(rf"(?i){ITSELF}|super[sc]e|^the (?:\w+ ){{0,5}}policy")
_DEFINED_TERM = re.compile(r"[A-Za-z]+\n: +(?:An?|The) ")
_TITLED_DEPRECATED = re.compile(r"(?::::+ ?\w+ )?(?i:deprecated|obsolete)\n[A-Z]")
_OPENING_PARAGRAPHS = 3
_OPENING_BLOCKS = 60
_TOP_BLOCKS = 25
_FOOTER_BLOCKS = 6


def search(facts: HeaderFacts, blocks: Sequence[Block], title: Block | None, in_parts: Container[int]) -> set[Mark]:
    """Fill in the facts, and give the quotes that belong to the header."""
    marks: set[Mark] = set()
    for heading, indexes in _sections(blocks, title):
        own = [index for index in indexes if index not in in_parts]
        if own or not indexes:
            marks.update(_section(facts, blocks, heading, own))
        else:
            marks.update(
                _section(HeaderFacts(), blocks, heading if heading and name_of(heading.text) else None, indexes)
            )
    return marks


def _section(facts: HeaderFacts, blocks: Sequence[Block], heading: Block | None, indexes: list[int]) -> Iterable[Mark]:
    if heading is None or _is_notice(facts, heading, blocks):
        return _opening(facts, blocks, indexes)
    if not indexes:
        return ()
    words = heading_words(plain_text(heading.text[:200]))
    name = name_of(words)
    at_an_end = indexes[0] < _TOP_BLOCKS or indexes[-1] >= len(blocks) - _FOOTER_BLOCKS
    if name in _SECTION_FIELDS and (name is not Name.STATUS or Name.STATUS not in facts.texts):
        return _field_section(facts, name, words, blocks, indexes)
    if role_under([words], in_record=False) is not SectionRole.BODY:
        return ()
    if (at_an_end and is_document_control(words)) or _holds_the_status(facts, blocks, words, indexes):
        return _opening(facts, blocks, indexes)
    return _body(facts, blocks, indexes, has_links=lists_records(words))


def _holds_the_status(facts: HeaderFacts, blocks: Sequence[Block], words: str, indexes: list[int]) -> bool:
    """Whether this section has the header's fields, as the first one or the decision sometimes does."""
    if Name.STATUS in facts.texts or not (indexes[0] < 4 or is_record_heading(words)):
        return False
    labels = (blocks[i].cells or split_field(blocks[i].text[:80]) or ("",) for i in indexes[:6])
    return any(name_of(label[0]) in (Name.STATUS, Name.EFFECTIVE) for label in labels)


def _sections(blocks: Sequence[Block], title: Block | None) -> Iterator[tuple[Block | None, list[int]]]:
    heading: Block | None = None
    indexes: list[int] = []
    for index, block in enumerate(blocks):
        if block.shape is Shape.HEADING:
            yield heading, indexes
            heading, indexes = None if block is title else block, []
        else:
            indexes.append(index)
    yield heading, indexes


def _is_notice(facts: HeaderFacts, heading: Block, blocks: Sequence[Block]) -> bool:
    """Whether a heading near the top is a field or a banner, and so opens no section. It is noted if so."""
    if not any(block is heading for block in blocks[:6]):
        return False
    field = split_field(heading.text)
    if field and field[1]:
        return note_field(facts, Field(*field, heading.line))
    shouted = heading.text.isupper() or heading.text.lower().startswith(("superseded by", "this "))
    return shouted and note_sentence(facts, heading.text[:500], heading.line, (), in_header=True)


def _opening(facts: HeaderFacts, blocks: Sequence[Block], indexes: Sequence[int]) -> Iterator[Mark]:
    paragraphs = 0
    for position, index in enumerate(indexes):
        if paragraphs >= _OPENING_PARAGRAPHS or position >= _OPENING_BLOCKS:
            yield from _body(facts, blocks, indexes[position:])
            return
        if (paragraphs and _is_stray_word(blocks[index])) or _explains_a_status(blocks, index):
            continue
        if _is_a_listed_word(blocks, index) or _DEFINED_TERM.match(blocks[index].text):
            continue
        marks = list(_header_block(facts, blocks, index))
        if not paragraphs and _is_a_retiring_banner(blocks[index]):
            facts.note_stage(Stage.RETIRED)
        if not marks and blocks[index].shape is Shape.PARAGRAPH and reads_as_sentence(blocks[index].text):
            paragraphs += 1
        yield from marks


def _is_stray_word(block: Block) -> bool:
    """Whether it is one plain word, such as "Deprecated". Once the text has begun, that labels only what follows."""
    return block.text.isalpha() and not (block.text.isupper() or block.banner or block.shape is Shape.CODE)


def _is_a_listed_word(blocks: Sequence[Block], index: int) -> bool:
    """Whether it is one of a list of words, as "Draft" is before "Sent" and "Paid"."""
    items = [each for each in blocks[max(index - 2, 0) : index + 3] if each.shape is Shape.ITEM]
    words = [item for item in items if item.text.strip("*_`").replace(" ", "", 1).isalpha()]
    return blocks[index] in words and len(words) > 2


def _explains_a_status(blocks: Sequence[Block], index: int) -> bool:
    """Whether it is an entry in a legend, as "Deprecated: do not use" is beside "Active: supported"."""
    beside = (*blocks[max(index - 1, 0) : index], *blocks[index + 1 : index + 2])
    is_flag = name_of(_undated_label(blocks[index])) is Name.FLAG
    return is_flag and any(read_status(_undated_label(block)) for block in beside)


def _undated_label(block: Block) -> str:
    """The one word that labels a row or an item, unless its value is a date or a "yes"."""
    entry = block.cells or (split_field(block.text) if block.shape is Shape.ITEM else None) or ("",)
    value = " ".join(entry[1:])
    is_field = " " in entry[0] or find_dates(value) or value.lower() in ("yes", "true")
    return "" if is_field else entry[0]


def _is_a_retiring_banner(block: Block) -> bool:
    if (block.banner or block.text.startswith(":::")) and _TITLED_DEPRECATED.match(block.text):
        return True
    is_marked = block.shape is Shape.PARAGRAPH and block.text.startswith(("*", "_", "⚠", "NOTE", "Note:"))
    return (block.banner or is_marked) and sends_readers_away(block.text)


def _header_block(facts: HeaderFacts, blocks: Sequence[Block], index: int) -> Iterator[Mark]:
    block = blocks[index]
    if block.shape is Shape.CODE:
        _note_code(facts, block)
    elif block.shape is Shape.ROW:
        noted = [note_field(facts, field, block.links) for field in fields_of_row(blocks, index)]
        if any(noted):
            yield from _all_of(blocks, [index])
    elif "/badge/status-" in block.text.lower() and Name.STATUS not in facts.texts:
        note_status(facts, Field("status", block.text, block.line))
    elif (field := split_field(block.text)) and not field[1]:
        yield from _value_below(facts, field[0], blocks, index)
    else:
        for quote, line in quotes(block):
            noted = [_note_part(facts, part, line, block) for part in parts_of_line(quote)]
            if all(noted):
                yield index, quote


def _note_part(facts: HeaderFacts, part: str, line: int, block: Block) -> bool:
    field = split_field(part) or (told_field(part) if facts.last_was_about_itself else None)
    if field and note_field(facts, Field(*field, line), block.links):
        return True
    return note_sentence(facts, part, line, block.links, in_header=True)


def _value_below(facts: HeaderFacts, name: str, blocks: Sequence[Block], index: int) -> Iterator[Mark]:
    """Note a label that is alone on its line, with its value in the next paragraph or in a list."""
    label = blocks[index]
    below: list[Block] = []
    for block in blocks[index + 1 : index + 12]:
        listed = block.shape is Shape.ITEM and block.level > label.level
        is_next_paragraph = not below and block.shape is Shape.PARAGRAPH and not split_field(block.text)
        if not (listed or is_next_paragraph):
            break
        below.append(block)
    value = (", " if name_of(name) is Name.SCOPE else "\n").join(block.text for block in below)
    links = [link for block in below for link in block.links]
    is_value = name_of(name) is Name.STATUS or not reads_as_sentence(value.rstrip("."))
    taken = is_value and note_field(facts, Field(name, value, label.line), links)
    return _all_of(blocks, range(index, index + 1 + (len(below) if taken else 0)))


def _note_code(facts: HeaderFacts, block: Block) -> None:
    """Note the fields in a code block, where some proposals keep their header."""
    fields = [Field(*field, block.line) for line in block.text.split("\n")[:30] if (field := split_field(line.strip()))]
    names = {name_of(field.name) for field in fields}
    if Name.STATUS in names and len(names) > 2 and block.line < 8:
        for each in fields:
            note_field(facts, each)


def _field_section(
    facts: HeaderFacts, name: Name, words: str, blocks: Sequence[Block], indexes: Sequence[int]
) -> Iterator[Mark]:
    first = blocks[indexes[0]]
    if name is Name.STATUS:
        yield from _status_section(facts, blocks, indexes)
    elif name is Name.SCOPE and (reads_as_sentence(first.text.rstrip(".")) or first.shape is not Shape.PARAGRAPH):
        yield from _body(facts, blocks, indexes)
    elif note_field(facts, Field(words, first.text, first.line), first.links):
        yield from _all_of(blocks, indexes[:1])
        yield from _body(facts, blocks, indexes[1:])


def _status_section(facts: HeaderFacts, blocks: Sequence[Block], indexes: Sequence[int]) -> Iterator[Mark]:
    """Note the status: the first paragraph, with any lines after it that begin with a status too."""
    if is_legend([" - ".join(blocks[index].cells) or blocks[index].text for index in indexes[:20]]):
        return
    stated = []
    if blocks[indexes[0]].banner and len(indexes) > 1 and len(blocks[indexes[0]].text.split()) > 15:
        yield from _all_of(blocks, indexes[:1])  # a template's advice on what to write here
        indexes = indexes[1:]
    for position, index in enumerate(indexes[:20]):
        block = blocks[index]
        text = " ".join(filter(None, block.cells)) if block.cells else block.text
        field = split_field(text)
        is_other_field = field and name_of(field[0]) not in (Name.STATUS, Name.FLAG, Name.DECIDED)
        if block.shape is Shape.CODE or is_other_field:
            continue
        if not position or read_status(text[:40]) or _only_names(text):
            stated.append((index, replace(block, text=text if block.cells else _one_statement_a_line(text))))
    links = [link for _, block in stated for link in block.links]
    value = Field("status", "\n".join(block.text for _, block in stated), blocks[indexes[0]].line)
    if note_status(facts, value, links):
        yield from _all_of(blocks, [index for index, _ in stated])
        indexes = [index for index in indexes if index not in dict(stated)]
    yield from _opening(facts, blocks, indexes)


def _one_statement_a_line(text: str) -> str:
    return re.sub(r"\n(?![*_]*[A-Z][a-z]+(?:ed|es|ds)\b|\d{4}-)", " ", text)


def _body(
    facts: HeaderFacts, blocks: Sequence[Block], indexes: Sequence[int], *, has_links: bool = False
) -> Iterator[Mark]:
    for index in indexes:
        block = blocks[index]
        if block.shape is Shape.CODE:
            continue
        if _is_footer(blocks, index) or (has_links and _LINKS_A_RECORD.match(block.text)):
            yield from _header_block(facts, blocks, index)
        elif block.shape is not Shape.ROW and _WORTH_A_LOOK.search(block.text):
            continues = False
            for quote, line in quotes(block):
                worth_it = continues or _SPEAKS_OF_ITSELF.search(quote)
                if worth_it and note_sentence(facts, quote, line, block.links, in_header=continues):
                    yield index, quote
                continues = bool(worth_it) and facts.last_was_about_itself


def _is_footer(blocks: Sequence[Block], index: int) -> bool:
    if index < len(blocks) - _FOOTER_BLOCKS:
        return False
    field = split_field(blocks[index].text[:80])
    return bool(field and name_of(field[0]) in _IN_A_FOOTER)


def _all_of(blocks: Sequence[Block], indexes: Sequence[int]) -> Iterator[Mark]:
    return ((index, quote) for index in indexes for quote, _ in quotes(blocks[index]))


def _only_names(text: str) -> bool:
    return bool(MENTION.fullmatch(re.sub(r"(?i)^(?:by|see):? ", "", text).rstrip(".")))
