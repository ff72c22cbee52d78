import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from inforce.bench.cases.policies import policy_case
from inforce.bench.records import BenchRun, TrialRecord
from inforce.bench.trials import Config
from tests.bench.helpers import said

pytestmark = pytest.mark.browser
MARKUP = "</script><img src=x onerror=alert(1)>"
HOPS = {"captured": 0, "extracted": 0.11, "compared": 0.12, "held": 0.25, "delivered": 0.4}


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(chromium, bench, cli, model, out):
    """Opens a report on a scripted governance run and one stored conflict."""
    right = policy_case(1, 0).right
    model.script = lambda request: json.dumps(
        {"answer": right if "Effective" in said(request) else f"unknown {MARKUP}", "conflict": False}
    )
    bench("governance", "--trials", 6, "--arms", "baseline,dates", *model.flags)
    detail = {"turns": ["43", "16"], "statements": ["43", "16"], "reason": "", "told": ["", MARKUP], "hops": HOPS}
    tags = {"arm": "conflicting", "kind": "another value"}
    BenchRun.start(out, Config(suite="conflict", trials=1, arms=("conflicting",))).append(
        TrialRecord(
            key="0", case=0, tags=tags, outcome="held and delivered", seconds=1, facts={"whole": True}, detail=detail
        )
    )
    asked = len(model.requests)
    assert cli("bench", "report", out).status == 0 and len(model.requests) == asked
    pages, trouble = [], []

    def open_page(**options):
        pages.append(page := chromium.new_page(**options))
        page.on("pageerror", lambda error: trouble.append(error.message))
        page.on("request", lambda request: request.url.endswith("report.html") or trouble.append(request.url))
        page.goto((out / "report.html").as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not trouble


def test_charts_carry_counts_and_intervals_and_fit_a_phone(visit):
    page = visit(viewport={"width": 375, "height": 700})
    expect(page.locator("[data-measure=accuracy] .bar", has_text="baseline")).to_contain_text("1 of 6 (3 to 56.4%)")
    expect(page.locator("#conflict .note")).to_contain_text("No model was tested")
    expect(page.locator("#governance .note, img")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_the_same_cards_gain_their_dates_and_the_recorded_answer_changes(visit):
    figure = visit(reduced_motion="reduce").locator(".replay.dates")
    cards = figure.locator(".card").element_handles()
    expect(figure.locator(".label:visible")).to_have_count(0)
    expect(figure.locator(".answer:visible blockquote")).to_have_text(f"unknown {MARKUP}")
    figure.get_by_role("button", name="With dates").press("Enter")
    expect(figure.locator(".label:visible")).to_have_count(2)
    expect(figure.locator(".answer:visible blockquote")).to_have_text(policy_case(1, 0).right)
    assert [card.evaluate("card => card.isConnected") for card in cards] == [True, True]


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_the_governing_card_itself_moves_down_and_stillness_is_respected(visit, motion, moves):
    figure = visit(reduced_motion=motion).locator(".replay.position")
    card = figure.locator(".governs").element_handle()
    click = "button => (button.click(), document.getAnimations().length > 0)"
    for name, place in (("Middle", 2), ("Last", 4), ("First", 0)):
        assert figure.get_by_role("button", name=name).evaluate(click) is moves
        assert card.evaluate("card => [...card.parentNode.children].indexOf(card)") == place


def test_a_conflict_plays_hop_by_hop_with_its_recorded_times(visit):
    page = visit(reduced_motion="reduce")
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    figure = page.locator(".replay.hops")
    figure.get_by_role("button", name="Play").click()
    for hop, seconds in HOPS.items():
        expect(figure.locator("[aria-pressed=true]")).to_have_text(hop.capitalize())
        expect(figure.locator(".answer:visible")).to_contain_text(f"{seconds:.2f} s")
        expect(figure.locator("[data-label=Held]:visible")).to_have_count(2 * (hop in ("held", "delivered")))
        page.clock.run_for(2400)
