"""Text that is in a file, and yet not in force."""

from datetime import date

import pytest

from inforce.documents.reader import read
from tests.conftest import write_files

KEPT, OLD = "Thumbnails are 256 pixels wide.", "Uploads are capped at 10 MB."


def body(text, name="files.md"):
    return [passage.quote for passage in read(text.encode(), name).passages if passage.role == "body"]


@pytest.mark.parametrize(
    "part",
    [
        f"## Size\n\n> Superseded by ADR-0002.\n\n{OLD}\n\n### Videos\n\nVideos are capped at 5 MB.",
        f"## Size\n\n{OLD}\n\n*Superseded by [ADR-0002](0002-bigger.md).*",
        f"## Size\n\n**Note:** This section is deprecated.\n\n{OLD}",
        f"## Size\n\nThis decision was withdrawn on 3 May 2024.\n\n{OLD}",
        f"## Size\n\nStatus: Deprecated\n\n{OLD}",
        f"## Size\n\n### Status\n\nSuperseded\n\n### Rule\n\n{OLD}",
        f"## Size\n\n- Superseded by: ADR-0002\n\n{OLD}",
        f'## Size\n\n!!! warning "Deprecated"\n    No longer applies.\n\n{OLD}',
        f"## Size\n\n!!! deprecated\n    See the handbook.\n\n{OLD}",
        f"## Size\n\n:::caution Deprecated\nThis section no longer applies.\n:::\n\n{OLD}",
        f"## Size (superseded)\n\n{OLD}",
        f"## [Proposed] Size\n\n{OLD}",
        f"| Rule | Owner |\n|-|-|\n| ~~{OLD}~~ | Web team |",
        f"## ~~Size~~\n\n{OLD}",
        f"## DEPRECATED\n\n{OLD}",
        f"## Retired rules\n\n- {OLD}",
        f"- {OLD} Superseded by ADR-0002.",
        f"- {OLD} (Deprecated)\n  - Videos too.",
        f"- **Deprecated:** {OLD}",
        f"- {OLD} (Draft)",
        f"- Proposed: {OLD}",
        f"- {OLD} Deprecated. Ask the web team.",
        f"- [WITHDRAWN] {OLD}",
        "- Tag images with -t latest. (Deprecated)",
        f"- {OLD}\n  - Status: Superseded",
        f"Deprecated:\n\n- {OLD}",
        f"{OLD} Obsolete.",
        f"| Rule | Status |\n|-|-|\n| {OLD} | Withdrawn |",
        f"~~{OLD}~~",
        f"~~{OLD} Videos are too. So are fonts~~ (dropped in May)",
        f"- Size: <s>{OLD}</s>",
        f"- [x] ~~{OLD}~~",
        f"<del>{OLD}</del>",
        f"<DEL>{OLD}</DEL>",
        f"<del>\n\n{OLD}\n\n</del>",
        f"| What | Rule |\n|-|-|\n| Size | ~~{OLD}~~ |",
        f"* [2. {OLD}](0002-size.md)\n* [ADR-3](0003-fonts.md) - Fonts are hosted here.",
        f"1. [{OLD}](#size)",
        f"| No | Title |\n|-|-|\n| [2](adr/0002-size.md) | {OLD} |",
    ],
)
@pytest.mark.parametrize("status", ["", "Status: Accepted"])
def test_only_that_part_leaves_force(status, part):
    text = f"# Files\n\n{status}\n\n{KEPT}\n\n{part}\n"
    assert read(text.encode(), "files.md").header.status == ("standing" if status else None)
    assert body(text) == [KEPT]


@pytest.mark.parametrize(
    ("field", "status"),
    [
        ("**Replaced by**: DOC-280", "retired"),
        ("Superseded by: [Files](new.md)", "retired"),
        ("Deprecated: yes", "retired"),
        ("Draft: true", "proposed"),
    ],
)
@pytest.mark.parametrize("above", ["", "- ID: DOC-382\n", "People attach files.\n\n", "## Metadata\n\n"])
def test_a_header_that_is_a_list_speaks_for_the_file_though_the_rules_go_on_in_that_list(above, field, status):
    text = f"# Files\n\n{above}- {field}\n\n- {OLD}\n- {KEPT}\n"
    assert read(text.encode(), "files.md").header.status == status


def test_the_first_section_can_be_the_retired_one():
    text = f"# Files\n\n## Size\n\nStatus: Superseded by ADR-2\n\n{OLD}\n\n## Thumbnails\n\n{KEPT}"
    header = read(text.encode(), "files.md").header
    assert (header.status, header.partly_replaced_by, body(text)) == (None, ("ADR-2",), [KEPT])


