"""Header fields: where they stand in a line or a table, and what their values mean."""

import re
from collections.abc import Sequence

from inforce.documents.blocks import Block, Field, Shape
from inforce.documents.field_names import ITSELF, Name, name_of, split_field
from inforce.documents.headers.facts import HeaderFacts
from inforce.documents.headers.period import note_dates, note_retirement
from inforce.documents.headers.prose import note_scope, note_sentence
from inforce.documents.headers.references import MENTION, read_references
from inforce.documents.headers.status import current_text, is_menu, read_status
from inforce.documents.headers.status_words import Stage
from inforce.documents.headers.supersession import note_listed, note_stated
from inforce.documents.layout import reads_as_sentence
from inforce.text import sentences
from inforce.text.dates import find_dates
from inforce.text.markup import plain_text

_SEPARATOR = re.compile(r"(\s[|·•]\s|\s[—–/-]\s|[;,]\s|\s(?=\*\*[A-Z])|\s(?=[A-Z][a-z]+(?: [a-z]+)?:\s))")
_ABOUT_ITSELF = re.compile(
    r"(?i)(?:this|see|kept|do not (?:use|follow|rely)|not (?:yet|in)|for (?:review|ref)|replaced|supers|please)"
)
_TOLD = re.compile(
    rf"(?:(?:Its|(?i:{ITSELF})['’]s) (?P<its>[a-zID ]{{2,30}})|The (?P<of_this>[a-z ]{{2,30}}) of {ITSELF})"
    r" is:? (?P<value>.+?)\.?"
)
_YES = ("true", "yes", "y", "1")
_NO_DATE = re.compile(
    r"(?i)\W*|(?:n/?a|none|null|never|tb[dc]|immediately|indefinite|ongoing|(?:on|upon) approval|yyyy.*)\W*"
)
_DATES = (Name.EFFECTIVE, Name.EXPIRES, Name.DECIDED, Name.RETIRED)
_RELATIONS = (Name.REPLACES, Name.REPLACED_BY, Name.PARTLY_REPLACES, Name.PARTLY_REPLACED_BY)


def parts_of_line(text: str) -> list[str]:
    """The line, cut between the fields that share it, as in `Version 3 | Status: Approved`."""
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
    """The fields in a row. Their names are beside their values, or above them in a table of one row."""
    row, above = blocks[index], blocks[index - 1]
    is_last = not any(block.shape is Shape.ROW and not block.heads_table for block in blocks[index + 1 : index + 2])
    cells = [cell for cell in row.cells if cell]
    if _names_columns(row):
        pairs = []
    elif index and not row.heads_table and _names_columns(above):
        pairs = list(zip(above.cells, row.cells, strict=False)) if is_last else []
    elif len(cells) in (2, 4, 6) and name_of(cells[0]):
        pairs = list(zip(cells[::2], cells[1::2], strict=True))
    else:
        pairs = [pair for cell in cells if (pair := split_field(cell))]
    return [Field(plain_text(name), value, row.line) for name, value in pairs]


def _names_columns(row: Block) -> bool:
    names = [name_of(cell) for cell in row.cells]
    are_mostly_names = len(names) > 1 and sum(map(bool, names)) * 2 > len(names)
    return row.heads_table and are_mostly_names and not _holds_values(row)


def _holds_values(row: Block) -> bool:
    """Whether every second cell is a value, though it may read as a name, as in `Status | Approved`."""
    names, values = [name_of(cell) for cell in row.cells[::2]], row.cells[1::2]
    if len(names) != len(values) or not all(names):
        return False
    return any(
        find_dates(value) or (name is Name.STATUS and read_status(value) and name_of(value) is not Name.OTHER)
        for name, value in zip(names, values, strict=True)
    )


def note_field(facts: HeaderFacts, field: Field, links: Sequence[str] = ()) -> bool:
    """Note a field, and return whether its value suits its name. `Expiry: 90 days` is a rule, not a header."""
    name = name_of(field.name)
    if field.name.lower() == "from" and facts.stage and find_dates(field.value[:30]):
        name = Name.EFFECTIVE
    if name is Name.STATUS:
        return note_status(facts, field, links)
    if name is Name.FLAG:
        return _note_flag(facts, field, links)
    if name in _DATES:
        return _note_date(facts, name, field)
    if name in _RELATIONS:
        return _note_relation(facts, name, field, links)
    return name is not None and _note_text(facts, name, field)


