"""Embed texts ahead of need, on the cores that reading and comparing leave idle."""

import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from typing import TYPE_CHECKING

from inforce import models

if TYPE_CHECKING:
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
            future = self._started().submit(embedder.embed, batch)
            for row, text in enumerate(batch):
                self._begun[text] = future, row
                del self._expected[text]

    def of(self, texts: Sequence[str]) -> "tuple[str, Vectors] | None":
        """The model's name and a row for each text, unless there is no model."""
        if not texts or (embedder := models.embedder()) is None:
            return None
        import numpy as np

        rest = [text for text in texts if text not in self._begun]
        rows = dict(zip(rest, embedder.embed(rest), strict=True))
        for text in set(texts):
            self._expected.pop(text, None)
            if text in self._begun:
                future, row = self._begun.pop(text)
                rows[text] = future.result()[row]
        return embedder.name, np.array([rows[text] for text in texts])

    def _started(self) -> ThreadPoolExecutor:
        if self._thread is None:
            self._thread = ThreadPoolExecutor(1)
            if (usual := sys.getswitchinterval()) > _SWITCH_SECONDS:
                sys.setswitchinterval(_SWITCH_SECONDS)
                self.callback(sys.setswitchinterval, usual)
            self.callback(self._thread.shutdown, cancel_futures=True)
        return self._thread
