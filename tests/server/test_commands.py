"""`serve`, `token` and `join`."""

import socket

import httpx
import pytest

from inforce.ledger import membership
from inforce.team import outage_notices
from tests.postgres import free_port
from tests.server.sample import THIRTY, TWENTY
from tests.serving import Api, Laptop, in_home, server_process

pytestmark = pytest.mark.usefixtures("no_models")


def refusal(result):
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1), result
    return result.err


def test_serve_needs_no_set_up_and_its_link_signs_in(make_workspace, cli):
    ws = make_workspace()
    with server_process(ws.root) as server, httpx.Client(trust_env=False, follow_redirects=True) as browser:
        assert server.url.startswith("http://127.0.0.1:")
        assert browser.get(server.sign_in).is_success
        token = cli("token", "create", "wes", "--role", "writer", cwd=ws.root).out.removesuffix("\n")
        with Api(server.url, ws._checkout.workspace, token) as api:
            claim = api.write("decisions", text=TWENTY)
            assert [each.id for each in ws.claims()] == [claim["id"]]
            assert [each["name"] for each in cli("token", "list", "--json", cwd=ws.root).json] == ["wes"]
            assert cli("token", "revoke", "wes", cwd=ws.root).status == 0
            assert api.get("claims").status_code == 401


def test_a_team_on_a_server_with_no_workspace_at_hand(database_url, make_workspace, cli, tmp_path, monkeypatch):
    original, database = make_workspace().root, ["--database", database_url] if database_url else []
    ann, bob = Laptop(tmp_path / "ann", original), Laptop(tmp_path / "bob", original)

    def on(laptop, *arguments):
        with in_home(laptop.home):
            return cli(*arguments, cwd=laptop.root)

    with server_process(tmp_path, *database) as server:
        assert server.sign_in is None
        on(ann, "decide", TWENTY, "--session", "a")
        for laptop, name, role in ((ann, "ann", "owner"), (bob, "bob", "writer")):
            monkeypatch.setenv(
                "INFORCE_TOKEN", cli("token", "create", name, "--role", role, *database, cwd=original).out
            )
            assert f"as {name}" in on(laptop, "join", f"{server.url}/").out
        assert on(bob, "decide", THIRTY, "--session", "b", "--json").json["held"]
        (conflict,) = on(ann, "conflicts", "--json").json
        assert "Only an owner" in refusal(on(bob, "resolve", conflict["id"], "--keep", "none"))
        assert on(ann, "resolve", conflict["id"], "--keep", "none").status == 0
        assert on(bob, "conflicts", "--json").json == []
    offline = on(bob, "claims", "--json")
    assert (offline.status, len(offline.json)) == (0, 2) and "Cannot reach" in offline.err
    assert "Cannot reach" in refusal(on(ann, "undo"))
    assert on(bob, "join", "--leave").status == 0 and on(bob, "claims").err == ""
    assert not any(b"inforce_" in file.read_bytes() for file in ann.root.rglob("*") if file.is_file())


def test_sync_does_not_wait_out_an_earlier_timeout(serve, laptop, cli):
    server = serve()
    ann = laptop(server, "ann")
    outage_notices.timed_out(ann.checkout)
    ann.ws.decide(TWENTY)
    with in_home(ann.home):
        assert "team server" not in cli("sync", cwd=ann.root).err
    assert server.served.store.log.head() == 1


def test_a_join_that_fails_changes_nothing(serve, make_workspace, laptop, cli, monkeypatch):
    server = serve()
    ann, token = laptop(server), server.token("ann", "owner")
    stranger = cli("token", "create", "ann", "--role", "owner", cwd=make_workspace().root).out
    for url, given, cause in [
        (server.url, "", "INFORCE_TOKEN"),
        (server.url, "nonsense", "INFORCE_TOKEN"),
        (server.url, stranger, "not this one"),
        (server.url, token[:-8] + "0" * 8, "does not know this token"),
        (f"http://127.0.0.1:{free_port()}", token, "Cannot reach"),
        (server.url.replace("//", "//ann:secret@"), token, "address"),
        (server.url.removeprefix("http://"), token, "address"),
    ]:
        monkeypatch.setenv("INFORCE_TOKEN", given)
        with in_home(ann.home):
            assert cause in refusal(cli("join", url, cwd=ann.root))
    assert membership.read(ann.checkout.folder) is None


def test_what_stops_a_server_from_starting_is_named(cli, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in refusal(cli("serve", "--port", taken.getsockname()[1], cwd=tmp_path))
    for option, value, cause in [
        ("--database", "mysql://127.0.0.1/x", "postgresql://"),
        ("--database", f"postgresql://127.0.0.1:{free_port()}/x", "Cannot connect"),
        ("--webhook", "hooks.example", "https://"),
    ]:
        assert cause in refusal(cli("serve", "--port", 0, option, value, cwd=tmp_path))
    assert "--workspace" in refusal(cli("token", "create", "ann", "--role", "owner", cwd=tmp_path))
    assert "UUID" in refusal(cli("token", "list", "--workspace", "../up", cwd=tmp_path))
