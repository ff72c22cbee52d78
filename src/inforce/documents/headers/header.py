"""Gather all that a document says of itself into its Header."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from inforce.core.documents import Header
from inforce.core.sources import Authority
from inforce.documents.authority import authority_of_kind
from inforce.documents.blocks import TAB_TITLE, Block, Field, Shape
from inforce.documents.field_names import Name
from inforce.documents.headers.facts import HeaderFacts
from inforce.documents.headers.fields import note_field
from inforce.documents.headers.parts import Parts
from inforce.documents.headers.search import Mark, search
from inforce.documents.headers.status_words import PARTLY, Stage
from inforce.documents.headers.title import find_title, note_title
from inforce.documents.layout import is_conversation
from inforce.documents.section_roles import has_record_sections, is_madr
from inforce.text.markup import plain_text

_RECORD_NAME = re.compile(
    r"(?i)\W*(?:m?adr|rf[cd]|[a-z]{1,2}[ei]p)[ _#-]{0,2}\d|\W*(?:adr|(?:architectur\w+ )?decision record)\b ?[:—–-]"
)
_RECORD_KIND = re.compile(r"(?i)\b(?:adr|decision|rfc|proposal|standards track)\b")
_PARTLY_SUPERSEDED = re.compile(rf"(?i){PARTLY}\W+(?:super|replaced|deprecated)|(?:super\w+|replaced)\W+{PARTLY}")
_GLOB = re.compile(r"""(?:[^\s,"'\[\]{}]|\{(?:[^{}]|\{[^{}]*\})*\})+""")
_LONGEST_VALUE = 300


@dataclass(frozen=True, slots=True)
class FoundHeader:
    header: Header
    title: Block | None
    marks: set[Mark]
    warnings: tuple[str, ...]


def read_header(fields: Sequence[Field], blocks: Sequence[Block], name: str, parts: Parts) -> FoundHeader:
    """The file's header and title. What lies in `parts` speaks for itself, and not for the file."""
    facts = HeaderFacts()
    for field in fields:
        note_field(facts, field)
    front_place = facts.texts.get(Name.PLACE)
    title = find_title(blocks, titled=Name.TITLE in facts.texts)
    facts.title = facts.texts.get(Name.TITLE) or (plain_text(title.text[:_LONGEST_VALUE]) if title else "")
    marks = search(facts, blocks, title, parts.stages)
    facts.references[Name.PARTLY_REPLACED_BY] += parts.successors
    if title:
        note_title(facts, title.text, title.line)
    if stated := facts.texts.get(Name.TITLE):
        note_title(facts, stated, 1)
    facts.title = facts.title or stated or next((f.value for f in fields if f.name == TAB_TITLE), "")
    facts.note_stage(Stage.PROPOSED if facts.hints_at_draft else None)
    is_formal = facts.stage or Name.EFFECTIVE in facts.dates
    place = front_place or (facts.texts.get(Name.PLACE) if is_formal else None)
    if place:
        facts.texts[Name.SCOPE] = ", ".join(filter(None, (facts.texts.get(Name.SCOPE), place)))
    headings = [block.text for block in blocks if block.shape is Shape.HEADING]
    if facts.has_plain_date and is_madr(headings):
        facts.dates.pop(Name.DECIDED, None)  # MADR's date is that of the last update
    record = _is_record(facts, headings, name)
    return FoundHeader(_header(facts, blocks, record), title, marks, _warnings(facts, record))


def _is_record(facts: HeaderFacts, headings: Sequence[str], name: str) -> bool:
    names = (name, facts.title, facts.texts.get(Name.NUMBER, ""))
    if any(map(_RECORD_NAME.match, names)) or _RECORD_KIND.search(facts.texts.get(Name.KIND, "")):
        return True
    return has_record_sections(headings, has_status=bool(facts.stage))


def _header(facts: HeaderFacts, blocks: Sequence[Block], record: bool) -> Header:
    texts = {name: text[:_LONGEST_VALUE] for name, text in facts.texts.items()}
    references = {name: tuple(dict.fromkeys(found))[:50] for name, found in facts.references.items()}
    expires, retired_on = facts.dates.get(Name.EXPIRES), facts.dates.get(Name.RETIRED)
    if facts.stage is Stage.EXPIRED and expires:
        retired_on = expires + timedelta(days=1)
    always_applies = texts.get(Name.ALWAYS, "").lower() == "true"
    return Header(
        title=facts.title[:_LONGEST_VALUE],
        number=texts.get(Name.NUMBER, ""),
        version=texts.get(Name.VERSION, ""),
        status=facts.stage.status if facts.stage else None,
        rejected=facts.stage is Stage.REJECTED,
        authority=_stated_authority(facts, blocks),
        record=record,
        formal=facts.formal,
        dated=facts.dates.get(Name.DECIDED),
        effective=facts.dates.get(Name.EFFECTIVE),
        expires=expires,
        retired_on=retired_on,
        scope=texts.get(Name.SCOPE, ""),
        globs=() if always_applies else tuple(_GLOB.findall(facts.texts.get(Name.GLOBS, ""))),
        replaces=references.get(Name.REPLACES, ()),
        replaced_by=references.get(Name.REPLACED_BY, ()),
        partly_replaces=references.get(Name.PARTLY_REPLACES, ()),
        partly_replaced_by=references.get(Name.PARTLY_REPLACED_BY, ()),
        caveat=_caveat(facts),
    )


def _stated_authority(facts: HeaderFacts, blocks: Sequence[Block]) -> Authority | None:
    if stated := authority_of_kind(facts.texts.get(Name.KIND, "")):
        return stated
    mail = facts.mail_fields
    is_mail = {"from", "to"} <= mail or bool(mail & {"subject", "attendees", "channel"})
    is_formal = facts.stage or Name.EFFECTIVE in facts.dates
    is_informal = (is_mail and not is_formal) or is_conversation(blocks)
    return Authority.INFORMAL if is_informal else None


def _caveat(facts: HeaderFacts) -> str:
    notes = [doubt[1] for name in (Name.EFFECTIVE, Name.EXPIRES) if (doubt := facts.doubts(name))]
    is_partly_superseded = _PARTLY_SUPERSEDED.search(facts.texts.get(Name.STATUS, ""))
    if is_partly_superseded and not facts.references[Name.PARTLY_REPLACED_BY]:
        notes.insert(0, "partly superseded")
    return "; ".join(notes)


def _warnings(facts: HeaderFacts, record: bool) -> tuple[str, ...]:
    dates_that_count = [name for name in facts.ambiguous if record or name is not Name.DECIDED]
    doubts = filter(None, map(facts.doubts, dates_that_count))
    warnings = [*facts.warnings, *(f"line {line}: {doubt}; write it as YYYY-MM-DD" for line, doubt in doubts)]
    status = facts.texts.get(Name.STATUS)
    if record and status and not facts.stage:
        warnings.append(
            f'the status "{status[:40]}" is not one that is known; use accepted, proposed, rejected or superseded'
        )
    return tuple(warnings)
