"""The sentences that the speaker of a turn says in their own voice: no code, logs, quoted mail or injected context."""

import re
from collections.abc import Iterator

from inforce.core.documents import LONGEST_QUOTE, Passage
from inforce.text import sentences
from inforce.text.markup import plain_text

# Clients and other tools name their tags with several words. A one-word tag may be HTML that the speaker talks about.
_TAG = re.compile(
    r"""<(?P<closing>/?)
    (?P<name> private | inforce | think(?:ing)? | instructions | context | attachments? | summary | timestamp | skill
            | [a-z][a-z\d]{0,30} (?:[-_][a-z\d]{1,30}){1,4} )
    (?:\s[^<>]{0,300})?(?<!/)>""",
    re.VERBOSE | re.IGNORECASE,
)
_OWN_WORDS = re.compile(r"</?user[-_](?:query|request|message|prompt)>", re.IGNORECASE)
_LINE_START = re.compile(r"(?:\A|[\n>])[ \t]*\Z")
_SUMMARY_OPENINGS = ("This session is being continued from", "Base directory for this skill:")
_FENCE = re.compile(r'`{3,}|~{3,}|"""')
_ITEM = re.compile(r"\s*+(?:[-*+•]|\(?\d{1,2}[.)])\s++(?:\[[ xX]\]\s++)?")
_HEADING = re.compile(r"\s*+(?:#{1,6}\s.*|\*\*[^*.]{1,60}\*\*:?)")
_NOT_PROSE = re.compile(
    r"""\s*+ (?: > | \$\s | // | /\* | @@ | \+\+\+ | diff\s-- | [{}] | </?\w+> \s*$
      | \[? (?: \d{4}-\d\d-\d\d[T\ ])? \d\d:\d\d:\d\d | \[\d\d?:\d\d | \w{3}\s+\d+\s\d\d:\d\d:
      | \[? (?: TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|FATAL|CRITICAL|PANIC|FAILED|FAIL|PASS ) \b
      | (?: error|warning|fatal|panic|hint ) (?:\[\w+\]|\ \w+\d)? : | npm\s(?:ERR|WARN|error|warn) | E\s{3}
      | [\w.]{0,80}(?:Error|Exception|Warning): | Traceback\s\( | File\s" | at\s[\w.$<>]++\s?\( | [\w./-]++:\d++[:\s]
      | [\u2500-\u259f] | (?:\(\w++\)\ )? (?: PS\ \w:\\ | [\w.-]++@[\w.-]++[:\s][^$%]{0,80}+[$%]\s ) | \d++\s?\|
      | [\w.]++=\S++\s[\w.]++=
      | (?: def|func|fn|function|class ) \s\w++[(:] | (?: const|let|var ) \s\w++\s?[=:] | [\w.]++\s?=\s?\S++\s*+$ )""",
    re.VERBOSE,
)
_INTRODUCES_OUTPUT = re.compile(r"\b(?:output|error|logs?|traceback|says|prints):$", re.IGNORECASE)
_TRAILING_COMMENT = re.compile(r" //\s")
_TABLE_RULE = re.compile(r"[\s|:-]+")
_WRAPPED_LENGTHS = range(56, 121)


def passages(text: str) -> list[Passage]:
    """A passage's lead is the line that introduces its list, or failing that its heading."""
    found: list[Passage] = []
    heading = lead = header_row = ""
    for block, (number, lines) in enumerate(_blocks(own_words(text))):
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
    for span in [(0, len(body))] if is_row else sentences.spans(body):
        for start, end in sentences.pieces(body, span, LONGEST_QUOTE):
            yield body[start:end].strip()


def own_words(text: str) -> str:
    """The turn without what is private, or was put there by a tool. A block that is never closed runs to the end."""
    if text.lstrip().startswith(_SUMMARY_OPENINGS):
        return ""
    text = _OWN_WORDS.sub("\n", text)
    tags = list(_TAG.finditer(text))
    last_closed = {tag["name"].lower(): tag.start() for tag in tags if tag["closing"]}
    kept, position, depth, open_name = [], 0, 0, ""
    for tag in tags:
        name = tag["name"].lower()
        if depth and name == open_name:
            depth += -1 if tag["closing"] else 1
            position = tag.end()
        elif not depth and _opens_a_block(tag, is_closed=last_closed.get(name, 0) > tag.start()):
            kept.append(text[position : tag.start()])
            depth, open_name = 1, name
    return "\n\n".join(kept if depth else [*kept, text[position:]])


def _opens_a_block(tag: re.Match[str], is_closed: bool) -> bool:
    """A tag that is only mentioned, as in "store it under <repo-name>", opens none."""
    before = tag.string[max(tag.start() - 40, 0) : tag.start()]
    if tag["closing"] or before.endswith("`"):
        return False
    return is_closed or tag["name"].lower() == "private" or bool(_LINE_START.search(before))


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """People end a thought with a bare line break, so lines are joined only where one looks wrapped."""
    start, block = 0, list[str]()
    for number, line in _prose(_without_output(text)):
        follows = bool(block) and number == start + len(block)
        if not (follows and _is_wrapped(block[-1], line)):
            if block:
                yield start, "\n".join(block)
            start, block = number, []
        block.append(line)
    if block:
        yield start, "\n".join(block)


def _is_wrapped(line: str, following: str) -> bool:
    first_word = following.split()[0]
    carries_on = first_word[0].isalnum() and not first_word.istitle() and not _ITEM.match(following)
    return carries_on and len(line) in _WRAPPED_LENGTHS and line[-1] not in ".!?:|"


def _without_output(text: str) -> str:
    """The lines after "here is the output:" are blanked, up to a gap, a list, a fence or the turn's last line."""
    lines, is_output = text.rstrip().splitlines(), False
    for number, line in enumerate(lines[:-1]):
        if is_output and line.strip() and not (_ITEM.match(line) or _FENCE.search(line)):
            lines[number] = ""
        else:
            is_output = bool(_INTRODUCES_OUTPUT.search(line.rstrip()[-20:]))
    return "\n".join(lines)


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
