from datetime import UTC, datetime

import pytest

from inforce import InforceError, Workspace
from tests.conftest import write_files
from tests.helpers import POLICY, claim, commit_all, files_holding, git, states

QUESTION = "How long are application logs kept?"


def test_a_claim_has_its_quote_and_place(make_workspace):
    found = claim(make_workspace({"policies/logs.md": POLICY}), "30 days")
    assert (found.quote, found.path, found.line) == ("Application logs are kept for 30 days.", "policies/logs.md", 3)
    assert (found.state, found.held, found.session) == ("standing", False, None)


def test_nothing_is_recorded_when_nothing_changed(make_workspace):
    workspace = make_workspace({"policies/logs.md": POLICY})
    head = workspace._checkout.store.log.head()
    report = workspace.ingest()
    assert (report.read, report.unchanged, workspace._checkout.store.log.head()) == (0, 1, head)


def test_bare_ingest_finds_new_files_only_where_it_read_before(make_workspace):
    workspace = make_workspace()
    write_files(workspace.root, {"policies/logs.md": POLICY})
    workspace.ingest(["policies"])
    write_files(workspace.root, {"policies/leave.md": "Leave is 25 days.", "scratch/idea.md": "Leave is 90 days."})
    workspace.ingest()
    assert [source.path for source in workspace.sources()] == ["policies/leave.md", "policies/logs.md"]


@pytest.mark.parametrize(
    "after",
    [
        {"rules/logging.md": POLICY},
        {"policies/logs.md": POLICY.replace("are kept", "are\nkept").replace("\n", "\r\n")},
        {"rules/logging.md": POLICY + "\nAlerts go to the on-call engineer.\n"},
    ],
    ids=["moved", "re-wrapped", "moved and edited"],
)
def test_a_claim_keeps_its_id_and_verdict(make_workspace, after):
    workspace = make_workspace({"policies/logs.md": POLICY})
    rejected = workspace.reject(claim(workspace, "30 days").id)
    (workspace.root / "policies/logs.md").unlink()
    write_files(workspace.root, after)
    workspace.ingest()
    now = claim(workspace, "30 days")
    assert (now.id, now.state, now.path) == (rejected.id, "rejected", *after)


def test_a_copy_and_a_new_file_at_a_vacated_path_have_their_own_claims(make_workspace):
    workspace = make_workspace({"a.md": POLICY})
    workspace.reject(claim(workspace, "30 days").id)
    (workspace.root / "a.md").rename(workspace.root / "b.md")
    workspace.ingest()
    write_files(workspace.root, {"a.md": POLICY, "c.md": POLICY})
    workspace.ingest()
    found = {each.path: each.state for each in workspace.claims() if "30 days" in each.quote}
    assert found == {"a.md": "standing", "b.md": "rejected", "c.md": "standing"}


def test_a_deleted_files_unruled_claims_leave_force_and_return_with_it(make_workspace):
    workspace = make_workspace({"policies/logs.md": POLICY})
    workspace.accept(claim(workspace, "health endpoint").id)
    before = states(workspace)
    (workspace.root / "policies/logs.md").unlink()
    workspace.ingest()
    assert workspace.ask(QUESTION).status == "unknown"
    (kept,) = workspace.claims()
    assert kept.state == "accepted" and "no longer" in kept.caveat
    write_files(workspace.root, {"policies/logs.md": POLICY})
    workspace.ingest()
    assert states(workspace) == before


def test_an_edited_sentence_supersedes_the_old_and_the_past_stays_known(make_workspace):
    workspace = make_workspace({"policies/logs.md": POLICY})
    then = datetime.now(UTC)
    for days in ("45", "60"):
        write_files(workspace.root, {"policies/logs.md": POLICY.replace("30", days)})
        workspace.ingest()
    old, new = claim(workspace, "30 days"), claim(workspace, "60 days")
    assert (old.state, old.replaced_by, workspace.conflicts()) == ("superseded", new.id, [])
    assert workspace.ask(QUESTION).governing.id == new.id
    assert workspace.ask(QUESTION, known_at=then).governing.id == old.id


