"""Structure that a writer shows by layout alone: one entry to a line, and headings with no markup."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from inforce.documents.blocks import Block, Outline, Shape
from inforce.documents.field_names import name_of, split_field
from inforce.text.markup import is_struck, plain_text

IMPLIED_RANK = 7  # below every heading that has markup

_TIME = r"[\[(]?(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4},?[ T])?\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?[\])]?"
_LABEL = (
    r"[*_]{0,2}@?[^\W\d][\w.'’/&-]{0,30}(?: [\w.'’/&()-]{1,30}){0,3}[*_]{0,2}(?: " + _TIME + r")?:[*_]{0,2}(?:\s|$)"
)
_ENTRY = re.compile(rf"{_TIME} |<@?\w{{1,30}}> |{_LABEL}")
_MESSAGE = re.compile(rf"{_TIME} (?:- )?(?:<|{_LABEL})|[*_]{{0,2}}[A-Z][\w. -]{{0,30}}?[*_]{{0,2}} +(?=[\[(]){_TIME}")
_SPEAKER = re.compile(r"@?[^\W\d][\w. -]{0,30}(?=: )")
_NO_SPEAKERS = {"q", "a", "question", "answer", "note", "example", "do", "good", "bad", "rule", "tip", "warning"}
_UNFINISHED = re.compile(
    r"(?:[,(&-]|\b(?:a|an|the|of|to|in|on|at|by|for|from|with|and|or|is|are|be|as|than|that|per|not|must|use))$"
)
_VERB = re.compile(
    r"\b(?:is|are|was|were|must|shall|will|may(?! \d)|should|cannot|has|have|gets?|needs?)\b", re.IGNORECASE
)
_LOWER_IN_TITLES = {"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
_BOLD = re.compile(r"(\*\*|__)[^*_]{1,100}\1:?")
_NUMBERED = re.compile(r"\d{1,2}(?:\.\d{1,2})*\.? ")
_BEFORE_AN_ASIDE = re.compile(r"[^:(—–]{3,60}?(?= [(—–])")
_GREETING = re.compile(r"(?:Hi|Hello|Hey|Dear|Morning)(?: \w+){0,2}[,!]")
_SIGN_OFF = re.compile(r"(?:Thanks|Thank you|Cheers|Best|(?:Kind |Best )?[Rr]egards),")
_HARD_BREAK = re.compile(r"(?:<br ?/?>|\\)$")


def arrange(outline: Outline) -> list[Block]:
    """The outline's blocks, with run-together entries parted and unmarked headings marked."""
    blocks = [part for block in outline.blocks for part in _entries(block) if part.text.strip()]
    titled = any(field.name.lower() == "title" for field in outline.fields) or _has_title_in_large_type(blocks)
    for index, (block, following) in enumerate(pairwise(blocks)):
        title_follows = following.shape is Shape.HEADING and following.level == 1
        first = not index and not titled and not title_follows
        is_value = index and blocks[index - 1].shape is Shape.HEADING and name_of(blocks[index - 1].text)
        if not is_value and _is_heading(block, following, freely=first or not outline.marks_headings):
            block.shape, block.level = Shape.HEADING, 1 if first else IMPLIED_RANK
    for row in (block for block in blocks if block.shape is Shape.ROW):
        row.struck |= _is_struck_row(row.cells)
    return blocks


def _is_struck_row(cells: Sequence[str]) -> bool:
    """Whether every cell that states a rule is struck out. People leave its number, owner and date."""
    sentences = [cell for cell in cells if reads_as_sentence(cell.strip("~* "))]
    return bool(sentences) and all(map(is_struck, sentences))


def _has_title_in_large_type(blocks: Sequence[Block]) -> bool:
    """Whether a printed page has one largest heading near its top. Whatever is above it is a letterhead."""
    largest = [index for index, block in enumerate(blocks) if block.shape is Shape.HEADING and block.level == 1]
    return len(largest) == 1 and largest[0] < 6 and blocks[0].paged


def reads_as_sentence(text: str) -> bool:
    return len(text.split()) > 3 and not text.endswith("?") and bool(_VERB.search(text) or text.endswith("."))


