"""The last release, installed from this repository's history, beside this one."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from inforce import Workspace, home
from tests.conftest import write_files
from tests.helpers import claim, rollback
from tests.serving import serve  # noqa: F401

pytestmark = pytest.mark.usefixtures("no_models")
LAST_RELEASE = "e2a42de"
DOCUMENTS = {
    "policies/logs.md": "# Logs\n\n- Logs are kept for **30 days**.\n\nTier | Cap\n---|---\nFree | 10 GB\n",
    "notes/names.md": "Rename Shift Memo to Activity Brief.\n",
    "docs/deploys.rst": "Deploys\n=======\n\nDeploys need ``two`` *approvals*.\n\n* Never deploy on Fridays.\n",
    "docs/keys.html": "<p>Keys are <b>rotated</b> every 90&nbsp;days.</p><ul><li>Never share keys.</li></ul>",
    "draft.txt": "File a Shift Memo.\n",
}
ACCEPT_EVERYTHING = """
import json
from inforce import Workspace
ws = Workspace.create(".")
ws.ingest(["policies", "notes", "docs"])
first, _ = (ws.decide(f"The rollback window is {minutes} minutes.", session=str(minutes)) for minutes in (43, 16))
ws.resolve(ws.conflicts()[-1].id, keep=[first.id])
for each in ws.claims():
    if each.path:
        ws.accept(each.id)
print(json.dumps([(each.path or each.quote, each.line, each.state) for each in ws.claims()]))
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    source, target = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("installed")
    archive = ["git", "archive", "--output", source / "release.tar", LAST_RELEASE]
    subprocess.run(
        [*archive, "src", "pyproject.toml", "README.md", "LICENSE"], cwd=Path(__file__).parents[1], check=True
    )
    shutil.unpack_archive(source / "release.tar", source, filter="data")
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--quiet", *offline, "--target", target, source], check=True
    )
    return target


@pytest.fixture
def old(installed):
    """Runs the last release's command, or with "-c" a program against its library."""

    def run(*arguments, cwd, **variables):
        command = [sys.executable, *([] if arguments[0] == "-c" else ["-m", "inforce"]), *map(str, arguments)]
        environment = (
            os.environ | {"PYTHONPATH": str(installed)} | {name: str(value) for name, value in variables.items()}
        )
        return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, check=False)

    return run


def ruled(workspace):
    return sorted(
        [each.path or each.quote, each.line, each.state] for each in workspace.claims() if each.state != "standing"
    )


def test_all_that_it_stored_opens_whole_and_survives_a_new_reading(old, tmp_path, cli, monkeypatch):
    root = tmp_path / "project"
    write_files(root, DOCUMENTS)
    expected = sorted(json.loads(old("-c", ACCEPT_EVERYTHING, cwd=root).stdout))
    (tmp_path / "export.jsonl").write_text(old("export", cwd=root).stdout)
    assert [
        old(*command, cwd=root).returncode for command in (["export", "--rulings"], ["check", "--update-baseline"])
    ] == [0, 0]

    def assert_whole(workspace):
        workspace.ingest(["policies", "notes", "docs"])
        assert ruled(workspace) == expected
        assert not [each for each in workspace.claims() if each.state == "accepted" and each.caveat]
        assert (workspace.review().edits, workspace._checkout.store.log.verify()) == ([], None)

    assert_whole(Workspace.open(root))
    assert cli("check", cwd=root).status == 0
    monkeypatch.setenv("INFORCE_HOME", str(tmp_path / "from the rulings file"))
    assert_whole(Workspace.create(root))
    (root / home.RULINGS_FILE).unlink()
    monkeypatch.setenv("INFORCE_HOME", str(tmp_path / "from the export"))
    Workspace.create(root).import_log(tmp_path / "export.jsonl")
    assert_whole(Workspace.open(root))


def test_its_ci_job_reads_a_new_rulings_file_until_a_new_verdict_is_in_it(old, make_workspace, tmp_path):
    workspace = make_workspace(DOCUMENTS)
    workspace.accept(claim(workspace, "Rename").id)
    workspace.erase(workspace.reject(rollback(workspace, 43, "a").id).id)
    path = workspace.export_rulings()
    checked = old("check", "--json", cwd=workspace.root, INFORCE_HOME=tmp_path)
    assert (checked.returncode, [each["found"] for each in json.loads(checked.stdout)]) == (1, ["Shift Memo"])

    workspace.dismiss(claim(workspace, "Rename").id)
    written = workspace.export_rulings().read_bytes()
    old("init", cwd=workspace.root, INFORCE_HOME=tmp_path / "laptop")
    for command, folder in ((["check"], tmp_path), (["export", "--rulings"], tmp_path / "laptop")):
        refused = old(*command, cwd=workspace.root, INFORCE_HOME=folder)
        assert (refused.returncode, "upgrade inforce" in refused.stderr, path.read_bytes()) == (2, True, written)


def test_checks_survive_its_writing_of_the_rulings_file(old, make_workspace, tmp_path, monkeypatch):
    workspace = make_workspace()
    rule = workspace.accept(workspace.decide("Never use console.log.").id)
    checks = workspace.checks_of(rule.id).checks
    written = workspace.export_rulings().read_bytes()
    assert checks and old("check", cwd=workspace.root, INFORCE_HOME=tmp_path / "ci").returncode == 0
    for command in (["init"], ["export", "--rulings"]):
        assert old(*command, cwd=workspace.root, INFORCE_HOME=tmp_path / "laptop").returncode == 0
    assert (workspace.root / home.RULINGS_FILE).read_bytes() != written
    for folder in ("laptop", "new clone"):
        monkeypatch.setenv("INFORCE_HOME", str(tmp_path / folder))
        assert [each.checks for each in Workspace.create(workspace.root).checks()] == [checks]


def test_its_laptop_works_with_a_new_server_and_loses_nothing_when_told_to_upgrade(old, serve, tmp_path, monkeypatch):  # noqa: F811
    server, root = serve(), tmp_path / "clone"
    write_files(root, {home.SETTINGS_FILE: (server.root / home.SETTINGS_FILE).read_bytes()})
    team = Workspace(server.served)

    def laptop(*arguments):
        return old(*arguments, cwd=root, INFORCE_HOME=tmp_path / "home", INFORCE_TOKEN=token)

    token = server.token("ann", "owner")
    theirs, word = rollback(team, 43, "a"), team.decide("Production", session="c")
    assert laptop("join", server.url).returncode == 0
    team.erase(word.id)
    assert json.loads(laptop("decide", theirs.quote.replace("43", "16"), "--session", "b", "--json").stdout)["held"]
    assert laptop("accept", theirs.id).returncode == 0
    assert team.claim(theirs.id).state == "accepted"

    team.dismiss(team.conflicts()[0].id)
    told = laptop("decide", "Invoices are due in 30 days.")
    assert (told.returncode, "upgrade inforce" in told.stderr) == (0, True)
    monkeypatch.setenv("INFORCE_HOME", str(tmp_path / "home"))
    assert Workspace.open(root).conflicts() == []
    assert claim(team, "Invoices").author == "ann"
