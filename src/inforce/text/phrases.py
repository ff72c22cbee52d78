"""Finds listed runs of words in a sentence."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")


class Phrases(Generic[T]):
    """Runs of words, each with a meaning. Of two that start at one word, the longer is found."""

    def __init__(self, meanings: Mapping[tuple[str, ...], T] | Iterable[tuple[tuple[str, ...], T]]) -> None:
        self.meanings = dict(meanings)
        self._longest: dict[str, int] = {}
        for phrase in self.meanings:
            self._longest[phrase[0]] = max(len(phrase), self._longest.get(phrase[0], 0))

    def find(self, words: Sequence[str]) -> Iterator[tuple[int, int, T]]:
        """The index at which each one starts and stops, and what it means."""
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

    def placed_in(self, placed: Sequence[tuple[str, int, int]]) -> Iterator[tuple[tuple[str, int, int], T]]:
        """Given words with their start and end in a text: each phrase with its own, and what it means."""
        words = [word for word, _, _ in placed]
        for start, stop, meaning in self.find(words):
            yield (" ".join(words[start:stop]), placed[start][1], placed[stop - 1][2]), meaning
