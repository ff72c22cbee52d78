"""The small local models. Each gives None when its model cannot be had, and callers fall back on exact code."""

from typing import TYPE_CHECKING

from inforce.models import catalogue
from inforce.models.loading import load

if TYPE_CHECKING:
    from inforce.models.adapters import Tuned
    from inforce.models.embedding import Embedder


def embedder() -> "Embedder | None":
    if (network := load(catalogue.EMBEDDER)) is None:
        return None
    from inforce.models.embedding import Embedder

    return Embedder(network)


def tuned(adapter: catalogue.Adapter) -> "Tuned | None":
    if (network := load(adapter.model)) is None:
        return None
    from inforce.models.adapters import Tuned, read_weights

    return Tuned(network, read_weights(adapter.file))
