from datetime import date

import pytest

from inforce.documents.reader import read

RULE = "Meals are reimbursed up to $60 a day."
MAY = date(2026, 5, 14)


def document(opening, name="travel.md"):
    return read(f"{opening}\n\n{RULE}\n".encode(), name)


def body(read_document):
    return [passage.quote for passage in read_document.passages if passage.role == "body"]


EFFECTIVE = [
    "---\neffective_from: 2026-05-14\n---",
    "---\neffectiveDate: '14 May 2026'\n---",
    "---\ntitle: Travel: the rules\nvalid-from: 2026-05-14T00:00:00Z\n---",
    "---\nmetadata:\n  effective: 2026-05-14\n---",
    '+++\ntitle = "Travel"\neffective = 2026-05-14\n+++',
    "# Travel\n\n---\neffective: 2026-05-14\n---",
    "# Travel\n**Effective date:** May 14, 2026  \n**Owner:** Finance",
    "# Travel\n\n**Effective Date**: 14th May 2026",
    "# Travel\n\n- **Version:** 3\n- **In force since:** 14/05/2026",
    "# Travel\n\n*Effective 14 May 2026*",
    "# Travel\n\n_Version 2.1, effective 14 May 2026_",
    "# Travel\n\nVersion 4 | Effective 14 May 2026 | Owner: Finance",
    "# Travel\n\nOwner: Finance · Status: Approved · Effective: 2026-05-14",
    "# Travel\n\nStatus: Approved. Effective: 14 May 2026. Next review: 1 June 2027.",
    "# Travel\n\n**Status:** Active **Effective:** 14 May 2026",
    "# Travel\n\nStatus: Approved (effective 14 May 2026)",
    "# Travel\n\nStatus: In force since 14 May 2026",
    "# Travel\n\n> Effective from Thursday, 14 May 2026",
    "# Travel (effective 14 May 2026)",
    "# Travel\n\n| Version | Owner | Effective | Status |\n|-|-|-|-|\n| 2 | Finance | 14 May 2026 | Approved |",
    "# Travel\n\n| | |\n|-|-|\n| **Date effective:** | 14-May-2026 |",
    "# Travel\n\n| Owner | Finance | Commencement date | 14.05.2026 |\n|-|-|-|-|",
    "# Travel\n\n| Status | Approved |\n|-|-|\n| Effective | 14 May 2026 |",
    "# Travel\n\n| Type | Policy |\n|-|-|\n| Start date | 14 May 2026 |",
    "# Travel\n\n## Document control\n\nEffective: 5/14/2026\n\n## Meals",
    "# Travel\n\n## Effective date\n\n14 May 2026\n\n## Meals",
    "# Travel\n\n## 1. Commencement\n\nThis policy comes into operation on 14 May 2026.\n\n## Meals",
    "# Travel\n\nThis policy was last reviewed on 2 June 2026. It has been in force since 14 May 2026.",
    "# Travel\n\nApproved by the Board on 3 April 2026 and effective from 14 May 2026.",
    "# Travel\n\nWith effect from 14 May 2026, this policy applies to all staff.",
    "# Travel\n\nAs of 14 May 2026, this standard is in force.",
    "# Travel\n\nThese rules apply from the 14th of May 2026.",
    "# Travel\n\nThis Travel and Expenses Policy will become effective on May 14th, 2026.",
    "# Travel\n\nThe Travel Policy takes effect on 14 May 2026.",
    "# Travel\n\nThis policy applies to trips booked on or after 14 May 2026.",
    "# Travel\n\nEffective date - 14 May 2026",
    "TRAVEL POLICY\nEFFECTIVE DATE: 14 MAY 2026",
    "Example Ltd\nTravel Policy\nEffective 14 May 2026",
    "# Travel\n\nPolicy effective 14 May 2026.",
    "# Travel\n\nIssued 1 May 2026; takes effect 14 May 2026.",
    "TRAVEL POLICY (v3) — in force from 14 May 2026",
    "# Travel\n\nStatus: Current | From: 2026-05-14",
    "# Travel\n\nThis policy will not take effect until 14 May 2026.",
    "# Travel\n\nNot in force until 14 May 2026.",
    "# Travel\n\nStatus: Scheduled\nGoes live: 14 May 2026",
    "# Travel\n\nThe following rules apply to contractors from 14 May 2026.",
    "# Travel\n\nEffective immediately (14 May 2026).",
    "# 出張規程\n\n施行日：2026年5月14日",
]


