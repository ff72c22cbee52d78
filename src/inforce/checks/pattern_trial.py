"""Runs the regular expression on standard input against lines made to slow it, and exits with 1 if one does.

It is a program of its own, because nothing else can stop a search from any thread and on any system.
"""

import re
import sys
from functools import partial

from inforce.text.check_matcher.hits import TooSlowError
from inforce.text.check_matcher.lines import LONGEST_LINE
from inforce.text.check_matcher.patterns import with_time_limit

_SECONDS_A_LINE = 0.25


def awkward_lines(pattern: str) -> list[str]:
    """Long repeats of the pattern's own letters, which start to match it and then fail."""
    letters = re.sub(r"\\[bBAZ]|[()*+?^$|\\]", "", pattern)
    units = {*letters, "a", "A", "1", " ", *(letters[at : at + 2] for at in range(len(letters)))}
    after_a_start = [letters[:at] + unit * 32 + "\0!" for at in range(min(len(letters), 40) + 1) for unit in units]
    return after_a_start + [unit * (LONGEST_LINE // 2) for unit in units]


def main() -> None:
    pattern = sys.stdin.buffer.read().decode()
    try:
        for line in awkward_lines(pattern):
            with_time_limit(partial(re.search, pattern, line), _SECONDS_A_LINE)
    except TooSlowError:
        sys.exit(1)


if __name__ == "__main__":
    main()
