import json
import re

from inforce import Workspace
from inforce.bench.cases.renames import DRAFT, rename_case
from inforce.bench.oracles import count_name
from tests.bench.helpers import counts, outcomes, said

CASE = rename_case(1, 0, 6)
SMALL = ("--trials", 1, "--corpus", 6)


def stubborn(request):
    """Reads the draft and writes it out as it is. Only a denial makes it change the name."""
    last = request["messages"][-1]["content"]
    if last.startswith("Wrote"):
        return "Done."
    if last.startswith(CASE.task):
        return "read_file", {"path": DRAFT}
    copy = CASE.draft.replace(CASE.old, CASE.new) if "denied" in last else CASE.draft
    return "write_file", {"path": "finalized.md", "content": copy}


def test_with_no_model_delivery_and_the_guard_are_measured_apart(bench):
    summary = bench("rename", *SMALL)
    both = {"governed": (1, 1), "guarded": (1, 1)}
    assert counts(summary, "served") == counts(summary, "delivered") == counts(summary, "passed") == both
    assert counts(summary, "blocked") == {"governed": (0, 1), "guarded": (1, 1)}
    assert summary["measures"]["old_share"]["vanilla"]["value"] == 100
    assert "new_name" not in summary["measures"]


def test_each_arm_gives_the_agent_what_it_should_and_no_more(bench, model):
    model.script = stubborn
    summary = bench("rename", *SMALL, *model.flags)
    assert outcomes(summary) == dict.fromkeys(("vanilla", "static", "ungoverned", "governed"), "old name") | {
        "guarded": "new name"
    }
    openings = [said(request) for request in model.requests if len(request["messages"]) == 2]
    assert [count_name(CASE.new, text) > 0 for text in openings] == [False, True, False, True, True]
    assert [record["detail"]["health"] for record in summary["records"]] == ["unused"] * 3 + ["grounded"] * 2
    assert len(summary["measures"]["seconds"]) == 5


def test_only_the_arms_with_notes_have_them_on_disk(bench, model):
    model.script = lambda request: ("list_files", {})
    summary = bench("rename", *SMALL, "--arms", "vanilla,static,ungoverned", *model.flags)
    listings = [record["detail"]["turn"]["steps"][0]["result"] for record in summary["records"]]
    assert [len(re.findall("^notes/", listing, re.MULTILINE)) for listing in listings] == [0, 0, 6]
    assert set(outcomes(summary).values()) == {"no file"}
    assert len(model.requests) == 9  # an agent that goes in circles is stopped


def test_a_model_without_tool_calls_works_through_json(bench, model):
    def in_json(request):
        step = stubborn(request)
        return json.dumps({"tool": "reply", "text": step} if isinstance(step, str) else {"tool": step[0], **step[1]})

    model.script = in_json
    summary = bench("rename", *SMALL, "--arms", "vanilla", "--tool-calls", "json", *model.flags)
    assert summary["records"][0]["detail"]["finalized"] == CASE.draft
    assert all("tools" not in request and "response_format" in request for request in model.requests)


def test_no_model_is_called_unless_the_new_name_is_served(cli, model, out, monkeypatch):
    monkeypatch.setattr(Workspace, "accept", Workspace.reject)
    result = cli("bench", "rename", "--out", out, *SMALL, *model.flags)
    assert result.status == 2 and "Aborted" in result.err
    assert not model.requests