@pytest.mark.parametrize("opening", EFFECTIVE)
def test_effective_date_is_found_and_the_rule_stays_in_the_body(opening):
    found = document(opening)
    assert (found.header.effective, found.header.expires) == (MAY, None)
    assert RULE in body(found)


@pytest.mark.parametrize(
    "opening",
    [
        "# Travel\n\nLast updated: 14 May 2026",
        "---\ndate: 2026-05-14\nlastmod: 2026-05-14\n---",
        "# Travel\n\nThis policy will be reviewed on 14 May 2026.",
        "# Travel\n\nFrom 14 May 2026, hotels are capped at $200.",
        "# Travel\n\nEffective 14 May 2026, taxis are not reimbursed.",
        "# Travel\n\nThe card scheme starts on 14 May 2026. It ends on 1 June 2026.",
        "# Travel\n\nThis policy replaces the Expenses Policy that took effect on 14 May 2026.",
        "# Travel\n\n| Version | Effective | Change |\n|-|-|-|\n| 1 | 14 May 2026 | New |\n| 2 | 1 June 2026 | Caps |",
    ],
)
def test_other_dates_are_not_the_documents_own(opening):
    header = document(opening).header
    assert (header.effective, header.expires) == (None, None)


@pytest.mark.parametrize(
    "opening",
    [
        "# Pilot\n\nValid: 14 May 2026 to 30 June 2026",
        "# Pilot\n\nEffective: 2026-05-14 – 2026-06-30",
        "# Pilot\n\nEffective period: 14 May – 30 June 2026",
        "# Pilot\n\nEffective: 14 May 2026 (expires 30 June 2026)",
        "# Pilot\n\nThis temporary policy applies from 14 May 2026 until the end of June 2026.",
        "# Pilot\n\nThis policy is in force between 14 May 2026 and 30 June 2026.",
        "# Pilot\n\nThis policy takes effect on 14 May 2026. It ceases to apply after 30 June 2026.",
        "# Pilot\n\nThis pilot runs from May 14 through June 30, 2026.",
        "---\nstart_date: 2026-05-14\nend_date: 2026-06-30\n---",
        "---\neffective_from: 2026-05-14\neffective_to: 2026-06-30\n---",
        "# Pilot\n\nTrial period: 14 May 2026 to 30 June 2026",
        "# Pilot\n\nThe new rules started on 14 May 2026. This offer ended on 30 June 2026.",
        "# Pilot\n\nThis policy has applied since 14 May 2026, and lapses on 30 June 2026.",
        "# Pilot\n\nIn force: 14 May 2026\nSunset date: 30 June 2026",
    ],
)
def test_period(opening):
    header = document(opening).header
    assert (header.effective, header.expires) == (MAY, date(2026, 6, 30))


@pytest.mark.parametrize(
    "opening", ["# Travel\n\nEffective: 03/04/2026", "# Travel\n\nThis policy is effective 03/04/2026."]
)
def test_ambiguous_date_is_reported_and_not_guessed(opening):
    found = document(opening)
    assert found.header.effective is None
    assert "line 3" in found.warnings[0]
    assert "4 March 2026 or 3 April 2026" in found.warnings[0]
    assert "ambiguous" in found.header.caveat


def test_impossible_date_is_reported():
    assert "31 February 2026" in document("# Travel\n\nEffective: 31 February 2026").warnings[0]


