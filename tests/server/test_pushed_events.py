"""What the server takes from a client that does not play by the rules."""

import json
from copy import deepcopy
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inforce.core.event_bodies import Action, Verdict
from inforce.core.events import EventKind, opened
from inforce.core.json_values import to_plain
from inforce.core.results import Label
from inforce.store.sqlite import Sqlite
from inforce.store.store import Store
from inforce.team.event_validation import sound_event
from tests.server.sample import LOGS, THIRTY, TWENTY, disagree
from tests.store.events import WORKSPACE, compared, decided, erased, event, listed, read, version

pytestmark = pytest.mark.usefixtures("no_models")

FAR_FUTURE = datetime(2999, 1, 1, tzinfo=UTC)


def push(api, *events):
    body = json.dumps({"events": to_plain(events)})
    receipt = api.post("events", content=body, headers={"Content-Type": "application/json"}).raise_for_status().json()
    return receipt["added"], len(receipt["refused"])


def acceptance(claim):
    return event(EventKind.RULED, Verdict(action=Action.ACCEPT, claims=(claim,), accepted=(claim,)))


def test_a_writer_can_neither_rule_nor_erase(serve):
    wes = serve().api("wes", "writer")
    quoted = replace(decided("a2", TWENTY), kind=EventKind.QUOTED)
    assert push(wes, acceptance("a1"), erased("a1", LOGS), quoted, decided("a1", LOGS)) == (1, 3)
    assert [each["kind"] for each in wes.events()] == ["decided"]


def test_nobody_records_in_anothers_name(serve):
    server = serve()
    push(server.api("wes", "writer"), decided("a1"))
    push(server.api("bob"), acceptance("a1"))
    push(ann := server.api("ann"), acceptance("a1"))
    assert [each["actor"] for each in ann.events()] == ["ann (via wes)", "ann (via bob)", "ann"]


def test_other_words_cannot_inherit_a_verdict(serve):
    server = serve()
    olga, wes = server.api(), server.api("wes", "writer")
    claim = olga.write("decisions", text=TWENTY)["id"]
    olga.write("verdicts", action="accept", claim=claim)
    restated = decided(claim, TWENTY)
    restated.body["wording"]["statement"]["text"] = THIRTY
    assert push(wes, decided(claim, THIRTY), read("x.md", **{claim: THIRTY}), restated, decided(claim, TWENTY)) == (
        1,
        3,
    )


def test_a_writer_cannot_end_a_conflict_by_calling_it_compatible(serve):
    wes = serve().api("wes", "writer")
    conflict = disagree(wes)
    sides = sorted(claim["id"] for claim in conflict["claims"])
    push(wes, replace(compared(*sides, Label.COMPATIBLE), time=FAR_FUTURE))
    assert [each["id"] for each in wes.read("conflicts")["items"]] == [conflict["id"]]


def test_a_listing_that_names_the_wrong_file_breaks_no_view(serve):
    wes, crossed = serve().api("wes", "writer"), listed("y.md")
    crossed.body["files"][0]["version"] = version("x.md")
    push(wes, read("x.md", b1=LOGS), crossed, listed("absent.md"))
    assert [claim["quote"] for claim in wes.read("claims")["items"]] == [LOGS]


def test_secrets_are_redacted_on_arrival(serve):
    wes, secret = serve().api("wes", "writer"), "ghp_" + "a1B2" * 9
    push(wes, decided("a1", f"The deploy token is {secret}."))
    assert secret not in wes.get("export").text


def test_malformed_events_are_refused_one_by_one(database_url, serve):
    wes, good = serve(database=database_url).api("wes", "writer"), decided("a1")
    malformed = [
        replace(good, id="unsealed", body=opened(good.body)),
        replace(good, id="x" * 5000),
        replace(good, id="line", body=good.body | {"line": 2**70}),
        replace(good, id="actor", actor="a\0b"),
        replace(good, id="shape", body={"claim": "a1"}),
        decided("a2", "\ud800"),
        read("p" * 5000),
    ]
    assert push(wes, *malformed, good, read("x.md", b1=LOGS)) == (2, len(malformed))


def places(value, path=()):
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [found for key, item in inside for found in [(*path, key), *places(item, (*path, key))]]


SAMPLES = to_plain([decided("a1"), read("x.md", b1=LOGS), listed("x.md"), compared("a1", "b1"), acceptance("a1")])
FIELDS = st.sampled_from(["text", "salt", "erased", "claim", "quote", "context"])
JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.sampled_from(["", "x", "\0", "\ud800", LOGS]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(FIELDS, inner, max_size=2),
    max_leaves=3,
)


def test_any_event_that_passes_can_be_stored_and_erased(tmp_path):
    store = Store(Sqlite(tmp_path / "store.db"), WORKSPACE)

    @given(
        st.sampled_from([(n, place) for n, sample in enumerate(SAMPLES) for place in places(sample)]), JSON, st.uuids()
    )
    def holds(where, value, event_id):
        number, (*path, last) = where
        plain = inner = deepcopy(SAMPLES[number]) | {"id": str(event_id)}
        for key in path:
            inner = inner[key]
        inner[last] = value
        try:
            sound = sound_event(plain)
        except ValueError:
            return
        store.append([sound])

    store.append(list(map(sound_event, SAMPLES)))
    holds()
    assert store.log.head() > len(SAMPLES)
    store.append([erased("b1", LOGS)])
    assert store.log.verify() is None
    assert LOGS not in repr([entry.event.body for entry in store.log.entries()])
