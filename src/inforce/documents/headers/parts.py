"""Parts of a file with a status of their own: the entries of a decision log, a section, or one list item."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from inforce.core.documents import Passage, SectionRole
from inforce.documents.blocks import Block, Shape
from inforce.documents.field_names import ITSELF, Name, name_of, split_field
from inforce.documents.headers.examples import example_fields, name_of_field
from inforce.documents.headers.references import MENTION, read_references
from inforce.documents.headers.status import read_status
from inforce.documents.headers.status_words import Stage
from inforce.documents.headers.tags import heading_tag, may_have_tag, read_part_notice, read_tag
from inforce.documents.layout import reads_as_sentence
from inforce.documents.passages import exclude
from inforce.documents.section_roles import heading_words, is_about_the_whole, is_record_heading, lists_records

_ITSELF = re.compile(rf"(?i){ITSELF}")
_SUCCESSOR = re.compile(r"(?i)\b(?:by|in favou?r of) (.*)", re.DOTALL)
_ADMONITION_TITLE = re.compile(r"\A(?::::\w+ )?(\w+)\n")
_SENDS_ON = re.compile(r"(?i)(?:please )?(?:use|see|(?:replaced|superseded) by|this (?:page|document|module))\b")
_ROLES = {Stage.PROPOSED: SectionRole.OPTION, Stage.REJECTED: SectionRole.REJECTED_OPTION}
_OPENING = 40  # characters, within which a note names its subject
_REACH = 200  # how many blocks are looked through for what surrounds a part


@dataclass(slots=True)
class Parts:
    stages: dict[int, Stage] = field(default_factory=dict)  # by the index of each block that lies in a part
    successors: list[str] = field(default_factory=list)  # the documents that replace some of them

    def mark(self, indexes: Sequence[int], stage: Stage, notice: Block) -> None:
        self.stages |= dict.fromkeys(indexes, stage)
        named = _SUCCESSOR.search(notice.text)
        if stage is Stage.SUPERSEDED and named and (MENTION.search(named[1]) or notice.links):
            self.successors += read_references(named[1], notice.links)


def find_parts(blocks: Sequence[Block]) -> Parts:
    examples = set(example_fields(blocks))
    parts = Parts(dict.fromkeys(examples, Stage.ADOPTED) | _log_entries(blocks, examples))
    trail: list[int] = []
    for index, block in enumerate(blocks):
        if block.shape is Shape.HEADING:
            trail = [*(outer for outer in trail if blocks[outer].level < block.level), index]
        is_retired = parts.stages.get(index, Stage.ADOPTED).is_retired
        if is_retired or index in examples or block.shape is Shape.CODE or not may_have_tag(block.text):
            continue
        if block.shape is Shape.HEADING:
            _note_heading(parts, blocks, index)
        elif block.shape is Shape.ROW:
            _note_row(parts, block, index)
        elif _titles_a_note_on_code(blocks, index):
            parts.stages.setdefault(index, Stage.ADOPTED)
        elif not _is_header_field(blocks, index, trail) and not _note_section_notice(parts, blocks, index, trail):
            _note_tag(parts, blocks, index, heading_words(blocks[trail[-1]].text) if trail else "")
    return parts


def in_part(passage: Passage, stage: Stage) -> Passage:
    """The passage as it counts in a part at this stage. Only a part that was adopted is in force."""
    if stage is Stage.ADOPTED or passage.role is SectionRole.HEADER:
        return passage
    if passage.role is SectionRole.BODY and stage in _ROLES:
        passage = replace(passage, role=_ROLES[stage])
    return passage if stage is Stage.REJECTED else exclude(passage, f"this part of its source is {stage.name.lower()}")


def _note_heading(parts: Parts, blocks: Sequence[Block], index: int) -> None:
    """Note the stage in a heading. One that is only a status, with no text above it, is the whole file's."""
    stage, has_subject = heading_tag(blocks[index].text)
    if stage and (_is_part(blocks, index) if has_subject else _has_prose(blocks, range(index))):
        parts.mark(_section(blocks, index), stage, blocks[index])