STATUSES = {
    "standing": [
        "## Status\n\n✅ Accepted",
        "## Status\n\n**Accepted**",
        "## Status\n\n<!-- Proposed -->\nAccepted <!-- Superseded by ADR-9 -->",
        "## Status\n\n~~Proposed~~ Accepted",
        "## Status\n\nProposed -> Accepted",
        "## Status\n\n- 2024-01-02: Proposed\n- 2024-02-03: Accepted",
        "## Status\n\n- 2024-02-03 Accepted\n- 2024-01-02 Proposed",
        "## Status\n\n- [ ] Proposed\n- [x] Accepted\n- [ ] Rejected",
        "## Status\n\nProposed | **Accepted** | Deprecated | Superseded",
        "## Status\n\nAccepted. The alternative was rejected.",
        "## Status\n\nAccepted, implementation pending",
        "## Status\n\nAccepted (supersedes ADR-2)",
        "## Status\n\nThis decision was accepted on 3 May 2024.",
        "## Status\n\nPartly superseded",
        "## Status\n\nAccepted. ADR-3 was superseded by ADR-5.",
        "Status: Accepted (builds on ADR-3, which is superseded by ADR-5)",
        "Status: Accepted; see [ADR-3](0003-a.md) (superseded by [5. Go](0005-go.md))",
        "## Status\n\nAccepted\n\nBuilds on ADR-3, which has since been replaced by ADR-5.",
        "Status: Accepted\n\nEvery service is written in Go.\n\nDeprecated\n\nThe Python client.",
        "Status: Accepted. Extends ADR-3, now deprecated.",
        "Status: Accepted. Replaces ADR-3, itself superseded by ADR-5.",
        "Status: Accepted\n\n> For contractors, use the agency process instead.",
        "Status: Accepted\n\n> Use pnpm instead.",
        "## Status\n\nAccepted; section 2 is superseded by ADR-9.",
        "## Status\n\n| Date | Status |\n|-|-|\n| 2024-01-02 | Proposed |\n| 2024-02-03 | Accepted |",
        "## Status: Accepted",
        "**Status**\n\nAccepted",
        "Status: Accepted\nSuperseded by: N/A",
        "Status: Accepted\nSuperseded by: —\nSupersedes: none",
        "* Status: accepted [proposed | rejected | accepted | deprecated]",
        "![Status](https://img.shields.io/badge/status-accepted-green)",
        "Status – Approved",
        "## ステータス\n\n承認済み",
    ],
    "proposed": [
        "## Status\n\n🤔 Proposed",
        "## Status\n\nProposed (to be accepted once the trial ends)",
        "## Status\n\nUnder review",
        "Status: Not yet approved",
        "Status: Final draft",
        "Status: Pending board approval",
        "> **DRAFT** – for consultation",
        "**DRAFT - NOT IN FORCE**",
        "This draft has not been signed off.",
        "Version: 0.3 (draft)",
        "Approval: pending",
        "Effective: TBD",
        "PROPOSAL - for discussion. Not adopted.",
        "Draft for discussion.",
        "DRAFT v0.3, circulated for comment",
        "This document is a draft and has not been approved.",
        "This is a draft proposal.",
        "This policy has not yet been approved by the board.",
        "> [!WARNING]\n> This policy is awaiting approval.",
        "```\nRFC: 4\nTitle: Travel\nStatus: Draft\n```",
    ],
    "retired": [
        "## Status\n\n⌛️ Superseded [0019](0019-go.md)",
        "## Status\n\nSuperceded by ADR-9",
        "## Status\n\nAccepted\n\nSuperseded by [9. Go](0009-go.md)",
        "## Status\n\n~~Accepted~~ Deprecated",
        "## Status\n\nImplemented, then reverted",
        "## Status\n\nNot accepted",
        "Status: Final\nSuperseded-By: 9",
        "Status: Withdrawn on 3 May 2024",
        "Status: No longer in force",
        "Status: Deprecated after the services moved to Go",
        "Status: Rejected as it costs too much",
        "Status: Retired last year",
        "Status: Superseded ADR-12 Use queues for jobs",
        "Status: Withdrawn two weeks later",
        "> ⚠️ **Deprecated:** see the new handbook.",
        "**ARCHIVED** - kept for reference only",
        "!!! warning\n    This page is out of date.",
        "Note: this policy was withdrawn on 1 March 2025.",
        "This policy no longer applies.",
        "This policy is no longer in effect.",
        "Replaced by the Global Travel Policy.",
        "Status: Supersedes ADR-1, superseded by ADR-5",
        "> **Note:** Please use the [expenses process](expenses.md) instead.",
        "> We no longer follow this procedure. Ask Finance.",
        "> For new claims, use the expenses process instead.",
        "> ⚠️ We don't use this process any more. Please follow the new guide.",
        "**This page has moved to the wiki.**",
        "## État\n\nRemplacé par [0002](0002-b.md)",
        "- Date: 2024-01-02\n- Superseded by ADR-9",
        "Status: Accepted\n\n> **Update:** This ADR has since been superseded by ADR-12.",
    ],
}


