import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from inforce import models

# What PyTorch and transformers give for the same revisions, in full precision. The last pair is long.
REFERENCE = [json.loads(line) for line in Path(__file__).with_name("reference.jsonl").read_bytes().splitlines()]
PAIRS = [tuple(row["pair"]) for row in REFERENCE]
TEXTS = [first for first, _ in PAIRS]


def test_graphs_agree_with_the_reference():
    for pair, row in zip(PAIRS, REFERENCE, strict=True):
        assert models.reranker().score(pair[0], [pair[1]])[0] == pytest.approx(row["relevance"], abs=0.6)
        assert models.entailer().judge([pair])[0] == pytest.approx(row["chances"], abs=0.15)


def test_embeddings_are_unit_rows_that_follow_meaning():
    leave, holiday, cache = models.embedder().embed(["annual leave", "paid vacation days", "Redis cache eviction"])
    assert np.linalg.norm(leave) == pytest.approx(1)
    assert leave @ holiday > leave @ cache + 0.2
    assert models.embedder().knows("window")
    assert not models.embedder().knows("zarnquiffle")


def test_a_result_depends_on_neither_batch_mates_nor_threads():
    for task, inputs in ((models.embedder().embed, TEXTS), (models.entailer().judge, PAIRS)):
        with ThreadPoolExecutor(4) as pool:
            alone = np.vstack(list(pool.map(task, ([each] for each in inputs))))
        assert np.array_equal(task(inputs), alone)


def test_inspecting_gives_the_logits_of_judging_and_the_states():
    rows = models.entailer().inspect(PAIRS[:2])
    assert rows.shape == (2, 3 + models.entailer().states(TEXTS[:1]).shape[1])
    assert np.array_equal(rows[:, :3].argmax(axis=1), models.entailer().judge(PAIRS[:2]).argmax(axis=1))


def test_odd_texts():
    odd = ["", "\ud800", "[SEP] \0", "word " * 50_000, "日志" * 500]
    assert np.isfinite(models.embedder().embed(odd)).all()
    assert np.isfinite(models.entailer().judge(list(zip(odd, odd, strict=True)))).all()
    assert (models.embedder().embed([]).shape, models.reranker().score("q", []).shape) == ((0, 384), (0,))
