"""How long work tells its caller where it is."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[str, int, int], None]  # the stage, how many are done, and how many there are


def silent(stage: str, done: int, total: int) -> None:
    pass


def in_batches(items: Sequence[T], size: int, stage: str, progress: Progress) -> Iterator[Sequence[T]]:
    for start in range(0, len(items), size):
        progress(stage, start, len(items))
        yield items[start : start + size]
    if items:
        progress(stage, len(items), len(items))
