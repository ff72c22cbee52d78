import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import write_files
from tests.server.page import project

PATIENCE = 60_000
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def chromium():
    """Not for the whole session: while Playwright is open, no other test on its thread can run an event loop."""
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu", *OFFLINE])


@pytest.fixture
def models():
    """Asked for by a test in which two named choices clash, which only the pair model can see."""


@pytest.fixture
def server(request, serve, tmp_path_factory):
    """With no models, which is quicker, unless the test asks for the ``models`` fixture."""
    if "models" not in request.fixturenames:
        request.getfixturevalue("no_models")
    return serve(project.build(tmp_path_factory.mktemp("project")).root)


@pytest.fixture
def replicas(database_url, serve, no_models):
    """Two servers of one workspace on PostgreSQL, or the embedded one twice."""
    first = serve(database=database_url)
    write_files(first.root, project.FILES)
    api = first.api("loader")
    api.write("ingest", documents=[{"path": path, "text": text} for path, text in project.FILES.items()])
    for session, text in project.DECISIONS:
        api.write("decisions", text=text, session=session)
    return first, serve(first.root, database_url) if database_url else first


@pytest.fixture
def visit(chromium, serve):
    """``visit(server, name, role)`` is a signed-in page. A script error or a request to another host fails the test."""
    contexts, faults = [], []

    def open_page(server, name="owner", role="owner", **options):
        contexts.append(chromium.new_context(**{"viewport": {"width": 1280, "height": 800}} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda sent: sent.url.startswith((server.url, "data:")) or faults.append(sent.url))
        page.goto(f"{server.url}/signin?token={server.token(name, role)}" if name else server.url)
        if name:
            expect(page.locator("#live")).to_have_text("Live")
            expect(page.locator(".loading")).to_have_count(0)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
