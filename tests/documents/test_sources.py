from datetime import date

import pytest

from inforce.core.sources import Authority, Status
from inforce.documents.reader import read
from inforce.documents.sources import describe


def sources(files, as_of="2026-06-01", overrides=lambda path: (None, None)):
    headers = {path: read(text.encode(), path).header for path, text in files.items()}
    return describe(headers, date.fromisoformat(as_of), overrides)


OLD = "# Travel Policy\n\nRef: FIN-07\nVersion: 2.0\nEffective: 1 March 2023\n\n{}\n\nMeals are $40."
NEW = "# Business Trips Policy\n\nRef: FIN-12\nEffective: 1 March 2026\n\n{}\n\nMeals are $60."


def pair(old="", new="", as_of="2026-06-01"):
    return sources({"policies/travel.md": OLD.format(old), "policies/trips.md": NEW.format(new)}, as_of)[
        "policies/travel.md"
    ]


@pytest.mark.parametrize(
    "statement",
    [
        "Supersedes: FIN-07",
        "Replaces: Travel Policy v2.0",
        "Replaces: Travel Policy (2023)",
        "Supersedes: policies/travel.md",
        "Supersedes: [the old one](./travel.md)",
        "Supersedes:\n\n- FIN-03\n- FIN-07",
        "Supersedes FIN-07.",
        "This policy supersedes and replaces the 2023 Travel Policy in its entirety.",
        "This policy replaces the travel policy dated 1 March 2023.",
        'This document replaces "Travel Policy", which is withdrawn.',
        "This policy takes effect on 1 March 2026 and replaces the Travel Policy.",
        "This policy covers all staff. It replaces policy FIN-07.",
        "This policy replaces the Mileage Policy and the Travel Policy.",
        "This policy replaces all previous versions of the Travel Policy.",
        "This policy replaces the Travel Policy for all employees.",
        "The Travel Policy is superseded by this document.",
        "This policy takes the place of the Travel Policy.",
        "The previous Travel Policy is hereby revoked.",
        "From 1 March 2026 this policy replaces the Travel Policy, which no longer applies.",
        "The Business Trips Policy replaces the Travel Policy.",
        "## Related documents\n\nThis policy revokes FIN-07.",
    ],
)
def test_the_successor_alone_names_what_it_replaces(statement):
    old = pair(new=statement)
    assert (old.status, old.superseded_by) == ("retired", "policies/trips.md")
    assert pair(new=statement, as_of="2026-02-28").status == "standing"


@pytest.mark.parametrize(
    "statement",
    [
        "Superseded by: FIN-12",
        "Status: Superseded by FIN-12",
        "Status: Superseded (see FIN-12)",
        "Status: Retired, replaced by the Business Trips Policy",
        "> **SUPERSEDED** by [[trips]]",
        "This policy was replaced on 1 March 2026 by the Business Trips Policy.",
        "This policy has been withdrawn in favour of FIN-12.",
        "This policy will be superseded by FIN-12.",
        "FIN-12 supersedes this policy.",
    ],
)
def test_the_old_document_names_its_successor(statement):
    old = pair(old=statement)
    assert (old.status, old.superseded_by) == ("retired", "policies/trips.md")
    assert pair(old=statement, as_of="2026-02-28").status == "standing"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", "This policy replaces section 4 of the Travel Policy."),
        ("", "This policy replaces the Travel Policy for employees in Spain."),
        ("", "This policy supersedes the meal limits in FIN-07."),
        ("", "This policy replaces the meal limits in the Travel Policy."),
        ("", "Supersedes: FIN-07 (section 4 only)"),
        ("", "Partially supersedes FIN-07."),
        ("", "Amends: FIN-07"),
        ("Status: Partly superseded", "Supersedes: FIN-07"),
        ("Status: Superseded in part by FIN-12", ""),
        ("## Meals\n\nThese limits have been superseded by [FIN-12](trips.md).", ""),
    ],
)
def test_partial_supersession_leaves_it_standing_with_a_caveat(old, new):
    source = pair(old, new)
    assert (source.status, source.superseded_by) == ("standing", None)
    assert source.partly_superseded_by == ("policies/trips.md",)
    assert source.caveat == "partly superseded by policies/trips.md"