def _note_row(parts: Parts, row: Block, index: int) -> None:
    """Note the status that a row gives beside a rule. "v1 | Deprecated" is itself the rule, and has none."""
    rule = next((column for column, cell in enumerate(row.cells) if reads_as_sentence(cell)), len(row.cells))
    for cell in row.cells[rule + 1 :]:
        if stage := read_part_notice(cell, ""):
            parts.stages[index] = stage


def _is_header_field(blocks: Sequence[Block], index: int, trail: list[int]) -> bool:
    """Whether it is a field such as "Replaced by: HR-14" or "Draft: true", outside any section on a topic."""
    name, value = split_field(blocks[index].text) or ("", "")
    is_flag = name_of(name) is Name.FLAG and value.lower() in ("yes", "true")
    if blocks[index].level > 1 or not (is_flag or name_of(name) is Name.REPLACED_BY):
        return False
    return all(is_about_the_whole(blocks[at].text) or not _is_part(blocks, at) for at in trail)


def _note_section_notice(parts: Parts, blocks: Sequence[Block], index: int, trail: list[int]) -> bool:
    """Whether the block is a notice such as "Superseded by ADR-2" inside a section on one topic."""
    owner = next((at for at in reversed(trail) if not is_about_the_whole(blocks[at].text)), None)
    block, above = blocks[index], blocks[index - 1]
    under_status = above.shape is Shape.HEADING and name_of(above.text) is Name.STATUS
    opens = above.shape is Shape.HEADING or bool(split_field(above.text))
    is_status_field = opens and block.level == 1 and name_of_field(block) in (Name.STATUS, Name.REPLACED_BY)
    is_ordinary_item = block.shape is Shape.ITEM and not (under_status or is_status_field)
    if owner is None or is_ordinary_item:
        return False
    title = blocks[trail[0]].text if blocks[trail[0]].level == 1 else ""
    stage = read_part_notice(f"Status: {block.text}" if under_status else _with_title_as_label(block), title)
    if not stage or _is_lead_in(block) or not _is_part(blocks, owner):
        return False
    section = _section(blocks, owner)
    ends_a_short_section = index == section[-1] and len(section) < 6
    parts.mark(section if opens or ends_a_short_section else (index - 1, index), stage, block)
    return True


def _titles_a_note_on_code(blocks: Sequence[Block], index: int) -> bool:
    """Whether it titles an admonition about code, as "Deprecated" does over "The `--force` flag ..."."""
    block = blocks[index]
    title, _, note = block.text.partition("\n")
    is_admonition = block.banner or title.startswith(":::")
    is_a_title = is_admonition and len(title.split()) <= 2 and "tatus" not in title
    if not (is_a_title and read_part_notice(title.rpartition(" ")[2], "")):
        return False
    if not note and index + 1 < len(blocks) and (blocks[index + 1].banner or not block.banner):
        note = blocks[index + 1].text
    return "`" in note[:_OPENING] and not _SENDS_ON.match(note)


def _with_title_as_label(block: Block) -> str:
    """The text, where an admonition's one-word title is put as "Deprecated: ..."."""
    return _ADMONITION_TITLE.sub(r"\1: ", block.text) if block.banner or block.text.startswith(":::") else block.text


def _note_tag(parts: Parts, blocks: Sequence[Block], index: int, heading: str) -> None:
    block = blocks[index]
    if name_of(heading) or lists_records(heading) or _ITSELF.search(block.text):
        return
    if stage := read_tag(block.text, is_item=block.shape is Shape.ITEM):
        parts.mark(_with_nested(blocks, index), stage, block)
    elif stage := read_part_notice(block.text, ""):
        _note_lone_status(parts, blocks, index, stage)


