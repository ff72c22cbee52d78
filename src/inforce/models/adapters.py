"""A model with one task's adapter. The tasks of a model share its graph, which takes the adapter as input."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from inforce.models.inference import Floats, Network, Text


@dataclass(frozen=True, slots=True)
class Tuned:
    network: Network
    weights: Mapping[str, Floats]

    def logits(self, texts: Sequence[Text]) -> Floats:
        """A row for each text or pair, and a column for each of the task's classes."""
        rows = self.network.run(texts, self._head, self.weights)
        return np.array(rows, dtype=np.float32).reshape(-1, len(self.weights["classifier.bias"]))

    def chances(self, texts: Sequence[Text]) -> Floats:
        """Like ``logits``, with each row summing to one."""
        logits = self.logits(texts)
        weights = np.exp(logits - logits.max(axis=1, keepdims=True))
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    def _head(self, _published: Floats, first: Floats) -> Floats:
        pooled = np.tanh(self.weights["pooler.weight"] @ first[0] + self.weights["pooler.bias"])
        return np.asarray(self.weights["classifier.weight"] @ pooled + self.weights["classifier.bias"])


@cache
def read_weights(file: Path) -> dict[str, Floats]:
    return {name: array.astype(np.float32) for name, array in load_file(file).items()}
