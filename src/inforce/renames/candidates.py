"""Pairs of names that a text might be renaming. The words here only spare the model reading; they decide nothing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product

from inforce.core.documents import LONGEST_QUOTE, Passage, SectionRole
from inforce.renames.mentions import Form, NameMention, mentions_in
from inforce.text.markup import LINK, plain_text
from inforce.text.retired_names import same_name

# The forms of name that are looked for, from the fewest to the most.
_NONE = frozenset[Form]()
_TERMS = frozenset({Form.QUOTED, Form.TITLE})
_PROPER = _TERMS | {Form.CAPITALISED}
_DISTINCT = _TERMS | {Form.CODE}
_MARKED = _PROPER | _DISTINCT
_ANY = frozenset(Form)

_LONGEST_NOTE = 12  # sentences; a longer text is a document
_LONGEST_LABEL = 20  # characters, as in "Old name:"
_REACH = 2  # how many sentences away the other name may be
_SHORT = 220  # characters
_MOST_PAIRS = 10  # for one sentence
_MOST_APART = 120  # characters between two names
_MARGIN = 70  # characters that the model reads on either side of them

_RENAME = r"\bre-?(?:nam|brand|titl|label|christen|badg|dub)"
_ARROW = re.compile(r"[-=]>|[→⟶⇒➔➜➡⟹↦]")
# Talk of a rename: "rebranding", "the old name".
_RENAMING = re.compile(rf"{_RENAME}|\bformerly|\bf\.?k\.?a\b|\bname change|\b(?:new|old|former) (?:name|term|label)")
# A statement of one: "renamed", "rename A to B", "is now called".
_RENAMED = re.compile(
    rf"{_RENAME}l?(?:ed\b|(?:e|es|ing)?\b.* (?:to|as|into) )|\bformerly|\b(?:new|old|former) name (?:is|for|of)\b"
    r"|\b(?:now|previously|originally|used to be) (?:be |simply )?(?:call(?:ed)? |named|known as|referred)"
)
_NAMING = re.compile(
    r"\b(?:call(?:ed|ing)?\b|named\b|(?:the|its|their) (?:name|term|word|label)\b|naming|terminology|known as"
    r"|refer\w* to\b|say(?:ing)?\b|go(?:es)? by\b)"
)
_FROM_NOW = re.compile(
    r"\b(?:now\b|previously|no longer|any ?more|hence|(?:going|moving) f\w*d\b|from (?:here|today)|everywhere|retir"
    r"|deprecated|instead|banned|chang(?:ed|ing)|dropping|will be\b)"
)
# One thing in another's place, with no word about names: "is now", "becomes", an arrow.
_SWAP = re.compile(
    r"\b(?:(?:is|are|['’]s|be) (?:now|out|dead|gone|officially|the new)\b|bec[oa]m|replaces|supersedes|no more)"
    rf"|{_ARROW.pattern}"
)
_RELEASE = re.compile(r"(?:\[|[a-z]+-|v)?\d+\.\d+\.\d+[^a-zA-Z]*")  # the heading "[1.4.0] - 2025-03-01"
_LABELLED = re.compile(rf"[\w* ]{{1,{_LONGEST_LABEL}}}:")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_OLD_COLUMN = re.compile(
    r"\b(?:old|former|previous|deprecated|retired|legacy|original|current|before\b"
    r"|was\b|from$|avoid|instead of|don.t|not\b)"
)
_NEW_COLUMN = re.compile(
    r"\b(?:new|now\b|after\b|to$|renamed|replace|prefer|approved|canonical|current|proposed|use\b|say\b|term|name$)"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class NamePair:
    first: int  # the passages that it spans
    last: int
    one: NameMention  # the two names, in the order written
    other: NameMention
    text: str  # what the model reads
    table: tuple[str, ...] = ()  # the same for all the rows of one table

    @property
    def places(self) -> tuple[tuple[int, NameMention], ...]:
        """Each name with the index of its passage."""
        return (self.first, self.one), (self.last, self.other)


def candidates(passages: Sequence[Passage]) -> list[NamePair]:
    found: list[NamePair] = []
    forms_sought = _forms_in_note if len(passages) <= _LONGEST_NOTE else _forms_in_document
    for index, passage in enumerate(_with_header_rows(passages)):
        if not can_rule(passage):
            continue
        if in_columns := _in_columns(index, passage):
            found += in_columns
        elif forms := forms_sought(passage):
            found += _pairs(index, passages, forms)
    return [each for each in dict.fromkeys(found) if not same_name(each.one.name, each.other.name)]


def can_rule(passage: Passage) -> bool:
    """False for an option that was weighed, a table's header row and a line of release notes."""
    is_option = passage.role in (SectionRole.OPTION, SectionRole.REJECTED_OPTION)
    is_header_row = passage.role is SectionRole.HEADER and "|" in passage.quote
    return not (is_option or is_header_row or any(map(_RELEASE.fullmatch, passage.headings)))


