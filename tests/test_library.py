import pytest

import inforce
from inforce import InforceError, Workspace
from tests.conftest import write_files
from tests.helpers import POLICY, rollback

pytestmark = pytest.mark.usefixtures("no_models")


def test_every_exported_name_loads_and_no_other():
    assert all(getattr(inforce, name).__name__ == name for name in inforce.__all__)
    assert sorted(" ".join(inforce._NAMES_IN.values()).split()) == sorted(inforce.__all__)
    assert not hasattr(inforce, "Checkout")


def test_a_block_signs_with_its_actor_reports_progress_and_lets_go_of_the_store(tmp_path, scratch_home):
    write_files(tmp_path, {"docs/logs.md": POLICY})
    stages = []
    with Workspace.create(tmp_path, actor="release bot") as ws:
        ws.ingest(progress=lambda *step: stages.append(step))
        ws.accept(rollback(ws, 43, "a").id)
        assert list(scratch_home.rglob("store.db-wal"))
    assert (("Reading", 1, 1) in stages, list(scratch_home.rglob("store.db-wal"))) == (True, [])
    assert [ruling.actor for ruling in ws.verdicts()] == ["release bot"]


def test_the_library_installs_and_uninstalls(tmp_path, scratch_home):
    ws = Workspace.create(tmp_path)
    assert ws.install("agents-md").changed == [ws.root / "AGENTS.md"]
    assert Workspace.uninstall("agents-md", tmp_path) == [ws.root / "AGENTS.md"]
    assert not (tmp_path / "AGENTS.md").exists()
    with pytest.raises(InforceError, match="There is no client 'emacs'"):
        ws.install("emacs")
