"""Blocks to passages: one for each sentence or table row, with its line, headings and role."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from inforce.core.documents import LONGEST_QUOTE, Passage, SectionRole
from inforce.documents.blocks import Block, Shape
from inforce.documents.contents import is_contents_entry
from inforce.documents.layout import IMPLIED_RANK, reads_as_sentence
from inforce.documents.section_roles import role_under
from inforce.text import sentences
from inforce.text.markup import plain_text, struck_spans
from inforce.text.sentences import Span

_STRUCK = "struck out in its source"
_LONGEST_HEADING = 200
_LONGEST_CAPTION = 120
_WORD = re.compile(r"[^\W_]")
_DIGIT = re.compile(r"\d")
_ORDERS_A_RENAME = re.compile(r"\b[Rr]enam(?:e|ing) .{1,80} (?:to|as|→|->) ")
_NOTE_OR_LABEL = re.compile(r"\([^()]*\)|^\[[xX]\]|^[^:|]{1,40}:|^\|?[^|]{1,40}\|")
_INDENT = re.compile(r"[^\S\n]{2,}|[^\S\n ]")
_BLANK_LINE = re.compile(r"\n(?= ?\n)")  # inside a block it is only what a comment or a tag left behind
_UNSPACED = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_WRAP_WITHOUT_SPACE = re.compile(rf"(?<=[{_UNSPACED}]) ?\n ?(?=[{_UNSPACED}])")


def passages(blocks: Sequence[Block], title: Block | None, *, in_record: bool) -> Iterator[Passage]:
    leads = _Leads()
    for number, block, trail in under_headings(blocks, title):
        if block.shape is Shape.CODE:
            continue
        following = blocks[number + 1] if number + 1 < len(blocks) else None
        role = SectionRole.HEADER if _only_labels(block) else role_under(trail, in_record=in_record)
        excluded = _why_excluded(block, trail)
        lead, quote = leads.of(block), ""
        has_caption = block.shape is Shape.ROW and leads.caption and role is not SectionRole.HEADER
        headings = (*trail, leads.caption) if has_caption else trail
        if block.shape is not Shape.HEADING or _says_something(block, following):
            for quote, line, is_struck in _sentences(block):
                passage = Passage(quote=quote, line=line, headings=headings, lead=lead, block=number, role=role)
                yield exclude(passage, _STRUCK if is_struck else excluded)
        leads.note(block, quote)


def under_headings(blocks: Sequence[Block], title: Block | None) -> Iterator[tuple[int, Block, tuple[str, ...]]]:
    """Each block with its number, and the headings over it without the title."""
    trail: list[tuple[int, str]] = []
    for number, block in enumerate(blocks):
        if block.shape is Shape.HEADING:
            trail = [outer for outer in trail if outer[0] < block.level]
        yield number, block, tuple(words for _, words in trail)
        if block.shape is Shape.HEADING and block is not title:
            trail.append((block.level, plain_text(block.text[:1000])[:_LONGEST_HEADING]))


def exclude(passage: Passage, why: str) -> Passage:
    """The passage, out of force if there is a reason."""
    if not why or passage.excluded:
        return passage
    return replace(
        passage, excluded=why, role=SectionRole.BACKGROUND if passage.role is SectionRole.BODY else passage.role
    )


def _why_excluded(block: Block, headings: tuple[str, ...]) -> str:
    if block.struck:
        return _STRUCK
    return "only an entry in a table of contents" if is_contents_entry(block, headings[-1] if headings else "") else ""


def _says_something(heading: Block, following: Block | None) -> bool:
    """Whether a heading is quoted too: it reads as a sentence, or nothing under it would carry its words."""
    if following is None or (following.shape is Shape.HEADING and following.level == heading.level == IMPLIED_RANK):
        return True
    words = plain_text(heading.text[:1000])
    return len(words) > _LONGEST_HEADING or reads_as_sentence(words) or bool(_ORDERS_A_RENAME.search(words))


def quotes(block: Block) -> Iterator[tuple[str, int]]:
    """Each sentence, with its line."""
    return ((quote, line) for quote, line, _ in _sentences(block))


def _sentences(block: Block) -> Iterator[tuple[str, int, bool]]:
    """Each sentence, its line, and whether it is struck out."""
    text = _INDENT.sub(" ", block.text)
    struck, is_ascii = struck_spans(text), text.isascii()
    breaks = counted = 0
    spans = [(0, len(text))] if block.shape is Shape.ROW else sentences.spans(_BLANK_LINE.sub(" ", text))
    if struck:
        spans = [part for whole in spans for part in _parted_at_strikes(whole, struck)]
    for span in spans:
        if span[1] - span[0] > LONGEST_QUOTE and not _has_words(text[span[0] : span[1]]):
            continue  # a row of badges, whose pieces would look like text
        for start, end in sentences.pieces(text, span, LONGEST_QUOTE):
            breaks, counted = breaks + text.count("\n", counted, start), start
            quote = " ".join((text[start:end] if is_ascii else _WRAP_WITHOUT_SPACE.sub("", text[start:end])).split())
            if _has_words(quote):
                yield quote, block.line_at(breaks), bool(struck) and _is_struck(text, (start, end), struck)


def _has_words(text: str) -> bool:
    return bool(_WORD.search(plain_text(text) if text[0] in "![{<" else text))


def _parted_at_strikes(span: Span, struck: list[Span]) -> Iterator[Span]:
    """The sentence, cut where a strike that runs on from or into its neighbour begins or ends."""
    start, end = span
    crossing = (strike for strike in _overlapping(span, struck) if strike[0] < start or strike[1] > end)
    return pairwise([start, *(edge for strike in crossing for edge in strike if start < edge < end), end])


def _overlapping(span: Span, struck: list[Span]) -> list[Span]:
    first = bisect_right(struck, span[0], key=lambda strike: strike[1])
    return struck[first : bisect_left(struck, span[1], key=lambda strike: strike[0])]


def _is_struck(text: str, span: Span, struck: list[Span]) -> bool:
    """Whether all of it is struck out but a label, or a note in brackets that says why."""
    start, end = span
    inside = [edge for strike in _overlapping(span, struck) for edge in strike]
    edges = [start, *inside, end]
    left = " ".join(text[first:last] for first, last in zip(edges[::2], edges[1::2], strict=True))
    return not _WORD.search(_NOTE_OR_LABEL.sub("", left))


def _only_labels(block: Block) -> bool:
    """Whether a row only names columns. Markdown makes every table's first row a header, even one of values."""
    return block.heads_table and not _DIGIT.search(block.text)


class _Leads:
    """Remembers what introduces the list or table being read."""

    def __init__(self) -> None:
        self._by_level: dict[int, str] = {}
        self._columns = ""
        self.caption = ""  # the sentence that leads into a table, which heads its rows

    def of(self, block: Block) -> str:
        if block.shape is Shape.ROW:
            return "" if block.heads_table else self._columns
        return self._by_level.get(block.level - 1, "") if block.shape is not Shape.HEADING else ""

    def note(self, block: Block, last_quote: str) -> None:
        if block.heads_table:
            self._columns = " | ".join(map(plain_text, block.cells))[:LONGEST_QUOTE] if _only_labels(block) else ""
        if block.shape is Shape.HEADING:
            self.caption = ""
        if block.shape in (Shape.HEADING, Shape.ROW):
            self._by_level = {}
            return
        words = plain_text(last_quote)
        self.caption = words.removesuffix(":") if words.endswith(":") and len(words) <= _LONGEST_CAPTION else ""
        introduces = block.level or not words.endswith((".", "!", "。")) or "following" in words
        self._by_level = {level: lead for level, lead in self._by_level.items() if level < block.level}
        self._by_level[block.level] = words if introduces else ""
