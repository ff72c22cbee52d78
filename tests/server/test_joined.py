"""A checkout that has joined a server."""

import socket
from dataclasses import replace

import pytest

from inforce import InforceError, team
from inforce.core.json_values import to_plain
from inforce.ledger import membership
from inforce.store.outbox import Outbox
from inforce.team import client
from inforce.transfer import export_file, rulings_merge
from tests.conftest import write_files
from tests.server.sample import HANDBOOK, LOGS, THIRTY, TWENTY, event_ids, quotes, states
from tests.serving import eventually

pytestmark = pytest.mark.usefixtures("no_models")


def has_traces(checkout):
    return any(b"Quillfeather" in file.read_bytes() for file in checkout.folder.rglob("*") if file.is_file())


def test_history_moves_with_the_join_and_the_library_works_unchanged(database_url, serve, laptop):
    server = serve(database=database_url)
    ann = laptop(server)
    write_files(ann.root, {"docs/logs.md": HANDBOOK})
    ann.ws.ingest()
    ann.ws.accept(ann.ws.decide(TWENTY, session="a").id)
    before, earlier_name = event_ids(ann.checkout), ann.checkout.actor
    assert ann.join(server.url, server.token("ann", "owner")).sent == len(before)
    assert event_ids(server.served) == before

    bob = laptop(server, "bob", "writer")
    assert bob.ws.ask("How long are audit logs kept?").governing.quote == LOGS
    newcomer = bob.ws.decide(THIRTY, session="b")
    assert (newcomer.held, newcomer.author) == (True, "bob")
    (conflict,) = ann.ws.conflicts()
    ann.ws.resolve(conflict.id, keep=[newcomer.id])
    assert bob.ws.conflicts() == [] and states(bob.ws) == states(ann.ws)
    assert [each.actor for each in server.served.view().rulings.in_effect] == [f"{earlier_name} (via ann)", "ann"]
    ann.ws.undo()
    assert [each.id for each in bob.ws.conflicts()] == [conflict.id]


def test_decisions_made_offline_arrive_exactly_once(serve, laptop, caplog):
    server = serve()
    ann, bob = laptop(server, "ann"), laptop(server, "bob")
    server.stop()
    claim = ann.ws.decide(TWENTY, session="a")
    bob.ws.decide(THIRTY, session="b")
    assert quotes(ann.ws) == [TWENTY]
    assert caplog.text.count("Cannot reach the team server") == 2
    with pytest.raises(InforceError, match="Cannot reach"):
        ann.ws.accept(claim.id)
    assert team.report(ann.checkout).unsent == 1

    server.start()
    team.exchange(ann.checkout)
    Outbox(ann.checkout.store).start_over(offer_refused=False)  # as if the acknowledgement had been lost
    assert len(bob.ws.conflicts()) == len(ann.ws.conflicts()) == 1
    assert [event["kind"] for event in server.api().events()].count("decided") == 2
    assert team.report(ann.checkout).unsent == 0


def test_the_server_finds_a_conflict_that_no_laptop_saw(serve, laptop):
    server = serve()
    ann, api = laptop(server, "ann"), server.api()
    ann.ws.decide(TWENTY, session="a")
    offline = laptop(server)
    offline.ws.decide(THIRTY, session="b")
    api.write("events", events=[to_plain(entry.event) for entry in offline.checkout.store.log.entries()])
    assert eventually(lambda: server.served.view().conflicts())


