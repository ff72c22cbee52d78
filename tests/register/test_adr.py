from datetime import date

import pytest

from inforce import InforceError
from tests.conftest import write_files
from tests.helpers import claim, page_views

pytestmark = pytest.mark.usefixtures("no_models")

OLD, NEW = (f"Audit logs must be kept for {days} days." for days in (90, 30))
SLUG, TODAY = "audit-logs", date.today().isoformat()
NYGARD = "# 7. Keep logs\n\nDate: 2021-03-01\n\n## Status\n\nAccepted\n\n## Context\n\nWhy.\n\n## Decision\n\n{}\n"
MADR = "---\nstatus: accepted\ndate: 2021-03-01\nparent: Records\n---\n# Logs\n\n"
MADR += "## Context and Problem Statement\n\nWhy.\n\n## Decision Outcome\n\n{}\n"
RST = "Keep logs\n=========\n\nStatus\n------\n\nAccepted\n\nContext\n-------\n\nWhy.\n\nDecision\n--------\n\n{}\n"
BULLETS = "# ADR-012: Logs\n\n- Status: accepted\n- Date: 2021-03-01\n\n## Context\n\nWhy.\n\n## Decision\n\n{}\n"
BOLD = NYGARD.replace("Date: 2021-03-01", "**Date: 2021-03-01**")
SITE = "---\nslug: 7\ntitle: |\n  7. Keep logs\nauthors: [ann]\n---\n" + NYGARD.partition("\n")[2]
STYLES = [
    ("adr/0007-logs.md", BOLD, f"adr/0008-{SLUG}.md", f"# 8. Audit logs\n\n**Date: {TODAY}**\n"),
    (
        "adr/2021-03-01_007-logs.md",
        SITE,
        f"adr/{TODAY}_008-{SLUG}.md",
        '---\nslug: 8\ntitle: "8. Audit logs"\nauthors: [',
    ),
    ("doc/adr/0007-keep-logs.md", NYGARD, f"doc/adr/0008-{SLUG}.md", "# 8. Audit logs"),
    ("docs/decisions/2021-03-01-logs.md", MADR, f"docs/decisions/{TODAY}-{SLUG}.md", "---\nstatus: accepted\ndate: "),
    (
        "docs/decisions/009_keep_logs.rst",
        RST,
        f"docs/decisions/010_{SLUG.replace('-', '_')}.rst",
        "Audit logs\n==========\n",
    ),
    ("docs/architecture/adr-012-logs.md", BULLETS, f"docs/architecture/adr-013-{SLUG}.md", "# ADR-013: Audit logs"),
    ("docs/adr/0007-keep-logs/README.md", NYGARD, f"docs/adr/0008-{SLUG}/README.md", "# 8. Audit logs"),
]


@pytest.mark.parametrize(("old", "text", "new", "start"), STYLES, ids=[style[0] for style in STYLES])
def test_the_record_follows_the_last_one_supersedes_it_and_is_the_same_decision(make_workspace, old, text, new, start):
    workspace = make_workspace({old: text.format(OLD)})
    decided = workspace.amend(claim(workspace, OLD).id, NEW, reason="Logs must never be kept for 90 days, says legal")
    workspace.enforce(decided.id, [])
    file = workspace.register().export_adr(decided.id)
    written = file.read_text("utf-8")
    assert (file.relative_to(workspace.root).as_posix(), written[: len(start)]) == (new, start)
    assert "says legal" in written and OLD in written
    with pytest.raises(InforceError, match="already records"):
        workspace.register().export_adr(decided.id)

    workspace.ingest([workspace.root])
    assert {source.path: source.superseded_by for source in workspace.sources()} == {old: new, new: None}
    assert [each.id for each in workspace.decisions()] == [decided.id]
    assert not workspace.conflicts()
    assert workspace.ask("How long are audit logs kept?", date(2022, 1, 1)).governing.quote == OLD
    with pytest.raises(InforceError, match="already records"):
        workspace.register().export_adr(decided.id)


def test_a_record_with_other_rules_in_force_is_only_amended(make_workspace):
    other = "Backups must be encrypted with AES-256."
    workspace = make_workspace({"docs/adr/0007-logs.md": NYGARD.format(f"{OLD}\n\n{other}")})
    workspace.register().export_adr(workspace.amend(claim(workspace, OLD).id, NEW).id)
    workspace.ingest([workspace.root])
    assert sorted(each.quote for each in workspace.decisions()) == [NEW, other]
    (family,) = page_views(workspace).map().families
    assert [(link.earlier, link.is_partial) for link in family.links] == [("docs/adr/0007-logs.md", True)]


