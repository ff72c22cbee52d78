import pytest

from inforce.git import Git, GitError, GitMissingError


def test_changes_give_each_files_path_then_and_now(tmp_path):
    for name in ("edited", "moved", "deleted"):
        (tmp_path / name).write_text(f"The text of {name}.\n")
    git = Git(tmp_path)
    git.run("init")
    git.run("add", ".")
    git.run("-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-m", "first")
    git.run("mv", "moved", "né ici")
    (tmp_path / "edited").write_text("Other text.\n")
    (tmp_path / "deleted").unlink()
    (tmp_path / "new").touch()
    changes = git.changes_since(git.merge_base("HEAD"))
    assert sorted(changes) == [("D", "deleted", "deleted"), ("M", "edited", "edited"), ("R", "moved", "né ici")]
    assert git.untracked() == ["new"]
    assert git.file_at("HEAD", "edited") == b"The text of edited.\n"


def test_a_git_that_hangs_is_given_up(tmp_path):
    with pytest.raises(GitError, match=r"more than 0\.1 seconds"):
        Git(tmp_path, seconds=0.1).run("-c", "alias.hang=!sleep 2", "hang")


def test_a_missing_git_is_told_from_one_that_fails(tmp_path, monkeypatch):
    with pytest.raises(GitError) as failure:
        Git(tmp_path).merge_base("main")
    assert failure.value.status == 128 and not isinstance(failure.value, GitMissingError)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(GitMissingError):
        Git(tmp_path).merge_base("main")
