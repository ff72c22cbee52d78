import pytest

from inforce import Workspace
from tests.conftest import write_files
from tests.helpers import commit_all, git

pytestmark = pytest.mark.usefixtures("no_models")
DECISION = "The build command is `make bundle`."
STAYS = ("proposed", "")
LEAVES = ("superseded", "was deleted unmerged")
DOUBTED = ("proposed", "was deleted, and may not have been merged")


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


def after_deletion(workspace, id, branch="spike"):
    git(workspace.root, "branch", "-D", branch)
    claim = workspace.claim(id)
    return claim.state, claim.caveat.removeprefix("its branch, spike, ")


def test_it_leaves_force_with_its_branch_and_returns_with_it(spike):
    workspace, id = spike
    tip = (workspace.root / ".git/refs/heads/spike").read_text().strip()
    assert after_deletion(workspace, id) == LEAVES
    assert workspace.decisions() == workspace.review().proposals == []
    git(workspace.root, "branch", "rescued", tip)
    assert [claim.id for claim in workspace.decisions()] == [id]


@pytest.mark.parametrize(
    "commands",
    [
        [("merge", "spike")],
        [("merge", "--squash", "spike")],
        [("merge", "--squash", "spike"), ("commit", "--message=squashed")],
        [("merge", "--squash", "spike"), ("mv", "Makefile", "notes on it.txt", "tools"), ("commit", "--message=moved")],
        [("merge", "--squash", "spike"), ("stash",), ("rm", "other.txt"), ("stash",)],
        [("cherry-pick", "main..spike")],
        [("branch", "renamed", "spike")],
    ],
)
def test_it_stays_when_its_changes_are_elsewhere(spike, commands):
    workspace, id = spike
    (workspace.root / "tools").mkdir()
    for command in commands:
        git(workspace.root, *command)
    assert after_deletion(workspace, id) == STAYS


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
    assert after_deletion(workspace, id) == DOUBTED
    assert [claim.id for claim in workspace.review().proposals] == [id]


def test_changes_left_in_untracked_files_leave_it_to_review(spike):
    workspace, id = spike
    git(workspace.root, "restore", "--source=spike", "Makefile", "notes on it.txt")
    assert after_deletion(workspace, id) == DOUBTED


def test_more_commits_than_are_read_leave_it_to_review(spike, monkeypatch):
    monkeypatch.setattr("inforce.ledger.git._MOST_COMMITS", 1)
    assert after_deletion(*spike) == DOUBTED


def test_a_line_that_another_file_happens_to_share_is_no_merge(spike):
    workspace, id = spike
    git(workspace.root, "switch", "spike")
    write_files(workspace.root, {"bundle.py": "import os\nimport zipfile\nbundle()\n"})
    commit_all(workspace.root)
    git(workspace.root, "switch", "main")
    write_files(workspace.root, {"clean.py": "import os\nclean()\n"})
    commit_all(workspace.root)
    assert after_deletion(workspace, id) == LEAVES


@pytest.mark.parametrize("is_seen", [True, False])
def test_a_branch_that_was_once_pushed_is_left_to_review(spike, tmp_path, is_seen):
    workspace, id = spike
    git(tmp_path, "init", "--bare")
    git(workspace.root, "remote", "add", "origin", tmp_path)
    git(workspace.root, "push", "origin", "spike")
    if is_seen:
        workspace.claims()
    git(workspace.root, "push", "origin", "--delete", "spike")
    assert after_deletion(workspace, id) == DOUBTED


def test_pushing_main_is_no_reason_for_doubt(make_workspace, tmp_path):
    workspace = make_workspace()
    root = workspace.root
    commit_all(root)
    git(root, "init", "--bare", tmp_path / "remote")
    git(root, "remote", "add", "origin", tmp_path / "remote")
    git(root, "push", "origin", "main")
    git(root, "switch", "--create", "spike")
    decided = workspace.decide(DECISION, session="a")
    for file in ("Makefile", "other.txt"):
        write_files(root, {file: f"This is {file}.\n"})
        commit_all(root)
        git(root, "switch", "main")
    git(root, "push", "origin", "main")
    assert after_deletion(workspace, decided.id) == LEAVES


def test_a_branch_is_followed_through_its_renames(spike):
    workspace, id = spike
    git(workspace.root, "branch", "--move", "spike", "trial")
    git(workspace.root, "branch", "--move", "trial", "try/bundle")
    assert workspace.claim(id).state == "proposed"
    assert after_deletion(workspace, id, "try/bundle") == LEAVES


def test_work_after_an_unseen_rename_counts(spike):
    workspace, id = spike
    git(workspace.root, "switch", "spike")
    git(workspace.root, "branch", "--move", "trial")
    git(workspace.root, "rm", "notes on it.txt")
    write_files(workspace.root, {"Makefile": "all:\n\ttar cf out src\n"})
    commit_all(workspace.root)
    git(workspace.root, "switch", "main")
    git(workspace.root, "merge", "--squash", "trial")
    assert after_deletion(workspace, id, "trial") == STAYS


def test_a_new_branch_with_the_old_name_takes_nothing_with_it(spike):
    workspace, id = spike
    git(workspace.root, "branch", "--move", "spike", "trial")
    git(workspace.root, "switch", "--create", "spike")
    workspace.decide("Always write dates in UTC.", session="b")
    write_files(workspace.root, {"dates.txt": "In UTC.\n"})
    commit_all(workspace.root)
    git(workspace.root, "switch", "main")
    assert after_deletion(workspace, id) == STAYS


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
