"""Gather a document's header."""

from collections.abc import Sequence
from dataclasses import dataclass

from inforce.core.documents import Header, Passage
from inforce.documents.blocks import Block, Field, Shape


@dataclass
class Reading:
    header: Header
    title: Block | None
    is_record: bool = False
    warnings: tuple[str, ...] = ()

    def covers(self, passage: Passage) -> bool:
        return False


def read_header(fields: Sequence[Field], blocks: Sequence[Block], name: str) -> Reading:
    title = blocks[0] if blocks and blocks[0].shape is Shape.HEADING else None
    return Reading(Header(title=title.text if title else ""), title)