@pytest.mark.parametrize(
    "statement",
    [
        "This policy does not replace the Travel Policy.",
        "This policy supplements FIN-07.",
        "Read this with the Travel Policy.",
        "Taxis replace hire cars under FIN-07.",
        "Supersedes: N/A",
        "Supersedes: FIN-70",
        "Supersedes: Travel Policy v1",
        "Status: Draft\nSupersedes: FIN-07",
        "Status: Rejected\nSupersedes: FIN-07",
        "Expires: 30 April 2026\nSupersedes: FIN-07",
    ],
)
def test_nothing_is_retired(statement):
    source = pair(new=statement)
    assert (source.status, source.superseded_by) == ("standing", None)


def test_a_number_in_words():
    found = sources({"a.md": "# Policy 12: Meals", "b.md": "# Policy 19: Spending\n\nSupersedes Policy 12."})
    assert found["a.md"].superseded_by == "b.md"


def test_a_note_cannot_retire_a_policy():
    found = sources({"policies/travel.md": OLD.format(""), "notes/idea.md": "This document replaces FIN-07."})
    assert found["policies/travel.md"].status == "standing"


def test_all_previous_versions_and_their_copies_are_retired_in_turn():
    policy = "# Leave Policy\n\nEffective: 1 January {}\n\nThis policy supersedes all previous versions."
    files = {f"leave-{year}.md": policy.format(year) for year in (2022, 2024, 2027)} | {
        "copy/leave.md": policy.format(2022)
    }
    assert {path: source.superseded_by for path, source in sources(files).items()} == {
        "leave-2022.md": "leave-2024.md",
        "copy/leave.md": "leave-2024.md",
        "leave-2024.md": None,
        "leave-2027.md": None,
    }


def test_each_package_numbers_its_own_records():
    record = "# {}. Storage\n\n## Status\n\n{}\n\n## Decision\n\nUse it."
    found = sources(
        {
            "api/adr/0001-a.md": record.format(1, "Accepted"),
            "web/adr/0001-b.md": record.format(1, "Accepted"),
            "web/adr/0002-c.md": record.format(2, "Accepted. Supersedes ADR-0001."),
            "cli/adr/0002-d.md": record.format(2, "Accepted. Supersedes ADR-0001."),
            "api/adr/0003-e.md": record.format(3, "Superseded by [#2](https://example.org/issues/2)"),
            "api/adr/0002-f.md": record.format(2, "Accepted"),
        }
    )
    assert {path: s.superseded_by for path, s in found.items() if s.status == "retired"} == {
        "web/adr/0001-b.md": "web/adr/0002-c.md",
        "api/adr/0003-e.md": None,
    }


def test_a_pending_record_that_partly_replaces_another_leaves_a_caveat_on_both():
    found = sources(
        {
            "adr/0003-net.md": "# 3. Net\n\n## Status\n\nPartly superseded\n\n## Decision\n\nUse 10.2.0.0/16.",
            "adr/0033-ip.md": "# 33. IP\n\n## Status\n\nPending\n\n## Context\n\n"
            "This ADR in part supersedes [0003](0003-net.md).",
        }
    )
    assert found["adr/0003-net.md"].caveat == "partly superseded by adr/0033-ip.md, which is itself still proposed"
    assert "only proposed" in found["adr/0033-ip.md"].caveat


def test_a_rejected_record_says_so_and_has_no_effective_date():
    found = sources(
        {"adr/1.md": "Date: 2024-12-01\nStatus: ❌ Rejected", "adr/2.md": "Date: 2024-12-01\nStatus: Accepted"}
    )
    assert (found["adr/1.md"].rejected, found["adr/1.md"].effective) == (True, None)
    assert (found["adr/2.md"].rejected, found["adr/2.md"].effective) == (False, date(2024, 12, 1))


def test_an_archived_version_was_in_force_until_the_next_began():
    files = {"archive/leave-2023.md": "Effective: 2023-01-01", "leave.md": "Effective: 2025-01-01"}
    assert sources(files, "2024-06-01")["archive/leave-2023.md"].status == "standing"
    assert sources(files, "2025-01-01")["archive/leave-2023.md"].status == "retired"


