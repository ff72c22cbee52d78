"""Replicas on one database, failing as real ones do."""

import os
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import httpx
import pytest

from inforce import Workspace, team
from inforce.core.errors import AlreadyRuledError
from inforce.hook.shared.state import HookState
from inforce.hosting import Host
from inforce.store.roles import Role
from inforce.team.exchanging import Exchange
from tests.agents.support import RENAME, ROLLBACK, Session, run_hook, stop_worker
from tests.server.sample import HANDBOOK, LOGS, THIRTY, TWENTY, disagree, event_ids, quotes, states
from tests.serving import Api, eventually, server_process
from tests.store.events import decided

pytestmark = pytest.mark.usefixtures("no_models")

WRITERS, MOST_WRITES = 32, 200


def session(laptop, name):
    env = {"INFORCE_HOME": str(laptop.home), "INFORCE_WAIT_SECONDS": "60"}
    return Session(laptop.root, name, "claude-code", lambda *call: run_hook(*call, env=env).stdout)


def two_replicas(serve, database):
    first = serve(database=database)
    return first, serve(first.root, database)


@pytest.mark.postgres
def test_sessions_on_two_laptops_hear_of_one_conflict_through_two_replicas(postgres, serve, laptop):
    replicas = two_replicas(serve, postgres.new_database())
    laptops = [laptop(replica, name, "writer") for replica, name in zip(replicas, ("ann", "bob"), strict=True)]

    with ExitStack() as stack:
        for each in laptops:
            stack.callback(stop_worker, HookState(str(each.checkout.folder)))
        ann, bob = session(laptops[0], "A"), session(laptops[1], "B")
        heard = {ann: ann.prompt(ROLLBACK.format(43)).context, bob: bob.prompt(ROLLBACK.format(16)).context}

        def has_heard(who, of):
            heard[who] += who.prompt("Go on.").context
            return of in heard[who]

        assert eventually(lambda: has_heard(ann, "16 minutes")) and eventually(lambda: has_heard(bob, "43 minutes"))
        assert ann.write("config.toml", "rollback_window_minutes = 43\n").denial
    (conflict,) = replicas[0].api().read("conflicts")["items"]
    assert sorted(claim["author"] for claim in conflict["claims"] if claim["held"]) == ["ann", "bob"]
    assert [[each.id for each in on.ws.conflicts()] for on in laptops] == [[conflict["id"]]] * 2


def test_hooks_work_while_the_server_is_down_and_their_decision_arrives_once(serve, laptop):
    server = serve()
    ann, api = laptop(server, "ann"), server.api()
    ann.ws.accept(ann.ws.decide(RENAME).id)
    server.stop()
    try:
        agent = session(ann, "A")
        agent.prompt(ROLLBACK.format(43))
        assert agent.write("README.md", "Send them a Guest Pass.").denial
        server.start()
        eventually(lambda: api.read("decisions", session="A")["items"])
    finally:
        stop_worker(HookState(str(ann.checkout.folder)))
    team.exchange(ann.checkout)
    assert [event["body"].get("session") for event in api.events()].count("A") == 1


@pytest.mark.postgres
def test_nothing_acknowledged_is_lost_or_doubled_when_a_replica_dies_and_postgres_restarts(postgres, tmp_path):
    url, workspace = postgres.new_database(), Workspace.create(tmp_path)._checkout.workspace
    acknowledged, statuses, enough = [], set(), threading.Event()
    with ExitStack() as stack:
        served = stack.enter_context(closing(Host(url))).ensure(workspace)._checkout
        token = served.tokens.create("wes", Role.WRITER)
        replicas = [stack.enter_context(server_process(tmp_path, "--database", url)) for _ in range(2)]
        apis = [stack.enter_context(Api(replica.url, workspace, token)) for replica in replicas]

        def write_until_acknowledged(name, first_choice):
            for attempt in range(first_choice, first_choice + 600):
                with suppress(httpx.TransportError):
                    body = {"text": f"Desk {name} is free.", "session": name}
                    answer = apis[attempt % 2].post("decisions", json=body, headers={"Idempotency-Key": name})
                    statuses.add(answer.status_code)
                    if answer.is_success:
                        return acknowledged.append(name)
                time.sleep(0.1)
            raise AssertionError(f"{name} was never acknowledged.")

        def write(writer):
            for number in range(MOST_WRITES):
                if not enough.is_set():
                    write_until_acknowledged(f"w{writer}n{number}", writer)

        def wait_for_more():
            target = len(acknowledged) + 2 * WRITERS
            eventually(lambda: len(acknowledged) >= target, 120)

        with ThreadPoolExecutor(WRITERS) as pool:
            try:
                writing = pool.map(write, range(WRITERS))
                for step in (replicas[0].kill, postgres.restart, enough.set):
                    wait_for_more()
                    step()
            finally:
                enough.set()
            list(writing)

        recorded = [event["body"]["session"] for event in apis[1].events() if event["kind"] == "decided"]
        assert sorted(recorded) == sorted(acknowledged)
        assert statuses <= {200, 503}
        assert served.store.log.verify() is None
        eventually(lambda: served.store.backlog.size() == 0)
        assert served.store.search.size() == len(acknowledged)


