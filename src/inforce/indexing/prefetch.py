"""Embed texts ahead of need, on the cores that reading and comparing leave idle."""

import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from typing import TYPE_CHECKING

from inforce import models
from inforce.models.catalogue import DIMENSIONS, EMBEDDER

if TYPE_CHECKING:
    from inforce.models.embedding import Embedder
    from inforce.store.search import Vectors

_AT_ONCE = 128
# A model's thread needs the interpreter between texts, and would otherwise wait longer for it than a text takes.
_SWITCH_SECONDS = 0.0003


class Embedding(ExitStack):
    """A few texts start no thread. Leaving the block drops whatever was expected and never asked for."""

    def __init__(self) -> None:
        super().__init__()
        self._thread: ThreadPoolExecutor | None = None
        self._expected: dict[str, None] = {}
        self._begun: dict[str, tuple[Future[Vectors], int]] = {}

    def expect(self, texts: Iterable[str]) -> None:
        self._expected |= dict.fromkeys(text for text in texts if text not in self._begun)
        while len(self._expected) >= _AT_ONCE and (embedder := models.embedder()):
            batch = list(islice(self._expected, _AT_ONCE))
            self._note(batch, self._started().submit(_embed, embedder, batch))

    def of(self, texts: Sequence[str]) -> "tuple[str, Vectors] | None":
        """The model's name and a vector for each text, unless there is no model."""
        rows = self._rows(texts)
        return None if rows is None else (EMBEDDER.name, rows[:, :DIMENSIONS])

    def rule_pools(self, texts: Sequence[str]) -> "Vectors | None":
        """What the rule model kept of each text, from the same pass."""
        rows = self._rows(texts)
        return None if rows is None else rows[:, DIMENSIONS:]

    def _rows(self, texts: Sequence[str]) -> "Vectors | None":
        if not texts or (embedder := models.embedder()) is None:
            return None
        import numpy as np

        rest = [text for text in dict.fromkeys(texts) if text not in self._begun]
        done = Future["Vectors"]()
        done.set_result(_embed(embedder, rest))
        self._note(rest, done)
        return np.array([future.result()[row] for future, row in map(self._begun.__getitem__, texts)])

    def _note(self, texts: Sequence[str], future: "Future[Vectors]") -> None:
        for row, text in enumerate(texts):
            self._begun[text] = future, row
            self._expected.pop(text, None)

    def _started(self) -> ThreadPoolExecutor:
        if self._thread is None:
            self._thread = ThreadPoolExecutor(1)
            if (usual := sys.getswitchinterval()) > _SWITCH_SECONDS:
                sys.setswitchinterval(_SWITCH_SECONDS)
                self.callback(sys.setswitchinterval, usual)
            self.callback(self._thread.shutdown, cancel_futures=True)
        return self._thread


def _embed(embedder: "Embedder", texts: Sequence[str]) -> "Vectors":
    from inforce.language import rule_model

    return embedder.embed_with(texts, rule_model.pooled)