@pytest.mark.parametrize(("status", "text"), [(status, text) for status, texts in STATUSES.items() for text in texts])
def test_status(status, text):
    found = document(f"# Travel\n\n{text}\n\n## Meals")
    assert found.header.status == status
    assert RULE in body(found)


@pytest.mark.parametrize(
    ("opening", "status"),
    [
        ("---\ndraft: true\n---", "proposed"),
        ("---\ndraft: false\n---", None),
        ("---\narchived: yes\n---", "retired"),
        ("---\n# status: proposed\nstatus: accepted\nsuperseded_by: null\n---", "standing"),
        ("# Travel Policy (Draft)", "proposed"),
        ("# DRAFT: Travel Policy", "proposed"),
        ("# Proposed Travel Policy", "proposed"),
        ("# Travel Policy – SUPERSEDED", "retired"),
        ("# DEPRECATED\n\n# Travel Policy", "retired"),
        ("# Draft pull requests", None),
        ("# Deprecated APIs", None),
        ("# Claims\n\nRejected claims are returned within a week.", None),
        ("# Claims\n\nDraft contracts must be reviewed by Legal.", None),
        ("# Claims\n\nIf this policy is withdrawn, staff will be told.", None),
        ("# Claims\n\nThis policy is superseded by local law where the two differ.", None),
        ("# Claims\n\nLaptops are replaced by IT every three years.", None),
        ("# Claims\n\nReplacement: every three years", None),
        ("# Claims\n\nThis policy is reviewed every year.", None),
        ("# Use Go\n\n## Context\n\nWe rejected Rust.\n\n## Alternatives\n\nThis proposal was rejected.", None),
        ("# Use Go\n\n```yaml\nstatus: deprecated\n```", None),
        ("# Records\n\n| No | Title | Status |\n|-|-|-|\n| 1 | Go | Rejected |\n| 2 | C | Accepted |", None),
        ("# Use Go\n\n## Status\n\n{Proposed | Accepted | Superseded by [ADR-5](0005-example.md)}", "proposed"),
        ("---\nstatus: {proposed}\n---", "proposed"),
        ("# Go\n\n## Status\n\n- Draft: being written\n- Accepted: agreed by all\n- Superseded: see the next", None),
    ],
)
def test_status_of_whole_openings(opening, status):
    assert document(opening).header.status == status


@pytest.mark.parametrize(
    "layout", ["- Status: {}", "**Status:** {}", "## Status\n\n{}", "Status: Accepted\n\n- Status: {}"]
)
@pytest.mark.parametrize(
    "rule",
    [
        "deprecated endpoints return 410",
        "Archived data is kept for 7 years.",
        "expired API key returns 401",
        "draft invoices must be deleted after 30 days",
        "`rejected` means that the card was declined",
    ],
)
def test_a_status_word_that_opens_a_rule_is_no_status(layout, rule):
    found = document(f"# API\n\n{layout.format(rule)}")
    assert found.header.status == ("standing" if "Accepted" in layout else None)
    assert any(rule in quote for quote in body(found))


