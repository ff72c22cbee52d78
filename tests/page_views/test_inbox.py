import pytest

from inforce.page_views.health import FileUses, retired_names, uses_of_old_name
from inforce.page_views.inbox import inbox
from tests.helpers import page_views, rollback

pytestmark = pytest.mark.usefixtures("no_models")


def test_copies_share_a_side_and_each_other_value_has_its_own(make_workspace):
    days = {"policies/logs.md": 30, "notes/a.md": 90, "handbook/b.md": 90, "notes/c.md": 7}
    workspace = make_workspace({path: f"# {path}\n\nAudit logs are kept for {n} days." for path, n in days.items()})
    [item] = inbox(workspace._checkout, "", 10).items
    assert len(item.claims) == 4
    assert {side.lead.claim.path: (side.governs, side.copy_count) for side in item.sides} == {
        "policies/logs.md": (True, 0),
        "handbook/b.md": (False, 1),
        "notes/c.md": (False, 0),
    }


def test_the_limit_and_the_text_narrow_the_items_but_not_the_totals(make_workspace):
    workspace = make_workspace()
    assert inbox(workspace._checkout, "", 10).is_blank
    for text in ("Invoices are numbered without gaps.", "Refunds need a second approver.", "Invoices are sent as PDF."):
        workspace.decide(text, "billing")
    found = inbox(workspace._checkout, "INVOICES billing", 1)
    assert [item.sides[0].lead.claim.quote for item in found.items] == ["Invoices are numbered without gaps."]
    assert (found.totals, found.left_out, found.is_blank) == ({"proposal": 3}, {"proposal": 1}, False)


def test_the_page_and_the_command_put_what_waits_in_one_order(make_workspace, cli):
    files = {"AGENTS.md": "Use pnpm, never npm.", "docs/names.md": "We renamed Falcon to Kestrel."}
    workspace = make_workspace(files)
    workspace.decide("Invoices are sent as PDF.", "a")
    rollback(workspace, 43, "b")
    rollback(workspace, 16, "c")
    for session in "de":
        workspace.decide("Refunds need a second approver.", session)
    items = page_views(workspace).inbox().items
    assert [item.sort for item in items] == ["proposal", "conflict", "rename", "proposal", "check"]
    assert items[0].sides[0].lead.claim.quote == "Refunds need a second approver."
    listed = cli("review", "--list", cwd=workspace.root).out
    assert sorted(items, key=lambda item: listed.index(item.claims[0])) == items


def test_without_a_folder_retired_names_are_found_in_the_stored_sources(make_workspace):
    files = {
        "docs/names.md": "We renamed Falcon to Kestrel.",
        "docs/deploy.md": "Drain Falcon first.",
        "run.py": "falcon_url = 1",
    }
    workspace = make_workspace(files)
    checkout, [rename] = workspace._checkout, [claim for claim in workspace.claims() if claim.kind == "rename"]
    assert retired_names(checkout, None).files == []
    assert [uses_of_old_name(checkout, local, rename.id) for local in (None, checkout)] == [1, 2]
    workspace.accept(rename.id)
    assert retired_names(checkout, None).files == [
        deploy := FileUses("docs/deploy.md", 1, [(1, "Drain Falcon first.")], True)
    ]
    assert retired_names(checkout, checkout).files == [deploy, FileUses("run.py", 1, [(1, "falcon_url = 1")], False)]


def test_a_rename_in_two_documents_is_one_item_and_its_verdict_is_found_by_name_or_reason(make_workspace):
    workspace = make_workspace(dict.fromkeys(("a.md", "b.md"), "We renamed Falcon to Kestrel."))
    [item] = page_views(workspace).inbox().items
    assert item.sides[0].copy_count == 1
    workspace.accept(item.id, "Agreed on Monday")
    for text, count in (("monday", 1), (workspace.actor, 1), ("tuesday", 0)):
        assert len(page_views(workspace).inbox(text).items) == count