def test_an_accepted_sentence_stands_until_a_person_confirms_its_edit(make_workspace):
    workspace = make_workspace({"policies/logs.md": POLICY})
    old = workspace.accept(claim(workspace, "30 days").id)
    write_files(workspace.root, {"policies/logs.md": POLICY.replace("30", "45")})
    workspace.ingest()
    answer, new = workspace.ask(QUESTION), claim(workspace, "45 days")
    assert (answer.governing.id, [each.id for each in answer.dissent]) == (old.id, [new.id])
    workspace.accept(new.id)
    assert (claim(workspace, "30 days").state, workspace.conflicts()) == ("superseded", [])


def test_one_bad_file_does_not_stop_the_rest(make_workspace):
    workspace = make_workspace()
    write_files(workspace.root, {"docs/broken.docx": b"PK\x03\x04 not an archive", "docs/logs.md": POLICY})
    report = workspace.ingest(["docs", "missing.md"])
    assert sorted(problem.path for problem in report.skipped) == ["docs/broken.docx", "missing.md"]
    assert [source.path for source in workspace.sources()] == ["docs/logs.md"]


@pytest.mark.parametrize(("path", "cause"), [("nowhere", "no such file"), ("..", "outside the workspace")])
def test_a_wrong_path_is_refused(make_workspace, path, cause):
    with pytest.raises(InforceError, match=cause):
        make_workspace().ingest([path])


def test_other_languages_are_counted_and_searchable(make_workspace):
    workspace = make_workspace()
    text = (
        "日志保留期限为三十天。\n\nDie Protokolle werden für 30 Tage auf dem Server gespeichert.\n\nLeave is 25 days.\n"
    )
    write_files(workspace.root, {"docs/mixed.md": text})
    assert workspace.ingest().not_compared == 2
    answer = workspace.ask("日志保留期限")
    assert "三十天" in (answer.governing or answer.related[0]).quote


def test_secrets_reach_no_stored_file(make_workspace, scratch_home):
    key = "AKIA" + "Q7RT2LMN4PXZ8WVB"
    workspace = make_workspace({"notes/deploy.md": f"The deploy key is {key} for now."})
    decided = workspace.decide(f"We will use {key} for uploads.")
    workspace.capture(f"Is {key} still valid?", session="s")
    workspace.accept(decided.id, reason=f"checked {key}")
    assert files_holding(scratch_home, key.lower()) == []


def test_worktrees_share_verdicts_and_keep_their_own_documents(make_workspace, tmp_path):
    main = make_workspace({"policies/logs.md": POLICY})
    commit_all(main.root)
    git(main.root, "worktree", "add", "-b", "longer", tmp_path / "work tree")
    other = Workspace.open(tmp_path / "work tree" / "policies")
    assert states(other) == states(main)
    write_files(other.root, {"policies/logs.md": POLICY.replace("30", "45")})
    other.ingest()
    other.reject(claim(other, "health endpoint").id)
    assert ("45 days" in other.ask(QUESTION).governing.quote, main.ask(QUESTION).dissent) == (True, [])
    assert (claim(main, "30 days").state, claim(main, "health endpoint").state) == ("standing", "rejected")


def test_another_clone_attaches_only_when_a_person_says_so(make_workspace, tmp_path):
    main = make_workspace({"policies/logs.md": POLICY})
    commit_all(main.root)
    git(tmp_path, "clone", main.root, "clone")
    with pytest.raises(InforceError, match="inforce init"):
        Workspace.open(tmp_path / "clone")
    assert states(Workspace.create(tmp_path / "clone")) == states(main)


def test_documents_that_cannot_be_read_are_named_and_not_passed_over(make_workspace):
    pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 12\n"
    workspace = make_workspace({"a.md": "Leave is 25 days.", "b.rtf": "{\\rtf1 Leave}", "c.pdf": pointer})
    causes = {problem.path: problem.cause for problem in workspace.ingest().skipped}
    assert causes.keys() == {"b.rtf", "c.pdf"}
    assert "save it as .docx" in causes["b.rtf"]
    assert "git lfs pull" in causes["c.pdf"]


def test_copies_that_move_together_each_keep_their_own_verdicts(make_workspace):
    workspace = make_workspace(dict.fromkeys(["docs/a.md", "docs/b.md"], "Leave is 25 days."))
    workspace.reject(workspace.claims()[0].id)
    (workspace.root / "docs").rename(workspace.root / "handbook")
    workspace.ingest()
    assert [(c.path, c.state) for c in workspace.claims()] == [
        ("handbook/a.md", "rejected"),
        ("handbook/b.md", "standing"),
    ]
