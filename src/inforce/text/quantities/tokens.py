"""A text cut into numbers, runs of letters and single marks, which is how quantities are read."""

import re

from inforce.text.quantities.units import OPENING_WORDS

_TOKEN = r"\d+(?:[,.:]\d+)*|[^\W\d_]+|[^\s*`]"


class Tokens:
    def __init__(self, text: str) -> None:
        matches = list(re.finditer(_TOKEN, text))
        self.text = text
        self.words = [match.group().lower() for match in matches]
        self.starts = [match.start() for match in matches]
        self.ends = [match.end() for match in matches]

    def __getitem__(self, at: int) -> str:
        """In lower case, and empty beyond either end."""
        return self.words[at] if 0 <= at < len(self.words) else ""

    def written(self, at: int) -> str:
        return self.text[self.starts[at] : self.ends[at]] if self[at] else ""

    def glued(self, at: int) -> bool:
        """No space parts this token from the one before."""
        return 0 < at < len(self.words) and self.starts[at] == self.ends[at - 1]

    def phrase(self, first: int, last: int) -> str:
        return " ".join(self.words[max(first, 0) : last + 1])

    def openings(self) -> list[int]:
        """Where a quantity could start. The digits of "p95", "SHA-256" and "#42" belong to a name."""
        return [
            at
            for at, word in enumerate(self.words)
            if (word[0].isdecimal() or word in OPENING_WORDS) and not self._inside_name(at)
        ]

    def _inside_name(self, at: int) -> bool:
        if self[at + 1] == "-" and (len(self[at]), len(self[at + 2])) == (3, 4) and self[at - 1] in (")", "-"):
            return True  # a telephone number
        if not self.glued(at):
            return False
        before = self[at - 1]
        if before in ("-", "_", "/", ".") and self.glued(at - 1):
            return self[at - 2].isalnum()
        return before.isalnum() or before in ("#", "§")
