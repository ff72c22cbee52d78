import pytest

from tests.conftest import write_files

pytestmark = pytest.mark.usefixtures("no_models")


def record(title, decision, status="Accepted"):
    return f"# {title}\n\nStatus: {status}\n\n## Context\n\nThe shop has grown.\n\n## Decision\n\n{decision}\n"


def listed(workspace):
    return [sorted(claim.path for claim in conflict.claims) for conflict in workspace.conflicts()]


NEW = "docs/adr/0007-search.md"
GIVEN_UP = {NEW: record("7. Replace Findly with Quarry for search", "We will move the catalogue to Quarry.")}
STALE = {"README.md": "# Shop\n\nSearch runs on Findly. Findly is searched by name.\n"}


@pytest.mark.parametrize(
    ("title", "decision"),
    [
        ("Replace Findly with Quarry", "Quarry it is."),
        ("ADR-7: Migrate from Lookout & Findly to Quarry", "Quarry it is."),
        ("Retire Findly", "It goes by the end of the year."),
        ("Remove Findly Search Server", "Remove Findly as an option."),
    ],
)
def test_a_page_goes_by_what_a_records_title_gives_up(make_workspace, title, decision):
    (conflict,) = make_workspace({NEW: record(title, decision)} | STALE).conflicts()
    assert conflict.reason == f"the pages differ on whether Findly is still used: {NEW} gives it up"
    assert {claim.quote for claim in conflict.claims} == {decision, "Search runs on Findly."}
    assert not any(claim.held for claim in conflict.claims)


def test_a_page_goes_by_what_a_superseded_record_chose(make_workspace):
    old = record("2. Search", "We will use Findly for search.", "Superseded by [7](0007-search.md)")
    files = {"docs/adr/0002-search.md": old} | STALE
    replaced = files | {NEW: record("7. Search", "We will use Quarry for search.")}
    assert listed(make_workspace(replaced)) == [["README.md", NEW]]
    narrowed = files | {NEW: record("7. Search", "We will use Quarry for orders. Findly keeps the rest.")}
    assert listed(make_workspace(narrowed)) == []


def test_an_older_record_that_chose_it_is_stale_and_a_later_one_brings_it_back(make_workspace):
    choosing = record("Use Findly for search", "Findly is the cheapest.")
    older = "docs/adr/0002-findly.md"
    assert listed(make_workspace(GIVEN_UP | {older: choosing})) == [[older, NEW]]
    assert listed(make_workspace(GIVEN_UP | STALE | {"docs/adr/0009-findly.md": choosing})) == []


def test_a_mention_that_can_still_be_true_is_not_listed(make_workspace):
    harmless = [
        "Fraud alerts come from Findly.",
        "Search was on Findly until spring.",
        "Never search with Findly.",
        "Findly may serve for a search.",
        "Search logs are in `var/Findly/log`.",
        "Search runs on Findly. We are migrating off Findly.",
        "| Area | Then | Now |\n|---|---|---|\n| Search | Findly | Quarry |",
        "## Examples\n\nSearch runs on Findly.",
    ]
    pages = {f"docs/{number}.md": f"# Shop\n\n{text}\n" for number, text in enumerate(harmless)}
    pages["docs/adr/0003-ranks.md"] = record("3. Rank by sales", "Findly sorts each search by sales.")
    pages["docs/adr/0004-caching.md"] = record("4. Remove Caching", "Every page is built afresh.")
    pages["docs/adr/0005-proxy.md"] = record("5. The proxy is slow: drop it", "Requests go direct.")
    pages["docs/help.md"] = "# Help\n\nLaptops come from IT.\n"
    pages["docs/browser.md"] = "# Browsers\n\nCaching is up to the browser, and its caching is short.\n"
    assert listed(make_workspace(GIVEN_UP | pages)) == []


def test_a_proposal_a_refusal_or_another_components_record_gives_up_nothing(make_workspace):
    files = {NEW: GIVEN_UP[NEW].replace("Accepted", "Proposed"), f"billing/{NEW}": GIVEN_UP[NEW]}
    files["docs/adr/0008-again.md"] = record("8. Replace Findly with Lookout", "We will not change for now.")
    assert listed(make_workspace(files | STALE)) == []


def test_a_later_record_opens_the_conflict_and_correcting_the_page_closes_it(make_workspace):
    workspace = make_workspace(STALE)
    for files, expected in ((GIVEN_UP, 1), ({"README.md": "# Shop\n\nSearch runs on Quarry.\n"}, 0)):
        write_files(workspace.root, files)
        workspace.ingest([workspace.root])
        assert len(workspace.conflicts()) == expected


def test_a_verdict_lasts_when_more_is_read(make_workspace):
    workspace = make_workspace(GIVEN_UP | STALE)
    (conflict,) = workspace.conflicts()
    workspace.resolve(conflict.id, keep=[claim.id for claim in conflict.claims if claim.path == NEW])
    write_files(workspace.root, {"docs/team.md": "# Team\n\nWe meet on Mondays.\n"})
    workspace.ingest([workspace.root])
    assert workspace.conflicts() == []
