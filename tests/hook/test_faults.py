import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from inforce import Workspace
from inforce.hook.clients import NAMES, named
from inforce.hook.main import LARGEST_INPUT
from inforce.hook.shared import turn_queue
from inforce.install.clients import this_program
from tests.agents.support import RENAME, ROLLBACK, accepted, eventually, run_hook, state_of, stop_worker

pytestmark = pytest.mark.usefixtures("no_models")


def notices(answers):
    return [answer.notice for answer in answers if answer.notice]


@pytest.mark.parametrize("data", [b"", b"{", b"[]", b"{}", b"\xff\xfe\x00", b"[" * 100_000, None], ids=range(7))
def test_bad_input_lets_the_prompt_through_and_is_reported_once(make_workspace, data):
    root = make_workspace().root
    data = b'{"prompt": "' + b"a" * LARGEST_INPUT + b'"}' if data is None else data
    first, second = (run_hook("claude-code", data, root) for _ in range(2))
    assert (first.returncode, second.returncode, first.stderr, second.stdout) == (0, 0, b"", b"")
    assert list(json.loads(first.stdout)) == ["systemMessage"]


@pytest.mark.parametrize("arguments", [[], ["emacs"], ["--bogus"]])
def test_a_usage_error_never_swallows_the_prompt(arguments):
    done = subprocess.run([*this_program(), "hook", *arguments], input=b"{}", capture_output=True, check=False)
    assert (done.returncode, done.stdout) == (0, b"") and b"claude-code" in done.stderr


def test_input_that_never_ends_does_not_hang_the_hook(tmp_path):
    command = [*this_program(), "hook", "codex"]
    with subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as hook:
        assert hook.wait(60) == 0
        assert b"no complete hook input" in hook.stdout.read()


def test_a_guard_that_never_finishes_does_not_hang_the_hook(make_workspace, real_session, cli):
    accepted(workspace := make_workspace(), "Use uv, never pip.")
    cli("sync", cwd=workspace.root)
    write = real_session(workspace).payload(
        "before", tool_name="Write", tool_input={"file_path": "x", "content": "a" * 99}
    )
    hurried = (
        "import re; from inforce.hook import main; from inforce.hook.guard import writes;"
        "writes.on_tool_call = lambda hook: re.match('(a+)+b', 'a' * 99);"
        "main._DEADLINE_SECONDS = 1; main.run(['codex'])"
    )
    variables = os.environ | {"INFORCE_WAIT_SECONDS": "0"}
    done = subprocess.run([sys.executable, "-c", hurried], input=write, env=variables, capture_output=True, check=True)
    assert b"ran out of time" in done.stdout


VALUES = st.recursive(
    st.none()
    | st.integers()
    | st.text(max_size=20)
    | st.sampled_from(["Write", "Bash", "Read", "apply_patch", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["command", "file_path", "content", "edits", "new_string"]), inner)
    ),
    max_leaves=5,
)
FIELDS = st.sampled_from(["session_id", "prompt", "tool_name", "tool_input", "tool_response", "tool_output", "source"])


@pytest.mark.parametrize("client", NAMES)
def test_any_payload_gets_a_clean_answer(make_workspace, session, client):
    agent = session(make_workspace(), client=client)

    @settings(max_examples=60, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(sorted(named(client).events)), st.dictionaries(FIELDS, VALUES))
    def send(event, fields):
        answer = agent.send(event, **fields)
        assert not answer.denial and "degraded" not in json.dumps(answer.json)

    send()


def test_with_no_workspace_the_user_hears_once(session, tmp_path):
    answers = [session(tmp_path, name).prompt(ROLLBACK.format(43)) for name in "AAB"]
    assert ["inforce init" in notice for notice in notices(answers)] == [True]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("damage", [b"not a database" * 500, None], ids=["corrupt", "missing"])
