import numpy as np
import pytest

from inforce.store.sqlite import Sqlite
from inforce.store.store import Store
from tests.store.events import WORKSPACE

TERMS = {
    "short": "log keep",
    "long": "log keep audit team review quarter polici",
    "twice": "backup backup night keep",
    "once": "backup week cold keep",
    "cjk": "日本 本語",
    "empty": "",
} | {f"filler{number}": f"other{number} word" for number in range(6)}


def ids(hits):
    return [claim for claim, _ in hits]


def unit(*rows):
    vectors = np.array(rows, np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@pytest.fixture
def search(store):
    with store.transaction():
        store.search.put_terms(TERMS)
    return store.search


def test_rare_terms_repeats_and_short_claims_rank_first(search):
    assert ids(search.matching(["log"], 5)) == ["short", "long"]
    assert ids(search.matching(["backup"], 5)) == ["twice", "once"]
    assert ids(search.matching(["keep", "cold"], 1)) == ["once"]
    assert ids(search.matching(["日本"], 5)) == ["cjk"]


def test_every_needs_all_the_terms(search):
    assert ids(search.matching(["log", "audit", "log"], 5, every=True)) == ["long"]
    assert search.matching(["log", "absent"], 5, every=True) == []


@pytest.mark.parametrize("terms", [[], [""], ["absent"], ["OR", "NEAR", "x'y", "%", "{a,b}"]])
def test_terms_are_never_syntax(search, terms):
    assert search.matching(terms, 5) == []


def test_scores_are_those_of_the_embedded_store(search, tmp_path):
    reference = Store(Sqlite(tmp_path / "reference.db"), WORKSPACE).search
    reference.put_terms(TERMS)
    for terms in (["log", "keep"], ["backup", "word", "audit"]):
        assert dict(search.matching(terms, 20)) == pytest.approx(dict(reference.matching(terms, 20)))


def test_terms_are_replaced_counted_and_removed(search):
    search.put_terms({"short": "backup"})
    assert search.frequencies(["log", "backup", "absent"]) == {"log": 1, "backup": 3, "absent": 0}
    search.remove(["long", "never-there"])
    assert (search.matching(["log"], 5), search.size()) == ([], len(TERMS) - 1)


def test_vectors_are_found_by_cosine_and_by_their_model(search):
    vectors = unit([1, 0, 0], [1, 1, 0], [0, 0, 1])
    search.put_vectors("small", ["short", "long", "once"], vectors)
    search.put_vectors("wide", ["twice"], unit([1, 0, 0, 0]))
    hits = search.nearest("small", vectors[0], 2)
    assert ids(hits) == ["short", "long"]
    assert [score for _, score in hits] == pytest.approx([1, 0.707], abs=0.001)
    stored = search.vectors("small", ["long", "twice"])
    assert list(stored) == ["long"]
    assert stored["long"].tolist() == vectors[1].astype(np.float16).tolist()
    assert set(search.without_vector("small")) == TERMS.keys() - {"short", "long", "once"}
    search.remove(["short"])
    assert ids(search.nearest("small", vectors[0], 1)) == ["long"]


def test_postings_leave_out_keys_that_are_too_common(store):
    store.postings.add({"b": ["common", "pair"], "a": ["common", "pair", "pair"], "c": ["common"]})
    assert store.postings.lookup(["common", "pair", "absent"], 2) == {"pair": ["a", "b"], "absent": []}
    store.postings.remove(["a"])
    assert store.postings.lookup([*(f"key{number}" for number in range(1200)), "common"], 2)["common"] == ["b", "c"]
