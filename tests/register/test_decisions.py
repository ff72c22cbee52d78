from datetime import date

import pytest
from markdown_it import MarkdownIt

from inforce import Grouping, RegisterFilter
from inforce.page_views import source_text
from tests.conftest import write_files
from tests.helpers import claim, commit_all, git, page_views

pytestmark = pytest.mark.usefixtures("no_models")

LOGS, TESTS = "Audit logs must be kept for 30 days.", "Tests must finish within 10 minutes."
LEAVE, RENAME = "Staff must take 30 days of leave.", "We renamed Falcon to Kestrel."
FLAKY = "Flaky testing jobs must be retried 2 times."
FILES = {
    "policies/logs.md": f"---\neffective: 2021-01-01\n---\n# Log policy\n\n{LOGS}\n",
    "policies/leave.md": f"---\neffective: 2024-01-01\nscope: Germany\n---\n# Leave policy\n\n{LEAVE}\n",
    "CONTRIBUTING.md": f"# Contributing\n\n## Testing\n\n{TESTS}\n\n## Logs\n\n{LOGS}\n",
    "notes/old.md": "Audit logs must be kept for 90 days.\n",
}


@pytest.fixture
def workspace(make_workspace):
    return make_workspace(FILES)


def quotes(groups):
    return sorted(entry.claim.quote for group in groups for entry in group.entries)


def test_each_filter_narrows_what_is_in_force(workspace):
    workspace.accept(workspace.decide(RENAME).id, "Customers were confused")
    for wanted, expected in [
        (RegisterFilter(), [LOGS, LEAVE, TESTS, RENAME]),
        (RegisterFilter(text="AUDIT contributing"), [LOGS]),
        (RegisterFilter(text="confused"), [RENAME]),
        (RegisterFilter(on=date(2022, 1, 1)), [LOGS, TESTS]),
        (RegisterFilter(after=date(2023, 1, 1)), [LEAVE, RENAME]),
        (RegisterFilter(scope="germany"), [LEAVE]),
        (RegisterFilter(ruled_by=workspace.actor), [RENAME]),
        (RegisterFilter(ruled=False, enforced=False), [LOGS, LEAVE, TESTS]),
        (RegisterFilter(enforced=True), [RENAME]),
    ]:
        assert quotes(workspace.register().groups(wanted)) == expected, wanted


def test_a_sessions_decision_joins_the_topic_that_it_mentions(workspace):
    workspace.decide(FLAKY)
    groups = workspace.register().groups(by=Grouping.TOPIC)
    assert (groups[0].title, quotes(groups[:1])) == ("Testing", [FLAKY, TESTS])


def test_a_heading_is_a_topic_only_where_a_page_is_about_it(make_workspace):
    guide = f"# Releasing\n\n## Steps\n\n{LOGS}\n\n## Testing\n\n{FLAKY}\n"
    workspace = make_workspace(
        {"CONTRIBUTING.md": f"# Contributing\n\n## Testing\n\n{TESTS}\n", "docs/release.md": guide}
    )
    groups = workspace.register().groups(by=Grouping.TOPIC)
    assert {group.title: quotes([group]) for group in groups} == {"Testing": [FLAKY, TESTS], "Releasing": [LOGS]}


def test_paging_reaches_every_group_and_every_row(make_workspace):
    rules = {f"{n}.md": "\n\n".join(f"Desk {n}x{row} must have 2 lamps." for row in range(7)) for n in range(3)}
    views = page_views(make_workspace(rules))

    def screens(group, size):
        start = 0
        while start is not None:
            found = views.screen(RegisterFilter(), Grouping.RECORD, group, start, size)
            yield [(each.key, len(each.rows)) for each in found.groups]
            start = found.next

    assert [*screens(None, 10)] == [[("0.md", 5), ("1.md", 5)], [("2.md", 5)]]
    assert [*screens("1.md", 5)] == [[("1.md", 5)], [("1.md", 2)]]


def test_the_command_lists_and_its_markdown_keeps_text_as_text(workspace, cli):
    odd = "Use <script>, [a](https://example.com) and *.py in 1. @everyone"
    workspace.amend(claim(workspace, TESTS).id, odd, reason="# Too slow")
    assert [each["quote"] for each in cli("decisions", "staff", "leave", "--json", cwd=workspace.root).json] == [LEAVE]
    assert "also in 1 other place" in cli("decisions", cwd=workspace.root).out
    page = MarkdownIt().render(cli("decisions", "--markdown", cwd=workspace.root).out)
    assert odd.replace("<", "&lt;").replace(">", "&gt;").replace("@", "@\u200b") in page
    assert "Why: # Too slow" in page and f"Replaces: {TESTS}" in page and "Still disagrees: Audit" in page
    assert 'href="policies/logs.md#L6"' in page


