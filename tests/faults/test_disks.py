"""A full disk, a read-only home, a damaged store and a changed model, as a user meets them."""

import ctypes
import os
import resource
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from inforce import Workspace, models
from tests import load
from tests.conftest import write_files
from tests.helpers import POLICY, states

QUESTION = "How long are application logs kept?"


def inforce(workspace, *arguments, before=None):
    command = [sys.executable, "-m", "inforce", *arguments]
    return subprocess.run(command, cwd=workspace.root, preexec_fn=before, capture_output=True, text=True, check=False)


def refusal(done):
    assert done.returncode == 2 and "Unexpected" not in done.stderr and "Traceback" not in done.stderr
    return done.stderr.splitlines()[-1]


def without_roots_privilege():
    drop_from_bounding_set, override_permissions = 24, 1
    if os.geteuid() == 0:
        ctypes.CDLL(None).prctl(drop_from_bounding_set, override_permissions, 0, 0, 0)


@pytest.fixture
def workspace(make_workspace, no_models):
    made = make_workspace({"policies/logs.md": POLICY})
    made._checkout.store.database.close()
    return made


def test_a_full_disk_is_named_and_loses_nothing(workspace):
    write_files(workspace.root, {"policies/many.md": "\n\n".join(load.statements(600))})
    room = (workspace._checkout.folder / "store.db").stat().st_size + 8192
    done = inforce(workspace, "ingest", before=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert "full" in refusal(done)
    assert (workspace._checkout.store.log.verify(), workspace.ask(QUESTION).status) == (None, "settled")
    assert (inforce(workspace, "ingest").returncode, len(workspace.claims())) == (0, 602)


def test_a_read_only_home_still_answers_and_refuses_to_write(workspace, scratch_home):
    for path in [scratch_home, *scratch_home.rglob("*")]:
        path.chmod(0o500 if path.is_dir() else 0o400)
    assert "30 days" in inforce(workspace, "ask", QUESTION, before=without_roots_privilege).stdout
    assert "INFORCE_HOME" in refusal(inforce(workspace, "decide", "Leave is 25 days.", before=without_roots_privilege))


def test_a_file_that_is_no_store_is_named_and_left_alone(workspace):
    store = workspace._checkout.folder / "store.db"
    store.write_bytes(b"not a database" * 1000)
    assert "damaged" in refusal(inforce(workspace, "ask", QUESTION))
    assert store.read_bytes() == b"not a database" * 1000


def test_a_store_that_is_gone_is_not_replaced_in_silence(workspace):
    for file in workspace._checkout.folder.glob("store.db*"):
        file.unlink()
    assert "is gone" in inforce(workspace, "sources").stderr
    assert "is gone" not in inforce(workspace, "ingest").stderr


def test_a_store_from_a_newer_release_is_refused(workspace):
    with closing(sqlite3.connect(workspace._checkout.folder / "store.db")) as database, database:
        database.execute("INSERT INTO schema_version VALUES (999)")
    assert "Upgrade inforce" in refusal(inforce(workspace, "ingest"))


def test_doctor_finds_an_altered_row(workspace):
    with closing(sqlite3.connect(workspace._checkout.folder / "store.db")) as database, database:
        database.execute("UPDATE events SET body = replace(body, '30 days', '90 days')")
    done = inforce(workspace, "doctor")
    assert done.returncode == 1 and "altered" in done.stdout


@pytest.mark.parametrize("earlier_model", [None, "an-older-model"])
def test_vectors_are_made_again_for_the_current_model(make_workspace, earlier_model):
    workspace = make_workspace({"policies/logs.md": POLICY})
    store, before, name = workspace._checkout.store, states(workspace), models.embedder().name
    store.database.run(*(["UPDATE vectors SET model = ?", earlier_model] if earlier_model else ["DELETE FROM vectors"]))
    assert Workspace.open(workspace.root).ask(QUESTION).status == "settled"
    workspace.ingest()
    assert (store.search.without_vector(name), states(workspace)) == ([], before)


def test_what_another_release_indexed_is_indexed_again(workspace):
    store = workspace._checkout.store
    store.database.run("UPDATE scanned SET signature = '0.0:' || signature")
    store.search.put_terms({claim.id: "another tokeniser" for claim in workspace.claims()})
    assert workspace.ask(QUESTION).status == "unknown"
    workspace.ingest()
    assert workspace.ask(QUESTION).status == "settled"
