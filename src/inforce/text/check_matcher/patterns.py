"""A person's own regular expression. It alone can be slow, so it has a time limit."""

import re
import signal
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from inforce.text.check_matcher.hits import Span, TooSlowError
from inforce.text.check_matcher.lines import LONGEST_LINE
from inforce.text.syntax import SourceText

if TYPE_CHECKING:
    from inforce.text.check_matcher.shell import Command

T = TypeVar("T")

_SECONDS = 0.25  # of processor time, and as much again for each megabyte


def cue(pattern: str) -> str:
    """The plain letters that every match starts with. Raises ValueError if it is no regular expression."""
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(str(error)) from None
    opening = re.match(r"(?:\^|\\b)*([A-Za-z_]+)(?![?*{])", pattern)
    return opening[1].lower() if opening and "|" not in pattern else ""


def in_source(pattern: str, source: SourceText) -> list[Span]:
    """The first match of each line, comments and documents included."""

    def spans() -> list[Span]:
        found, position, search = [], 0, re.compile(pattern).search
        for line in source.text.split("\n"):
            match = search(line[:LONGEST_LINE].removesuffix("\r"))
            if match and match[0]:
                found.append((position + match.start(), position + match.end()))
            position += len(line) + 1
        return found

    return with_time_limit(spans, _SECONDS * (1 + len(source.text) / 2**20))


def is_run(pattern: str, command: "Command") -> bool:
    """Whether the command starts with a match: ``pip install`` is not ``uv pip install``."""

    def starts_with_a_match() -> bool:
        lines = (" ".join(words)[:LONGEST_LINE] for words in command.invocations(through_runners=False))
        matches = (re.match(pattern, line) for line in lines)
        return any(match[0] for match in matches if match)

    return with_time_limit(starts_with_a_match, _SECONDS)


def with_time_limit(work: Callable[[], T], seconds: float) -> T:
    """The result of the work. Raises TooSlowError if it takes more processor time than this.

    Only a signal can interrupt a search, so Windows and other threads get no limit.
    """

    def expire(*_: object) -> None:
        raise TooSlowError

    try:
        previous = signal.signal(signal.SIGVTALRM, expire)
    except (AttributeError, ValueError):
        return work()
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
        return work()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