def _entries(block: Block) -> Iterator[Block]:
    """The block, parted into its header fields, chat messages or jotted lines, which no blank line parts."""
    if "\n" not in block.text or block.shape not in (Shape.PARAGRAPH, Shape.ITEM):
        yield block
        return
    lines = [line.strip() for line in block.text.split("\n")]
    labelled = [bool(_ENTRY.match(line) or split_field(line)) for line in lines]
    is_log = labelled[0] or sum(labelled) * 2 > len(lines)
    jotted = block.shape is Shape.PARAGRAPH and max(map(len, lines[:-1])) < 60 and _is_jotted(lines)
    starts = [0]
    for index in range(1, len(lines)):
        above, line = lines[index - 1], lines[index]
        is_entry = labelled[index] and (is_log or split_field(line))
        continues_sentence = not labelled[0] and _UNFINISHED.search(above)
        if jotted or (is_entry and not continues_sentence) or _stands_alone(above, line, first=starts[-1] == index - 1):
            starts.append(index)
    for start, end in pairwise([*starts, len(lines)]):
        yield replace(block, text=_HARD_BREAK.sub("", "\n".join(lines[start:end])), line=block.line_at(start))


def _is_jotted(lines: list[str]) -> bool:
    if any(
        not line or line.rstrip("*_)\"'”`").endswith((".", "。", ":")) or _UNFINISHED.search(line) for line in lines
    ):
        return False
    return all(line[0].isupper() for line in lines) or (len(lines) > 2 and all(line[0].islower() for line in lines))


def _stands_alone(above: str, line: str, *, first: bool) -> bool:
    if not first or _UNFINISHED.search(above) or not line.lstrip("*_")[:1].isupper():
        return False
    if field := split_field(above):
        return bool(field[1]) and len(above) < 70
    stands_out = len(above) < len(line) - 15 or above.isupper()
    return bool(_BOLD.fullmatch(above)) or (_is_title_case(above) and stands_out)


def _is_title_case(text: str) -> bool:
    words = [word for word in text.split() if word.isalpha() and word not in _LOWER_IN_TITLES]
    return bool(words) and len(text) < 70 and text[-1] not in ".,;!?" and all(word[0].isupper() for word in words)


def _is_heading(block: Block, following: Block, *, freely: bool) -> bool:
    is_one_short_line = "\n" not in block.text and len(block.text) <= 120
    if block.shape not in (Shape.PARAGRAPH, Shape.ITEM) or block.banner or not is_one_short_line:
        return False
    text = plain_text(block.text)
    name = _BEFORE_AN_ASIDE.match(text) if block.line == 1 else None
    if name and _is_title_case(name[0]) and " " in name[0]:
        return text[-1] not in ".!?" and not reads_as_sentence(text)
    if not text or text[-1] in ".,;!?。" or reads_as_sentence(text) or _UNFINISHED.search(text):
        return False
    field = split_field(text)
    if field and field[1]:
        return False
    if _is_one_of_a_run(block, following):
        return False
    if block.shape is Shape.ITEM:
        return freely and following.shape is Shape.PARAGRAPH and block.level == 1 and _is_title_case(text)
    if _BOLD.fullmatch(block.text):
        return not block.level and len(text.split()) < 9 and not re.search(r"[$€£¥%]|: ", text)
    if not freely or text.endswith(":") or re.search(r"[$€£¥%]", text):
        return False
    unnumbered = _NUMBERED.sub("", text, count=1)
    is_short_label = len(text.split()) < 6 and text[0].isupper() and not re.search(r"\d|:", unnumbered)
    return _is_title_case(text) or is_short_label


def _is_one_of_a_run(block: Block, following: Block) -> bool:
    """Whether it is the first of several labelled lines, as "Vendor: Acme" is over "Plan: Gold", and so no title."""
    are_labelled = all(re.match(_LABEL + r"\S", each.text) for each in (block, following))
    return are_labelled and following.line == block.line + 1 and not split_field(following.text)


def is_conversation(blocks: Sequence[Block]) -> bool:
    """Whether it is a letter, or most lines have a time of day and a speaker, or a few speakers take turns."""
    lines = [block.text[:100] for block in blocks[:40] if block.shape is Shape.PARAGRAPH]
    if lines and _GREETING.match(lines[0]) and any(map(_SIGN_OFF.match, lines[-2:])):
        return True
    timed = sum(bool(_MESSAGE.match(line)) for line in lines)
    speakers = [label[0].lower() for line in lines if (label := _SPEAKER.match(line)) and not split_field(line)]
    turns = len(speakers) if len(set(speakers)) < len(speakers) and not _NO_SPEAKERS & set(speakers) else 0
    return max(timed, turns) >= max(len(lines) * 0.6, 2)
