import pytest
from playwright.sync_api import expect

from inforce import Workspace
from tests.conftest import write_files
from tests.server.page.driving import PHONE, go, open_item, press, rule, states

pytestmark = pytest.mark.browser

LONG, SHORT = (f"The payment gateway timeout is {seconds} seconds." for seconds in (30, 10))


def timeout_conflict(api):
    return next(each for each in api.read("conflicts")["items"] if each["claims"][0]["quote"] == LONG)


def test_a_conflict_is_shown_in_context_ruled_with_one_key_and_undone(server, visit):
    page, api = visit(server), server.api("auditor", "reader")
    expect(page).to_have_title("(5) Inbox · inforce")
    policy, handbook = page.locator(".side").all()
    assert policy.bounding_box()["y"] == handbook.bounding_box()["y"]
    expect(page.locator(".side mark")).to_have_text(["30 days", "90 days"])
    expect(policy).to_contain_text("In force")
    expect(policy).to_contain_text("Personal data is masked")
    expect(handbook).to_contain_text("Export what the post-mortem needs")

    press(page, "jw")
    page.keyboard.type("Phones give up by 12 seconds")  # it has keys that would rule outside the field
    page.keyboard.press("Enter")
    rule(page, "2", waiting=4)
    expect(page.locator(".toast")).to_contain_text("Kept “10 seconds”")
    assert states(api, "gateway timeout") == {LONG: "rejected", SHORT: "accepted"}
    [given] = api.read("verdicts")["items"]
    assert (given["actor"], given["verdict"]["reason"]) == ("owner", "Phones give up by 12 seconds")
    expect(page.locator(".pane h2")).to_have_text("Falcon → Kestrel")
    expect(page.locator(".lede")).to_contain_text("The old name has 3 uses")
    expect(page.get_by_label("Reason")).to_have_value("")

    for key, state in (("b", "accepted"), ("n", "rejected")):
        rule(page, "u", waiting=5)
        expect(page.locator(".pane h2")).to_have_text("30 seconds or 10 seconds")
        rule(page, key, waiting=4)
        assert states(api, "gateway timeout") == {LONG: state, SHORT: state}

    page.reload()
    page.get_by_role("link", name="Ruled").click()
    expect(page.locator(".pane h2")).to_have_text("You resolved this")
    page.get_by_role("button", name="Undo this verdict").click()
    expect(page.get_by_text("No verdicts yet")).to_be_visible()
    assert states(api, "gateway timeout") == {LONG: "proposed", SHORT: "proposed"}


def test_bulk_verdicts_reach_what_they_fit_and_one_undo_takes_them_back(server, visit):
    page, api = visit(server), server.api("auditor", "reader")
    press(page, "*")
    expect(page.locator(".pane h2")).to_have_text("5 selected")
    rule(page, "a", waiting=2)
    assert [each["verdict"]["action"] for each in api.read("verdicts")["items"]] == ["accept"]
    rule(page, "f", waiting=1)
    assert api.write("ask", question="How long do we keep logs?")["governing"]["state"] == "accepted"
    expect(page.locator(".row")).to_contain_text("30 seconds or 10 seconds")
    rule(page, "u", waiting=2)
    page.reload()
    expect(page.locator(".row")).to_have_count(2)
    rule(page, "u", waiting=5)
    assert api.read("claims", state="accepted")["total"] == 0

    press(page, ["Escape", "/"])
    page.keyboard.type("invoices")
    expect(page.locator(".row")).to_have_count(1)
    press(page, ["Enter", "x"])
    rule(page, "r", waiting=0)
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    assert list(states(api, "invoices").values()) == ["rejected"]