@pytest.mark.parametrize(
    "section",
    ["## Decision\n\n> Superseded by ADR-2.", "## Moving on\n\nThis ADR is superseded by ADR-2."],
)
def test_a_notice_about_the_whole_record_retires_it_wherever_it_stands(section):
    text = f"# 1. Files\n\nStatus: Accepted\n\n## Context\n\nPeople attach files.\n\n{section}\n\n{OLD}"
    assert read(text.encode(), "0001-files.md").header.status == "retired"


@pytest.mark.parametrize(
    "rule",
    [
        "Never use `moment` (deprecated).",
        "Laptops are leased. Replaced by IT every three years.",
        "Archived",
        "Keep ~5 or ~6 copies in ~/a and ~/b, and never write `~~this~~`.",
        "[Testing](testing.md): always run the whole suite.",
        "[ruff](https://example.org/ruff)",
    ],
)
def test_an_item_that_only_looks_retired(rule):
    text = f"# Files\n\n- {KEPT}\n- {rule}\n"
    assert read(text.encode(), "files.md").header.status is None
    assert " ".join(body(text)) == f"{KEPT} {rule}"


@pytest.mark.parametrize(
    ("opening", "status"),
    [
        ("| Status | Meaning |\n|-|-|\n| Deprecated | Do not use |\n| Active | Supported |", None),
        ("- Active: supported\n- Deprecated: do not use", None),
        ("- Approved by: Ann\n- Deprecated: see the handbook", "retired"),
        ("- Draft\n- Sent\n- Archived", None),
        ("Tickets are:\n\n- In progress\n- Blocked\n- Done", None),
        ("Expired\n: A card that is past its date.", None),
        ("- Draft\n- Ann Lee\n- 4 March 2024", "proposed"),
        ("_Kept for historical reference only._", "retired"),
    ],
)
def test_a_list_of_what_statuses_mean_is_no_status(opening, status):
    assert read(f"# Files\n\n{opening}\n\n{KEPT}\n".encode(), "files.md").header.status == status


@pytest.mark.parametrize(
    ("name", "struck"),
    [
        ("a.md", "~~{}~~ "),
        ("a.md", "{{--{}--}} "),
        ("a.md", "{{--{}\n\nVideos are too.--}}\n\n"),
        ("a.adoc", "[.line-through]#{}#\n\n"),
        ("a.rst", ":del:`{}`\n\n"),
        ("a.html", '<style>.c1{{color:red}}.c3{{text-decoration:line-through}}</style><p class="c3">{}<p class="c1">'),
    ],
)
def test_a_sentence_after_a_struck_one_stands(name, struck):
    assert body(struck.format(OLD) + KEPT, name) == [KEPT]


@pytest.mark.parametrize(
    ("name", "title"),
    [("LICENSE.md", "Terms"), ("COPYING.txt", "Terms"), ("CHANGELOG.md", "1.0"), ("a.md", "MIT License")],
)
def test_licences_and_changelogs_fix_nothing(name, title):
    assert body(f"# {title}\n\n{OLD}", name) == []
    assert body(f"# Licence policy\n\n{OLD}", "licence-policy.md") == [OLD]


@pytest.mark.parametrize(
    ("opening", "status"),
    [
        ("Old tickets get this field:\nStatus: archived", None),
        ("Close a ticket like this:\n\n- Owner: nobody\n- **Status:** Deprecated", None),
        ("Tickets are closed by hand.\n\n`Status: archived`", None),
        ("For example, Status: archived", None),
        ("## Example\n\nStatus: archived\n\n## Rules", None),
        ("## Tickets\n\nOld tickets get this field:\n\nStatus: archived", None),
        ("Status: Approved\n\nExample:\n\n> Status: archived", "standing"),
        ("Document control:\n\nStatus: archived", "retired"),
        ("The details of this policy are:\n\n- Status: archived", "retired"),
        ("- Signed off in Legal by:\n- Status: archived", "retired"),
        ("Tickets are closed by hand.\n\nStatus: archived", "retired"),
    ],
)
def test_an_example_of_a_status_is_no_status(opening, status):
    text = f"# Files\n\n{opening}\n\n{KEPT}\n"
    assert read(text.encode(), "files.md").header.status == status
    assert KEPT in body(text)