@pytest.mark.parametrize(
    ("text", "scope"),
    [
        ("Applies to: Contractors", "Contractors"),
        ("**Who this applies to:** staff in Spain", "staff in Spain"),
        ("Effective: 14 May 2026\nRegion: EMEA", "EMEA"),
        ("Applies to employees in Kenya only.", "employees in Kenya"),
        ("This addendum applies solely to the Berlin office.", "the Berlin office"),
        ("## Scope\n\nThis policy applies to interns and takes effect on 14 May 2026.", "interns"),
        ("## Scope\n\nAll warehouse staff", "All warehouse staff"),
        ("## Scope\n\nApplies to night-shift workers.", "night-shift workers"),
        ("Applies to:\n\n- Ireland\n- Malta", "Ireland, Malta"),
        ("This policy governs travel by staff in France.", "staff in France"),
        ("Applies: UK staff", "UK staff"),
        ("For UK employees only.", "UK employees"),
        ("This policy covers meals and hotels.", ""),
        ("This policy does not apply to contractors.", ""),
        ("Location: Main office", ""),
    ],
)
def test_scope(text, scope):
    assert document(f"# Travel\n\n{text}").header.scope == scope


@pytest.mark.parametrize(
    "rule",
    [
        "Expiry: passwords expire after 90 days.",
        "Coverage: 80% of lines",
        "Deprecated: the v1 client must not be used.",
        "This policy requires two approvals for each trip.",
        "This policy is effective 14 May 2026 and sets the hotel limit at 180 euros.",
        "owner: we are moving to Postgres",
        "Start: no later than 9am",
    ],
)
def test_a_rule_that_looks_like_a_header_stays_in_the_body(rule):
    assert rule in body(document(f"# Travel\n\n{rule}"))


def test_each_entry_of_a_decision_log_has_its_own_status():
    log = (
        "# Decisions\n\n## 1. Queue\n\nStatus: Superseded by 3\n\nWe use RabbitMQ.\n\n"
        "## 2. Cache\n\n**Status:** Rejected\n\nWe use Redis.\n\n## 3. Queue\n\n### Status\n\nAccepted\n\n"
        "### Decision\n\nWe use Kafka.\n"
    )
    found = read(log.encode(), "DECISIONS.md")
    assert found.header.status is None
    assert body(found) == ["We use Kafka."]
    assert [p.quote for p in found.passages if p.role == "rejected_option"] == ["We use Redis."]


def test_roles_in_a_record():
    record = (
        "# 4. Queue\n\n## Status\n\nAccepted\n\n## Context\n\nA.\n\n## Considered Options\n\n- B\n\n"
        "## Decision Outcome\n\nC.\n\n### Consequences\n\nD.\n\n## Pros and Cons of the Options\n\n### Kafka\n\nE.\n\n"
        "## Rejected alternatives\n\n### Decision tables\n\nF.\n"
    )
    roles = [passage.role for passage in read(record.encode(), "0004-queue.md").passages]
    assert roles == ["header", "background", "option", "body", "body", "option", "rejected_option"]


def test_a_policys_ordinary_sections_are_body():
    policy = "# Leave\n\nStatus: Approved\n\n## Background checks\n\nA.\n\n## Your options\n\nB.\n\n## Context\n\nC.\n"
    assert body(read(policy.encode(), "leave.md")) == ["A.", "B.", "C."]


def test_a_header_told_in_prose():
    header = document(
        "This document is a company policy. Its reference is HR-14. The effective date of this policy is 14 May 2026. "
        "It applies to: EU employees. It has been superseded by HR-31."
    ).header
    assert (header.authority, header.number, header.effective) == ("policy", "HR-14", MAY)
    assert (header.scope, header.replaced_by) == ("EU employees", ("HR-31",))


@pytest.mark.parametrize(
    ("opening", "status"),
    [
        ("| Status | Withdrawn | Owner | HR |\n|-|-|-|-|\n| Version | 2 | Applies to | Staff |", "retired"),
        ("| Status | Approved by | Version | Owner |\n|-|-|-|-|\n| Draft | HR | 2 | Finance |", "proposed"),
        ("This decision has been reverted.", "retired"),
    ],
)
def test_a_status_among_other_fields_or_undone_in_prose(opening, status):
    assert document(f"# Travel\n\n{opening}").header.status == status


def test_what_another_record_supersedes_is_not_claimed():
    assert document("# Go\n\nStatus: Accepted. Builds on ADR-3, which supersedes ADR-2.").header.replaces == ()
