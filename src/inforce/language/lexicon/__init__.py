"""Word lists. Each is a text file beside this one, whose opening comment gives its form."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

T = TypeVar("T")


@cache
def sections(name: str) -> dict[str, list[str]]:
    """The lines under each ``[heading]`` of a list."""
    found: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in Path(__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            lines = found.setdefault(line.strip("[]"), [])
        elif line and not line.startswith("#"):
            lines.append(line)
    return found


def items(line: str) -> list[str]:
    return [item.strip() for item in line.split(",") if item.strip()]


@cache
def listed(name: str, heading: str) -> frozenset[str]:
    return frozenset(item for line in sections(name)[heading] for item in items(line))


class Phrases(Generic[T]):
    """Finds listed runs of words in a sentence, longest first."""

    def __init__(self, meanings: Mapping[tuple[str, ...], T] | Iterable[tuple[tuple[str, ...], T]]) -> None:
        self.meanings = dict(meanings)
        self._longest: dict[str, int] = {}
        for phrase in self.meanings:
            self._longest[phrase[0]] = max(len(phrase), self._longest.get(phrase[0], 0))

    def find(self, words: Sequence[str]) -> Iterator[tuple[int, int, T]]:
        """Where each one starts and stops, and what it means."""
        if self._longest.keys().isdisjoint(words):
            return
        taken = 0
        for start, word in enumerate(words):
            if start < taken or word not in self._longest:
                continue
            for stop in range(min(start + self._longest[word], len(words)), start, -1):
                phrase = tuple(words[start:stop])
                if phrase in self.meanings:
                    yield start, stop, self.meanings[phrase]
                    taken = stop
                    break
