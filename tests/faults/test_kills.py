"""``kill -9`` at random moments. Set KILLS=50 for the long form, 50 kills in each of the four kinds of work."""

import multiprocessing
import os
import random
import shutil
import time
from pathlib import Path

import pytest

from inforce import Workspace
from inforce.files import write_whole
from inforce.hook.shared import turn_queue
from inforce.hook.shared.state import HookState
from inforce.store import schema
from inforce.worker import jobs
from tests import load
from tests.conftest import write_files

KILLS = int(os.environ.get("KILLS", "4"))
PATIENCE = 120
DECISIONS = load.statements(120)
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload([__name__, "inforce.capture.decide", "inforce.ingest.checkout_files"])


def ingest(root, acknowledge):
    workspace = Workspace.open(root)
    for folder in ("first", "second"):
        workspace.ingest([folder])
        acknowledge(workspace)


def verdicts(root, acknowledge):
    workspace = Workspace.open(root)
    for number, (text, _) in enumerate(load.contradictions(len(DECISIONS), count=8)):
        workspace.decide(text, session=f"session {number}")
        acknowledge(workspace)
        for conflict in workspace.conflicts():
            workspace.resolve(conflict.id, keep=[claim.id for claim in conflict.claims if claim.session])
            acknowledge(workspace)


def worker(root, acknowledge):
    """The worker's own job, on turns that hooks queued beforehand."""
    workspace = Workspace.open(root)
    state = HookState(str(workspace._checkout.folder))
    while jobs.drain(state, jobs.Checkouts(state).at, limit=1):
        acknowledge(workspace)
    jobs.sync(workspace._checkout)


def migration(root, acknowledge):
    """An upgrade that rewrites a table, as a later release's might."""
    steps = shutil.copytree(schema.MIGRATIONS, Path(root, "migrations"), dirs_exist_ok=True)
    rewrite = "CREATE TABLE copied AS SELECT * FROM readings;\nDELETE FROM readings;\n"
    rewrite += "INSERT INTO readings SELECT * FROM copied;\nDROP TABLE copied;\n"
    (steps / "999_rewrite.sql").write_text(rewrite * 20, "utf-8")
    schema.MIGRATIONS = steps
    acknowledge(Workspace.open(root))


def child(work, root, started):
    def acknowledge(workspace):
        ids = [entry.event.id for entry in workspace._checkout.store.log.entries()]
        write_whole(root.parent / "acknowledged", " ".join(ids))

    os.environ |= {"INFORCE_HOME": str(root.parent / "home"), "INFORCE_MODELS": "off"}
    write_whole(root.parent / "acknowledged", "")
    started.set()
    work(root, acknowledge)


def run(work, root, kill_after=None):
    """The ids of the events that were acknowledged, and how long the work took."""
    started = PROCESSES.Event()
    process = PROCESSES.Process(target=child, args=(work, root, started))
    process.start()
    assert started.wait(PATIENCE)
    start = time.monotonic()
    process.join(PATIENCE if kill_after is None else kill_after)
    took = time.monotonic() - start
    process.kill()
    process.join()
    assert process.exitcode in ((0,) if kill_after is None else (0, -9))
    return (root.parent / "acknowledged").read_text("utf-8").split(), took


def prepared(folder, work, monkeypatch):
    monkeypatch.setenv("INFORCE_HOME", str(folder / "home"))
    workspace = Workspace.create(folder / "project")
    write_files(workspace.root, {f"{'first' if n % 2 else 'second'}/{n}.md": text for n, text in enumerate(DECISIONS)})
    if work is not ingest:
        workspace.ingest([workspace.root])
    for number, (text, _) in enumerate(load.contradictions(len(DECISIONS), count=8) if work is worker else ()):
        turn = turn_queue.QueuedTurn(str(workspace.root), f"session {number}", "user", f"Decision: {text}")
        turn_queue.put(HookState(str(workspace._checkout.folder)), turn)
    return workspace


def outcome(workspace):
    store = workspace._checkout.store
    claims = {(claim.id, claim.state, claim.held) for claim in workspace.claims()}
    return claims, [conflict.id for conflict in workspace.conflicts()], store.search.size(), store.backlog.size()


@pytest.mark.parametrize("work", [ingest, verdicts, worker, migration])
def test_a_kill_loses_nothing_and_running_again_finishes_the_job(work, tmp_path, monkeypatch, no_models):
    undisturbed = prepared(tmp_path / "undisturbed", work, monkeypatch)
    _, took = run(work, undisturbed.root)
    expected, moments = outcome(undisturbed), random.Random(work.__name__)
    for attempt in range(KILLS):
        workspace = prepared(tmp_path / str(attempt), work, monkeypatch)
        acknowledged, _ = run(work, workspace.root, kill_after=moments.uniform(0, took))
        log = workspace._checkout.store.log
        assert (log.verify(), log.known(acknowledged)) == (None, set(acknowledged))
        run(work, workspace.root)
        assert outcome(workspace) == expected
