import json
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from jsonschema import validate

from inforce.core.json_values import to_plain
from tests.server.sample import HANDBOOK, LOGS, THIRTY, TWENTY, disagree

pytestmark = pytest.mark.usefixtures("no_models")


def upload(api, files, **more):
    return api.write("ingest", documents=[{"path": path, "text": text} for path, text in files.items()], **more)


def test_ingest_ask_rule_check_and_erase(database_url, serve):
    api = serve(database=database_url).api("olga")
    rename = b64encode("We renamed Falcon to Osprey.".encode("utf-16")).decode()
    documents = [{"path": "docs/logs.md", "text": HANDBOOK}, {"path": "names.txt", "base64": rename}]
    assert api.write("ingest", documents=documents)["read"] == 2
    head = api.events()
    assert api.write("ingest", documents=documents)["unchanged"] == 2
    assert api.events() == head
    answer = api.write("ask", question="How long are audit logs kept?")
    assert (answer["status"], answer["governing"]["quote"]) == ("settled", LOGS)

    (claim,) = api.read("claims", kind="rename")["items"]
    assert api.write("verdicts", action="accept", claim=claim["id"], reason="Agreed")["actor"] == "olga"
    assert api.write("check", text="Deploy Falcon first.")["fixed"] == "Deploy Osprey first."
    assert api.read(f"claims/{claim['id']}")["steps"][-1]["actor"] == "olga"
    api.write("verdicts", action="undo")
    assert api.write("check", text="Deploy Falcon first.")["findings"] == []
    assert [each["verdict"]["action"] for each in api.read("verdicts")["items"]] == ["accept", "undo"]

    assert api.delete(f"claims/{claim['id']}").json()["erased"] == [claim["id"]]
    assert "Osprey" not in api.get("export").text


def test_corrections_and_bulk_verdicts_are_one_event_each_and_only_an_owners(database_url, serve):
    server = serve(database=database_url)
    api, right = server.api("olga"), TWENTY.replace("20", "25")
    conflict, rename = disagree(api)["id"], api.write("decisions", text="We renamed Falcon to Osprey.")["id"]

    def in_force(**query):
        return [entry["claim"]["new"] or entry["claim"]["quote"] for entry in api.read("register", **query)["items"]]

    amendment = {"action": "amend", "conflict": conflict, "text": right}
    assert server.api("wes", "writer").post("verdicts", json=amendment).status_code == 403
    both = [{"action": "dismiss", "conflict": conflict}, {"action": "reject", "claim": rename}]
    for path, body, expected in [
        ("verdicts", amendment, ["Osprey", right]),
        ("verdicts", {"action": "amend", "claim": rename, "new": "Kestrel"}, ["Kestrel"]),
        ("verdicts/bulk", {"motions": both}, [TWENTY, THIRTY]),
    ]:
        first, again = (api.post(path, json=body, headers={"Idempotency-Key": expected[0]}).json() for _ in range(2))
        assert (again, in_force()) == (first, expected)
        api.write("verdicts", action="undo")
        assert in_force() == ["Osprey"]
    assert in_force(enforced=True) == []


def test_the_embedded_server_shares_the_local_store_and_its_rules(make_workspace, serve):
    ws = make_workspace({"docs/logs.md": HANDBOOK})
    api = serve(ws.root).api()
    question = "How long are audit logs kept?"
    assert api.write("ask", question=question) == to_plain(ws.ask(question))
    disagree(api)
    assert api.read("conflicts")["items"] == to_plain(ws.conflicts()) != []
    with open(ws.root / "inforce.toml", "a", encoding="utf-8") as file:
        file.write('[[sources]]\nglob = "docs/**"\nstatus = "retired"\n')
    assert api.read("sources")["items"][0]["status"] == "retired"


def test_uploads_lie_on_top_of_the_default_branch_which_keeps_moving(make_workspace, serve):
    ws = make_workspace({"a.md": LOGS})
    api = serve(ws.root).api()
    upload(api, {"wiki/up.md": TWENTY})
    (ws.root / "b.md").write_text("Lunch is at noon.", "utf-8")
    ws.ingest()
    assert [source["path"] for source in api.read("sources")["items"]] == ["a.md", "b.md", "wiki/up.md"]
    assert upload(api, {}, remove=["wiki/up.md", "never-there.md"])["removed"] == 1
    assert api.read("sources")["total"] == 2


def test_paging_neither_repeats_nor_skips_when_items_come_between_requests(serve):
    api = serve().api()
    upload(api, {f"{name}.md": "Lunch is at noon." for name in "bcdef"})
    page = api.read("claims", limit=2)
    upload(api, {"a.md": "Lunch is at noon."})
    paths = [claim["path"] for claim in page["items"]]
    while page["next"]:
        page = api.read("claims", limit=2, cursor=page["next"])
        paths += [claim["path"] for claim in page["items"]]
    assert paths == [f"{name}.md" for name in "bcdef"]


def test_a_repeated_write_records_nothing_more(database_url, serve):
    server = serve(database=database_url)
    api, key = server.api("olga"), {"Idempotency-Key": "one"}
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: api.post("decisions", json={"text": LOGS}, headers=key).json(), range(4)))
    assert answers == [answers[0]] * 4
    assert api.post("decisions", json={"text": TWENTY}, headers=key).json()["code"] == "key_reused"
    assert server.api("wes").post("decisions", json={"text": "Lunch is at noon."}, headers=key).is_success

    motion = {"action": "resolve", "conflict": disagree(api)["id"], "keep": []}
    first, again = (api.post("verdicts", json=motion, headers={"Idempotency-Key": "two"}) for _ in range(2))
    assert (again.status_code, again.json()) == (200, first.json())
    assert [event["kind"] for event in api.events()] == ["decided"] * 4 + ["compared", "ruled"]


