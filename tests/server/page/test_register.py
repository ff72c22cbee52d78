import pytest
from playwright.sync_api import expect

from tests.server.page.driving import PHONE, assert_accessible, go, open_item, press, rule, states, submit

pytestmark = pytest.mark.browser

LOGS = "Application logs are kept for 30 days."


def in_force(api):
    return [entry["claim"]["quote"] for entry in api.read("register")["items"]]


def test_from_a_search_to_a_decision_its_line_and_the_map(server, visit):
    filler = "".join(f"Step {number} is described elsewhere.\n\n" for number in range(80))
    text = f"# Releases\n\n{filler}| Branch | Rule |\n|---|---|\n| main | Releases must wait 2 days |\n"
    server.api("docs", "writer").write("ingest", documents=[{"path": "docs/releases.md", "text": text}])
    page = visit(server, "reader", "reader")
    press(page, "gd")
    expect(page.locator(".group").first).to_be_visible()
    press(page, "/")
    page.keyboard.type("logs kept")
    expect(page.locator(".decision .quote")).to_have_text([LOGS])
    page.get_by_label("In force on").fill("2022-06-01")
    expect(page.locator(".decision .quote")).to_contain_text(["180 days"])
    page.reload()
    page.get_by_label("In force on").fill("")
    page.get_by_role("link", name=LOGS).click()
    expect(page.locator(".answer h2")).to_have_text("In force")
    expect(page.locator(".asides", has_text="What disagrees")).to_contain_text("on-call.md")
    expect(page.locator(".asides", has_text="supersedes")).to_contain_text("ADR 11")
    expect(page.locator("main button")).to_have_count(0)

    go(page, "decisions", text="releases wait")
    page.locator(".decision .place a").click()
    expect(page.locator(".text [aria-current] .cells span")).to_have_text(["main", "Releases must wait 2 days"])
    expect(page.locator(".text [aria-current]")).to_be_in_viewport()

    [command] = server.api("auditor").read("claims", text="handover --to")["items"]
    go(page, "source", path=command["path"], line=command["line"], claim=command["id"])
    expect(page.locator(".text").get_by_text("pager handover")).to_have_attribute("aria-current", "location")
    expect(page.locator(".line code")).to_have_text("pager")
    expect(page.locator("h2:text-is('Commands') + .line pre")).to_have_text("pager handover --to <name>")

    go(page, "map")
    expect(page.locator(".node b")).to_contain_text(["ADR 4", "ADR 11", "ADR 19"])
    lefts = [node.bounding_box()["x"] for node in page.locator(".node").all()]
    assert lefts == sorted(set(lefts)) and page.locator(".family path").count() == 2


def test_two_owners_correct_at_once_and_each_is_told_of_the_other(replicas, visit):
    ann, bob, api = visit(replicas[0], "ann"), visit(replicas[1], "bob", **PHONE), replicas[0].api("auditor")
    right = "The payment gateway timeout is 20 seconds."
    for page in (ann, bob):
        open_item(page, "30 seconds or 10 seconds")
        page.get_by_role("button", name="It is actually").click()
    submit(ann, The_decision=right, Why="We measured it")
    expect(ann.locator(".toast")).to_contain_text("Amended")
    submit(bob, The_decision=right.replace("20", "15"))
    expect(bob.get_by_role("dialog").get_by_role("alert")).to_contain_text("by ann")
    expect(bob.get_by_label("The decision")).to_have_value(right.replace("20", "15"))
    assert right in in_force(api)

    bob.get_by_role("button", name="Cancel").tap()
    go(bob, "decisions", ruler="ann")
    bob.get_by_role("link", name=right).tap()
    expect(bob.locator(".asides", has_text="What it replaced").locator("mark")).to_have_count(2)
    bob.get_by_role("button", name="Reject").tap()
    submit(bob)
    expect(bob.locator(".answer h2")).to_contain_text("Not in force")
    press(ann, "u")
    expect(ann.locator(".toast")).to_contain_text("Nothing was undone: bob has ruled on this since")

    go(ann, "inbox", tab="verdict")
    open_item(ann, "bob rejected this")  # the list may learn of it only after it has opened its first item
    expect(ann.locator(".pane h2")).to_have_text("bob rejected this")
    press(ann, "u")
    expect(ann.get_by_role("dialog")).to_contain_text("Undo the verdict of bob?")
    assert right not in in_force(api)
    submit(ann)
    expect(bob.locator(".answer h2")).to_have_text("In force")
    press(bob, "u")
    expect(bob.locator(".toast")).to_contain_text("ann has already undone it")


@pytest.mark.usefixtures("models")
def test_misreadings_are_dismissed_names_are_corrected_and_a_writer_only_proposes(server, visit):
    page, api = visit(server), server.api("auditor", "reader")
    rule(page, "d", waiting=4)
    assert states(api, "on-call 90 days") == {"Application logs are kept for 90 days.": "standing"}
    open_item(page, "Falcon → Kestrel")
    rule(page, "r", waiting=3)
    assert list(states(api, "renamed Falcon").values()) == ["standing"]
    rule(page, "u", waiting=4)
    press(page, "e")
    submit(page, New_name="Kestrel Edge")
    expect(page.locator(".row")).to_have_count(3)
    assert api.write("check", text="Drain Falcon.")["fixed"] == "Drain Kestrel Edge."

    writer = visit(server, "wes", "writer")
    go(writer, "decisions", text="job queue")
    writer.locator(".decision .quote").click()
    writer.get_by_role("button", name="Propose a correction").click()
    submit(writer, The_decision="We will use Redis for the job queue.")
    expect(writer.locator(".answer h2")).to_contain_text("Held")
    expect(page.locator(".row", has_text="PostgreSQL or Redis")).to_be_visible()


def test_a_check_is_shown_before_it_counts_and_can_be_narrowed_dropped_and_brought_back(server, visit):
    api = server.api("auditor")
    api.write("ingest", documents=[{"path": "AGENTS.md", "text": "# Rules\n\nNever use `console.log`.\n"}])

    def denied():
        return [
            path
            for path in ("web/a.js", "tools/b.js")
            if api.write("check", text="console.log(1)", path=path)["findings"]
        ]

    page = visit(server)
    go(page, "inbox", tab="check")
    expect(page.locator(".offer")).to_contain_text("Denies console.log")
    assert denied() == []
    rule(page, "a", waiting=0)
    assert denied() == ["web/a.js", "tools/b.js"]

    go(page, "decisions", enforced="true")
    page.get_by_role("link", name="console.log").click()
    page.get_by_role("button", name="Edit the check").click()
    assert_accessible(page)
    page.get_by_label("Kind").select_option("pattern")
    submit(page, What="(")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("regular expression")
    page.get_by_label("Kind").select_option("call")
    submit(page, What="console.log", Where="web/**")
    expect(page.locator(".checks")).to_contain_text("in web/**")
    assert denied() == ["web/a.js"]

    page.get_by_role("button", name="Edit the check").click()
    page.get_by_role("button", name="Remove this check").click()
    submit(page)
    expect(page.locator(".checks")).to_contain_text("None")
    assert denied() == []
    press(page, "u")
    expect(page.locator(".checks")).to_contain_text("in web/**")
