"""The tokeniser's words as a reader of quantities needs them: digits apart from letters, and the marks between."""

from itertools import groupby

from inforce.text.words import placed

_INSIDE_A_NUMBER = (",", ".", ":")
_EMPHASIS = "*`"


class Tokens:
    def __init__(self, text: str) -> None:
        self.text = text
        self.words: list[str] = []
        self.starts: list[int] = []
        self.ends: list[int] = []
        done = 0
        for word, start, end in placed(text):
            if text[done:start] != " ":
                self._add_marks(done, start)
            if word.isalpha():
                self._add(word, start, end)
            else:
                self._add_runs(word, start)
            done = end
        self._add_marks(done, len(text))

    def __getitem__(self, at: int) -> str:
        """The token in lower case, or "" beyond either end."""
        return self.words[at] if 0 <= at < len(self.words) else ""

    def written(self, at: int) -> str:
        return self.text[self.starts[at] : self.ends[at]] if self[at] else ""

    def glued(self, at: int) -> bool:
        """Whether no space parts this token from the one before."""
        return 0 < at < len(self.words) and self.starts[at] == self.ends[at - 1]

    def skip(self, at: int, *optional: str) -> int:
        """The next position if the token here is one of these, or else this one."""
        return at + 1 if self[at] in optional else at

    def extend(self, last: int, *optional: str) -> int:
        """The next position if the token there is one of these, or else this one."""
        return last + 1 if self[last + 1] in optional else last

    def phrase(self, first: int, last: int) -> str:
        return " ".join(self.words[max(first, 0) : last + 1])

    def _add(self, token: str, start: int, end: int) -> None:
        self.words.append(token.lower())
        self.starts.append(start)
        self.ends.append(end)

    def _add_marks(self, start: int, end: int) -> None:
        for at, mark in enumerate(self.text[start:end], start):
            if not mark.isspace() and mark not in _EMPHASIS:
                self._add(mark, at, at + 1)

    def _add_runs(self, word: str, start: int) -> None:
        """Add "p95" as two tokens, and join the "500" of "1,500" to what came before it."""
        for is_digits, characters in groupby(word, str.isdecimal):
            end = start + len(list(characters))
            if is_digits and self._continues_a_number(start):
                start = self.starts[-2]
                del self.words[-2:], self.starts[-2:], self.ends[-2:]
            self._add(self.text[start:end], start, end)
            start = end

    def _continues_a_number(self, at: int) -> bool:
        return at > 1 and self.text[at - 1] in _INSIDE_A_NUMBER and self.text[at - 2].isdecimal()