def _note_text(facts: HeaderFacts, name: Name, field: Field) -> bool:
    value = field.value[:2000] if name is Name.GLOBS else plain_text(field.value[:2000])
    label, has_digit = field.name.lower(), any(map(str.isdigit, value))
    if name in (Name.VERSION, Name.KIND) and re.search(r"(?i)\bdraft\b", value):
        facts.hints_at_draft = True
    names_a_series = len(label) <= 4 and label not in ("id", "no", "ref", "code")  # as in `ADR: 7`
    if name is Name.MAIL:
        facts.mail_fields.add(label)
        name = Name.TITLE if label == "subject" else name
    elif name is Name.NUMBER and value.isdigit() and names_a_series:
        value = f"{label.upper()} {value}"
    elif (name is Name.PLACE and has_digit) or (name is Name.NUMBER and not has_digit):
        return False
    elif name is Name.SCOPE and re.match(r"(?i)this |applies ", value):
        return note_scope(facts, value)
    if value:
        facts.texts.setdefault(name, value)
    return not reads_as_sentence(value.rstrip("."))


def note_status(facts: HeaderFacts, field: Field, links: Sequence[str] = ()) -> bool:
    value = current_text(field.value[:4000])
    stage, words = read_status(value), plain_text(value)
    if is_menu(value) and not stage:
        facts.hints_at_draft |= value.startswith(("{", "[", "<"))  # a template's menu, with nothing picked yet
        return True
    above, facts.stage = facts.stage, None
    relations: set[Name] = set()
    for sentence in (sentence for line in value.split("\n") for sentence in sentences.split(line)):
        relations |= note_stated(facts, sentence, links, in_header=True)
        if not stage:
            note_sentence(facts, sentence, field.line, links, in_header=True)
    if stage is Stage.SUPERSEDED and Name.REPLACED_BY not in relations:
        if Name.PARTLY_REPLACED_BY in relations:
            stage = Stage.ADOPTED
        elif named := MENTION.search(value):
            facts.references[Name.REPLACED_BY] += [] if relations else read_references(value[named.start() :])
    in_prose, facts.stage = facts.stage, above
    facts.note_stage(stage if stage is Stage.REJECTED else in_prose or stage)
    facts.texts.setdefault(Name.STATUS, words)
    if stage and stage.is_retired:
        note_retirement(facts, words, field.line, stage)
    elif stage is Stage.ADOPTED:
        note_dates(facts, words, field.line)
    return bool(stage or in_prose or relations)


def _note_flag(facts: HeaderFacts, field: Field, links: Sequence[str]) -> bool:
    """Note a status that is written as a name, and return whether it is about the document.

    `Deprecated: see the handbook` is, and `Deprecated: the v1 client` is not.
    """
    value, word = plain_text(field.value[:2000]), re.sub(r"(?i)^is[ _-]?", "", field.name)
    dated = any(written.start == 0 for written in find_dates(value))
    if value.lower() in _YES or dated or _ABOUT_ITSELF.match(value):
        return note_status(facts, Field(word, f"{word}: {field.value}", field.line), links)
    return False


def _note_date(facts: HeaderFacts, name: Name, field: Field) -> bool:
    value = plain_text(field.value[:300])
    facts.has_plain_date |= field.name.lower() == "date" and Name.DECIDED not in facts.dates
    if note_dates(facts, value, field.line, first=name):
        return not re.search(r"[$€£¥%]", value)
    if name is Name.EFFECTIVE and re.match(r"(?i)tb[dc]\b|pending|to be (?:confirmed|decided|determined)", value):
        facts.hints_at_draft = True
        return True
    if name is not Name.DECIDED and re.search(r"\d\d[-/.]\d|\d{4}", value) and not _NO_DATE.fullmatch(value):
        facts.warnings.append(
            f'line {field.line}: "{value[:40]}" is not a whole date, so it is not used; write it as YYYY-MM-DD'
        )
    return bool(_NO_DATE.fullmatch(value)) or value.startswith("http")


def _note_relation(facts: HeaderFacts, name: Name, field: Field, links: Sequence[str]) -> bool:
    value = current_text(field.value)
    may_be_about_a_thing = field.name.lower() in ("replacement", "successor", "predecessor")
    if may_be_about_a_thing and not (links or re.search(r"\]\(|\d{3}|-\d", value)):
        return False
    named = MENTION.search(value)
    explains_the_field = len(value.split()) > 8 and reads_as_sentence(plain_text(value))
    names_a_document = links or (named and not named["wiki"])
    if explains_the_field and not names_a_document:
        return False
    count = len(facts.references[Name.REPLACED_BY])
    note_listed(facts, name, value, links)
    if len(facts.references[Name.REPLACED_BY]) > count:
        facts.note_stage(Stage.SUPERSEDED)
        note_retirement(facts, plain_text(value), field.line, Stage.SUPERSEDED)
    return True


def told_field(sentence: str) -> tuple[str, str] | None:
    """The name and value of a field that is put as a sentence, such as "Its reference is HR-14"."""
    told = _TOLD.fullmatch(sentence)
    name = told and (told["its"] or told["of_this"])
    return (name, told["value"]) if told and name and name_of(name) else None