@pytest.mark.parametrize(
    ("path", "text", "authority"),
    [
        ("hr/leave.md", "# Leave Policy", "policy"),
        ("hr/leave.md", "# Leave\n\nEffective: 1 May 2024", "policy"),
        ("hr/leave.md", "# Leave", "guidance"),
        ("policies/email.md", "# Email and Chat", "policy"),
        ("policies/minutes.md", "# Meeting Notes Policy", "policy"),
        ("policies/faq.md", "# Leave Policy FAQ", "guidance"),
        ("wiki/leave.md", "# Leave policy", "guidance"),
        ("wiki/leave.md", "---\ntype: policy\n---", "policy"),
        ("tools/slack/setup.md", "# Setting up", "guidance"),
        ("handbook/slack.md", "# Slack", "guidance"),
        ("handbook/policies/leave.md", "# Leave", "policy"),
        ("docs/leave.md", "# A guide to the Leave Policy", "guidance"),
        ("docs/leave.md", "# Notes on the Leave Policy", "informal"),
        ("docs/release.md", "# Release notes", "guidance"),
        ("wiki/2026-03-02.md", "# Meeting notes, 2 March 2026", "informal"),
        ("notes/leave.md", "# New leave policy\n\nThis policy is effective 1 May 2024.", "informal"),
        ("slack-export/general.txt", "leave is 30 days", "informal"),
        ("misc/a.txt", "From: HR\nTo: All\nSubject: Leave Policy\n\nHello.", "informal"),
        ("misc/b.txt", "[09:01] ana: leave is 30 days\n[09:02] li: nice", "informal"),
        ("misc/d.txt", "Hi team,\n\nLeave is 30 days.\n\nThanks,\nSam", "informal"),
        ("misc/e.md", "**Sam** [10:02 AM]\nhi\n\n**Lee** [10:03 AM]\nhello", "informal"),
        ("misc/c.md", "Q: How long?\nA: 30 days.\nQ: Paid?\nA: Yes.", "guidance"),
        ("docs/adr/0001-go.md", "# Use Go", "policy"),
        ("docs/go.md", "# Use Go\n\n## Context\n\nA.\n\n## Decision\n\nB.", "policy"),
        ("policies/CLAUDE.md", "# Coding standards", "guidance"),
    ],
)
def test_authority(path, text, authority):
    assert sources({path: text})[path].authority == authority


@pytest.mark.parametrize(
    ("path", "text", "status"),
    [
        ("policies/_archive/a.md", "Status: Approved", "retired"),
        ("policies/drafts/a.md", "# A", "proposed"),
        ("policies/drafts/a.md", "Status: Approved", "standing"),
        ("policies/leave-DRAFT.md", "# A", "proposed"),
        ("docs/adr/template.md", "# Title", "proposed"),
        ("docs/archive-retention/a.md", "# A", "standing"),
    ],
)
def test_status_by_place(path, text, status):
    assert sources({path: text})[path].status == status


@pytest.mark.parametrize(
    ("path", "text", "globs"),
    [
        ("CLAUDE.md", "Use tabs.", ()),
        (".claude/CLAUDE.md", "Use tabs.", ()),
        ("web/app/AGENTS.md", "Use tabs.", ("web/app/**",)),
        (
            ".cursor/rules/a.mdc",
            "---\nglobs: *.py, src/**/*.{ts,tsx}\nalwaysApply: false\n---",
            ("*.py", "src/**/*.ts", "src/**/*.tsx"),
        ),
        (".cursor/rules/a.mdc", "---\nglobs: *.py\nalwaysApply: true\n---", ()),
        ("docs/.cursor/rules/a.mdc", '---\nglobs: ["*.mdx"]\n---', ("docs/**/*.mdx",)),
        (".claude/rules/api.md", "---\npaths:\n  - src/api/**\n---", ("src/api/**",)),
        (".github/instructions/a.instructions.md", '---\napplyTo: "**/*.go"\n---', ("**/*.go",)),
    ],
)
def test_what_an_instruction_file_covers(path, text, globs):
    assert sources({path: text})[path].globs == globs


def test_settings_override_what_is_inferred():
    files = {"archive/a.md": "Superseded by: b.md", "b.md": "# B"}
    found = sources(files, overrides=lambda path: (Status.STANDING, Authority.POLICY))["archive/a.md"]
    assert (found.status, found.superseded_by, found.authority) == ("standing", None, "policy")
