"""Whether a document's sentence is a rule: a small head on the pass that embeds it, so it costs next to nothing."""

import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from inforce.core.claims import Wording
from inforce.models.adapters import read_weights
from inforce.models.catalogue import WEIGHTS
from inforce.models.inference import Floats
from inforce.text import words

FILE = WEIGHTS / "rules.safetensors"
BUCKETS = 1 << 15
RULE_ABOVE = -0.65  # low, since a rule that is missed here can hold nothing


def pooled(states: Floats) -> Floats:
    """What the head keeps of one sentence's token states."""
    weights = read_weights(FILE)
    # A token at a time: for one larger product NumPy would start threads, which spin on the cores that embed.
    projected = (states[:, None] @ weights["tokens.weight"].T)[:, 0]
    hidden = np.maximum(projected + weights["tokens.bias"], 0)
    return np.concatenate([hidden.mean(axis=0), hidden.max(axis=0)])


def features(wording: Wording, title: str, path: str) -> list[int]:
    """What the embedder does not read or keep: the sentence's place, and its form. Each is hashed to a bucket."""
    said, quote = words.words(wording.statement), wording.quote
    named = [
        *_place_features(path, title, wording.headings),
        *(f"word {word}" for word in said),
        *(f"opens {' '.join(said[:length])}" for length in (1, 2)),
        *(f"mark {mark}" for mark in ("`", "**", "](", "|", "://", "[ ]", ": ") if mark in quote),
        f"ends {quote[-1] if not quote[-1].isalnum() else ''}",
        f"length {len(said).bit_length()}",
        f"restated {bool(wording.context)}",
    ]
    return sorted({zlib.crc32(name.encode("utf-8", "replace")) % BUCKETS for name in named})


@lru_cache(maxsize=64)
def _place_features(path: str, title: str, headings: tuple[str, ...]) -> list[str]:
    return [
        *(f"path {term}" for term in words.terms(path) if not term.isdigit()),
        *(f"title {term}" for term in words.terms(title)),
        *(f"heading {term}" for heading in headings for term in words.terms(heading)),
    ]


def logits(wordings: Sequence[Wording], pools: Floats, title: str, path: str) -> Floats:
    """For some sentences of one document: the log odds that each is a rule."""
    weights = read_weights(FILE)
    by_form = [weights["features.weight"][features(wording, title, path)].sum() for wording in wordings]
    return np.asarray(pools @ weights["pools.weight"][0] + weights["pools.bias"] + by_form)