def _note_lone_status(parts: Parts, blocks: Sequence[Block], index: int, stage: Stage) -> None:
    """Note a status with no subject. It speaks of the list under it, of the item around it, or of nothing."""
    block, nested = blocks[index], _with_nested(blocks, index)
    above = range(index - 1, max(index - _REACH, -1), -1)
    outer = next((at for at in above if blocks[at].level < block.level or blocks[at].shape is Shape.HEADING), index)
    in_header = any(map(name_of_field, (blocks[outer], *blocks[max(index - 1, 0) : index + 2])))
    is_one_of_several = sum(each.shape is Shape.ITEM for each in blocks[max(index - 1, 0) : index + 2]) > 1
    if _is_lead_in(block) and len(nested) > 1 and not MENTION.search(blocks[index + 1].text):
        parts.mark(nested, stage, block)
    elif outer != index and blocks[outer].shape is Shape.ITEM and not name_of_field(blocks[outer]):
        parts.mark(_with_nested(blocks, outer), stage, block)
    elif block.shape is Shape.ITEM and is_one_of_several and not (in_header or MENTION.search(block.text)):
        parts.stages[index] = Stage.ADOPTED  # a word in a list, such as a ticket's possible states


def _is_lead_in(block: Block) -> bool:
    return block.text.rstrip("*_").endswith(":")


def _with_nested(blocks: Sequence[Block], index: int) -> range:
    """An item and all that is indented under it, or a lead-in and its list."""
    start, end = blocks[index], index + 1
    while end < len(blocks) and (start.shape is Shape.ITEM or _is_lead_in(start)):
        block = blocks[end]
        continues = block.shape is Shape.PARAGRAPH and block.level == start.level > 0
        if block.shape is Shape.HEADING or not (block.level > start.level or continues):
            break
        end += 1
    return range(index, end)


def _section(blocks: Sequence[Block], heading: int) -> range:
    later = (at for at in range(heading + 1, len(blocks)) if blocks[at].shape is Shape.HEADING)
    return range(heading, next((at for at in later if blocks[at].level <= blocks[heading].level), len(blocks)))


def _is_part(blocks: Sequence[Block], heading: int) -> bool:
    """Whether a heading opens a part, and is not the title or a subtitle that only carries the file's header."""
    is_first = not any(blocks[at].shape is Shape.HEADING for at in range(heading))
    if is_first and blocks[heading].level == 1:
        return False
    if _has_prose(blocks, range(heading)):
        return True
    section = _section(blocks, heading)
    after = range(section.stop, len(blocks))
    return _has_prose(blocks, section) and _has_prose(blocks, after) and not is_record_heading(blocks[after[0]].text)


def _has_prose(blocks: Sequence[Block], indexes: range) -> bool:
    said = (blocks[at].text for at in indexes[:_REACH] if blocks[at].shape not in (Shape.HEADING, Shape.CODE))
    return any(len(text.split()) > 2 and not split_field(text) and not read_part_notice(text, "") for text in said)


def _log_entries(blocks: Sequence[Block], examples: set[int]) -> dict[int, Stage]:
    """The stage of each block in a decision log. Empty unless several headings of one rank each have a status."""
    stated = dict(reversed(list(_stated(blocks, examples))))
    ranks = Counter(blocks[start].level for start in stated)
    rank, count = max(sorted(ranks.items()), key=lambda counted: counted[1], default=(0, 0))
    starts = [start for start in stated if blocks[start].level == rank] if count > 1 else []
    return {index: stated[start] for start in starts for index in _section(blocks, start)}


def _stated(blocks: Sequence[Block], examples: set[int]) -> Iterator[tuple[int, Stage]]:
    """Each status, with the index of the heading that it belongs to."""
    owner = None
    for index, block in enumerate(blocks):
        value = None
        names_columns = block.heads_table and len(block.cells) > 2
        if block.shape is Shape.HEADING and name_of(block.text) is not Name.STATUS:
            outer = owner is not None and block.level > blocks[owner].level and name_of(block.text)
            owner = owner if outer else index
        elif block.shape is Shape.HEADING and index + 1 < len(blocks):
            value = blocks[index + 1].text
        elif "tatus" in block.text[:20] and block.shape is not Shape.CODE and not names_columns:
            field = block.cells if len(block.cells) == 2 else split_field(block.text)
            value = field[1] if field and name_of(field[0]) is Name.STATUS else None
        stage = read_status(value) if value and index not in examples else None
        if stage and owner is not None:
            yield owner, stage
