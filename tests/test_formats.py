"""What a release stored must open whole in every later one. Add a folder for each release, and never change one."""

import gzip
import shutil
from pathlib import Path

import pytest

from inforce import Workspace, home

RELEASES = sorted((Path(__file__).parent / "formats").iterdir())
RULED = {"Shift Memo": "accepted", "43 minutes": "accepted", "16 minutes": "rejected", "60 days": "rejected"}


def states(workspace, wanted):
    return {words: next(claim.state for claim in workspace.claims() if words in claim.quote) for words in wanted}


def assert_whole(workspace):
    assert states(workspace, [*RULED, "90 days", "30 days"]) == RULED | {"90 days": "superseded", "30 days": "standing"}
    assert "30 days" in workspace.ask("How long are application logs kept?").governing.quote
    assert workspace.fix("File a Shift Memo.") == "File an Activity Brief."
    assert workspace._checkout.store.log.verify() is None


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request, tmp_path, no_models):
    shutil.copy(request.param / "inforce.toml", tmp_path)
    return request.param


def test_its_store_opens(release, tmp_path):
    folder = Path(home.workspace_folder(home.workspace_id(str(tmp_path))))
    folder.mkdir(parents=True)
    (folder / home.STORE_FILE).write_bytes(gzip.decompress((release / "store.db.gz").read_bytes()))
    assert_whole(Workspace.create(tmp_path))


def test_its_export_imports(release, tmp_path, cli):
    workspace = Workspace.create(tmp_path)
    assert cli("import", release / "export.jsonl", cwd=tmp_path).status == 0
    assert_whole(workspace)


def test_its_rulings_file_is_read_with_a_store_and_without(release, tmp_path, cli):
    shutil.copy(release / home.RULINGS_FILE, tmp_path)
    (tmp_path / "draft.md").write_text("File a Shift Memo.", "utf-8")
    assert [finding["found"] for finding in cli("check", "--json", cwd=tmp_path).json] == ["Shift Memo"]
    assert states(Workspace.create(tmp_path), ["43 minutes"]) == {"43 minutes": "accepted"}
