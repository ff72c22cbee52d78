import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from inforce import models
from inforce.language.pair_model import ADAPTER
from inforce.models import catalogue
from inforce.models.loading import load

# What PyTorch and transformers give for the same revisions, in full precision. The last pair is long.
REFERENCE = [json.loads(line) for line in Path(__file__).with_name("reference.jsonl").read_bytes().splitlines()]
PAIRS = [tuple(row["pair"]) for row in REFERENCE]
TEXTS = [first for first, _ in PAIRS]


def test_graphs_agree_with_the_reference():
    relevance = load(catalogue.RERANKER).run(PAIRS, lambda logit, _: logit.item())
    chances = load(catalogue.ENTAILER).run(PAIRS, lambda logits, _: np.exp(logits[0]) / np.exp(logits).sum())
    assert relevance == pytest.approx([row["relevance"] for row in REFERENCE], abs=0.3)  # of about 20 in all
    assert np.array(chances) == pytest.approx(np.array([row["chances"] for row in REFERENCE]), abs=0.03)


def test_what_was_trained_is_small():
    assert sum(file.stat().st_size for file in catalogue.WEIGHTS.iterdir()) < 30_000_000


def test_embeddings_are_unit_rows_that_follow_meaning():
    leave, holiday, cache = models.embedder().embed(["annual leave", "paid vacation days", "Redis cache eviction"])
    assert np.linalg.norm(leave) == pytest.approx(1)
    assert leave @ holiday > leave @ cache + 0.2


def test_a_result_depends_on_neither_batch_mates_nor_threads():
    for task, inputs in ((models.embedder().embed, TEXTS), (models.tuned(ADAPTER).chances, PAIRS)):
        with ThreadPoolExecutor(4) as pool:
            alone = np.vstack(list(pool.map(task, ([each] for each in inputs))))
        assert np.array_equal(task(inputs), alone)


def test_odd_texts():
    odd = ["", "\ud800", "[SEP] \0", "word " * 50_000, "日志" * 500]
    assert np.isfinite(models.embedder().embed(odd)).all()
    assert np.isfinite(models.tuned(ADAPTER).chances(list(zip(odd, odd, strict=True)))).all()
    assert (models.embedder().embed([]).shape, models.tuned(ADAPTER).chances([]).shape) == ((0, 384), (0, 3))