@pytest.mark.usefixtures("models")
def test_news_arrives_live_and_an_item_that_another_owner_closed_takes_no_key(server, visit):
    page, other = visit(server), server.api("second-owner")
    open_item(page, "30 seconds or 10 seconds")
    page.get_by_label("Reason").fill("Half a thought")
    other.write("decisions", text="We will use Redis for the job queue.", session="mailer")
    expect(page.locator(".row", has_text="PostgreSQL or Redis")).to_be_visible()
    expect(page.get_by_label("Reason")).to_be_focused()
    expect(page.get_by_label("Reason")).to_have_value("Half a thought")

    conflict = timeout_conflict(other)
    keep = [conflict["claims"][0]["id"]]
    other.write("verdicts", action="resolve", conflict=conflict["id"], keep=keep, reason="The bank is slow")
    expect(page.get_by_role("alert")).to_contain_text("second-owner resolved this first. “The bank is slow”")
    expect(page.locator(".side .chip")).to_have_text(["Accepted", "Rejected"])
    page.keyboard.type(", just an urban number 1")  # each of these would move, rule or undo outside the field
    expect(page.get_by_label("Reason")).to_have_value("Half a thought, just an urban number 1")
    press(page, ["Enter", "2", "j"])
    expect(page.locator(".pane h2")).to_have_text("PostgreSQL or Redis")
    expect(page.locator(".row")).to_have_count(4)
    assert other.read("verdicts")["total"] == 1


@pytest.mark.usefixtures("models")
def test_a_reason_outlasts_a_proposal_that_becomes_a_conflict_and_a_selection_outlasts_a_look(server, visit):
    page, other = visit(server), server.api("second-owner")
    open_item(page, "PostgreSQL")
    page.get_by_label("Reason").fill("We run")
    other.write("decisions", text="We will use Redis for the job queue.", session="mailer")
    expect(page.get_by_role("alert")).to_contain_text("now part of another item")
    page.keyboard.type(" it already, just ask")
    page.get_by_role("link", name="Open it").click()
    expect(page.locator(".pane h2")).to_have_text("PostgreSQL or Redis")
    expect(page.get_by_label("Reason")).to_have_value("We run it already, just ask")
    assert other.read("verdicts")["total"] == 0

    for words in ("Invoices", "Kestrel"):
        page.get_by_role("checkbox", name=words).check()
    open_item(page, "30 seconds or 10 seconds")
    page.get_by_role("button", name="Rule on them").click()
    page.get_by_label("Reason").fill("Agreed on Monday")
    press(page, ["Enter"])
    rule(page, "a", waiting=3)
    expect(page.get_by_label("Reason")).to_have_value("")


def test_a_link_survives_signing_in_and_a_tab_follows_a_sign_in_from_another(server, visit):
    page = visit(server, name=None)
    page.goto(f"{server.url}/#/inbox?item={timeout_conflict(server.api())['id']}")
    page.get_by_label("Your token").fill(server.token("first", "owner"))
    page.keyboard.press("Enter")
    expect(page.locator(".pane h2")).to_have_text("30 seconds or 10 seconds")
    page.context.new_page().goto(f"{server.url}/signin?token={server.token('second', 'owner')}")
    expect(page.locator("#you .name")).to_have_text("second")


def test_an_owner_who_has_not_heard_yet_is_told_who_ruled_first(server, visit):
    page, other = visit(server), server.api("second-owner")
    page.route("**/events?*", lambda route: route.abort())
    page.reload()
    expect(page.locator(".row")).to_have_count(5)
    other.write("verdicts", action="resolve", conflict=timeout_conflict(other)["id"], keep=[])
    press(page, "j1")
    expect(page.locator(".toast")).to_contain_text("already resolved by second-owner")
    expect(page.get_by_role("alert")).to_contain_text("second-owner resolved this first")
    assert states(other, "gateway timeout") == {LONG: "rejected", SHORT: "rejected"}


