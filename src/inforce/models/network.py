"""Run one model on texts.

Each text runs alone, and texts run side by side on threads. In a batch, eight-bit activations share one scale,
so a result would depend on its batch-mates, and with it an answer on the order of the files.
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import tokenizers
from numpy.typing import NDArray

from inforce.models import shelf
from inforce.models.catalogue import Model
from inforce.models.runtime import open_session

Floats = NDArray[np.float32]
Text = str | tuple[str, str]

_MOST_THREADS = 8
_MOST_CHARACTERS = 4000


class Network:
    def __init__(self, model: Model) -> None:
        place = shelf.folder(model)
        self.name = model.name
        self._session = open_session(place / shelf.GRAPH)
        self._inputs = [entry.name for entry in self._session.get_inputs()]
        self._tokenizer = tokenizers.Tokenizer.from_file(str(place / shelf.TOKENIZER)).compile()
        self._truncation = tokenizers.Truncation(model.longest)

    def run(self, texts: Sequence[Text], reduce: Callable[..., Floats]) -> list[Floats]:
        """``reduce`` turns the graph's outputs for one text into the row to keep."""
        distinct = list(dict.fromkeys(texts))
        threads = min(_cores(), _MOST_THREADS, len(distinct) // 2)

        def row(text: Text) -> Floats:
            return reduce(*self._outputs(text))

        if threads < 2:
            rows = list(map(row, distinct))
        else:
            with ThreadPoolExecutor(threads) as pool:
                rows = list(pool.map(row, distinct))
        found = dict(zip(distinct, rows, strict=True))
        return [found[text] for text in texts]

    def count_pieces(self, text: str) -> int:
        return len(self._tokenizer.encode(_encodable(text), add_special_tokens=False, padding=None))

    def _outputs(self, text: Text) -> list[Floats]:
        clean = _encodable(text) if isinstance(text, str) else [_encodable(part) for part in text]
        tokens = self._tokenizer.encode(clean, padding=None, truncation=self._truncation, encode_special_tokens=True)
        known = {"input_ids": tokens.ids, "token_type_ids": tokens.type_ids, "attention_mask": tokens.attention_mask}
        feed = {name: np.array([known[name]], dtype=np.int64) for name in self._inputs}
        return list(self._session.run(None, feed))


def _encodable(text: str) -> str:
    return text[:_MOST_CHARACTERS].encode("utf-8", "replace").decode()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