def _with_header_rows(passages: Sequence[Passage]) -> Iterator[Passage]:
    """The passages, with the first row of a table that has no header as the lead of its other rows.

    A first row with digits in it is read as values, but "Before (v1) | After (v2)" still titles the columns.
    """
    titles = ""
    for passage in passages:
        if passage.lead or not passage.quote.startswith("|"):
            titles = ""
        yield replace(passage, lead=titles) if titles else passage
        if passage.quote.startswith("|") and not titles and not passage.lead:
            titles = " | ".join(map(plain_text, passage.quote.strip("|").split("|")))


def _in_columns(index: int, row: Passage) -> list[NamePair]:
    """The cells under two titles that could be an old and a new name."""
    if " | " not in row.lead:
        return []
    titles = row.lead.split(" | ")
    cells = _CELL_BORDER.split(row.quote.strip("|"))
    if len(cells) != len(titles):
        return []
    old = [at for at, title in enumerate(titles) if _OLD_COLUMN.search(title.lower())]
    new = [at for at, title in enumerate(titles) if _NEW_COLUMN.search(title.lower())]
    heading = _heading(row)
    if not (old and new) and _RENAMING.search(heading.lower()):
        old, new = [0], [1]
    found = []
    for left, right in sorted({(min(columns), max(columns)) for columns in product(old, new)}):
        one, other = _cell_name(cells[left], left), _cell_name(cells[right], right)
        if one and other and left != right:
            text = f"{heading} | {titles[left]}: {cells[left].strip()} | {titles[right]}: {cells[right].strip()}"
            table = (*row.headings, titles[left], titles[right])
            found.append(NamePair(first=index, last=index, one=one, other=other, text=_readable(text), table=table))
    return found


def _cell_name(cell: str, column: int) -> NameMention | None:
    """The name that fills a cell, but for a remark in brackets."""
    text = _unlinked(cell).split(" (")[0].strip()
    has_several_spans = text.count("`") > 2
    has_words_before_code = "`" in text and not text.strip("*").startswith("`")
    if has_several_spans or has_words_before_code:
        return None
    names = mentions_in(text if text.startswith(("`", "*", '"', "“")) else f'"{text}"')
    if len(names) != 1 or names[0].end < len(text.rstrip("*")) or "," in names[0].name:
        return None
    return NameMention(names[0].name, names[0].form, column, column + 1)


def _forms_in_note(passage: Passage) -> frozenset[Form]:
    """The forms of name to look for in a short text. The more it sounds like a rename, the plainer they may be."""
    words = passage.quote.lower()
    if _RENAMING.search(words) or _RENAMED.search(words):
        return _ANY
    if _NAMING.search(words):
        return _ANY - {Form.CODE}  # code is called and referred to all the time
    if _RENAMING.search(_introduction(passage).lower()):
        return _MARKED
    if len(words) > _SHORT or " | " in passage.lead:
        return _NONE
    hints_at_a_change = "name" in words or _SWAP.search(words) or _FROM_NOW.search(words)
    return _PROPER if hints_at_a_change else _TERMS


def _forms_in_document(passage: Passage) -> frozenset[Form]:
    """The forms of name to look for in a long text, which costs more to read and so needs a stronger cue."""
    words = passage.quote.lower()
    if _RENAMED.search(words):
        return _ANY if len(words) <= _SHORT // 2 else _MARKED
    if _ARROW.search(words):
        return _MARKED if _RENAMING.search(f"{_introduction(passage).lower()} {words}") else _NONE
    if len(words) > _SHORT or " | " in passage.lead:
        return _NONE
    names_from_now = _FROM_NOW.search(words) and _NAMING.search(words)
    return _TERMS if names_from_now or _SWAP.search(words) else _NONE


