"""A document's title, and the number, version and status that it often carries."""

import re
from collections.abc import Sequence

from inforce.documents.blocks import Block, Shape
from inforce.documents.field_names import Name, name_of, split_field
from inforce.documents.headers.facts import HeaderFacts
from inforce.documents.headers.prose import note_sentence
from inforce.documents.headers.references import CODE, VERSION
from inforce.documents.headers.status import read_notice
from inforce.documents.headers.status_words import Stage
from inforce.documents.section_roles import is_record_heading
from inforce.text.markup import is_struck, plain_text

_NUMBER = re.compile(rf"^\W*({CODE})(?!\w)|^\W*(\d{{1,4}})[.:] |[(\[]({CODE})[)\]]|[—–-] ({CODE})$")
_ASIDE = re.compile(r"[(\[]([^()\[\]]{1,200})[)\]](?!\()")
_PART = re.compile(r": | [—–|-] |, ")
_LEADING_STATUS = re.compile(
    r"\W*(?:(?:DRAFT|WIP|DEPRECATED|SUPERSEDED|OBSOLETE|ARCHIVED)\b|(?:Draft|Proposed)(?= .*(?i:policy|standard)\b))"
)
_TOP = 12  # blocks that may stand above the title: a logo, a banner, a table of fields


def find_title(blocks: Sequence[Block], *, titled: bool) -> Block | None:
    """The heading that is the title. With `titled`, front matter has one, so a heading may only open a section."""
    headings = [block for block in blocks if block.shape is Shape.HEADING]
    top = [block for block in blocks[:_TOP] if block.shape is Shape.HEADING and not _is_section(block.text)]
    if not top:
        return None
    best = min(top, key=lambda heading: heading.level)
    above = blocks[: next(index for index, block in enumerate(blocks) if block is best)]
    fields_above = filter(None, (split_field(block.text[:80]) for block in above))
    if any(name_of(name) is Name.TITLE for name, _ in fields_above):
        return None
    if titled:
        return best if best.level == 1 and sum(heading.level == 1 for heading in headings) == 1 else None
    return best if best.level == 1 or not above else None


def note_title(facts: HeaderFacts, written: str, line: int) -> None:
    written = written[:500]
    title = plain_text(written)
    if number := _NUMBER.search(title):
        facts.texts.setdefault(Name.NUMBER, next(filter(None, number.groups())))
    if version := VERSION.search(title):
        facts.texts.setdefault(Name.VERSION, version[1])
    if leading := _LEADING_STATUS.match(title):
        facts.note_stage(read_notice(leading[0]))
    if is_struck(written):
        facts.note_stage(Stage.RETIRED)
    parts = _PART.split(_ASIDE.sub("", title))
    for part in (*_ASIDE.findall(title), *(parts if len(parts) > 1 else ())):
        # "Replaces Redis with Memcached" and "Approved by default" are subjects here, not statements.
        if not re.match(r"(?i)\s*(?:replac(?:e|es|ing)|supersede|approved|accepted|review)\b", part):
            note_sentence(facts, part, line, (), in_header=True)


def _is_section(heading: str) -> bool:
    text = plain_text(heading[:200])
    field = split_field(text)
    labelled = field and name_of(field[0]) in (Name.STATUS, Name.EFFECTIVE, Name.DECIDED)
    is_stamp = text.isupper() and read_notice(text)
    return bool(labelled or is_stamp or name_of(text) is Name.STATUS or is_record_heading(text))
