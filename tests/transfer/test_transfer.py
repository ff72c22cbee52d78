import json
from datetime import UTC, datetime

import pytest

from inforce import InforceError, Workspace
from inforce.erasure.erase import erase
from inforce.ledger.rulings_file import accepted
from inforce.transfer import export_file, rulings_merge
from tests.conftest import write_files
from tests.helpers import POLICY, claim, commit_all, files_holding, git, rollback, states

RENAME = {"notes/names.md": "Owner decision: Shift Memo is now Activity Brief."}
PRIVATE = "The contractor at Quillfeather Lane is paid 900 euros a day."


def exported(workspace):
    return "".join(export_file.export(workspace._checkout))


def load(workspace, text, encoding="utf-8"):
    return export_file.load(workspace._checkout, text.encode(encoding), "backup.jsonl")


@pytest.fixture
def workspace(make_workspace):
    made = make_workspace({"policies/logs.md": POLICY} | RENAME)
    rollback(made, 43, "a"), rollback(made, 16, "b")
    made.accept(claim(made, "Shift Memo").id, reason="déjà decided")
    return made


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_an_export_imports_whole_and_only_once(workspace, make_workspace, encoding, ending):
    copy, text = make_workspace(), exported(workspace).replace("\n", ending)
    assert (load(copy, text, encoding), load(copy, text, encoding)) == (text.count("\n") - 1, 0)
    assert (copy.claims(), copy.conflicts()) == (workspace.claims(), workspace.conflicts())
    assert exported(copy).splitlines()[1:] == exported(workspace).splitlines()[1:]
    assert "30 days" in copy.ask("How long are application logs kept?", known_at=datetime.now(UTC)).governing.quote


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text.replace("30 days", "90 days"), "altered"),
        (lambda text: text[: text.rindex("\n", 0, -1) + 1], "cut short"),
        (lambda text: text[:-20], "not JSON"),
        (lambda text: text + "[1]\n", "not an event"),
        (lambda text: text.replace('"version":1', '"version":3', 1), "upgrade"),
        (lambda text: "", "not an inforce-log"),
    ],
)
def test_a_damaged_export_loads_nothing(workspace, make_workspace, damage, cause):
    copy = make_workspace()
    with pytest.raises(InforceError, match=cause):
        load(copy, damage(exported(workspace)))
    assert copy.claims() == []


def test_an_erased_text_is_in_no_file_and_never_comes_back(make_workspace, scratch_home):
    workspace = make_workspace({"notes/pay.md": f"{PRIVATE} It is reviewed every year.", "notes/copy.md": PRIVATE})
    workspace.capture(f"We decided: {PRIVATE}", session="a")
    rival = workspace.decide(PRIVATE.replace("Quillfeather Lane", "that address").replace("900", "700"), session="b")
    target = next(each for each in workspace.claims() if each.path == "notes/pay.md")
    workspace.accept(target.id, reason=f"confirmed that {PRIVATE}")
    rulings_merge.write(workspace._checkout)
    backup = exported(workspace)

    erase(workspace._checkout, target.id)
    write_files(workspace.root, {"notes/again.md": PRIVATE})
    workspace.ingest()
    load(workspace, backup)
    with pytest.raises(InforceError, match="erased"):
        workspace.decide(PRIVATE)

    assert files_holding(scratch_home, "quillfeath") == []
    assert "Quillfeather" not in (workspace.root / rulings_merge.NAME).read_text("utf-8")
    assert [each.quote for each in workspace.claims()] == ["It is reviewed every year.", rival.quote]
    assert workspace._checkout.store.log.verify() is None


def test_an_erasure_reaches_a_store_that_had_the_text(make_workspace):
    workspace, laptop = make_workspace({"notes/pay.md": PRIVATE}), make_workspace()
    load(laptop, exported(workspace))
    erase(workspace._checkout, claim(workspace, "Quillfeather").id)
    load(laptop, exported(workspace))
    assert (laptop.claims(), files_holding(laptop._checkout.folder, "quillfeath")) == ([], [])


def test_the_rulings_file_is_stable_and_needs_no_store(workspace):
    path = rulings_merge.write(workspace._checkout)
    first = path.read_bytes()
    assert rulings_merge.write(workspace._checkout).read_bytes() == first
    assert "30 days" not in first.decode()
    assert [(each.old, each.new) for each in accepted(workspace.root)[0]] == [("Shift Memo", "Activity Brief")]
    workspace.undo()
    rulings_merge.write(workspace._checkout)
    assert accepted(workspace.root)[0] == []


def test_pulled_rulings_reach_a_clone_that_first_saw_the_file_after_it_moved(workspace, tmp_path, monkeypatch):
    workspace.reject(claim(workspace, "30 days").id)
    workspace.accept(claim(workspace, "43").id)
    (workspace.root / "policies/logs.md").rename(workspace.root / "policies/logging.md")
    workspace.ingest()
    written = rulings_merge.write(workspace._checkout).read_text("utf-8")
    commit_all(workspace.root)
    git(tmp_path, "clone", workspace.root, "clone")
    monkeypatch.setenv("INFORCE_HOME", str(tmp_path / "other home"))
    clone = Workspace.create(tmp_path / "clone")
    clone.ingest([clone.root])
    assert [claim(clone, words).state for words in ("30 days", "43", "Shift")] == ["rejected", "accepted", "accepted"]
    verdict_ids = [json.loads(line).get("id") for line in written.splitlines()]
    rewritten = rulings_merge.write(clone._checkout).read_text("utf-8")
    assert [json.loads(line).get("id") for line in rewritten.splitlines()] == verdict_ids


def test_an_unresolved_merge_of_the_rulings_file_reads_as_both_sides(workspace):
    path = rulings_merge.write(workspace._checkout)
    first, claim_line, verdict_line = path.read_text("utf-8").splitlines(keepends=True)
    path.write_text(f"{first}<<<<<<< ours\n{claim_line}=======\n{verdict_line}>>>>>>> theirs\n", "utf-8")
    assert len(accepted(workspace.root)[0]) == 1


def test_replaying_the_log_gives_the_same_state(workspace):
    before = states(workspace)
    workspace._checkout.store.rebuild()
    assert states(Workspace.open(workspace.root)) == before
