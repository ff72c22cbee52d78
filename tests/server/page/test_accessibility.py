"""Every view and every correction, in both themes, on either database: one owner at a desk, and one on a phone."""

import pytest
from playwright.sync_api import expect

from tests.server.page.driving import PHONE, assert_accessible, go, open_item, press, submit

pytestmark = pytest.mark.browser

LOGS, TIMEOUT = "How long do we keep logs?", "What is the payment gateway timeout?"


@pytest.fixture
def owners(replicas, visit):
    return visit(replicas[0], "ann"), visit(replicas[1], "bob", **PHONE)


def follow(page, link, arrival):
    page.locator(link).first.click()
    expect(page.locator(arrival).first).to_be_visible()
    assert_accessible(page)


def open_form(page, button):
    page.get_by_role("button", name=button).click()
    expect(page.locator("dialog.form")).to_be_visible()
    assert_accessible(page)


def test_every_view(replicas, owners):
    api = replicas[0].api("auditor")
    api.write("verdicts", action="accept", claim=api.read("review")["renames"][0]["id"])
    views = [
        ("ask", {"question": LOGS}, ".answer"),
        ("timeline", {"question": LOGS}, ".span"),
        ("timeline", {"question": TIMEOUT}, ".span"),
        ("health", {}, ".uses"),
        ("map", {}, ".node"),
        ("inbox", {"tab": "verdict"}, ".row"),
        ("decisions", {}, ".group"),
    ]
    for page in owners:
        assert_accessible(page)
        for keys in (["*"], ["Escape", "?"]):
            press(page, keys)
            assert_accessible(page)
        press(page, ["Escape"])
        for view, parameters, content in views:
            go(page, view, **parameters)
            expect(page.locator(content).first).to_be_visible()
            assert_accessible(page)
        follow(page, ".decision .quote:has-text('30 days')", ".answer")
        follow(page, ".asides .place a:has-text('on-call.md')", ".line pre")
        follow(page, "#you", "#account")
        follow(page, "#account button", "[name=token]")


def test_every_correction_reaches_the_other_owner(replicas, owners):
    api = replicas[0].api("auditor")
    api.write("ingest", documents=[{"path": "AGENTS.md", "text": "# Rules\n\nNever use `console.log`.\n"}])
    ann, bob = owners
    right = "The payment gateway timeout is 20 seconds."
    corrections = [
        ("30 seconds or 10 seconds", "It is actually", {"The_decision": right}, ann, bob),
        ("Falcon → Kestrel", "Correct the names", {"New_name": "Kestrel Edge"}, bob, ann),
        ("console.log", "Edit the check", {"Where": "web/**"}, ann, bob),
    ]
    for item, button, fields, first, second in corrections:
        for page in owners:
            go(page, "inbox")
            open_item(page, item)
            open_form(page, button)
        submit(first, **fields)
        expect(first.locator("dialog.form")).to_have_count(0)
        submit(second, **fields)
        expect(second.get_by_role("dialog").get_by_role("alert")).to_contain_text("ann" if first is ann else "bob")
        assert_accessible(second)
        second.get_by_role("button", name="Cancel").click()
    assert api.write("check", text="Drain Falcon.")["fixed"] == "Drain Kestrel Edge."

    for page in owners:
        go(page, "inbox")
        open_item(page, "30 days or 90 days")
    assert_accessible(bob)
    ann.get_by_role("button", name="Not a conflict").click()
    expect(bob.get_by_role("alert")).to_contain_text("ann dismissed this")
    assert_accessible(bob)

    for page, other, text in ((ann, bob, "Refunds need a second approver."), (bob, ann, "Badges must be worn.")):
        for each in owners:
            go(each, "decisions")
        open_form(page, "Record a decision")
        submit(page, The_decision=text)
        open_form(page, "Accept…")
        submit(page, Why="Agreed")
        expect(other.locator(".decision", has_text=text)).to_contain_text("Accepted by")
        other.get_by_role("link", name=text).click()
        open_form(other, "Undo the last verdict")
        submit(other)
        expect(page.locator(".answer")).to_contain_text("Nobody has ruled on it")
    actions = [each["verdict"]["action"] for each in api.read("verdicts")["items"]]
    assert actions == ["amend", "amend", "accept", "dismiss", "accept", "undo", "accept", "undo"]
