import re
from pathlib import Path

import httpx
import pytest

from inforce.server import page
from inforce.server.page import data
from tests.server.page import project

FOLDER = Path(page.__file__).parent


@pytest.fixture
def client(serve, no_models):
    server = serve()
    with httpx.Client(base_url=server.url, trust_env=False, verify=False, timeout=60) as made:
        made.reader = {"Authorization": f"Bearer {server.token('reader', 'reader')}"}
        yield made


def test_data_needs_a_token_and_only_reads(client):
    for route in data.router.routes:
        assert route.methods == {"GET"}
        assert client.get(f"/page{route.path}").status_code == 401
        asked = client.get(f"/page{route.path}?question=Why&claim=abcd&id=abcd&path=a.md", headers=client.reader)
        assert asked.status_code == (404 if route.path in ("/uses", "/verdict", "/decision", "/source") else 200), (
            asked.text
        )


def test_each_view_has_its_data_on_either_database_with_no_folder(database_url, serve, no_models):
    server = serve(database=database_url)
    server.served.local = None
    api = server.api()
    api.write("ingest", documents=[{"path": path, "text": text} for path, text in project.FILES.items()])
    for session, text in project.DECISIONS:
        api.write("decisions", text=text, session=session)
    api.write("verdicts", action="accept", claim=api.read("review")["renames"][0]["id"])

    def read(what):
        return api.read(f"{server.url}/page/{what}", question="How long do we keep logs?")

    assert read("inbox")["totals"] == {"conflict": 2, "proposal": 2, "verdict": 1}
    assert read("answer")["rule"] == "authority"
    assert [period["start"] for period in read("timeline")["periods"]] == ["2022-03-14", "2023-09-01", "2025-02-10"]
    assert sum(bool(session["hops"]["held"]) for session in read("health")["sessions"]) == 2
    assert (read("retired-names")["use_count"], read("retired-names")["from_folder"]) == (3, False)


@pytest.mark.parametrize("query", ["answer?question=+", "answer?question=Why&as_of=soon", "timeline", "inbox?limit=-1"])
def test_a_bad_request_gets_one_line(client, query):
    refused = client.get(f"/page/{query}", headers=client.reader)
    assert refused.status_code in (400, 422) and refused.json()["code"] == "invalid"


def test_static_files_are_public_and_revalidated_and_nothing_else_is_served(client):
    script = client.get("/static/views/inbox.js")
    assert script.headers["content-type"].startswith("text/javascript")
    assert client.get(script.url, headers={"If-None-Match": script.headers["etag"]}).status_code == 304
    assert client.get("/favicon.ico").status_code == 200
    for name in ("", "views", "missing.js", "..%2Ffiles.py", "..%2Findex.html"):
        assert client.get(f"/static/{name}").status_code == 404


def test_no_script_turns_a_string_into_html():
    scripts = list(FOLDER.rglob("*.js"))
    sink = re.compile(r"innerHTML|outerHTML|insertAdjacentHTML|setHTMLUnsafe|document\.write|DOMParser|srcdoc")
    assert scripts and not [path.name for path in scripts if sink.search(path.read_text("utf-8"))]


def test_a_problem_on_the_sign_in_page_stays_text():
    assert "&lt;b&gt;" in page.sign_in_page("<b>")