@pytest.mark.parametrize(
    ("name", "opening", "status"),
    [
        ("a.rst", ".. deprecated:: 2.0", "retired"),
        ("a.rst", ".. module:: files\n\n.. deprecated:: 2.0\n   Use :doc:`storage` instead.", "retired"),
        ("a.rst", ".. versionremoved:: 3.0\n\n   Ask the web team.", "retired"),
        ("a.rst", ".. deprecated:: 2.0\n   The ``--force`` flag.", None),
        ("a.rst", ".. deprecated:: 2.0 The force flag.", None),
        ("a.rst", "Files can be zipped.\n\n.. deprecated:: 2.0", None),
        ("a.rst", ".. function:: pack()\n\n   .. deprecated:: 2.0", None),
        ("a.md", ":::{deprecated} 2.0\nUse the new guide.\n:::", "retired"),
        ("a.md", "```{warning}\nThis page is deprecated.\n```", "retired"),
        ("a.md", ":::danger[Deprecated]\n\nSee the new guide.\n\n:::", "retired"),
        ("a.md", "> [!deprecated]\n> Ask the web team.", "retired"),
        ("a.md", '!!! deprecated "Since 2.0"\n    Use the new guide.', "retired"),
        ("a.md", '{{% alert title="Deprecated" %}}\nSee the new guide.\n{{% /alert %}}', "retired"),
        ("a.md", "> Use [Storage](storage.md) instead of this page.", "retired"),
        ("a.md", '!!! warning "Deprecated"\n    The `--force` flag will go.', None),
        ("a.md", ":::deprecated\n\nThe `--force` flag will go.\n\n:::", None),
        ("a.md", "> Deprecated\n> endpoints return 410.", None),
        ("a.md", "Status: Accepted; builds on 0004, which replaced 0002", "standing"),
    ],
)
def test_what_a_notice_under_the_title_retires(name, opening, status):
    assert read(f"Files\n=====\n\n{opening}\n\n{KEPT}\n".encode(), name).header.status == status


def test_a_superseded_record_among_the_links_is_the_older_one():
    text = f"# 7. Files\n\nStatus: Accepted\n\n{KEPT}\n\n## References\n\n- Superseded ADR: [ADR-2](0002-a.md)\n"
    header = read(text.encode(), "0007-files.md").header
    assert (header.status, header.replaced_by) == ("standing", ())


@pytest.mark.parametrize(
    ("sentence", "status"),
    [
        ("If videos are needed, move to S3 (ADR to supersede this).", "standing"),
        ("Raise `max_size` (write a new ADR superseding this one).", "standing"),
        ("Any change needs a new ADR that supersedes this ADR.", "standing"),
        ("We drafted two on Docker. These ADRs were rejected.", "standing"),
        ("A future RFC will supersede this document.", "standing"),
        ("[A larger limit](0009-size.md) supersedes this ADR.", "retired"),
        ("The Storage Policy supersedes this document.", "retired"),
    ],
)
def test_talk_of_other_records_retires_one_only_if_it_names_a_successor(sentence, status):
    text = f"# 7. Files\n\nStatus: Accepted\n\n## Decision\n\n{KEPT}\n\n## Consequences\n\n{sentence}\n"
    assert read(text.encode(), "0007-files.md").header.status == status


def test_a_directive_under_a_later_heading_retires_that_section():
    text = f"Files\n=====\n\n{KEPT}\n\nSize\n----\n\n.. deprecated:: 2.0\n\n{OLD}\n"
    assert body(text, "files.rst") == [KEPT]


def test_madr():
    text = (
        "---\nstatus: accepted\ndate: 2024-03-01\n---\n# Queue\n\n## Context and Problem Statement\n\nWhich?\n\n"
        '## Decision Outcome\n\nChosen option: "Kafka", because we know it.\n\n## More Information\n\nNATS is fast.'
    )
    assert body(text) == ['Chosen option: "Kafka", because we know it.']
    assert read(text.encode(), "0001-queue.md").header.dated is None


@pytest.mark.parametrize(
    ("words", "last_day"),
    [
        ("until tomorrow", date(2024, 3, 5)),
        ("until Friday", date(2024, 3, 8)),
        ("until the end of next week", date(2024, 3, 17)),
        ("for the rest of the month", date(2024, 3, 31)),
        ("for the next two weeks", date(2024, 3, 18)),
        ("until 9 April 2024", date(2024, 4, 9)),
        ("till EOD", date(2024, 3, 4)),
        ("for the next 48 hours", date(2024, 3, 6)),
        ("until the end of the quarter", date(2024, 3, 31)),
        ("until end of Q2", date(2024, 6, 30)),
        ("through Q1", date(2024, 3, 31)),
        ("until June because of the audit", date(2024, 6, 30)),
        ("until the 2nd of February", date(2025, 2, 2)),
        ("until March 15th", date(2024, 3, 15)),
        ("until March 15, 2026", date(2026, 3, 15)),
        ("until EOM", date(2024, 3, 31)),
        ("until the end of 2025", date(2025, 12, 31)),
        ("until Q2 next year", None),
        ("until April approves", None),
        ("until Christmas", None),
        ("unless they go through May", None),
        ("until 2048 bytes are free", None),
        ("this sprint", date(2024, 4, 1)),
        ("today", date(2024, 3, 4)),
        ("this week", date(2024, 3, 10)),
        ("for this afternoon", date(2024, 3, 4)),
        ("next month", date(2024, 4, 30)),
        ("from today", None),
        ("starting next week", None),
        ("on Fridays, as agreed today", None),
        ("in today's form", None),
        ("until Friday each week", None),
        ("until the tests pass", None),
    ],
)
def test_deadlines(words, last_day):
    deadlines = read(f"# Sync\n\nDeploys are frozen {words}.".encode(), "2024-03-04-sync.md").header.deadlines
    assert [each.last_day for each in deadlines] == ([last_day] if last_day else [])


