"""How far an erasure reaches, and a rulings file that is damaged."""

import io
import shutil

import pytest

from inforce import InforceError, Workspace
from inforce.ledger import rulings_file
from inforce.transfer import export_file
from tests.conftest import write_files
from tests.helpers import claim, files_holding, rollback

pytestmark = pytest.mark.usefixtures("no_models")
CODENAME = "The launch codename is Bluebird Seven."
PAGE = "# Environments\n\n- Staging\n- Production\n\n## Production\n\nProduction deploys need 2 approvals.\n"


@pytest.fixture
def environments(make_workspace):
    workspace = make_workspace({"docs/a.md": PAGE})
    workspace.accept(rollback(workspace, 43, "a").id, reason="production is fragile")
    return workspace, next(each.id for each in workspace.claims() if each.quote == "Production")


@pytest.fixture
def exported(make_workspace):
    workspace = make_workspace()
    secret = workspace.accept(workspace.decide(CODENAME).id, reason=f"Agreed: {CODENAME}")
    workspace.accept(rollback(workspace, 43, "a").id)
    return workspace, secret.id, workspace.export_rulings()


def test_other_claims_with_its_words_are_named_and_left_exactly_as_they_were(environments, cli):
    workspace, id = environments
    others = [each for each in workspace.claims() if each.id != id]
    report = cli("erase", id, "--json", cwd=workspace.root).json
    assert (report["erased"], len(report["containing"])) == ([id], 2)
    assert (workspace.claims(), workspace.verdicts()[0].verdict.reason) == (others, "production is fragile")
    write_files(workspace.root, {"docs/b.md": "- Production\n- Production runs in Dublin.\n"})
    workspace.ingest(workspace.root)
    assert [each.quote for each in workspace.claims("docs/b.md")] == ["Production runs in Dublin."]


def test_with_consent_they_go_too(environments, cli, scratch_home):
    workspace, id = environments
    assert "2 other claims" in cli("erase", id, "--dry-run", cwd=workspace.root).out
    assert "Erased 3 claims" in cli("erase", id, "--containing", cwd=workspace.root).out
    assert ([each.quote for each in workspace.claims()], files_holding(scratch_home, "production")) == (["Staging"], [])


def test_a_longer_sentence_survives_while_a_reason_that_quotes_the_erased_one_does_not(exported):
    workspace, id, _ = exported
    longer = workspace.decide(f"{CODENAME[:-1]}, until the launch.", session="b")
    assert [each.id for each in workspace.erase(id).containing] == [longer.id]
    assert (claim(workspace, "Bluebird").id, workspace.verdicts()[0].verdict.reason) == (longer.id, "")


def test_an_amendment_can_be_erased(make_workspace, scratch_home):
    workspace = make_workspace()
    amendment = workspace.amend(workspace.decide("The launch has no codename.").id, CODENAME)
    path = workspace.export_rulings()
    workspace.erase(amendment.id)
    assert (files_holding(scratch_home, "bluebird"), "Bluebird" in path.read_text()) == ([], False)


def test_an_erasure_reaches_another_clone_by_the_rulings_file(exported, tmp_path, monkeypatch):
    workspace, id, path = exported
    shutil.copytree(workspace.root, tmp_path / "clone")
    monkeypatch.setenv("INFORCE_HOME", str(tmp_path / "home"))
    clone = Workspace.create(tmp_path / "clone")
    assert claim(clone, "Bluebird").state == "accepted"
    workspace.erase(id)
    shutil.copy(path, clone.root)
    assert clone.export_rulings().read_text() == path.read_text()
    assert (files_holding(tmp_path, "bluebird"), len(clone.claims())) == ([], 1)


@pytest.mark.parametrize("is_in_a_document", [True, False])
def test_an_erasure_reaches_a_clone_that_alone_ruled_on_the_text(
    make_workspace, tmp_path_factory, monkeypatch, is_in_a_document
):
    workspace = make_workspace({"docs/a.md": CODENAME} if is_in_a_document else {})
    folder = tmp_path_factory.mktemp("mate")
    shutil.copytree(workspace.root, folder / "clone")
    with monkeypatch.context() as patched:
        patched.setenv("INFORCE_HOME", str(folder / "home"))
        clone = Workspace.create(folder / "clone")
    clone.ingest(clone.root)
    if not is_in_a_document:
        workspace.decide(CODENAME, session="a"), clone.decide(CODENAME, session="b")
    clone.accept(claim(clone, "Bluebird").id)
    if not is_in_a_document:
        theirs = clone.export_rulings()
    workspace.erase(claim(workspace, "Bluebird").id)
    if not is_in_a_document:
        shutil.copy(theirs, workspace.root)
    shutil.copy(workspace.export_rulings(), clone.root)
    assert "Bluebird" not in clone.export_rulings().read_text()
    assert files_holding(folder / "home", "bluebird") == []


@pytest.mark.parametrize("damage", [lambda text: text[:-30], lambda text: text[5:], lambda text: text + "[1]\n"])
def test_the_cure_named_for_a_damaged_rulings_file_works(exported, cli, damage):
    workspace, _, path = exported
    whole = path.read_text()
    path.write_text(damage(whole))
    with pytest.raises(InforceError, match="export --rulings"):
        rulings_file.accepted(workspace.root)
    assert (cli("export", "--rulings", cwd=workspace.root).status, path.read_text()) == (0, whole)


def test_a_rulings_file_of_gigabytes_is_refused_unread(exported):
    workspace, _, path = exported
    with path.open("ab") as file:
        file.truncate(3 << 30)
    with pytest.raises(InforceError, match="over 256 MB"):
        rulings_file.accepted(workspace.root)


@pytest.mark.parametrize(("name", "cause"), [("inforce.toml", "cannot be used"), ("inforce.baseline.jsonl", "256 MB")])
def test_the_other_committed_files_are_refused_at_that_size_too(exported, cli, name, cause):
    workspace, _, _ = exported
    with (workspace.root / name).open("ab") as file:
        file.truncate(1 << 40)
    assert cause in cli("check", cwd=workspace.root).err


def test_a_damaged_rulings_file_does_not_stop_an_erasure(exported, cli, scratch_home):
    workspace, id, path = exported
    path.write_text(path.read_text()[:-30])
    assert [cli(*command, cwd=workspace.root).status for command in (("erase", id), ("claims",))] == [0, 0]
    assert (files_holding(scratch_home, "bluebird"), "Bluebird" in path.read_text()) == ([], False)


def test_a_rulings_file_from_a_later_release_is_left_alone_and_named(exported):
    workspace, id, path = exported
    path.write_text(later := path.read_text().replace('"version":1', '"version":9'))
    assert ("may still be in" in workspace.erase(id).warnings[0], path.read_text()) == (True, later)


def test_an_import_past_the_limit_is_refused_unread(make_workspace, tmp_path, monkeypatch):
    workspace = make_workspace()
    with open(tmp_path / "big.jsonl", "wb") as file:
        file.truncate(4 * 2**30)
    with pytest.raises(InforceError, match="the most that can be imported"):
        workspace.import_log(tmp_path / "big.jsonl")
    monkeypatch.setattr(export_file, "LARGEST", 100)
    with pytest.raises(InforceError, match="the most that can be imported"):
        workspace.import_log(stream := io.BytesIO(bytes(1000)))
    assert stream.tell() == 101