def test_an_idle_exchange_is_one_request_and_a_silent_server_is_not_waited_for_twice(serve, laptop, monkeypatch):
    ann = laptop(serve(), "ann")
    ann.ws.decide(TWENTY)
    team.exchange(ann.checkout)
    sent, send = [], client.TeamServer._send
    monkeypatch.setattr(client.TeamServer, "_send", lambda *arguments: sent.append(arguments[1]) or send(*arguments))
    assert (team.exchange(ann.checkout), sent) == (0, ["GET"])

    monkeypatch.setattr(client, "_QUICK_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        membership.write(ann.checkout.folder, replace(team.member(ann.checkout), url=url))
        ann.ws.decide(LOGS)
        assert quotes(ann.ws) == [LOGS, TWENTY]
    assert sent == ["GET", "GET"]


def test_many_documents_that_the_worker_pulled_are_searchable_by_the_next_command(serve, laptop):
    server = serve()
    ann, rooms = laptop(server, "ann"), "\n\n".join(f"Room {number} is blue." for number in range(300))
    server.api().write("ingest", documents=[{"path": "rooms.md", "text": rooms}])
    team.exchange(ann.checkout)
    assert 0 < ann.checkout.store.search.size() < 300
    ann.ws.sources()
    assert ann.checkout.store.search.size() == 300


def test_only_decisions_leave_the_laptop(serve, laptop):
    server = serve()
    ann = laptop(server, "ann")
    assert ann.ws.capture(f"My dentist moved to Tuesdays. We decided that {TWENTY.lower()} Can you fix the test?")
    exported = server.api().get("export").text
    assert "20 minutes" in exported and "dentist" not in exported and "fix the test" not in exported


def test_an_erasure_reaches_the_server_and_every_laptop(serve, laptop):
    server = serve()
    ann, bob = laptop(server, "ann"), laptop(server, "bob", "writer")
    claim = bob.ws.decide("Quillfeather's salary is 90,000.")
    with pytest.raises(InforceError, match="Only an owner"):
        bob.ws.erase(claim.id)
    with team.in_step(ann.checkout):
        ann.ws.erase(claim.id)
    assert quotes(bob.ws) == []
    for checkout in (server.served, ann.checkout, bob.checkout):
        assert not has_traces(checkout)
        assert checkout.store.log.verify() is None


def test_an_erasure_that_was_cut_short_is_finished_on_the_next_open(serve, laptop, monkeypatch):
    ann = laptop(serve())
    claim = ann.ws.decide("Quillfeather's salary is 90,000.")
    with monkeypatch.context() as crash, pytest.raises(ZeroDivisionError):
        crash.setattr("inforce.ledger.erasure.traces.remove_traces", lambda *_: 1 / 0)
        ann.ws.erase(claim.id)
    assert has_traces(ann.checkout)
    ann.reopen()
    assert not has_traces(ann.checkout)


def test_a_writers_own_verdicts_stay_behind_are_reported_and_jam_nothing(serve, laptop, caplog):
    server = serve()
    wes = laptop(server)
    claim = wes.ws.accept(wes.ws.decide(TWENTY).id)
    wes.ws.decide(LOGS)
    assert list(wes.join(server.url, server.token("wes", "writer")).kept.values()) == [1]
    with pytest.raises(InforceError, match="Only an owner"):
        wes.ws.reject(claim.id)
    assert caplog.text.count("1 event stays on this machine only") == 1
    assert [claim.state for claim in server.served.view().all_claims()] == ["proposed", "proposed"]

    assert wes.join(server.url, server.token("wes-owner", "owner")).kept == {}
    assert server.served.view().claims([claim.id])[0].state == "accepted"


def test_a_reader_cannot_decide_and_what_a_hook_captured_waits_for_a_better_token(serve, laptop, caplog):
    server = serve()
    rae = laptop(server, "rae", "reader")
    with pytest.raises(InforceError, match="Only a writer"):
        rae.ws.decide(LOGS)
    assert rae.ws.capture(f"We decided that {TWENTY.lower()}")
    assert "a reader sends the team nothing" in caplog.text and server.served.store.log.head() == 0
    server.api().write("decisions", text=LOGS)
    assert LOGS in quotes(rae.ws)
    assert rae.join(server.url, server.token("rae-writer", "writer")).sent == 1


def test_an_owners_laptop_does_not_pass_on_a_committed_verdict_unasked(serve, laptop, caplog):
    server = serve()
    ann, outsider, token = laptop(server), laptop(server), server.token("ann", "owner")
    ann.join(server.url, token)
    outsider.ws.accept(outsider.ws.decide(TWENTY).id)
    (ann.root / rulings_merge.NAME).write_bytes(rulings_merge.write(outsider.checkout).read_bytes())
    ann.reopen()
    ann.ws.decide(LOGS)
    assert server.served.view().rulings.in_effect == [] and "rulings file" in caplog.text
    ann.join(server.url, token)
    assert len(server.served.view().rulings.in_effect) == 1


def test_a_committed_verdict_that_the_server_has_is_no_news(serve, laptop, caplog):
    server = serve()
    ann, wes = laptop(server, "ann"), laptop(server, "wes", "writer")
    ann.ws.accept(ann.ws.decide(TWENTY).id)
    (wes.root / rulings_merge.NAME).write_bytes(rulings_merge.write(ann.checkout).read_bytes())
    wes.reopen()
    assert states(wes.ws) == states(ann.ws)
    assert (team.report(wes.checkout).kept, caplog.text) == ({}, "")


def test_a_revoked_token_loses_nothing(serve, laptop, caplog):
    server = serve()
    ann = laptop(server, "ann")
    server.served.tokens.revoke("ann")
    ann.ws.decide(TWENTY)
    assert "revoked" in caplog.text
    assert ann.join(server.url, server.token("ann", "owner")).sent == 1


def test_a_history_larger_than_one_request_goes_in_parts(serve, laptop, monkeypatch):
    server = serve()
    monkeypatch.setattr("inforce.server.gate._LARGER_BODIES", {"events": 2000})
    ann = laptop(server)
    write_files(ann.root, {"docs/long.md": "\n\n".join(f"Room {number} is blue." for number in range(30))})
    ann.ws.ingest()
    for number in range(10):
        ann.ws.decide(f"Desk {number} is taken.")
    assert ann.join(server.url, server.token("ann", "owner")).kept == {"the server takes nothing that large": 1}
    assert len(server.served.view().session_claims()) == 10


def test_the_server_goes_by_an_owners_settings(serve, laptop):
    server = serve()
    ann, wes = laptop(server, "ann"), laptop(server, "wes", "writer")
    for who, days in ((ann, 3), (wes, 5)):
        with open(who.root / "inforce.toml", "a", encoding="utf-8") as file:
            file.write(f"[sessions]\nlapse_days = {days}\n")
        team.exchange(who.checkout)
    assert server.served.settings.lapse_days == 3


def test_what_is_imported_on_a_laptop_reaches_the_server(make_workspace, serve, laptop):
    server, elsewhere = serve(), make_workspace({"docs/logs.md": HANDBOOK})
    elsewhere.accept(elsewhere.claims()[-1].id)
    ann = laptop(server, "ann")
    with team.in_step(ann.checkout):
        export_file.load(ann.checkout, "".join(export_file.export(elsewhere._checkout)).encode(), "export")
    assert states(laptop(server, "bob").ws) == states(elsewhere)
