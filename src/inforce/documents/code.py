"""The commands and settings in a page's code blocks. Program source and output are left out."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from inforce.core.documents import Passage, SectionRole
from inforce.documents.blocks import Block, Shape
from inforce.documents.passages import quotes, under_headings
from inforce.documents.section_roles import role_under
from inforce.text.markup import plain_text

_MOST_LINES = 80  # of one block; a longer one is a listing
_MOST_OF_A_PAGE = 120
_LONGEST_LINE = 200
_LONGEST_LEAD = 200
_PROMPT = re.compile(r"[$%❯] +(?=\S)")
_SETTING = re.compile(r"(?:export )?[A-Z][A-Z\d_]{2,60}=\S")
_COMMAND = re.compile(r"(?:\.{0,2}/[\w./-]+|[a-z][\w.-]*/[\w./-]+|[a-z][a-z\d_-]*(?= ))(?: +(?![=:|(<{+*])\S.*)?")
_SOURCE = re.compile(
    r"(?:[;{}(\[,]|\):|=>)$|^[)\]}]"
    r"|^(?:import|from|def|class|func|fn|let|const|var|return|package|use|pub|end|except|raise|global)\b"
    r"|^[\w.\[\]]+ (?::?=|\+=) |^-? ?[\w.\"-]+:(?: |$)|^//|^<[a-z?/!]|[├└│]|-->"
)
# These say how to move about or look around, and nothing about the project.
_SAYS_NOTHING = re.compile(r"(?:cd|ls|cat|echo|mkdir|pwd|if|then|else|for|while|do|set|sleep|exit|which|open)\b")
_PROSE = re.compile(r" (?:the|is|are|was|of|that|not|has|with) ")
_REMARK = re.compile(r"\s+#.*")


def code_passages(blocks: Sequence[Block], title: Block | None, *, in_record: bool) -> list[Passage]:
    """One for each command or setting in the body. Its lead is the comment over it, or what introduces its block."""
    return list(islice(_code_passages(blocks, title, in_record), _MOST_OF_A_PAGE))


def _code_passages(blocks: Sequence[Block], title: Block | None, in_record: bool) -> Iterator[Passage]:
    for number, block, headings in under_headings(blocks, title):
        if (
            block.shape is not Shape.CODE
            or block.struck
            or role_under(headings, in_record=in_record) is not SectionRole.BODY
        ):
            continue
        lines = list(_useful_lines(block.text))
        introduction = _introduction(blocks[number - 1]) if lines and number else ""
        for breaks, quote, comment in lines:
            lead = (comment or introduction)[:_LONGEST_LEAD]
            yield Passage(quote=quote, line=block.line_at(breaks), headings=headings, lead=lead, block=number)


def _useful_lines(text: str) -> Iterator[tuple[int, str, str]]:
    """How many lines down each one is, its text without a prompt, and the comment over it."""
    if text.count("\n") > _MOST_LINES:
        return
    lines = list(_whole_lines(text))
    has_prompts = any(_PROMPT.match(line) for _, line in lines)
    if not has_prompts and _is_source([line for _, line in lines if line and not line.startswith("#")]):
        return
    comment = ""
    for breaks, line in lines:
        prompt = _PROMPT.match(line)
        quote = line[prompt.end() :] if prompt else line
        if not line or line.startswith("#"):
            comment = line.lstrip("# ") if line.startswith("# ") else ""
        elif (prompt or not has_prompts) and _is_useful(quote):
            yield breaks, quote, comment


def _whole_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line with its offset in the block. One that ends in a backslash is joined to the next."""
    begun: list[str] = []
    for breaks, line in enumerate(text.split("\n")):
        begun.append(line)
        if not line.endswith("\\"):
            yield breaks + 1 - len(begun), " ".join(" ".join(begun).split())
            begun = []


def _is_source(lines: Sequence[str]) -> bool:
    return 4 * sum(bool(_SOURCE.search(_REMARK.sub("", line[:_LONGEST_LINE]))) for line in lines) > len(lines)


def _is_useful(line: str) -> bool:
    if len(line) > _LONGEST_LINE or "`" in line:
        return False
    code = _REMARK.sub("", line)
    is_other_text = _SOURCE.search(code) or _PROSE.search(code) or _SAYS_NOTHING.match(code)
    return bool(_SETTING.match(code) or _COMMAND.fullmatch(code)) and not is_other_text


def _introduction(block: Block) -> str:
    sentences = list(quotes(block)) if block.shape in (Shape.PARAGRAPH, Shape.ITEM) else []
    return plain_text(sentences[-1][0]) if sentences else ""
