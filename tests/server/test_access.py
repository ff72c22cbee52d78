import re
from pathlib import Path

import httpx
import pytest
import yaml

from inforce.server.gate import MEGABYTE
from inforce.server.rate import RateLimit
from inforce.server.replies import RefusalError
from inforce.server.sign_in import link
from inforce.store.roles import Role
from inforce.store.tokens import Grant

pytestmark = pytest.mark.usefixtures("no_models")

ROLES = ["reader", "writer", "owner"]
LEAST_ROLE = {
    "reader": """get_workspace ask check list_sources list_claims get_claim list_decisions list_conflicts get_conflict
        get_review list_register list_verdicts list_events export_log list_workspaces metrics""",
    "writer": "ingest create_decision push_events",
    "owner": "create_verdict create_bulk_verdict erase_claim put_settings import_log",
}
NEEDS = {operation: role for role, operations in LEAST_ROLE.items() for operation in operations.split()}
DECISION = {"text": "Logs are kept for 30 days."}


@pytest.fixture
def browser():
    with httpx.Client(trust_env=False, verify=False) as client:
        yield client


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def test_every_route_for_every_role_and_for_tokens_that_must_not_work(database_url, serve, browser):
    server = serve(database=database_url)
    tokens = {role: server.token(role, role) for role in ROLES}
    revoked = server.token("gone", "owner")
    server.served.tokens.revoke("gone")
    stranger = server.host.ensure("22222222-2222-4222-8222-222222222222").tokens.create("owner", Role.OWNER)
    relabelled = f"{tokens['owner'].rpartition('_')[0]}_{stranger.rpartition('_')[2]}"
    paths = browser.get(f"{server.url}/openapi.json").json()["paths"]
    operations = [(method, path, about) for path, methods in paths.items() for method, about in methods.items()]
    assert {about["operationId"] for _, _, about in operations} == {"health", *NEEDS}

    def status(method, path, token):
        url = server.url + re.sub(r"{\w+}", "abcd1234", path.replace("{workspace}", server.workspace))
        return browser.request(method, url, json={}, headers=bearer(token) if token else {}).status_code

    for method, path, about in operations:
        if path == "/healthz":
            assert status(method, path, None) == 200
            continue
        needed = NEEDS[about["operationId"]]
        assert about["security"] == [{"token": [needed]}]
        for token in (None, "nonsense", revoked, relabelled):
            assert status(method, path, token) == 401, path
        assert status(method, path, stranger) == (403 if "{workspace}" in path else 200), path
        for role, token in tokens.items():
            allowed = ROLES.index(role) >= ROLES.index(needed)
            assert status(method, path, token) in ((200, 400, 404, 422) if allowed else (403,)), (path, role)
    assert server.workspace not in browser.get(f"{server.url}/v1/workspaces", headers=bearer(stranger)).text
    assert server.served.store.log.head() == 0


def test_the_page_needs_a_token_and_the_link_signs_in_until_signing_out(serve, browser):
    server = serve()
    assert browser.get(server.url).status_code == 401
    address = link(server.url, server.hosted, Grant("ann", Role.OWNER))
    arrival = browser.get(address)
    cookie = arrival.headers["set-cookie"]
    assert (arrival.status_code, arrival.headers["location"]) == (303, "/")
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie and address.rpartition("=")[2] not in cookie
    page = browser.get(server.url)
    assert page.status_code == 200 and "frame-ancestors 'none'" in page.headers["content-security-policy"]
    browser.post(f"{server.url}/signout", headers={"Origin": server.url})
    assert browser.get(server.url, headers={"Cookie": cookie.partition(";")[0]}).status_code == 401


def test_a_pasted_token_signs_in_with_its_role_until_it_is_revoked(serve, browser):
    server = serve()
    assert browser.post(f"{server.url}/signin", data={"token": "wrong"}).status_code == 401
    assert browser.post(f"{server.url}/signin", data={"token": f" {server.token('rae', 'reader')}\n"}).is_redirect
    assert browser.get(f"{server.url}/v1/workspaces").json()["items"][0]["you"] == {"name": "rae", "role": "reader"}
    server.served.tokens.revoke("rae")
    assert browser.get(server.url).status_code == 401


