"""A status that a page only shows, as after "Old tickets get this field:", says nothing of the page."""

import re
from collections.abc import Iterator, Sequence

from inforce.documents.blocks import Block, Shape
from inforce.documents.field_names import ITSELF, Name, name_of, split_field
from inforce.documents.layout import reads_as_sentence
from inforce.text.markup import plain_text

_SHOWS = re.compile(r"(?i)(?:\b(?:example|sample)s?(?: \w+){0,5}|\be\.g\.?|\blike (?:this|so))[.:]$|^examples?$")
_SHOWS_IN_LINE = re.compile(r"(?i)(?:for (?:example|instance)|e\.g\.),? \W*status\W*:")
_OPENS_A_HEADER = re.compile(rf"(?i){ITSELF}|\b(?:details|metadata|information|summary)\b")
_FEWEST_WORDS = 4  # fewer make a label, such as "Document control:"
_MOST_FIELDS = 12


def example_fields(blocks: Sequence[Block]) -> Iterator[int]:
    """The indexes of the fields that are examples, where one of them would give a status."""
    for index, block in enumerate(blocks):
        if _SHOWS_IN_LINE.match(block.text):
            yield index
        elif name_of_field(block) in (Name.STATUS, Name.FLAG, Name.REPLACED_BY):
            above = range(index - 1, max(index - _MOST_FIELDS, -1), -1)
            lead = next((at for at in above if not _has_a_value(blocks[at])), None)
            if lead is not None and _introduces(blocks[lead], blocks[lead + 1]):
                yield from range(lead + 1, index + 1)


def _introduces(lead: Block, first: Block) -> bool:
    """Whether the fields that begin with `first` are examples, and not the page's own header."""
    text = plain_text(lead.text[-300:])
    if lead.shape is Shape.CODE or (lead.shape is Shape.ITEM and first.level == lead.level):
        return False
    if _SHOWS.search(text):
        return True
    if reads_as_sentence(text) and first.text[0] == first.text[-1] == "`":
        return True
    is_lead_in = text.endswith(":") and len(text.split()) >= _FEWEST_WORDS
    return is_lead_in and not (_OPENS_A_HEADER.search(text) or name_of(text.rstrip(":")))


def _field(block: Block) -> Sequence[str]:
    if block.shape in (Shape.HEADING, Shape.CODE):
        return ()
    return block.cells or split_field(block.text[:80]) or ()


def name_of_field(block: Block) -> Name | None:
    field = _field(block)
    return name_of(field[0]) if field else None


def _has_a_value(block: Block) -> bool:
    return any(_field(block)[1:])