def _neighbours(index: int, passages: Sequence[Passage]) -> range:
    """The sentence and those beside it, as far as they make one short text."""
    first = last = index
    length = len(passages[index].quote)
    for distance in range(1, _REACH + 1):
        for at in (index + distance, index - distance):
            is_next = at in (first - 1, last + 1) and 0 <= at < len(passages)
            if is_next and length + len(passages[at].quote) <= _SHORT and _go_together(passages[at], passages[index]):
                first, last = min(first, at), max(last, at)
                length += len(passages[at].quote)
    return range(first, last + 1)


def _go_together(one: Passage, other: Passage) -> bool:
    """Whether they are one paragraph, or lines such as "Old name: A" and "New name: B"."""
    if one.block == other.block:
        return True
    are_labelled = all(_LABELLED.match(passage.quote) for passage in (one, other))
    is_naming = any(re.search(r"(?i)name|term\b", passage.quote[:_LONGEST_LABEL]) for passage in (one, other))
    return are_labelled and is_naming and one.headings == other.headings and can_rule(one)


def _pairs(index: int, passages: Sequence[Passage], forms: frozenset[Form]) -> Iterator[NamePair]:
    """The likeliest pairs of names in and around one sentence."""
    text = ""
    offsets: dict[int, int] = {}  # where each passage starts in the joined text
    places: dict[NameMention, int] = {}  # each name, placed in the joined text, with the index of its passage
    for at in _neighbours(index, passages):
        quote = _unlinked(passages[at].quote[:LONGEST_QUOTE])
        offsets[at] = len(text)
        places |= {_moved(name, len(text)): at for name in mentions_in(quote)}
        text += quote + " "
    names = [name for name in places if name.form in forms]
    own = [name for name in names if places[name] == index]
    if _has_pair([name for name in own if name.form in _DISTINCT]):
        names = [name for name in own if name.form is not Form.PLAIN]
    pairs = []
    for one, other in combinations(names, 2):
        spans_it = places[one] <= index <= places[other]
        if spans_it and _can_pair(one, other, is_apart=places[one] != places[other]):
            pairs.append((_pair_cost(one, other, names), one, other))
    introduction = _introduction(passages[index])
    for _, one, other in sorted(pairs, key=lambda pair: pair[0])[:_MOST_PAIRS]:
        excerpt = _last_words(text[: one.start]) + text[one.start : other.end] + _first_words(text[other.end :])
        read = _readable(f"{introduction} | {excerpt}" if introduction else excerpt)
        yield NamePair(
            first=places[one],
            last=places[other],
            one=_moved(one, -offsets[places[one]]),
            other=_moved(other, -offsets[places[other]]),
            text=read,
        )


def _moved(mention: NameMention, by: int) -> NameMention:
    return NameMention(mention.name, mention.form, mention.start + by, mention.end + by)


def _has_pair(names: list[NameMention]) -> bool:
    return any(_can_pair(one, other, is_apart=False) for one, other in combinations(names, 2))


def _can_pair(one: NameMention, other: NameMention, is_apart: bool) -> bool:
    """Whether they are close together and written alike, as a thing's two names are."""
    forms = {one.form, other.form}
    if not 0 < other.start - one.end <= _MOST_APART:
        return False
    if Form.CODE in forms:
        return forms == {Form.CODE} or (forms == {Form.CODE, Form.QUOTED} and not is_apart)
    if Form.PLAIN in forms:
        return not is_apart and one.name[0].isupper() == other.name[0].isupper()
    return True


def _pair_cost(one: NameMention, other: NameMention, names: list[NameMention]) -> int:
    """Lower for a likelier pair: one for each name between them, and for each of the two that is not set apart."""
    between = sum(one.end <= name.start and name.end <= other.start for name in names)
    return between + sum(name.form not in _DISTINCT for name in (one, other))


def _last_words(text: str) -> str:
    return text if len(text) <= _MARGIN else text[-_MARGIN:].partition(" ")[2]


def _first_words(text: str) -> str:
    return text if len(text) <= _MARGIN else text[:_MARGIN].rpartition(" ")[0]


def _introduction(passage: Passage) -> str:
    """What introduces it: its list's lead or its table's header row, or else its heading."""
    return _last_words(passage.lead) or _heading(passage)


def _heading(passage: Passage) -> str:
    return _last_words(plain_text("".join(passage.headings[-1:])))


def _unlinked(quote: str) -> str:
    return LINK.sub(r"\g<words>", quote) if "]" in quote else quote


def _readable(text: str) -> str:
    return " ".join(_unlinked(text).replace("**", "").split()).removeprefix("| ")