def test_the_template_gives_the_sections_and_an_archive_keeps_its_numbers(make_workspace):
    workspace = make_workspace()
    sections = "## Background\n\n{why}\n\n## Considered Options\n\n* {one}\n\n## Decision\n\n## Rollout\n\n{how}\n"
    files = {
        "docs/adr/template.md": f"# {{title}}\r\n\r\n* Status: [proposed | accepted]\r\n\r\n{sections}".encode(
            "utf-16"
        ),
        "docs/adr/0007-logs.md": NYGARD.format("We use Kafka."),
        "docs/adr/archive/0020-queue.md": NYGARD.format("We use Redis."),
        "docs/adr/archive/0003-cache.md": NYGARD.format("We use Varnish."),
    }
    write_files(workspace.root, files)
    workspace.ingest([workspace.root / "docs/adr/archive"])
    _, kept = workspace.decide(OLD, "one"), workspace.decide(NEW, "two")
    workspace.resolve(workspace.conflicts()[0].id, [kept.id])
    written = workspace.register().export_adr(kept.id).read_text("utf-8")
    headings = [line for line in written.splitlines() if line.startswith("#")]
    assert headings == ["# 21. Audit logs", "## Background", "## Considered Options", "## Decision", "## Rollout"]
    assert "* Status: accepted" in written and "{" not in written
    assert OLD in written.partition("## Considered Options")[2].partition("## Decision")[0]


@pytest.mark.parametrize("name", ["ADRXXX-architecture-decision-record-template.md", "YYYY-MM-DD-template.md"])
def test_a_template_may_explain_itself_before_its_sections(make_workspace, name):
    workspace = make_workspace()
    template = "# How to\n\nWrite these:\n\n# Title\n\n## Status\n\n## Context\n\n## Decision\n\n## Cost\n"
    write_files(workspace.root, {f"docs/adr/{name}": template})
    written = workspace.register().export_adr(workspace.accept(workspace.decide(NEW).id).id).read_text("utf-8")
    headings = [line for line in written.splitlines() if line.startswith("#")]
    assert headings == ["# 1. Audit logs", "## Status", "## Context", "## Decision", "## Cost"]


def test_of_several_folders_the_record_goes_beside_the_one_that_it_replaces(make_workspace):
    others = {f"docs/adr/000{number}-other.md": NYGARD.format("Why not?") for number in (1, 2)}
    workspace = make_workspace({**others, "billing/adr/0007-logs.md": NYGARD.format(OLD)})
    file = workspace.register().export_adr(workspace.amend(claim(workspace, OLD).id, NEW).id)
    assert file == workspace.root / f"billing/adr/0008-{SLUG}.md"


def test_a_folder_of_retired_records_is_not_added_to(make_workspace):
    retired = {f"samples/shop/adr/000{number}-a.md": "# 1. A\n\nStatus: Deprecated\n" for number in (1, 2)}
    workspace = make_workspace({**retired, "docs/adr/0001-other.md": NYGARD.format("Why not?")})
    file = workspace.register().export_adr(workspace.accept(workspace.decide(NEW).id).id)
    assert file.parent == workspace.root / "docs/adr"


def test_the_command_starts_a_folder_and_takes_only_what_is_accepted(make_workspace, cli):
    workspace = make_workspace()
    decided = workspace.decide("We will open each change as a draft")
    refused = cli("export", "--adr", decided.id, cwd=workspace.root)
    assert refused.status == 2 and "inforce accept" in refused.err
    workspace.accept(decided.id)
    path = cli("export", "--adr", decided.id, cwd=workspace.root).out.strip()
    assert path.startswith("docs/adr/0001-open-each-change")
    workspace.ingest([workspace.root / path])
    assert [source.status for source in workspace.sources()] == ["standing"]


def test_a_folder_outside_the_workspace_is_refused(make_workspace):
    workspace = make_workspace()
    write_files(workspace.root, {".adr-dir": "../elsewhere\n"})
    with pytest.raises(InforceError, match="outside"):
        workspace.register().export_adr(workspace.accept(workspace.decide(NEW).id).id)