def test_since_gives_what_the_branch_decided_and_not_what_it_only_moved(workspace, cli):
    root, queue, cache = workspace.root, "The job queue must use PostgreSQL.", "Pages must be cached for 5 minutes."
    record = "# 1. Queue\n\nStatus: {}\n\n## Context\n\nWhy.\n\n## Decision\n\n" + queue
    write_files(root, {"docs/adr/0001-queue.md": record.format("Proposed")})
    commit_all(root)
    workspace.decide(RENAME, "on-main")
    git(root, "switch", "--create", "feature")
    git(root, "mv", "policies/leave.md", "policies/time-off.md")
    write_files(root, {"docs/adr/0001-queue.md": record.format("Accepted")})
    commit_all(root)
    write_files(root, {"CONTRIBUTING.md": f"{FILES['CONTRIBUTING.md']}\n{cache}\n", "copy.md": TESTS})
    workspace.ingest([root])
    workspace.decide(FLAKY, "on-feature")
    assert quotes(workspace.register().groups(since="main")) == [FLAKY, cache, queue]
    assert cli("decisions", "--markdown", "--since", "main", cwd=root).out.startswith("# Decided since main")
    for ref in ("nowhere", "--output=x"):
        refused = cli("decisions", f"--since={ref}", cwd=root)
        assert refused.status == 2 and "no commit" in refused.err


@pytest.mark.parametrize("has_read_main", [True, False])
def test_since_gives_the_rules_that_the_branch_ended(make_workspace, cli, has_read_main):
    workspace = make_workspace()
    root, queue, lamps = workspace.root, "The job queue must use PostgreSQL.", "Desks must have 2 lamps."
    record = "# {}. Queue\n\nStatus: Accepted\n\n{}\n\n## Context\n\nWhy.\n\n## Decision\n\n{}\n".format
    on_main = {"docs/adr/0001-queue.md": record(1, "", queue), "docs/office.md": f"Welcome.\n\n{lamps}\n\n{FLAKY}\n"}
    write_files(root, {**FILES, **on_main})
    if has_read_main:
        workspace.ingest([root])
    commit_all(root)
    git(root, "switch", "--create", "feature")
    git(root, "rm", "policies/leave.md", "CONTRIBUTING.md")
    successor = record(2, "Supersedes ADR 1", "Jobs must be run by cron.")
    write_files(root, {"docs/office.md": f"{FLAKY}\n", "docs/moved.md": TESTS, "docs/adr/0002-cron.md": successor})
    workspace.ingest([root])
    workspace.reject(claim(workspace, FLAKY).id, "It hides faults")
    workspace.export_rulings()
    ended = {each.statement: each.why for each in workspace.register().ended("main")}
    assert ended.pop(FLAKY).endswith("It hides faults")
    assert ended == {LEAVE: "removed", lamps: "removed", queue: "superseded by docs/adr/0002-cron.md"}
    for flags in ([], ["--markdown"]):
        printed = cli("decisions", "lamps", "--since", "main", *flags, cwd=root).out.partition("No longer in force")[2]
        assert lamps in printed and LEAVE not in printed


def test_a_committed_register_is_not_read_back_in(workspace):
    before = workspace.decisions()
    write_files(workspace.root, {"DECISIONS.md": workspace.register().markdown().encode("utf-16")})
    assert not workspace.ingest([workspace.root]).skipped
    assert workspace.decisions() == before and not [each for each in workspace.claims() if each.path == "DECISIONS.md"]


def test_code_comes_from_the_file_that_was_read_without_secrets_or_erased_text(make_workspace):
    text = f"# Keys\n\nA key, then `key`.\n\n```\npassword=hunter2hunter2\n```\n\n{TESTS}\n\n    echo {TESTS}\n"
    workspace = make_workspace({"keys.md": text})
    source = page_views(workspace).source("keys.md")
    assert [block.line for block in source.code] == [6, 11] and "hunter2" not in str(source)
    assert [(part.text, part.marked) for part in source.sentences[0].parts][:2] == [
        ("A key, then ", False),
        ("key", True),
    ]
    workspace.erase(claim(workspace, TESTS).id)
    assert [block.line for block in page_views(workspace).source("keys.md").code] == [6]
    write_files(workspace.root, {"keys.md": f"{text}\nNot read yet."})
    assert page_views(workspace).source("keys.md").code is None


def test_the_queries_for_a_screen_or_a_decision_do_not_grow_with_the_register(make_workspace, monkeypatch):
    def queries(size):
        workspace = make_workspace({f"{n}.md": f"Desk{n} must have 2 lamps." for n in range(size)})
        views, database, asked = page_views(workspace), workspace._checkout.store.database, []
        run = database.run
        monkeypatch.setattr(database, "run", lambda *arguments: asked.append(arguments) or run(*arguments))
        shown = views.screen(RegisterFilter(text="lamps"), Grouping.TOPIC, None, 0, 200)
        views.decision(shown.groups[0].rows[0].excerpt.claim.id)
        workspace.register().markdown()
        return len(asked)

    assert 0 < queries(40) <= queries(2)


def test_a_source_is_shown_around_the_line_with_its_tables_and_no_secret(make_workspace, monkeypatch):
    text = (
        "# Keys\n\nThe password is hunter2hunter2!\n\nOne.\n\nTwo.\n\n| Tier | Limit |\n|---|---|\n| **Free** | 5 |\n"
    )
    views = page_views(make_workspace({"keys.md": text}))
    whole = views.source("keys.md")
    assert "hunter2" not in str(whole) and whole.sentences[-1].cells == ["Free", "5"]
    monkeypatch.setattr(source_text, "MOST_SENTENCES", 2)
    part = views.source("keys.md", 7)
    assert ([each.parts[0].text for each in part.sentences], part.earlier_line) == (["One.", "Two."], 3)
