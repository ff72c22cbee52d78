"""A decision log keeps many decisions in one file, each under its own heading with its own status."""

from collections.abc import Iterator, Sequence

from inforce.core.documents import Role
from inforce.documents.blocks import Block, Shape
from inforce.documents.headers.names import Name, name_of, split_field
from inforce.documents.headers.stages import Stage
from inforce.documents.headers.status import read_status


def entry_stages(blocks: Sequence[Block]) -> dict[int, Stage]:
    """The stage of each block that is part of an entry. Empty unless the file is such a log."""
    stated = dict(reversed(list(_stated(blocks))))
    rank = max({blocks[start].level for start in stated}, key=[blocks[s].level for s in stated].count, default=0)
    starts = {start for start in stated if blocks[start].level == rank}
    if len(starts) < 2:
        return {}
    stages, current = {}, None
    for index, block in enumerate(blocks):
        if block.shape is Shape.HEADING and block.level <= rank:
            current = stated[index] if index in starts else None
        if current:
            stages[index] = current
    return stages


def role_in_entry(stage: Stage, role: Role) -> Role:
    """Only an entry that stands can fix anything."""
    if stage is Stage.ADOPTED or role is not Role.BODY:
        return role
    return {Stage.PROPOSED: Role.OPTION, Stage.REJECTED: Role.REJECTED_OPTION}.get(stage, Role.BACKGROUND)


def _stated(blocks: Sequence[Block]) -> Iterator[tuple[int, Stage]]:
    """Each status, with the index of the heading that it belongs to."""
    owner = None
    for index, block in enumerate(blocks):
        value = None
        if block.shape is Shape.HEADING and name_of(block.text) is not Name.STATUS:
            outer = owner is not None and block.level > blocks[owner].level and name_of(block.text)
            owner = owner if outer else index
        elif block.shape is Shape.HEADING and index + 1 < len(blocks):
            value = blocks[index + 1].text
        elif (
            "tatus" in block.text[:20]
            and block.shape is not Shape.CODE
            and not (block.heads_table and len(block.cells) > 2)
        ):
            field = block.cells if len(block.cells) == 2 else split_field(block.text)
            value = field[1] if field and name_of(field[0]) is Name.STATUS else None
        if value and owner is not None and (stage := read_status(value)):
            yield owner, stage
