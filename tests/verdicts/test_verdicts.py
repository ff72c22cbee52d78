import pytest

from inforce import InforceError
from inforce.ledger.claim_history import history
from tests.conftest import write_files
from tests.helpers import POLICY, claim, rollback, states

QUESTION = "How long are application logs kept?"


@pytest.fixture
def workspace(make_workspace):
    return make_workspace({"policies/logs.md": POLICY, "notes/sync.md": "Application logs are kept for 90 days."})


def test_an_accepted_note_beats_a_policy(workspace):
    note = workspace.accept(claim(workspace, "90 days").id[:6], reason="the policy is out of date")
    answer = workspace.ask(QUESTION)
    assert (answer.governing.id, answer.rule) == (note.id, "verdict")


def test_supersession_names_the_successor(workspace):
    old, new = claim(workspace, "30 days"), claim(workspace, "90 days")
    workspace.supersede(old.id, new.id)
    assert (claim(workspace, "30 days").replaced_by, workspace.ask(QUESTION).rule) == (new.id, "supersession")
    with pytest.raises(InforceError, match="itself"):
        workspace.supersede(new.id, new.id)


def test_undo_walks_back_one_verdict_at_a_time(workspace):
    target, before = claim(workspace, "90 days").id, states(workspace)
    workspace.accept(target)
    workspace.reject(target)
    workspace.undo()
    assert states(workspace)[target][0] == "accepted"
    workspace.undo()
    assert states(workspace) == before
    with pytest.raises(InforceError, match="no verdict"):
        workspace.undo()


@pytest.mark.parametrize("unknown", ["ffffffffffff", "", "%", "a' OR '1'='1"])
def test_an_unknown_id_is_refused(workspace, unknown):
    with pytest.raises(InforceError, match="no claim"):
        workspace.accept(unknown)


def test_only_an_accepted_claim_bans_a_pattern(workspace):
    target = workspace.decide("Use uv, never pip.").id
    with pytest.raises(InforceError, match="accept"):
        workspace.ban(target, "pip install")
    workspace.accept(target)
    with pytest.raises(InforceError, match="regular expression"):
        workspace.ban(target, "pip (")
    workspace.ban(target, "pip install", "*.sh")
    assert ("pip install", ("*.sh",)) in [(each.pattern, each.paths) for each in workspace.checks_of(target).checks]
    workspace.reject(target)
    assert workspace.checks() == []


def test_history_tells_the_whole_story(workspace):
    target = claim(workspace, "30 days").id
    workspace.accept(target, reason="signed off")
    workspace.undo()
    (workspace.root / "policies/logs.md").rename(workspace.root / "policies/logging.md")
    workspace.ingest()
    write_files(workspace.root, {"policies/logging.md": POLICY.replace("30", "45")})
    workspace.ingest()
    steps = history(workspace._checkout, target).steps
    assert [step.action for step in steps][:6] == ["read", "conflict", "accept", "undo", "moved", "edited"]
    assert steps[2].detail == "signed off"


def test_review_lists_only_what_needs_a_person(workspace):
    write_files(workspace.root, {"notes/names.md": "Owner decision: Shift Memo is now Activity Brief."})
    workspace.ingest()
    proposal = rollback(workspace, 43, "a")
    waiting = workspace.review()
    assert (len(waiting.conflicts), [each.new for each in waiting.renames]) == (1, ["Activity Brief"])
    assert [each.id for each in waiting.proposals] == [proposal.id]
