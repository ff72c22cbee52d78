"""Amounts as code writes them: ``16 * time.Minute``, ``timedelta(minutes=16)``, ``16 * 60 * 1000``, ``PT16M``."""

import re
from collections.abc import Callable
from math import prod

_UNIT = r"(?P<unit> milli(?:second)? | sec(?:ond)? | min(?:ute)? | hour | day | week ) s?"
_COUNT = r"(?P<count> \d[\d_]{0,15}+ )"


def _counted(match: re.Match[str]) -> str:
    unit = match["unit"].lower()
    return f"{int(match['count'].replace('_', ''))} {'ms' if unit.startswith('milli') else unit}"


def _multiplied(match: re.Match[str]) -> str:
    return str(prod(int(factor) for factor in match[0].replace("_", "").split("*")))


_Notation = tuple[str, str, Callable[[re.Match[str]], str]]
# Each with a sign that it may be there, since compiling a pattern is most of its cost.
_NOTATIONS: tuple[_Notation, ...] = (
    ("*", r"(?<![\w.]) \d[\d_]{0,15}+ (?: \ ?\*\ ? \d[\d_]{0,15}+ ){1,5} (?!\.\d)", _multiplied),
    ("*", rf"(?<![\w.]) {_COUNT} \ *+ \* \ *+ (?: time\. )? {_UNIT} \b", _counted),
    ("s(", rf"\b (?: \w++ (?: \. | :: ) ){{0,3}} (?: of | from_? )? {_UNIT} \( {_COUNT} L? \)", _counted),
    ("s=", rf"\b (?: \w++ \. )? \w++ \( {_UNIT} = {_COUNT} \)", _counted),
    ("PT", r"\b PT (\d{1,9}) ([HMS]) \b", lambda match: f"{match[1]}{match[2].lower()}"),
)


def spelled_out(text: str) -> tuple[str, dict[int, int]]:
    """The text, no longer or shorter, with such amounts in words; and where each that starts at a place ends."""
    ends: dict[int, int] = {}
    for sign, pattern, in_words in _NOTATIONS:
        for match in re.finditer(pattern, text, re.VERBOSE | re.IGNORECASE) if sign in text.replace("**", "") else ():
            if len(words := in_words(match)) <= len(match[0]):
                text = text[: match.start()] + words.ljust(len(match[0])) + text[match.end() :]
                ends[match.start()] = match.end()
    return text, ends