def test_outside_a_note_a_day_with_no_year_comes_round_every_year():
    policy = "# Expense Policy\n\nDate: 2024-01-04\n\nClaims are accepted until 31 March."
    assert not read(policy.encode(), "expenses.md").header.deadlines


def test_a_deadline_ends_its_own_sentence_only(make_workspace, no_models):
    note = f"# Sync\n\nDate: 2024-03-04\n\nDeploys are frozen until tomorrow. {OLD}\n"
    expiry = {claim.quote: claim.source.expires for claim in make_workspace({"notes/sync.md": note}).claims()}
    assert (expiry["Deploys are frozen until tomorrow."], expiry[OLD]) == (date(2024, 3, 5), None)


def test_today_ends_what_it_limits_and_not_what_it_dates(make_workspace, no_models):
    lasting = ["We picked Postgres today.", "Today we keep logs for 30 days.", "Reviews move to Gerrit this week."]
    lasting += ["We use Redis today.", "The API supports two regions today."]
    note = "\n\n".join(["# Sync, 4 March 2024", "No deploys today.", "Ana is on call this week.", *lasting])
    claims = make_workspace({"notes/sync.md": note}).claims()
    assert [claim.source.expires for claim in claims] == [date(2024, 3, 4), date(2024, 3, 10), *[None] * 5]


def test_what_a_files_place_says(make_workspace, no_models):
    accepted = f"# Files\n\nStatus: Accepted\n\n{OLD}"
    workspace = make_workspace()
    files = {
        "docs/adr/0000-template.md": accepted,
        "docs/templates/policy.md": accepted,
        "docs/adr/NNNN-title.md": accepted,
        "docs/adr/0007-use-a-template.md": accepted,
        "docs/adr/0007-fonts.md": accepted,
        "docs/rfcs/README.md": "# RFCs\n\n## Lifecycle\n\nDraft, until two people agree.",
        "policies/agents.md": "# Support agents\n\nAgents answer within a day.",
        ".claude/rules/web.md": "---\npaths:\n  - {src,lib}/**/*.ts\n---\nUse tabs.",
        "AGENTS.md": OLD,
        "AGENTS.override.md": OLD.replace("10", "50"),
    }
    write_files(workspace.root, files)
    (warning,) = workspace.ingest().warnings
    assert (warning.path, "0007-fonts.md" in warning.cause) == ("docs/adr/0007-use-a-template.md", True)
    sources = {source.path: source for source in workspace.sources()}
    assert {path for path, source in sources.items() if source.status != "standing"} == set(list(files)[:3])
    assert (sources["policies/agents.md"].authority, sources["policies/agents.md"].globs) == ("policy", ())
    assert sources[".claude/rules/web.md"].globs == ("src/**/*.ts", "lib/**/*.ts")
    assert sources["AGENTS.md"].partly_superseded_by == ("AGENTS.override.md",)


def test_what_is_excluded_answers_nothing(make_workspace, no_models):
    files = {
        "docs/a.md": f"# Files\n\n~~{OLD}~~ {KEPT}\n\n## Size\n\n> Superseded by ADR-2.\n\n{OLD}",
        "docs/SUMMARY.md": f"- [{OLD}](a.md)",
        "docs/LICENSE.md": OLD,
    }
    workspace = make_workspace(files)
    in_force = [claim.quote for claim in workspace.claims() if claim.state == "standing"]
    assert in_force == [KEPT, "Superseded by ADR-2."]
    assert workspace.ask("What are uploads capped at?").governing is None


@pytest.mark.parametrize(
    "note",
    [
        '!!! warning "Deprecated"\n    The `--insecure` flag is deprecated.',
        ":::warning Deprecated\nUse `auth` in place of `token`.\n:::",
    ],
)
def test_a_note_on_one_deprecated_option_leaves_its_section_in_force(note):
    assert KEPT in body(f"# Files\n\n## Names\n\nNames are short.\n\n## Storage\n\n{note}\n\n{KEPT}\n")
