"""What the models are asked to do. A result depends on its own text alone, and any thread may ask."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from inforce.models.catalogue import DIMENSIONS, ENTAILER
from inforce.models.network import Floats, Network

_STATES = DIMENSIONS * len(ENTAILER.taps)


@dataclass(frozen=True, slots=True)
class Embedder:
    network: Network

    @property
    def name(self) -> str:
        return self.network.name

    def embed(self, texts: Sequence[str]) -> Floats:
        """One unit row for each text."""
        return _table(self.network.run(texts, lambda batch: unit_mean(batch[0])), DIMENSIONS)

    def embed_with(self, texts: Sequence[str], more: Callable[[Floats], Floats]) -> Floats:
        """Each text's unit vector, followed by what ``more`` makes of its tokens' states."""
        return np.array(self.network.run(texts, lambda batch: np.append(unit_mean(batch[0]), more(batch[0]))))

    def knows(self, word: str) -> bool:
        """Everyday words take one or two word pieces, and coined names more."""
        return self.network.count_pieces(word) <= 2


@dataclass(frozen=True, slots=True)
class Reranker:
    network: Network

    def score(self, question: str, texts: Sequence[str]) -> Floats:
        """One logit for each text, from about -11 to 11: above zero, it probably bears on the question."""
        return _table(self.network.run([(question, text) for text in texts], lambda logit, _: logit), 1).ravel()


@dataclass(frozen=True, slots=True)
class Entailer:
    network: Network

    def judge(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """For each premise and hypothesis, the chances of contradiction, entailment and neither."""
        return _table(self.network.run(pairs, lambda logits, *_: _softmax(logits)), 3)

    def inspect(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """For each pair, the three logits of ``judge`` and then the ``states``, from one pass."""
        return _table(self.network.run(pairs, lambda logits, _, tokens: np.append(logits, _mean(tokens))), 3 + _STATES)

    def states(self, texts: Sequence[str]) -> Floats:
        """The mean states of its middle layers. Embeddings tell a sentence's topic; these tell its mood and tense."""
        return _table(self.network.run(texts, lambda _logits, _first, tokens: _mean(tokens)), _STATES)


def _table(rows: list[Floats], width: int) -> Floats:
    return np.array(rows, dtype=np.float32).reshape(-1, width)


def _mean(tokens: Floats) -> Floats:
    return np.asarray(tokens.mean(axis=0))


def unit_mean(tokens: Floats) -> Floats:
    mean = _mean(tokens)
    return mean / np.float32(np.linalg.norm(mean))


def _softmax(logits: Floats) -> Floats:
    weights: Floats = np.exp(logits.ravel() - logits.max())
    return weights / np.float32(weights.sum())