def test_without_its_store_the_guard_holds_and_decisions_wait(make_workspace, real_session, cli, tmp_path, damage):
    accepted(workspace := make_workspace(), RENAME)
    cli("sync", cwd=workspace.root)
    database = workspace._checkout.store.database
    database.run("PRAGMA wal_checkpoint(TRUNCATE)")
    database.close()
    shutil.move(database.path, tmp_path / "store")
    if damage:
        database.path.write_bytes(damage)
    agent = real_session(workspace)
    answers = [agent.prompt(ROLLBACK.format(43)), agent.prompt("Go on."), agent.write("a.md", "Buy a Guest Pass.")]
    assert len(notices(answers)) == 1 and answers[-1].denial
    assert cli("sessions", "--json", cwd=workspace.root).json[0]["health"] == "degraded"
    report = cli("doctor", "--json", cwd=workspace.root)
    assert (report.status, report.json["checks"][-1]["name"]) == (1, "store")
    stop_worker(state_of(workspace))
    shutil.move(tmp_path / "store", database.path)
    cli("resume", cwd=workspace.root)
    cli("sync", cwd=workspace.root)
    assert "43 minutes" in Workspace.open(workspace.root).claims()[-1].quote
    assert agent.prompt("Go on.").notice == ""
    assert cli("sessions", "--json", cwd=workspace.root).json[0]["health"] == "grounded"


def test_a_locked_store_delays_decisions_and_loses_none(make_workspace, real_session, cli, monkeypatch):
    workspace = make_workspace()
    cli("sync", cwd=workspace.root)
    monkeypatch.setenv("INFORCE_WAIT_SECONDS", "0.2")
    agent = real_session(workspace)
    with closing(sqlite3.connect(workspace._checkout.store.database.path)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        answers = [agent.prompt(ROLLBACK.format(43)), *(agent.prompt("Go on.") for _ in range(3))]
    assert len(notices(answers)) == 1
    eventually(lambda: not turn_queue.waiting(state_of(workspace)))
    assert len(workspace.claims()) == 1


@pytest.mark.parametrize("keep", [0, 5000])
def test_a_damaged_snapshot_is_rebuilt(make_workspace, session, keep):
    accepted(workspace := make_workspace(), RENAME)
    agent = session(workspace)
    agent.start()
    snapshot = Path(state_of(workspace).snapshot(str(workspace.root)))
    whole = snapshot.read_bytes()
    snapshot.write_bytes(whole[:keep].ljust(len(whole), b"x"))
    answers = [agent.write("a.md", "Buy a Guest Pass.") for _ in range(2)]
    assert len(notices(answers)) == 1 and answers[-1].denial


def test_a_data_folder_that_cannot_be_written_is_reported_once(make_workspace, session):
    workspace = make_workspace()
    Path(state_of(workspace).folder).write_text("a file is in the way")
    assert len(notices([session(workspace).prompt("Go on.") for _ in range(2)])) == 1


def test_a_console_that_is_not_utf8_gets_the_same_answer(make_workspace, real_session):
    accepted(workspace := make_workspace(), "Carte Invité has been renamed to Clé Privée.")
    payload = real_session(workspace).payload("start")
    done = run_hook("claude-code", payload, workspace.root, env={"PYTHONIOENCODING": "cp437", "LC_ALL": "C"})
    assert "Clé Privée" in json.loads(done.stdout.decode("ascii"))["hookSpecificOutput"]["additionalContext"]


def test_the_fast_path_loads_nothing_heavy(make_workspace, real_session):
    accepted(workspace := make_workspace(), RENAME)
    agent = real_session(workspace)
    write = {"tool_name": "Write", "tool_input": {"file_path": "a.md", "content": "Hello."}}
    listing = "import sys; known = set(sys.modules); from inforce.hook.main import run; run(['codex']); "
    listing += "print(*set(sys.modules) - known, file=sys.stderr)"
    for payload in (agent.payload("prompt", prompt="Fix the parser."), agent.payload("before", **write)):
        done = subprocess.run([sys.executable, "-c", listing], input=payload, capture_output=True, check=True)
        loaded = set(done.stderr.decode().split())
        ours = {name.split(".")[1] for name in loaded if name.startswith("inforce.")}
        assert ours == {"files", "hook", "home", "text"}
        assert {name.split(".")[0] for name in loaded} <= {*sys.stdlib_module_names, "inforce"}
        assert not loaded & {"typing", "dataclasses", "pathlib", "socket", "subprocess", "tomllib", "logging", "json"}
