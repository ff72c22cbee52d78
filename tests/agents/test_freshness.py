import pytest

from inforce import Workspace
from inforce.hook.shared import catch_up
from inforce.ingest import freshness
from tests.agents.support import eventually, git
from tests.conftest import write_files

pytestmark = pytest.mark.usefixtures("no_models")

PAGE = "docs/policy/backups.md"
RULE = "# Backups\n\nDatabase backups must be kept for {} days.\n\nNever edit `jobs/cleanup.py` on day {}.\n"
QUESTION = "How long must database backups be kept?"


def policy(days):
    return {PAGE: RULE.format(days, days)}


@pytest.fixture
def workspace(tmp_path):
    write_files(tmp_path, policy(30) | {"jobs/cleanup.py": "print()\n"})
    workspace = Workspace.create(tmp_path)
    workspace.ingest()
    return workspace


def test_ask_reads_what_was_edited_added_or_removed(workspace):
    assert "30 days" in workspace.ask(QUESTION).governing.quote
    write_files(workspace.root, policy(45) | {"services/mail/adr/0001-mail.md": "Mail must go through Postmark.\n"})
    assert "45 days" in workspace.ask(QUESTION).governing.quote
    assert [source.path for source in workspace.sources()] == [PAGE, "services/mail/adr/0001-mail.md"]
    (workspace.root / PAGE).unlink()
    assert Workspace.open(workspace.root).ask(QUESTION).governing is None


def test_ask_follows_a_change_of_branch(workspace):
    for arguments in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Start"], ["switch", "-c", "longer"]):
        git(workspace.root, *arguments)
    write_files(workspace.root, policy(45))
    git(workspace.root, "commit", "-am", "Longer")
    for branch, days in (("longer", 45), ("main", 30), ("longer", 45)):
        git(workspace.root, "switch", branch)
        assert f"{days} days" in workspace.ask(QUESTION).governing.quote


def test_a_file_that_is_saved_unchanged_adds_nothing_to_the_log(workspace):
    log = list(workspace.export())
    write_files(workspace.root, policy(30))
    assert workspace.ask(QUESTION).notes == [] and list(workspace.export()) == log


def test_many_changes_are_left_to_the_worker_and_the_answer_says_so(workspace, real_session, monkeypatch):
    monkeypatch.setattr(freshness, "_MOST_WHILE_ASKING", 0)
    write_files(workspace.root, policy(45))
    answer = workspace.ask(QUESTION)
    assert "may no longer say this" in answer.governing.caveat and "`inforce sync`" in answer.notes[-1]
    eventually(lambda: "45 days" in workspace.ask(QUESTION).governing.quote)


def test_a_file_that_can_no_longer_be_read_is_tried_once_and_stays_marked(workspace, caplog):
    (workspace.root / PAGE).write_bytes(b"\0\1\2" * 100)
    answers = [workspace.ask(QUESTION) for _ in range(2)]
    assert all("may no longer say this" in answer.governing.caveat for answer in answers)
    assert sum(PAGE in record.getMessage() for record in caplog.records) == 1


def test_listings_mark_what_sync_has_not_read_yet(workspace, cli):
    write_files(workspace.root, policy(45))
    [claim] = workspace.claims("30 days")
    assert "has changed" in claim.caveat and workspace.show(claim.id).claim == claim
    assert cli("sync", "--json", cwd=workspace.root).json == {"turns": 0, "files": 1}
    assert [claim.caveat for claim in workspace.claims("45 days")] == [""]


def test_an_import_keeps_documents_that_its_folder_never_had(workspace, tmp_path_factory):
    elsewhere = Workspace.create(tmp_path_factory.mktemp("elsewhere"))
    elsewhere.import_log(workspace.export())
    answer = elsewhere.ask(QUESTION)
    assert "30 days" in answer.governing.quote and answer.notes == []


def test_a_hook_never_gives_a_changed_files_sentence_in_silence(workspace, session, monkeypatch):
    workspace.sync()
    monkeypatch.setattr(catch_up, "start_worker", lambda state: None)
    write_files(workspace.root, policy(45))
    agent = session(workspace)
    assert "«backups.md» (changed since it was read)" in agent.start().context
    assert "may no longer say this" in agent.read("jobs/cleanup.py").context
    (workspace.root / PAGE).unlink()
    assert "backups.md" not in session(workspace, "later").start().context


def test_any_hook_event_starts_a_refresh(workspace, real_session):
    workspace.sync()
    write_files(workspace.root, policy(45))
    agent = real_session(workspace)
    assert not agent.shell("ls").denial
    eventually(lambda: workspace.claims("45 days"))
    context = agent.read("jobs/cleanup.py").context
    assert "day 45" in context and "day 30" not in context and "has changed" not in context
