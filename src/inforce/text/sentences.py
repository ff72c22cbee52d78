"""Where sentences end. A single line break is only a wrap; a blank line or a new list item is an end."""

import re
from collections.abc import Iterator

from inforce.text.markup import LINK

Span = tuple[int, int]

# No sentence ends inside code, a link, a template tag or an HTML tag.
_UNBROKEN = rf"``[^`]{{1,300}}``|`[^`]{{1,300}}`|{LINK.pattern}|\{{%[^{{}}]{{1,300}}%\}}|<[a-z][^<>]{{1,300}}>"
# Nor inside the names of: Rename "Done. Next?" to "Finished".
_RENAMED = r"""(?<=[Rr]ename[ ])["“][^"“”]{1,200}["”][ ]to[ ]["“][^"“”\n]{1,200}(?=[.!?]?["”])(?<![.!?])"""
_BOUNDARY = re.compile(
    rf"""(?=[`"“\[!{{<.?…。！？｡।؟\n])
    (?: (?P<unbroken>{_UNBROKEN}|{_RENAMED})
      | (?<![.!?…।؟]) (?P<stop>[.!?…।؟]++)
        (?P<closers>(?:["'”’»)\]*_~]|</(?:del|s|strike)>|[-+]{{2}}\}}){{0,6}}+ (?:\[\^?\w{{1,10}}\])?) (?=\s)
      | (?<![。！？｡]) [。！？｡]++ (?: [」』”’）)]++ (?![とっ]) | (?![」』”’）)]) )
      | \n (?= [ \t]*+ (?: \n | (?:[-*+•]|1[.)]|(?P<later_item>\d{{1,2}}[.)]))[ ] ) ) )""",
    re.VERBOSE,
)
_LAST_WORD = re.compile(r"[\w.]*\Z")
_NEXT_WORD = re.compile(r"""[\s"'“‘(\[*_`~]{0,40}(\w*)""")
_ENUMERATOR = re.compile(r"[\s*_(]*(?:\d{1,3}(?:\.\d{1,3})*|[A-Za-z]|[ivx]{1,4})")
_IN_NUMBERED_ITEM = re.compile(r"\s{0,40}\d{1,2}[.)] ")
_CLAUSE_ENDS = ("。", "; ", "；", " | ", ": ", " — ", ", ", "，", "、", " ")

_NEVER_LAST = re.compile(r"e\.?g|i\.?e|cf|vs?|viz|mrs?|dr|prof|approx|incl|excl|esp|resp|a\.k\.a|z\.b|bzw|ca")
_BEFORE_NUMBER = re.compile(
    r"nos?|nr|fig|sec|art|ch|para|pp?|vol|ver|rev|ref|ext|tel|max|min|est|rs|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec"
)
_SELDOM_LAST = re.compile(r"(?:[a-z]{1,2}\.){1,4}[a-z]|st|jr|sr|inc|ltd|co|corp|dept|govt|al|ave")
_OPENER = re.compile(
    r"The|This|That|These|Those|There|They|It|Its|We|You|Your|Our|I|He|She|A|An|If|When|For|In|On|At|To|All|Any|Each"
    r"|Every|No|Do|Please|However|But|And|Use|See|After|Before|Otherwise|Only|Never|Always|Employees|Staff"
)


def split(text: str) -> list[str]:
    return [" ".join(text[start:end].split()) for start, end in spans(text)]


def spans(text: str) -> Iterator[Span]:
    start = 0
    for match in _BOUNDARY.finditer(text):
        if match["unbroken"] or (match["stop"] and not _ends_sentence(text, start, match)):
            continue
        if match["later_item"] and not _IN_NUMBERED_ITEM.match(text, start):
            continue
        yield from _trimmed(text, start, match.end())
        start = match.end()
    yield from _trimmed(text, start, len(text))


def pieces(text: str, span: Span, longest: int) -> Iterator[Span]:
    """The span in parts no longer than ``longest``, cut at its strongest pauses. Nothing is dropped."""
    start, end = span
    while end - start > longest:
        window = text[start : start + longest].replace("\n", " ")
        cuts = (window.rfind(mark, longest // 3) + len(mark) for mark in (". ", *_CLAUSE_ENDS))
        cut = start + next((cut for cut in cuts if cut > longest // 3), longest)
        yield from _trimmed(text, start, cut)
        start = cut
    yield from _trimmed(text, start, end)


def _trimmed(text: str, start: int, end: int) -> Iterator[Span]:
    part = text[start:end]
    if stripped := part.strip():
        start += len(part) - len(part.lstrip())
        yield start, start + len(stripped)


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    following = _NEXT_WORD.match(text, stop.end())
    after = following[1] if following else ""
    if stop["stop"] != ".":
        carries_on = stop["closers"].strip("*_~") or stop["stop"][0] in ".…"
        return not (carries_on and after[:1].islower())
    if stop.start() - start < 12 and _ENUMERATOR.fullmatch(text, start, stop.start()):
        return False
    last = _LAST_WORD.search(text, max(start, stop.start() - 12), stop.start())
    return _can_be_last(last[0] if last else "", after)


def _can_be_last(word: str, after: str) -> bool:
    """Whether a full stop between these words ends a sentence, and not just an abbreviation."""
    lowered = word.lower()
    if word.isupper() and word.isalpha() and len(word) > 1:
        return True
    if _NEVER_LAST.fullmatch(lowered) or word == "Ms":
        return False
    if _BEFORE_NUMBER.fullmatch(lowered) and after[:1].isdigit():
        return False
    if lowered in ("etc", "a.m", "p.m", "hrs", "max", "min"):
        continues_a_time = lowered.endswith(".m") and (after.isupper() or after.endswith("day"))  # "5 p.m. Friday"
        return after[:1].isupper() and not continues_a_time
    if _SELDOM_LAST.fullmatch(lowered) or (len(word) == 1 and word.isupper()):
        return bool(_OPENER.fullmatch(after))
    return True
