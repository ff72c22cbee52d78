"""A text cut into numbers, runs of letters and single marks, each with its place."""

import re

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

    def placed_words(self) -> list[tuple[str, int, int]]:
        """Each word with its start and end. Marks are left out, "p95" is one word, and "don't" is "do" and "not"."""
        found: list[tuple[str, int, int]] = []
        for at, word in enumerate(self.words):
            follows_a_word = self.glued(at) and self[at - 1][0].isalnum()
            if word == "t" and self[at - 1] in ("'", "’") and found and found[-1][0].endswith("n") and self.glued(at):
                verb, start, end = found.pop()
                found += [(verb[:-1], start, end - 1)] * (verb != "n") + [("not", end - 1, self.ends[at])]
            elif word[0].isalnum() and follows_a_word:
                found[-1] = found[-1][0] + word, found[-1][1], self.ends[at]
            elif word[0].isalnum():
                found.append((word, self.starts[at], self.ends[at]))
        return found
