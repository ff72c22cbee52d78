import pytest
from playwright.sync_api import expect

from inforce.hook.shared.journal import Journal
from inforce.hook.shared.state import HookState
from tests.server.page.driving import assert_accessible, go, open_item, press, rule

pytestmark = pytest.mark.browser

LOGS, TIMEOUT = "How long do we keep logs?", "What is the payment gateway timeout?"
TAGS = "<img src=x class=planted><script class=planted>document.title='x'</script>"


def test_ask_gives_the_winner_the_rule_and_the_dissent_for_a_day_and_a_scope(server, visit):
    server.api("docs", "writer").write(
        "ingest", documents=[{"path": "docs/policy/eu.md", "text": "In Germany, application logs are kept for 7 days."}]
    )
    page = visit(server, "reader", "reader")
    press(page, "ga")
    expect(page.get_by_label("Question")).to_be_focused()
    page.keyboard.type(f"{LOGS}\n")
    expect(page.locator(".answer mark")).to_have_text("30 days")
    expect(page.locator(".rule")).to_have_text("authority")
    expect(page.locator(".asides li", has_text="on-call.md")).to_contain_text("Guidance, outranked by policy")
    expect(page.locator(".notes")).to_contain_text("docs/policy/eu.md")

    page.get_by_label("On this day").fill("2022-06-01")
    page.get_by_role("button", name="Ask").click()
    expect(page.locator(".answer mark")).to_have_text("180 days")
    expect(page.locator(".answer h2")).to_have_text("In force on 1 Jun 2022")
    page.go_back()
    expect(page.locator(".answer mark")).to_have_text("30 days")
    page.get_by_label("For whom or where").fill("Germany")
    page.keyboard.press("Enter")
    expect(page.locator(".answer mark")).to_have_text("7 days")

    press(page, ["Escape", "g", "t"])
    expect(page.get_by_label("Question")).to_have_value(LOGS)
    go(page, "ask", question=TIMEOUT)
    expect(page.locator(".answer h2")).to_contain_text("Contested")
    assert sorted(page.locator(".asides mark").all_inner_texts()) == ["10 seconds", "30 seconds"]
    go(page, "ask", question="Who waters the plants?")
    expect(page.locator(".answer h2")).to_contain_text("Unknown")


def test_the_timeline_draws_each_answer_after_the_one_that_it_replaced(server, visit):
    page = visit(server, timezone_id="America/Los_Angeles")
    page.locator(".pane").get_by_role("link", name="Timeline").click()
    expect(page.locator(".span b")).to_have_text(["180 days", "90 days", "30 days"])
    expect(page.locator(".period b").first).to_have_text("14 Mar 2022")
    first, second, third = (bar.bounding_box() for bar in page.locator(".span").all())
    for earlier, later in ((first, second), (second, third)):
        assert later["x"] == pytest.approx(earlier["x"] + earlier["width"], abs=1) and later["y"] > earlier["y"]
    expect(page.locator(".handover")).to_have_count(2)
    expect(page.locator(".span[data-kind=now]")).to_contain_text("ADR 19")
    expect(page.locator(".story li").last).to_contain_text("Superseded by docs/adr/0011-shorter-log-retention.md")


def test_health_shows_ages_retired_names_and_hops(server, visit):
    Journal(HookState(str(server.served.local.folder)), "billing").add(("prompted", "codex"), ("captured", "turn"))
    page = visit(server)
    open_item(page, "Falcon → Kestrel")
    rule(page, "a", waiting=4)
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000 + 10 * 86400)
    press(page, "gh")
    expect(page.locator(".meters dd")).to_have_text(["0", "0", "2", "0"])
    files = page.locator(".uses summary")
    expect(files).to_have_text(["docs/runbooks/deploy.md 2 uses", "docs/handbook/on-call.md 1 use"])
    files.last.click()
    (server.root / "docs/runbooks/deploy.md").write_text("Drain Kestrel first.\n", "utf-8")
    expect(files).to_have_count(1)
    expect(page.locator(".uses code")).to_be_visible()
    passed = {"codex": ["Captured"], "mobile-app": ["Captured", "Extracted", "Compared", "Held"]}
    for session, hops in passed.items():
        expect(page.locator(".sessions > li", has_text=session).locator("[data-state=passed] b")).to_have_text(hops)
    page.locator(".sessions > li", has_text="mobile-app").get_by_role("link", name="conflict").click()
    expect(page.locator(".pane h2")).to_have_text("30 seconds or 10 seconds")


def test_html_in_quotes_names_and_reasons_stays_text(serve, visit, no_models):
    server = serve()
    api = server.api("writer", "writer")
    text = f"# Banner `{TAGS}`\n\nAlways put `{TAGS}` there. The banner timeout is 5 seconds.\n"
    api.write("ingest", documents=[{"path": "docs/<b class=planted>.md", "text": text}])
    api.write("decisions", text="The banner timeout is 9 seconds.", session=TAGS)
    api.write("decisions", text=f"The footer must contain {TAGS} on every page.", session="footer")
    page = visit(server)

    def assert_shown_as_text(selector):
        expect(page.locator(selector).filter(has_text=TAGS).first).to_be_visible()
        expect(page.locator(".planted")).to_have_count(0)

    assert_shown_as_text(".around")
    assert_shown_as_text(".side .place")
    press(page, "j")
    assert_shown_as_text(".side .quote")
    page.get_by_label("Reason").fill(TAGS)
    press(page, ["Enter"])
    rule(page, "a", waiting=1)
    go(page, "inbox", tab="verdict")
    assert_shown_as_text(".lede")
    for view, selector in (("ask", ".result .quote"), ("timeline", ".span")):
        go(page, view, question="What must the footer contain?")
        assert_shown_as_text(selector)
    go(page, "ask", question="What is the banner timeout?", scope=TAGS)
    assert_shown_as_text(".answer h2")
    go(page, "decisions", text="footer")
    page.locator(".decision .quote").click()
    assert_shown_as_text(".story p")
    go(page, "decisions", text="banner")
    assert_shown_as_text(".decision .quote")
    page.locator(".decision .place a").first.click()
    assert_shown_as_text(".line")
    go(page, "health")
    assert_shown_as_text(".sessions .place")


def test_a_newcomer_signs_in_and_each_empty_view_says_what_to_do(serve, visit, no_models):
    server = serve()
    page = visit(server, name=None)
    page.keyboard.type("wrong\n")
    expect(page.get_by_role("alert")).to_contain_text("unknown, revoked or expired")
    page.get_by_label("Your token").fill(server.token("owner", "owner"))
    page.keyboard.press("Enter")
    advice = {
        "inbox": "inforce ingest",
        "decisions": "inforce ingest",
        "ask": "own words",
        "timeline": "Ask a question",
        "health": "inforce install",
    }
    expect(page.locator("#live")).to_have_text("Live")
    for view, words in advice.items():
        go(page, view)
        expect(page.locator(".empty").last).to_contain_text(words)
    assert_accessible(page)


def test_the_theme_follows_the_system_until_one_is_chosen_and_keys_can_be_turned_off(server, visit):
    page = visit(server, color_scheme="dark")
    dark, light = "rgb(18, 22, 25)", "rgb(248, 246, 241)"
    expect(page.locator("body")).to_have_css("background-color", dark)
    page.locator("#you").click()
    page.get_by_label("Light").check()
    press(page, ["Escape", "?"])
    page.get_by_label("Use single-key shortcuts").uncheck()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", light)
    expect(page.locator(".row")).to_have_count(5)
    press(page, "j")
    expect(page.locator(".pane h2")).to_have_text("30 days or 90 days")
