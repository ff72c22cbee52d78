"""Full-text and vector search over one workspace's claims. Each database implements it in its own way."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Vectors = NDArray[np.float32]

Hit = tuple[str, float]


class Search(ABC):
    @abstractmethod
    def put_terms(self, terms: Mapping[str, str]) -> None:
        """For each claim id, its search terms, separated by spaces."""

    @abstractmethod
    def put_vectors(self, model: str, claims: Sequence[str], vectors: Vectors) -> None:
        """Replaces each claim's vector, whichever model made it."""

    @abstractmethod
    def remove(self, claims: Sequence[str]) -> None: ...

    @abstractmethod
    def matching(self, terms: Sequence[str], limit: int, *, every: bool = False) -> list[Hit]:
        """Claims with any of the terms, or with every one, best first by BM25."""

    @abstractmethod
    def frequencies(self, terms: Sequence[str]) -> dict[str, int]:
        """How many claims have each term."""

    @abstractmethod
    def size(self) -> int:
        """How many claims can be searched."""

    @abstractmethod
    def nearest(self, model: str, vector: Vectors, limit: int) -> list[Hit]:
        """Best first by cosine."""

    @abstractmethod
    def vectors(self, model: str, claims: Sequence[str]) -> dict[str, Vectors]: ...

    @abstractmethod
    def without_vector(self, model: str) -> list[str]:
        """Searchable claims that this model has not embedded."""