def test_a_verdict_given_without_seeing_another_is_refused(serve):
    server = serve()
    ann, bob = server.api("ann"), server.api("bob")
    ours, theirs = (ann.write("decisions", text=text)["id"] for text in (LOGS, TWENTY))
    ann.write("verdicts", action="accept", claim=ours, seen=2)
    refusal = bob.post("verdicts", json={"action": "reject", "claim": ours, "seen": 2})
    assert refusal.status_code == 409 and "ann" in refusal.json()["message"]
    bob.write("verdicts", action="reject", claim=theirs, seen=2)
    assert ann.read(f"claims/{ours}")["claim"]["state"] == "accepted"


def test_the_feed_is_live_resumes_and_ends_with_its_token(serve):
    server = serve()
    api, reader = server.api(), server.api("rae", "reader")
    api.write("decisions", text=LOGS)
    api.write("decisions", text=TWENTY)
    with reader.stream("GET", "events", headers={"Accept": "text/event-stream", "Last-Event-ID": "1"}) as feed:
        items = (json.loads(line.removeprefix("data:")) for line in feed.iter_lines() if line.startswith("data:"))
        assert next(items) == api.read("events", after=1)["items"][0]
        api.write("decisions", text=THIRTY, session="b")
        assert [(item["seq"], item["kind"]) for item in islice(items, 2)] == [(3, "decided"), (4, "compared")]
        server.served.tokens.revoke("rae")
        api.write("decisions", text="Lunch is at noon.")
        assert list(items) == []


def test_answers_fit_the_description(serve):
    server = serve()
    api = server.api()
    described = api.get(f"{server.url}/openapi.json").json()
    upload(api, {"docs/logs.md": HANDBOOK})
    conflict = disagree(api)
    claim = conflict["claims"][0]["id"]
    for method, path, body in [
        *(("get", path, None) for path in ("sources", "claims", "review", "events", "register")),
        ("get", "claims/{claim}", None),
        ("get", "conflicts/{conflict}", None),
        ("post", "ask", {"question": "How long are audit logs kept?"}),
        ("post", "verdicts", {"action": "accept", "claim": claim}),
        ("post", "verdicts", {"action": "accept"}),
        ("post", "events", {"events": [{}]}),
    ]:
        answer = api.request(method, path.format(claim=claim, conflict=conflict["id"]), json=body)
        promised = described["paths"]["/v1/workspaces/{workspace}/" + path][method]["responses"][
            str(answer.status_code)
        ]
        validate(answer.json(), promised["content"]["application/json"]["schema"] | described)


def test_many_uploads_at_once_all_arrive(database_url, serve):
    api = serve(database=database_url).api()
    with ThreadPoolExecutor(32) as pool:
        list(pool.map(lambda number: upload(api, {f"{number}.md": f"Desk {number} is free."}), range(32)))
    assert api.read("claims")["total"] == 32


def test_metrics_count_requests_and_conflicts(serve):
    server = serve()
    api = server.api()
    disagree(api)
    text = api.get(f"{server.url}/metrics").text
    assert 'inforce_requests_total{method="POST",route="create_decision",status="200"} 2.0' in text
    assert "inforce_open_conflicts 1.0" in text and server.workspace not in text


def test_mistakes_are_named(serve):
    api = serve().api()
    for path, body, cause in [
        ("verdicts", {"action": "resolve", "conflict": "c-1"}, "keep"),
        ("verdicts", {"action": "accept", "claim": "ffffffff"}, "no claim"),
        ("decisions", {"text": LOGS, "sesion": "a"}, "sesion"),
        ("decisions", {"text": " "}, "empty"),
        ("ask", {"question": "When?", "as_of": "soon"}, "as_of"),
        ("ingest", {"documents": [{"path": "../up.md", "text": LOGS}]}, "relative"),
        ("ingest", {"documents": [{"path": "a.md"}]}, "text or base64"),
    ]:
        answer = api.post(path, json=body)
        assert answer.is_client_error and cause in answer.json()["message"]
    assert "lapse_days" in api.put("settings", json={"text": "[sessions]\nlapse_days = -1"}).json()["message"]
    assert api.events() == []


AWKWARD = st.sampled_from(["", "\0", "\ud800", "a" * 5000, "0001-01-01", "9999-12-31T23:59:59-23:00", "%", "accept"])
VALUES = st.one_of(AWKWARD, AWKWARD, st.text(max_size=8), st.integers(), st.none(), st.lists(AWKWARD, max_size=1))
BODIES = {
    "ask": {"question": "How long are logs kept?", "as_of": None, "known_at": None, "scope": None},
    "check": {"text": LOGS, "path": ""},
    "decisions": {"text": LOGS, "session": "", "statement": None},
    "verdicts": {"action": "undo", "claim": "", "verdict": None, "reason": "", "seen": None},
    "events": {"events": [], "witness": "", "seen": None},
    "ingest": {"documents": [], "remove": []},
}


def test_no_odd_value_is_a_server_error(database_url, serve):
    api = serve(database=database_url).api()
    api.write("decisions", text=LOGS)

    @settings(max_examples=200, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from([(path, field) for path, body in BODIES.items() for field in body]), VALUES)
    def is_answered(place, value):
        path, field = place
        content = json.dumps(BODIES[path] | {field: value})
        assert api.post(path, content=content, headers={"Content-Type": "application/json"}).status_code < 500

    is_answered()
    for path in ("claims/%00", "conflicts/%ff", "claims?cursor=%ff&text=%00", "events?after=" + "9" * 30):
        assert api.get(path).is_client_error
