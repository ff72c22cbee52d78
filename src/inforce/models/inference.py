"""Run one model on texts.

Each text runs alone, and texts run side by side on threads. In a batch, the embedder's eight-bit activations share
one scale, so a result would depend on its batch-mates, and with it an answer on the order of the files.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import tokenizers
from numpy.typing import NDArray

from inforce.models import cache
from inforce.models.catalogue import Model
from inforce.models.runtime import open_session

Floats = NDArray[np.float32]
Text = str | tuple[str, str]

_TOKEN_INPUTS = ("input_ids", "token_type_ids", "attention_mask")
_MOST_THREADS = 8
_MOST_CHARACTERS = 4000


class Network:
    def __init__(self, model: Model) -> None:
        place = cache.folder(model)
        self.name = model.name
        with ThreadPoolExecutor(1) as pool:  # each takes a good part of a second, and a first decision waits for both
            session = pool.submit(open_session, place / cache.GRAPH)
            self._tokenizer = tokenizers.Tokenizer.from_file(str(place / cache.TOKENIZER)).compile()
        self._session = session.result()
        inputs = self._session.get_inputs()
        self._token_inputs = [entry.name for entry in inputs if entry.name in _TOKEN_INPUTS]
        self._no_adapter = {
            entry.name: np.zeros([size if isinstance(size, int) else 1 for size in entry.shape], np.float32)
            for entry in inputs
            if entry.name not in _TOKEN_INPUTS
        }
        self._truncation = tokenizers.Truncation(model.longest)

    def run(
        self, texts: Sequence[Text], reduce: Callable[..., Floats], adapter: Mapping[str, Floats] | None = None
    ) -> list[Floats]:
        """``reduce`` turns the graph's outputs for one text into the row to keep."""
        matrices = {name: (adapter or {}).get(name, zeros) for name, zeros in self._no_adapter.items()}
        distinct = list(dict.fromkeys(texts))
        threads = min(_cores(), _MOST_THREADS, len(distinct))

        def row(text: Text) -> Floats:
            return reduce(*self._session.run(None, self.tokens(text) | matrices))

        if threads < 2:
            rows = list(map(row, distinct))
        else:
            with ThreadPoolExecutor(threads) as pool:
                rows = list(pool.map(row, distinct))
        found = dict(zip(distinct, rows, strict=True))
        return [found[text] for text in texts]

    def tokens(self, text: Text) -> dict[str, NDArray[Any]]:
        """The graph's inputs for one text or pair, each a single row."""
        clean = _encodable(text) if isinstance(text, str) else [_encodable(part) for part in text]
        tokens = self._tokenizer.encode(clean, padding=None, truncation=self._truncation, encode_special_tokens=True)
        known = {"input_ids": tokens.ids, "token_type_ids": tokens.type_ids, "attention_mask": tokens.attention_mask}
        return {name: np.array([known[name]], dtype=np.int64) for name in self._token_inputs}


def _encodable(text: str) -> str:
    return text[:_MOST_CHARACTERS].encode("utf-8", "replace").decode()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
