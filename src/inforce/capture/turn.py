"""The sentences that the speaker of a turn says in their own voice: no code, logs, quoted mail or injected context."""

import re
from collections.abc import Iterator

from inforce.core.documents import LONGEST_QUOTE, Passage
from inforce.text import sentences
from inforce.text.markup import plain_text

_INJECTED = re.compile(
    r"""<(?P<closing>/?)
    (?P<tag> inforce[\w-]{0,30} | task-notification | hook_context | system-reminder | environment_context
           | user_instructions | think(?:ing)? | (?:local-)?command-\w{1,10} | bash-\w{1,10} | ide_\w{1,20} )
    (?:\s[^<>]{0,300})?>""",
    re.VERBOSE | re.IGNORECASE,
)
_FENCE = re.compile(r'`{3,}|~{3,}|"""')
_ITEM = re.compile(r"\s*+(?:[-*+•]|\(?\d{1,2}[.)])\s++(?:\[[ xX]\]\s++)?")
_HEADING = re.compile(r"\s*+(?:#{1,6}\s.*|\*\*[^*.]{1,60}\*\*:?)")
_NOT_PROSE = re.compile(
    r"""\s*+ (?: > | \$\s | // | /\* | @@ | \+\+\+ | diff\s-- | [{}] | </?\w+> \s*$
      | \[? (?: \d{4}-\d\d-\d\d[T\ ])? \d\d:\d\d:\d\d | \[\d\d?:\d\d | \w{3}\s+\d+\s\d\d:\d\d:
      | \[? (?: TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|FATAL|CRITICAL|PANIC|FAILED|FAIL|PASS ) \b
      | (?: error|warning|fatal|panic|hint ) (?:\[\w+\]|\ \w+\d)? : | npm\s(?:ERR|WARN|error|warn) | E\s{3}
      | [\w.]{0,80}(?:Error|Exception|Warning): | Traceback\s\( | File\s" | at\s[\w.$<>]++\s?\( | [\w./-]++:\d++[:\s]
      | [\w.]++=\S++\s[\w.]++=
      | (?: def|func|fn|function|class ) \s\w++[(:] | (?: const|let|var ) \s\w++\s?[=:] | [\w.]++\s?=\s?\S++\s*+$ )""",
    re.VERBOSE,
)
_TRAILING_COMMENT = re.compile(r" //\s")
_ERRAND = re.compile(
    r"""(?: [,;]\ (?:and\ |so\ )? | \ (?:and|so|[-–—])\ ) (?:then\ )?
    (?P<errand> (?:can|could|would|will)\ you\b | (?:please\ )? (?:
        (?:record|write|put|note|add|document|save)\ (?:it|that|this)\ (?:in|into|to|down|somewhere)\b
      | update\ (?:the|our)\ [\w./-]++ (?:\ \w++)? [.!]?$ ))""",
    re.VERBOSE,
)
_TABLE_RULE = re.compile(r"[\s|:-]+")


def passages(text: str) -> list[Passage]:
    """A passage's lead is the line that introduces its list, or failing that its heading."""
    found: list[Passage] = []
    heading = lead = header_row = ""
    for block, (number, lines) in enumerate(_blocks(_without_injected(text))):
        if _HEADING.fullmatch(lines):
            heading, lead = plain_text(lines).strip("# "), ""
            if len(heading.split()) < 5:
                continue
        is_row = lines.lstrip().startswith("|")
        if not (is_row and header_row):
            header_row = plain_text(lines).strip("| ") if is_row else ""
            if is_row:
                continue
        item = _ITEM.match(lines)
        if not (item or is_row or (found and found[-1].quote.rstrip("*").endswith(":"))):
            lead = ""
        body = lines[item.end() :] if item else lines.lstrip("# ")
        headings = (heading,) if heading else ()
        found += [
            Passage(quote=quote, line=number, block=block, lead=header_row or lead, headings=headings)
            for quote in _quotes(body, is_row)
        ]
        if found and not is_row and (not item or lines.rstrip("* ").endswith(":")):
            lead = plain_text(found[-1].quote)
    return found


def _quotes(body: str, is_row: bool) -> Iterator[str]:
    """In "Set it to 16 and put that in the runbook", the errand is no part of the decision."""
    for span in [(0, len(body))] if is_row else sentences.spans(body):
        for start, end in sentences.pieces(body, span, LONGEST_QUOTE):
            errand = _ERRAND.search(body, start, end)
            if errand and body.count(" ", start, errand.start()) > 1:
                yield body[start : errand.start()].strip()
                yield body[errand.start("errand") : end].strip()
            else:
                yield body[start:end].strip()


def _without_injected(text: str) -> str:
    """A block that is never closed runs to the end."""
    kept, position, depth, open_tag = [], 0, 0, ""
    for tag in _INJECTED.finditer(text):
        name = tag["tag"].lower()
        if not depth and not tag["closing"] and text[tag.start() - 1 : tag.start()] != "`":
            kept.append(text[position : tag.start()])
            depth, open_tag = 1, name
        elif depth and name == open_tag:
            depth += -1 if tag["closing"] else 1
            position = tag.end()
    return "\n\n".join(kept if depth else [*kept, text[position:]])


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """People end a thought with a bare line break, so lines are joined only where one looks wrapped."""
    start, block = 0, list[str]()
    for number, line in _prose(text):
        wrapped = block and number == start + len(block) and len(block[-1]) > 55 and block[-1][-1] not in ".!?:|"
        if not (wrapped and line.lstrip()[0].isalnum() and not _starts_anew(line)):
            if block:
                yield start, "\n".join(block)
            start, block = number, []
        block.append(line)
    if block:
        yield start, "\n".join(block)


def _starts_anew(line: str) -> bool:
    return bool(_ITEM.match(line)) or line.split()[0].istitle()


def _prose(text: str) -> Iterator[tuple[int, str]]:
    fence = ""
    for number, line in enumerate(text.splitlines(), 1):
        marks = _FENCE.findall(line)
        if fence:
            fence = "" if any(mark.startswith(fence) for mark in marks) else fence
            continue
        said = line.partition(marks[0])[0] if marks else line
        fence = marks[0] if len(marks) % 2 else ""
        is_code = said.startswith(("    ", "\t")) and not _ITEM.match(said)
        said = _TRAILING_COMMENT.split(said, maxsplit=1)[0]
        if said.strip() and not (is_code or _NOT_PROSE.match(said) or _TABLE_RULE.fullmatch(said)):
            yield number, said.rstrip()
