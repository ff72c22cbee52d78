import pytest

from inforce import Workspace
from tests.conftest import write_files
from tests.helpers import commit_all, git

pytestmark = pytest.mark.usefixtures("no_models")
DECISION = "The build command is `make bundle`."


@pytest.fixture
def spike(make_workspace):
    """A decision on a branch, two commits after it, and main moved on."""
    workspace = make_workspace()
    root = workspace.root
    commit_all(root)
    git(root, "switch", "--create", "spike")
    decided = workspace.decide(DECISION, session="a")
    for files in ({"Makefile": "bundle:\n\tzip out src\n"}, {"notes on it.txt": "It bundles.\nIt is quick.\n"}):
        write_files(root, files)
        commit_all(root)
    git(root, "switch", "main")
    write_files(root, {"other.txt": "Something else.\n"})
    commit_all(root)
    return workspace, decided.id


def after_deletion(workspace, id):
    git(workspace.root, "branch", "-D", "spike")
    claim = workspace.claim(id)
    return claim.state, claim.caveat.removeprefix("its branch, spike, ")


def test_it_leaves_force_with_its_branch_and_returns_with_it(spike):
    workspace, id = spike
    tip = (workspace.root / ".git/refs/heads/spike").read_text().strip()
    assert after_deletion(workspace, id) == ("superseded", "was deleted unmerged")
    assert workspace.decisions() == workspace.review().proposals == []
    git(workspace.root, "branch", "rescued", tip)
    assert [claim.id for claim in workspace.decisions()] == [id]


@pytest.mark.parametrize(
    "commands",
    [
        [("merge", "spike")],
        [("merge", "--squash", "spike")],
        [("merge", "--squash", "spike"), ("commit", "--message=squashed")],
        [("cherry-pick", "main..spike")],
        [("branch", "renamed", "spike")],
    ],
)
def test_it_stays_when_its_changes_are_elsewhere(spike, commands):
    workspace, id = spike
    for command in commands:
        git(workspace.root, *command)
    assert after_deletion(workspace, id) == ("proposed", "")


def test_what_was_decided_on_main_outlives_a_branch_that_repeated_or_changed_it(spike):
    workspace, id = spike
    rules = ["Always write dates in UTC.", "The upload limit is 50 MB."]
    workspace.capture(" ".join(rules), session="b")
    git(workspace.root, "switch", "spike")
    assert len(workspace.capture(f"{rules[0]} Change of plan, the upload limit is 80 MB.", session="c")) == 2
    git(workspace.root, "switch", "main")
    after_deletion(workspace, id)
    assert sorted(claim.statement for claim in workspace.decisions()) == rules


def test_half_of_the_changes_leave_it_to_review(spike):
    workspace, id = spike
    git(workspace.root, "cherry-pick", "spike")
    assert after_deletion(workspace, id) == ("proposed", "was deleted, and may not have been merged")
    assert [claim.id for claim in workspace.review().proposals] == [id]


def test_a_branch_that_was_once_pushed_is_left_to_review(spike, tmp_path):
    workspace, id = spike
    git(tmp_path, "init", "--bare")
    git(workspace.root, "remote", "add", "origin", tmp_path)
    git(workspace.root, "push", "origin", "spike")
    workspace.claims()
    git(workspace.root, "push", "origin", "--delete", "spike")
    assert after_deletion(workspace, id) == ("proposed", "was deleted, and may not have been merged")


def test_an_accepted_decision_outlives_its_branch(spike):
    workspace, id = spike
    workspace.accept(id)
    assert after_deletion(workspace, id) == ("accepted", "")


def test_a_worktree_that_is_removed_with_its_branch(make_workspace, tmp_path):
    workspace = make_workspace()
    commit_all(workspace.root)
    git(workspace.root, "worktree", "add", "-b", "spike", tmp_path / "spike")
    write_files(tmp_path / "spike", {"Makefile": "bundle:\n"})
    commit_all(tmp_path / "spike")
    decided = Workspace.open(tmp_path / "spike").decide(DECISION, session="a")
    git(workspace.root, "worktree", "remove", "--force", tmp_path / "spike")
    assert after_deletion(workspace, decided.id)[0] == "superseded"
