from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from inforce.core.events import EventKind
from inforce.store.store import Store
from tests.store.events import OTHER_WORKSPACE, WORKSPACE, compared, decided, erased, listed, read


def test_events_come_back_whole_and_in_order(store):
    events = [
        decided("a1", "100% of “naïve” ? %s '; DROP TABLE events; -- 日本語 🙂"),
        read("x.md", b1="B."),
        listed("x.md"),
    ]
    store.append(events)
    assert [(entry.seq, entry.event) for entry in store.log.entries()] == list(enumerate(events, 1))
    assert [entry.seq for entry in store.log.entries(EventKind.READ)] == [2]
    assert (store.log.head(), store.log.last(EventKind.DECIDED), store.log.last(EventKind.RULED)) == (3, 1, 0)
    assert store.log.verify() is None


def test_duplicates_are_dropped_within_and_across_appends(store):
    first, second = decided("a1"), decided("a2")
    assert len(store.append([first, first])) == 1
    assert [entry.event for entry in store.append([first, second])] == [second]
    assert store.append([second]) == []
    assert store.log.head() == 2


def test_an_append_is_all_or_nothing(store):
    with pytest.raises(TypeError):
        store.append([decided("a1"), replace(decided("a2"), body={"claim": 7})])
    assert (store.log.head(), store.records.claim_ids(), store.backlog.size()) == (0, [], 0)
    store.append([decided("a3")])
    assert store.log.verify() is None


def test_more_events_than_one_page_or_statement_holds(store):
    events = [decided(f"c{number}") for number in range(1000)]
    store.append(events)
    assert store.log.known([event.id for event in events] + ["absent"]) == {event.id for event in events}
    assert [entry.seq for entry in store.log.entries(after=10)] == list(range(11, 1001))


def test_concurrent_writers_on_two_connections_leave_one_whole_chain(connect):
    stores, common = [Store(connect(), WORKSPACE), Store(connect(), WORKSPACE)], decided("common")
    with ThreadPoolExecutor(16) as pool:
        list(pool.map(lambda number: stores[number % 2].append([decided(f"c{number}"), common]), range(64)))
    assert stores[0].log.head() == 65
    assert stores[0].log.verify() is None


@pytest.mark.parametrize(
    ("tampering", "finding"),
    [
        ("UPDATE events SET body = replace(body, '30', '31') WHERE seq = 2", "event 2 was altered"),
        ("UPDATE events SET actor = 'bob' WHERE seq = 1", "event 1 was altered"),
        ("UPDATE events SET body = 'rubbish' WHERE seq = 3", "event 3 was altered"),
        ("DELETE FROM events WHERE seq = 2", "event 2 is missing"),
        ("DELETE FROM events WHERE seq = 3", "event 3 is missing"),
    ],
)
def test_verification_names_the_event_that_was_tampered_with(store, tampering, finding):
    store.append([decided("a1"), decided("a2"), decided("a3")])
    store.database.run(tampering)
    assert store.log.verify() == finding


def test_workspaces_see_nothing_of_each_other(store, connect):
    other = Store(connect(OTHER_WORKSPACE), OTHER_WORKSPACE)
    events = [decided("a1"), read("x.md", b1="B."), listed("x.md"), compared("a1", "b1")]
    store.append(events)
    store.search.put_terms({"a1": "log keep"})
    store.postings.add({"a1": ["log"]})
    records = other.records
    assert not any([other.log.head(), other.log.known([events[0].id]), other.backlog.size(), other.search.size()])
    assert not any([records.claim_ids(), records.versions(), records.listers(), records.pairs()])
    assert (other.search.matching(["log"], 5), other.postings.lookup(["log"], 5)) == ([], {"log": []})

    assert len(other.append(events)) == 4
    other.append([erased("a1", "Logs are kept for 30 days.")])
    assert store.records.readings(["a1"])[0].wording.quote == "Logs are kept for 30 days."
    assert [claim for claim, _ in store.search.matching(["log"], 5)] == ["a1"]
    assert (store.log.verify(), other.log.verify()) == (None, None)