def test_a_pasted_link_signs_in_and_an_ended_session_can_still_sign_out(serve, browser):
    server = serve()
    address = link(server.url, server.hosted, Grant("ann", Role.OWNER))
    assert browser.post(f"{server.url}/signin", data={"token": address}).is_redirect
    for shown, status in (("owner%20ann", 200), ("owner%20bob", 401)):
        assert browser.get(f"{server.url}/v1/workspaces", headers={"Inforce-Shown-As": shown}).status_code == status
    server.served.tokens.give_back(next(iter(browser.cookies.values())))
    form = browser.post(f"{server.url}/signout", headers={"Origin": server.url}, follow_redirects=True)
    assert "Your token" in form.text


def test_a_service_name_reaches_the_health_check_and_the_api_once_compose_lists_it(serve):
    listed = yaml.safe_load((Path(__file__).parents[2] / "compose.yaml").read_text("utf-8"))
    url = listed["services"]["server"]["environment"]["INFORCE_URL"].split()[-1]
    for server, status in ((serve(), 400), (serve(urls=(url,)), 200)):
        api, named = server.api(), {"Host": "server:7410"}
        assert api.get(f"{server.url}/healthz", headers=named).is_success
        assert api.get("sources", headers=named).status_code == status


def test_a_cookie_changes_nothing_unless_our_own_page_sends_it(serve, browser):
    server = serve()
    browser.get(f"{server.url}/signin", params={"token": server.token("ann", "owner")})
    decisions = f"{server.url}/v1/workspaces/{server.workspace}/decisions"
    for headers in (
        {},
        {"Origin": "https://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": f"http://127.0.0.1:{server.port + 1}"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Mode": "navigate"},
    ):
        assert browser.post(decisions, json=DECISION, headers=headers).json()["code"] == "cross_site"
    assert browser.get(decisions, headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    assert browser.get(server.url, headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}).is_success
    assert server.served.store.log.head() == 0
    assert browser.post(decisions, json=DECISION, headers={"Origin": server.url}).is_success


def test_only_our_own_names_are_answered(serve):
    api = serve(urls=("https://inforce.example",)).api()
    for host in ("elsewhere.example", "localhost.elsewhere.example", "a@localhost", "localhost:x", "192.0.2.1", ""):
        assert api.get("sources", headers={"Host": host}).json()["code"] == "unknown_host"
    for host in ("localhost:80", "[::1]:7410", "INFORCE.example"):
        assert api.get("sources", headers={"Host": host}).is_success


def test_a_server_that_listens_widely_answers_to_addresses_but_not_to_names(serve):
    api = serve(host="0.0.0.0").api()  # the option alone: the socket stays on loopback
    assert api.get("sources", headers={"Host": "192.0.2.1:7410"}).is_success
    assert api.get("sources", headers={"Host": "elsewhere.example"}).status_code == 400


def test_wrong_tokens_and_open_feeds_are_limited(serve, monkeypatch):
    monkeypatch.setattr("inforce.server.access._WRONG_TOKENS_AT_ONCE", 1)
    monkeypatch.setattr("inforce.server.feed._MOST_FEEDS_EACH", 1)
    api, live = serve().api(), {"Accept": "text/event-stream"}
    assert {api.get("sources", headers=bearer("wrong")).status_code for _ in range(20)} == {401, 429}
    with api.stream("GET", "events", headers=live) as feed:
        lines = feed.iter_lines()
        next(lines)
        with api.stream("GET", "events", headers=live) as second:
            assert second.status_code == 429


def test_a_large_body_is_refused_whether_or_not_it_declares_its_length(serve):
    api, json = serve().api(), {"Content-Type": "application/json"}
    assert api.post("decisions", content=b" " * (MEGABYTE + 1), headers=json).status_code == 413
    assert api.post("decisions", content=iter([b" " * MEGABYTE, b" "]), headers=json).status_code == 413
    assert api.post("ingest", content=b"{}" + b" " * MEGABYTE, headers=json).status_code == 200


def test_one_token_past_its_rate_does_not_stop_another(serve):
    server = serve(rate=1)
    eager, calm = server.api("eager"), server.api("calm")
    refusal = next(answer for answer in (eager.get("sources") for _ in range(50)) if not answer.is_success)
    assert (refusal.status_code, refusal.headers["retry-after"]) == (429, "1")
    assert calm.get("sources").is_success


def test_an_allowance_refills_but_never_past_its_burst():
    now = [0]
    limit = RateLimit(rate=1, burst=2, clock=lambda: now[0])
    for now[0], allowed in [(0, 2), (1, 1), (100, 2)]:
        for _ in range(allowed):
            limit.spend("ann")
        with pytest.raises(RefusalError):
            limit.spend("ann")
