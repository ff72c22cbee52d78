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
from inforce.documents.headers.fields import note_field
from inforce.documents.headers.findings import Findings
from inforce.documents.headers.parts import Parts
from inforce.documents.headers.search import Mark, search
from inforce.documents.headers.stages import PARTLY, Stage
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
    """What lies in `parts` speaks for itself, and not for the file."""
    findings = Findings()
    for field in fields:
        note_field(findings, field)
    front_place = findings.texts.get(Name.PLACE)
    title = find_title(blocks, titled=Name.TITLE in findings.texts)
    findings.title = findings.texts.get(Name.TITLE) or (plain_text(title.text[:_LONGEST_VALUE]) if title else "")
    marks = search(findings, blocks, title, parts.stages)
    findings.references[Name.PARTLY_REPLACED_BY] += parts.successors
    if title:
        note_title(findings, title.text, title.line)
    if stated := findings.texts.get(Name.TITLE):
        note_title(findings, stated, 1)
    findings.title = findings.title or stated or next((f.value for f in fields if f.name == TAB_TITLE), "")
    findings.note_stage(Stage.PROPOSED if findings.hints_at_draft else None)
    is_formal = findings.stage or Name.EFFECTIVE in findings.dates
    if place := front_place or (findings.texts.get(Name.PLACE) if is_formal else None):
        findings.texts[Name.SCOPE] = ", ".join(filter(None, (findings.texts.get(Name.SCOPE), place)))
    headings = [block.text for block in blocks if block.shape is Shape.HEADING]
    if findings.has_plain_date and is_madr(headings):
        findings.dates.pop(Name.DECIDED, None)  # MADR's date is that of the last update
    record = _is_record(findings, headings, name)
    return FoundHeader(_header(findings, blocks, record), title, marks, _warnings(findings, record))


def _is_record(findings: Findings, headings: Sequence[str], name: str) -> bool:
    names = (name, findings.title, findings.texts.get(Name.NUMBER, ""))
    if any(map(_RECORD_NAME.match, names)) or _RECORD_KIND.search(findings.texts.get(Name.KIND, "")):
        return True
    return has_record_sections(headings, has_status=bool(findings.stage))


def _header(findings: Findings, blocks: Sequence[Block], record: bool) -> Header:
    texts = {name: text[:_LONGEST_VALUE] for name, text in findings.texts.items()}
    references = {name: tuple(dict.fromkeys(found))[:50] for name, found in findings.references.items()}
    expires, retired_on = findings.dates.get(Name.EXPIRES), findings.dates.get(Name.RETIRED)
    if findings.stage is Stage.EXPIRED and expires:
        retired_on = expires + timedelta(days=1)
    return Header(
        title=findings.title[:_LONGEST_VALUE],
        number=texts.get(Name.NUMBER, ""),
        version=texts.get(Name.VERSION, ""),
        status=findings.stage.status if findings.stage else None,
        rejected=findings.stage is Stage.REJECTED,
        authority=_stated_authority(findings, blocks),
        record=record,
        formal=findings.formal,
        dated=findings.dates.get(Name.DECIDED),
        effective=findings.dates.get(Name.EFFECTIVE),
        expires=expires,
        retired_on=retired_on,
        scope=texts.get(Name.SCOPE, ""),
        globs=()
        if texts.get(Name.ALWAYS, "").lower() == "true"
        else tuple(_GLOB.findall(findings.texts.get(Name.GLOBS, ""))),
        replaces=references.get(Name.REPLACES, ()),
        replaced_by=references.get(Name.REPLACED_BY, ()),
        partly_replaces=references.get(Name.PARTLY_REPLACES, ()),
        partly_replaced_by=references.get(Name.PARTLY_REPLACED_BY, ()),
        caveat=_caveat(findings),
    )


def _stated_authority(findings: Findings, blocks: Sequence[Block]) -> Authority | None:
    if stated := authority_of_kind(findings.texts.get(Name.KIND, "")):
        return stated
    mail = findings.mail_fields
    is_mail = {"from", "to"} <= mail or bool(mail & {"subject", "attendees", "channel"})
    is_informal = (is_mail and not findings.stage and Name.EFFECTIVE not in findings.dates) or is_conversation(blocks)
    return Authority.INFORMAL if is_informal else None


def _caveat(findings: Findings) -> str:
    notes = [doubt[1] for name in (Name.EFFECTIVE, Name.EXPIRES) if (doubt := findings.doubts(name))]
    if (
        _PARTLY_SUPERSEDED.search(findings.texts.get(Name.STATUS, ""))
        and not findings.references[Name.PARTLY_REPLACED_BY]
    ):
        notes.insert(0, "partly superseded")
    return "; ".join(notes)


def _warnings(findings: Findings, record: bool) -> tuple[str, ...]:
    doubts = [
        doubt
        for name in findings.ambiguous
        if (record or name is not Name.DECIDED) and (doubt := findings.doubts(name))
    ]
    warnings = [*findings.warnings, *(f"line {line}: {doubt}; write it as YYYY-MM-DD" for line, doubt in doubts)]
    if record and not findings.stage and (status := findings.texts.get(Name.STATUS)):
        warnings.append(
            f'the status "{status[:40]}" is not one that is known; use accepted, proposed, rejected or superseded'
        )
    return tuple(warnings)
