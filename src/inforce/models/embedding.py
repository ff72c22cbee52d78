"""Texts as vectors. A result depends on its own text alone, and any thread may ask."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from inforce.models.catalogue import DIMENSIONS
from inforce.models.inference import Floats, Network


@dataclass(frozen=True, slots=True)
class Embedder:
    network: Network

    @property
    def name(self) -> str:
        return self.network.name

    def embed(self, texts: Sequence[str]) -> Floats:
        """One unit row for each text."""
        return np.array(self.network.run(texts, lambda batch: unit_mean(batch[0])), np.float32).reshape(-1, DIMENSIONS)

    def embed_with(self, texts: Sequence[str], more: Callable[[Floats], Floats]) -> Floats:
        """Each text's unit vector, followed by what ``more`` makes of its tokens' states."""
        return np.array(self.network.run(texts, lambda batch: np.append(unit_mean(batch[0]), more(batch[0]))))


def unit_mean(tokens: Floats) -> Floats:
    mean = tokens.mean(axis=0)
    return np.asarray(mean / np.linalg.norm(mean))
