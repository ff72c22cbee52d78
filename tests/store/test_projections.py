from datetime import timedelta

from inforce.core.results import Label
from tests.store.events import START, compared, decided, erased, listed, read, version

PROJECTIONS = ("versions", "readings", "listings", "checkouts", "edits", "pairs")
PRIVATE = "Quillfeather's salary is 90,000."


def rows(store, *tables):
    return {table: sorted(store.database.run(f"SELECT * FROM {table}"), key=repr) for table in tables}


def test_a_rebuild_gives_the_same_rows(store):
    store.append([read("x.md", b1="One.", b2="Two."), listed("x.md"), decided("a1"), compared("a1", "b1")])
    before = rows(store, *PROJECTIONS)
    store.database.run("DELETE FROM readings")
    store.rebuild()
    assert rows(store, *PROJECTIONS) == before
    assert len(before["readings"]) == 3


def test_paths_and_ids_sort_byte_by_byte(store):
    paths = ["B.md", "_a.md", "a-b.md", "a.md", "a/b.md", "é.md"]
    store.append([*(read(path, **{f"ab{n}f": "X."}) for n, path in enumerate(paths)), listed(*reversed(paths))])
    assert [each.path for each in store.records.versions().values()] == paths
    assert [path for path, _ in store.records.listings("here")] == paths
    assert store.records.claim_ids_starting("ab3") == ["ab3f"]


def test_claims_keep_their_order_and_neighbours(store):
    store.append([read("x.md", z="One.", y="Two.", x="Three.", w="Four."), decided("a1")])
    assert store.records.claim_ids_in(version("x.md")) == ["z", "y", "x", "w"]
    assert store.records.claim_ids_near(version("x.md"), "x", 1) == ["y", "x", "w"]
    assert store.records.session_claim_ids() == store.records.claim_ids(after=1) == ["a1"]


def test_the_second_clock_hides_what_came_later(store):
    store.append([decided("a1", minute=5), compared("a1", "b1", minute=1), compared("a1", "b1", Label.SAME, minute=9)])
    then = START + timedelta(minutes=2)
    assert (store.records.readings(["a1"], then), store.records.pairs()) == ([], [])
    assert [(pair.a, pair.b) for pair in store.records.pairs(then)] == [("a1", "b1")]


def test_erasing_leaves_no_copy_and_a_whole_chain(store):
    store.append([decided("a1", PRIVATE), read("x.md", b1="Lunch is at noon."), compared("a1", "b1")])
    store.search.put_terms({"a1": "quillfeather salari", "b1": "lunch noon"})
    store.postings.add({"a1": ["quillfeather"]})
    store.append([erased("a1", PRIVATE)])
    store.database.shred()
    assert "quillfeather" not in repr(rows(store, "events", "postings", "claim_terms", *PROJECTIONS)).lower()
    assert store.records.claim_ids() == ["b1"]
    assert store.log.verify() is None


def test_an_erased_text_that_arrives_later_is_not_stored(store):
    store.append([decided("a1", PRIVATE), erased("a1", PRIVATE)])
    store.append([decided("a2", PRIVATE)])
    assert "Quillfeather" not in repr(rows(store, "events", "readings"))
    assert (store.log.head(), store.log.verify()) == (3, None)


def test_the_backlog_keeps_a_claim_that_was_queued_again_meanwhile(store):
    store.append([decided("a1"), decided("a2")])
    taken = store.backlog.waiting()
    assert taken == {"a1": 1, "a2": 2}
    store.append([decided("a1")])
    store.backlog.finish(taken, {"a1": "x", "a2": "y"})
    assert (store.backlog.waiting(), store.backlog.signatures(["a2", "a9"])) == ({"a1": 3}, {"a2": "y"})
    store.backlog.redo(["a2"])
    assert (store.backlog.size(), store.backlog.signatures(["a2"])) == (2, {})