def test_of_two_owners_who_rule_at_once_one_wins_and_the_other_is_told(database_url, serve):
    replicas = two_replicas(serve, database_url)
    owners = [replica.api(name) for replica, name in zip(replicas, ("ann", "bob"), strict=True)]
    conflict = disagree(owners[0])

    def rule(api, claim):
        return api.post("verdicts", json={"action": "resolve", "conflict": conflict["id"], "keep": [claim["id"]]})

    for _ in range(5):
        with ThreadPoolExecutor(2) as pool:
            won, lost = sorted(pool.map(rule, owners, conflict["claims"]), key=lambda answer: answer.status_code)
        assert (won.status_code, lost.status_code) == (200, 409)
        assert won.json()["actor"] in lost.json()["message"]
        owners[0].write("verdicts", action="undo", verdict=won.json()["id"])


def test_so_too_when_both_laptops_saw_the_conflict_open(database_url, serve, laptop, monkeypatch):
    replicas = two_replicas(serve, database_url)
    laptops = [laptop(replica, name) for replica, name in zip(replicas, ("ann", "bob"), strict=True)]
    claims = [on.ws.decide(text, session=text) for on, text in zip(laptops, (TWENTY, THIRTY), strict=True)]
    (conflict,) = laptops[0].ws.conflicts()
    together, post = threading.Barrier(2, timeout=60), Exchange._post

    def post_together(exchange, events, seen=None):
        if seen is not None:
            together.wait()
        return post(exchange, events, seen)

    monkeypatch.setattr(Exchange, "_post", post_together)
    with ThreadPoolExecutor(2) as pool:
        tries = [pool.submit(on.ws.resolve, conflict.id, [c.id]) for on, c in zip(laptops, claims, strict=True)]
    (told,) = filter(None, (each.exception() for each in tries))
    (ruling,) = replicas[0].served.view().rulings.in_effect
    assert isinstance(told, AlreadyRuledError) and f"resolved by {ruling.actor}" in str(told)
    assert [on.checkout.view().rulings.in_effect for on in laptops] == [[ruling], [ruling]]


@pytest.mark.postgres
def test_an_export_from_either_database_imports_whole_into_the_other(postgres, serve):
    servers = [serve(), serve(database=postgres.new_database()), serve()]
    apis = [server.api() for server in servers]
    apis[0].write("ingest", documents=[{"path": "logs.md", "text": HANDBOOK}])
    conflict = disagree(apis[0])
    apis[0].write("verdicts", action="resolve", conflict=conflict["id"], keep=[conflict["claims"][0]["id"]])
    apis[0].delete(f"claims/{apis[0].write('decisions', text='Lunch is at noon.')['id']}").raise_for_status()
    for source, target, server in zip(apis, apis[1:], servers[1:], strict=False):
        target.post("import", content=source.get("export").content).raise_for_status()
        assert target.events() == apis[0].events()
        assert target.read("claims") == apis[0].read("claims")
        assert target.write("ask", question="How long are audit logs kept?")["governing"]["quote"] == LOGS
        assert server.served.store.log.verify() is None


def test_laptops_give_a_restored_server_back_what_it_lost(database_url, request, serve, laptop, tmp_path):
    server = serve(database=database_url)
    ann, wes, api = laptop(server, "ann"), laptop(server, "wes", "writer"), server.api()
    ann.ws.decide(LOGS)
    backup = tmp_path / "backup"
    if database_url:
        postgres = request.getfixturevalue("postgres")
        postgres.client("pg_dump", "--format=custom", "--file", backup, database_url)
    else:
        server.served.store.database.run("VACUUM INTO ?", str(backup))
    ann.ws.accept(wes.ws.decide(TWENTY).id)
    expected = states(wes.ws)

    server.stop()
    if database_url:
        postgres.client("pg_restore", "--clean", "--single-transaction", "--dbname", database_url, backup)
    else:
        store = server.served.store.database.path
        for file in store.parent.glob(f"{store.name}*"):
            os.remove(file)
        shutil.copy(backup, store)
    restored = serve(server.root, database_url, port=server.port)
    for number in range(3):  # so that the log is longer than the laptops remember, not shorter
        api.write("decisions", text=f"Desk {number} is free.")
    assert quotes(wes.ws).count(TWENTY) == 1 and team.report(wes.checkout).kept
    assert expected.items() < states(ann.ws).items()
    assert states(wes.ws) == states(ann.ws) and not team.report(wes.checkout).kept
    assert event_ids(restored.served) == event_ids(ann.checkout) == event_ids(wes.checkout)


@pytest.mark.postgres
def test_health_follows_the_database_and_queued_work_outlives_its_replica(postgres, serve):
    server = serve(database=postgres.new_database())
    api = server.api()
    postgres.stop()
    try:
        assert api.get(f"{server.url}/healthz").status_code == 503
    finally:
        postgres.start()
    eventually(lambda: api.get(f"{server.url}/healthz").is_success)

    server.served.store.append([decided("a1", LOGS)])
    eventually(lambda: server.served.store.search.size() == 1)
