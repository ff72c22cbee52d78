"""Header fields: where they stand in a line or a table, and what their values mean."""

import re
from collections.abc import Sequence

from inforce.documents.blocks import Block, Field, Shape
from inforce.documents.headers.findings import Findings
from inforce.documents.headers.names import Name, name_of, split_field
from inforce.documents.headers.prose import note_dates, note_retirement, note_sentence
from inforce.documents.headers.status import Standing, current_text, is_menu, read_status
from inforce.documents.headers.supersession import note_listed, note_stated
from inforce.documents.layout import reads_as_sentence
from inforce.text import sentences
from inforce.text.dates import find_dates
from inforce.text.markup import plain_text

_SEPARATOR = re.compile(r"(\s[|·•]\s|\s[—–/-]\s|[;,]\s|\s(?=\*\*[A-Z])|\s(?=[A-Z][a-z]+(?: [a-z]+)?:\s))")
_YES = ("true", "yes", "y", "1")
_NO_DATE = re.compile(
    r"(?i)\W*|(?:n/?a|none|null|never|tb[dc]|no\b|not\b|immediate|indefinite|ongoing|until|on |upon |yyyy).*"
)
_RELATIONS = (Name.REPLACES, Name.REPLACED_BY, Name.PARTLY_REPLACES, Name.PARTLY_REPLACED_BY)


def parts_of_line(text: str) -> list[str]:
    """Several fields may share a line, as in `Version 3 | Status: Approved | Effective 1 May 2026`."""
    first, *rest = _SEPARATOR.split(text)
    parts = [first]
    for separator, piece in zip(rest[::2], rest[1::2], strict=True):
        labelled = split_field(piece) and (separator.strip() or ":" in parts[-1].rstrip("*: "))
        if labelled or (separator.strip() in ("|", "·", "•") and not read_status(piece)):
            parts.append(piece)
        else:
            parts[-1] += separator + piece
    return parts


def fields_of_row(blocks: Sequence[Block], index: int) -> list[Field]:
    """Names stand beside their values, or above them in a table of one row."""
    row = blocks[index]
    below = [block for block in blocks[index + 1 : index + 3] if block.shape is Shape.ROW and not block.heads_table]
    cells = [cell for cell in row.cells if cell]
    if row.heads_table and below and len(cells) > 1 and sum(bool(name_of(cell)) for cell in cells) * 2 > len(cells):
        return []
    above = blocks[index - 1] if index else row
    if (
        above.heads_table
        and not row.heads_table
        and sum(bool(name_of(cell)) for cell in above.cells) * 2 > len(above.cells)
    ):
        pairs = [] if below else list(zip(above.cells, row.cells, strict=False))
    elif len(cells) in (2, 4, 6) and name_of(cells[0]):
        pairs = list(zip(cells[::2], cells[1::2], strict=True))
    else:
        pairs = [pair for cell in cells if (pair := split_field(cell))]
    return [Field(plain_text(name), value, row.line) for name, value in pairs]


def note_field(findings: Findings, field: Field, links: Sequence[str] = ()) -> bool:
    """True if the value suits the name. `Expiry: 90 days` is a rule, not a header."""
    name, value = name_of(field.name), plain_text(field.value[:2000])
    match name:
        case None:
            return False
        case Name.STATUS:
            return note_status(findings, field, links)
        case Name.FLAG:
            return _note_flag(findings, field, links)
        case Name.EFFECTIVE | Name.EXPIRES | Name.DECIDED:
            return _note_date(findings, name, field)
        case _ if name in _RELATIONS:
            return _note_relation(findings, name, field, links)
        case Name.MAIL:
            findings.mail_fields.add(field.name.lower())
            name = Name.TITLE if field.name.lower() == "subject" else name
        case Name.GLOBS:
            value = field.value
        case Name.NUMBER if value.isdigit() and len(field.name) <= 4 and field.name.lower() not in ("id", "no", "ref"):
            value = f"{field.name.upper()} {value}"
    if name is Name.PLACE and re.search(r"\d", value):
        return False
    if value:
        findings.texts.setdefault(name, value)
    return not reads_as_sentence(value.rstrip("."))


def note_status(findings: Findings, field: Field, links: Sequence[str] = ()) -> bool:
    value = current_text(field.value[:4000])
    standing = read_status(value)
    if is_menu(value) and not standing:
        return True
    before = findings.standing
    findings.standing = None
    relations: set[Name] = set()
    for sentence in (sentence for line in value.split("\n") for sentence in sentences.split(line)):
        relations |= note_stated(findings, sentence, links, in_header=True)
        if not standing:
            note_sentence(findings, sentence, field.line, links, in_header=True)
    if standing is Standing.SUPERSEDED and Name.PARTLY_REPLACED_BY in relations and Name.REPLACED_BY not in relations:
        standing = Standing.STANDING
    stated, findings.standing = findings.standing, before
    findings.note_standing(standing if standing is Standing.REJECTED else stated or standing)
    findings.texts.setdefault(Name.STATUS, plain_text(value))
    if standing and standing.is_retired:
        note_retirement(findings, plain_text(value), field.line, standing)
    elif standing is Standing.STANDING:
        note_dates(findings, plain_text(value), field.line)
    return bool(standing or stated or relations)


def _note_flag(findings: Findings, field: Field, links: Sequence[str]) -> bool:
    value = plain_text(field.value[:2000])
    dates = find_dates(value)
    if value.lower() in _YES or (dates and dates[0].start == 0):
        return note_status(findings, Field(field.name, f"{field.name.split('_')[-1]}, {value}", field.line), links)
    about_itself = re.match(r"(?i)(?:this|see|use|kept|do not|not|for|replaced|superseded|please)\b", value)
    if about_itself or field.name.isupper() or not value:
        return bool(value) and note_status(
            findings, Field(field.name, f"{field.name}: {field.value}", field.line), links
        )
    return False


def _note_date(findings: Findings, name: Name, field: Field) -> bool:
    value = plain_text(field.value[:300])
    if note_dates(findings, value, field.line, first=name):
        return not re.search(r"[$€£¥%]", value)
    if name is not Name.DECIDED and re.search(r"\d\d[-/.]\d|\d{4}", value) and not _NO_DATE.fullmatch(value):
        findings.warnings.append(
            f'line {field.line}: "{value[:40]}" is not a whole date, so it is not used; write it as YYYY-MM-DD'
        )
    return bool(_NO_DATE.fullmatch(value))


def _note_relation(findings: Findings, name: Name, field: Field, links: Sequence[str]) -> bool:
    value = current_text(field.value)
    if field.name.lower() in ("replacement", "successor", "predecessor") and not (
        links or re.search(r"\]\(|\d{3}|-\d", value)
    ):
        return False
    count = len(findings.references[Name.REPLACED_BY])
    note_listed(findings, name, value, links)
    if len(findings.references[Name.REPLACED_BY]) > count:
        findings.note_standing(Standing.SUPERSEDED)
        note_retirement(findings, plain_text(value), field.line, Standing.SUPERSEDED)
    return True