def test_a_held_key_a_double_click_and_a_lost_answer_each_give_one_verdict(server, visit):
    page, api = visit(server), server.api("auditor", "reader")
    page.keyboard.down("1")
    expect(page.locator(".row")).to_have_count(4)
    page.keyboard.down("1")
    page.keyboard.up("1")
    page.get_by_role("button", name="Both hold").dispatch_event("click", {"detail": 2})

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    open_item(page, "Falcon → Kestrel")
    page.route("**/verdicts", lose_the_answer, times=1)
    rule(page, "a", waiting=3)
    expect(page.locator(".toast")).to_contain_text("Accepted.")
    assert [each["verdict"]["action"] for each in api.read("verdicts")["items"]] == ["resolve", "accept"]


def test_an_edit_of_an_accepted_sentence_shows_both_versions(serve, visit, make_workspace, no_models):
    workspace = make_workspace({"docs/releases.md": "# Releases\n\nEvery release needs a signed changelog entry.\n"})
    workspace.accept(workspace.claims()[0].id)
    write_files(workspace.root, {"docs/releases.md": "# Releases\n\nEvery release needs a signed changelog note.\n"})
    workspace.ingest([workspace.root])
    page = visit(serve(workspace.root))
    expect(page.locator(".side h3")).to_have_text(["As accepted", "As it reads now"])
    expect(page.locator(".side mark")).to_have_text(["entry", "note"])
    rule(page, "a", waiting=0)
    expect(page.get_by_text("All settled")).to_be_visible()
    accepted = [claim.quote for claim in Workspace.open(workspace.root).claims() if claim.state == "accepted"]
    assert accepted == ["Every release needs a signed changelog note."]


def test_an_erased_text_leaves_a_page_that_is_open_on_it(server, visit):
    page, other = visit(server), server.api("second-owner")
    open_item(page, "Invoices")
    other.delete(f"claims/{other.read('claims', text='invoices')['items'][0]['id']}").raise_for_status()
    expect(page.locator(".toast")).to_contain_text("not in the list")
    assert "Invoices" not in page.content()


@pytest.mark.parametrize("role", ["reader", "writer"])
def test_only_owners_see_ways_to_rule(server, visit, role):
    page, sent = visit(server, role, role), []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    expect(page.locator(".pane")).to_contain_text(f"you are signed in as a {role}")
    offered = ["Propose a correction…e"] if role == "writer" else []
    expect(page.locator("main").locator("button:visible, [type=checkbox]")).to_have_text(offered)
    press(page, "1bndx*aujj?")
    expect(page.locator(".pane h2")).to_have_text("Falcon → Kestrel")
    expect(page.get_by_role("dialog").locator("h3")).to_have_text(["Move"])
    assert not sent


def test_a_phone_shows_the_list_or_one_item(server, visit):
    page = visit(server, **PHONE)
    expect(page.locator(".pane")).to_be_hidden()
    page.locator(".row a", has_text="30 seconds").tap()
    expect(page.locator(".queue")).to_be_hidden()
    expect(page.get_by_label("Reason")).to_be_in_viewport()
    page.get_by_role("button", name=SHORT).tap()
    expect(page.locator(".pane h2")).to_have_text("Falcon → Kestrel")
    page.go_back()
    for words in ("Invoices", "Kestrel"):
        page.get_by_role("checkbox", name=words).tap()
    page.get_by_role("button", name="Accept (2)").tap()
    expect(page.locator(".row")).to_have_count(2)
    assert server.api("auditor", "reader").read("claims", state="accepted")["total"] == 3


def test_the_page_rides_out_a_restart_and_ends_with_its_token(server, visit):
    page = visit(server)
    server.stop()
    expect(page.locator("#live")).to_have_text("Reconnecting")
    Workspace.open(server.root).decide("Refunds need a second approver.", "refunds")
    server.start()
    expect(page.locator(".row")).to_have_count(6)
    go(page, "inbox", item="c-00000000")
    expect(page.locator(".toast")).to_contain_text("not in the list")
    server.served.tokens.revoke("owner")
    expect(page.get_by_label("Your token")).to_be_visible()
