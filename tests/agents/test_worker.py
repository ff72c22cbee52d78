import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import pytest

from inforce import Hooks
from inforce.capture import queued_turns
from inforce.hook.shared import catch_up, turn_queue
from inforce.worker import jobs, loops
from inforce.worker.snapshot import index
from inforce.worker.snapshot.refresh import refresh
from tests.agents.support import RENAME, ROLLBACK, accepted, eventually, run_hook, state_of, stop_worker
from tests.load import statements

RUNBOOK = "# Runbook\n\nThe rollback window is {} minutes.\n"


def start_worker(state):
    worker = subprocess.Popen([sys.executable, "-m", "inforce.worker.main", state.workspace_folder])
    eventually(lambda: catch_up.worker_is_running(state))
    return worker


def test_two_sessions_with_no_sync_anywhere(make_workspace, real_session, cli):
    workspace = make_workspace()
    a, b = real_session(workspace, "A"), real_session(workspace, "B", "codex")
    a.prompt(ROLLBACK.format(43))
    b.prompt(ROLLBACK.format(16))
    assert b.write("runbook.md", RUNBOOK.format(16)).denial
    assert "16 minutes" in a.prompt("What next?").context
    [conflict] = workspace.conflicts()
    cli("resolve", conflict.id, "--keep", conflict.claims[0].id, cwd=workspace.root)
    assert not b.write("runbook.md", RUNBOOK.format(43)).denial
    assert all("A person resolved" in agent.prompt("What next?").context for agent in (a, b))
    real_session(workspace, "C").send("SessionEnd")
    report = {each["id"]: each for each in cli("sessions", "--json", cwd=workspace.root).json}
    assert {name: each["health"] for name, each in report.items()} == {"A": "grounded", "B": "grounded", "C": "unused"}
    assert (report["B"]["client"], report["B"]["denials"]) == ("codex", 1) and report["B"]["tokens"] > 0
    [hops] = report["B"]["decisions"].values()
    assert list(hops) == ["captured", "extracted", "compared", "held", "delivered"] and all(hops.values())
    assert "grounded" in cli("sessions", cwd=workspace.root).out


def test_a_rule_that_bears_on_a_task_comes_with_a_later_tool_result(make_workspace, real_session):
    rules = {
        "docs/api.md": "# API\n\nEvery list endpoint must be paginated with a cursor.\n",
        "docs/logs.md": "# Logs\n\nLogs must never contain email addresses.\n",
    }
    agent = real_session(make_workspace(rules))
    assert agent.prompt("Add a list endpoint that returns all orders, with no pagination.").context == ""
    told = eventually(lambda: agent.send("after", tool_name="Bash", tool_input={"command": "ls"}).context)
    assert "paginated with a cursor" in told and "email" not in told


def test_a_teammates_decision_and_verdict_arrive_by_themselves(serve, laptop, real_session, monkeypatch, no_models):
    server = serve()
    ann, bob = laptop(server, "ann"), laptop(server, "bob", "writer")
    monkeypatch.setenv("INFORCE_HOME", str(bob.home))
    agent, state = real_session(bob.root, "B"), state_of(bob)
    try:
        agent.prompt(ROLLBACK.format(16))
        eventually(lambda: server.served.view().all_claims())
        winner = ann.ws.decide(ROLLBACK.format(43), session="A")
        eventually(lambda: agent.write("runbook.md", RUNBOOK.format(43)).denial)
        stop_worker(state)
        Hooks(bob.root).resume()
        ann.ws.resolve(ann.ws.conflicts()[0].id, [winner.id])
        os.utime(state.exchanged, (0, 0))
        assert not agent.write("runbook.md", RUNBOOK.format(43)).denial
        server.close()
        answers = []
        eventually(lambda: answers.append(agent.prompt("What next?")) or answers[-1].notice)
        assert agent.write("runbook.md", RUNBOOK.format(16)).denial and not agent.prompt("What next?").notice
    finally:
        stop_worker(state)


@pytest.mark.usefixtures("no_models")
class TestWithoutModels:
    def test_parallel_sessions_see_no_error_and_lose_nothing(self, make_workspace, real_session):
        workspace = make_workspace()

        def decide(number):
            return real_session(workspace, f"S{number}").prompt(ROLLBACK.format(43))

        with ThreadPoolExecutor(8) as pool:
            assert not any(answer.notice for answer in pool.map(decide, range(8)))
        eventually(lambda: not turn_queue.waiting(state_of(workspace)))
        assert sum(claim.times_said for claim in workspace.claims()) == 8

    def test_there_is_one_worker_and_it_leaves_when_idle(self, make_workspace, real_session, monkeypatch):
        state = state_of(make_workspace())
        monkeypatch.setenv("INFORCE_IDLE_SECONDS", "3")
        first = start_worker(state)
        monkeypatch.setenv("INFORCE_IDLE_SECONDS", "600")
        assert start_worker(state).wait(60) == 0
        assert first.wait(60) == 0 and not catch_up.worker_is_running(state)

    def test_it_stays_past_its_idle_time_for_a_queued_prompt(self, make_workspace, monkeypatch):
        state = state_of(workspace := make_workspace())
        queued = turn_queue.put(state, turn_queue.QueuedTurn(str(workspace.root), "A", "user", ROLLBACK.format(43)))
        monkeypatch.setattr(loops.files, "age", lambda _: loops.idle_seconds() + 1)
        monkeypatch.setattr(loops, "_Loops", lambda _: Mock(is_reading=False))
        monkeypatch.setattr(loops, "memory", Mock())
        monkeypatch.setattr(loops, "threading", Mock())
        monkeypatch.setattr(loops, "time", Mock(sleep=lambda _: Path(state.queue, queued).unlink()))
        loops.work(state)
        assert not turn_queue.waiting(state)

    def test_a_dead_worker_is_replaced_and_its_queue_survives(self, make_workspace, real_session):
        state = state_of(workspace := make_workspace())
        worker = start_worker(state)
        os.kill(worker.pid, signal.SIGSTOP)
        turn_queue.put(state, turn_queue.QueuedTurn(str(workspace.root), "A", "user", ROLLBACK.format(43)))
        worker.kill()
        worker.wait()
        assert "43 minutes" in real_session(workspace, "B").start().context

    def test_an_idle_session_is_woken_once_by_a_hold(self, make_workspace, real_session, monkeypatch):
        workspace = make_workspace()
        monkeypatch.setenv("CLAUDE_CODE_ENTRYPOINT", "cli")
        stop = real_session(workspace, "A").payload("reply")
        assert run_hook("claude-code", stop, workspace.root, "--wake").returncode == 0  # it has decided nothing
        real_session(workspace, "A").prompt(ROLLBACK.format(43))
        with ThreadPoolExecutor() as pool:
            waker = pool.submit(run_hook, "claude-code", stop, workspace.root, "--wake")
            workspace.decide(ROLLBACK.format(16), session="B")
            assert waker.result().returncode == 2 and b"<inforce>" in waker.result().stderr
        again = run_hook("claude-code", stop, workspace.root, "--wake", env={"INFORCE_IDLE_SECONDS": "0.5"})
        assert (again.returncode, again.stderr) == (0, b"")

    def test_a_turn_that_cannot_be_read_blocks_no_other_and_is_kept(self, make_workspace, cli, monkeypatch):
        state = state_of(workspace := make_workspace())
        turn_queue.put(state, turn_queue.QueuedTurn(str(workspace.root), "A", "user", ROLLBACK.format(43)))
        Path(state.queue, "0-damaged").write_text("{")
        with monkeypatch.context() as broken:
            broken.setattr(queued_turns, "capture", None)
            jobs.sync(workspace._checkout)
        assert turn_queue.waiting(state) == []
        assert cli("sessions", "--json", cwd=workspace.root).json[0]["health"] == "degraded"
        assert cli("sync", "--json", cwd=workspace.root).json == {"turns": 1, "files": 0}
        assert len(workspace.claims()) == 1

    def test_a_session_that_asks_for_itself_is_grounded(self, make_workspace, session, cli):
        workspace = make_workspace({"docs/policy.md": "The rollback window is 43 minutes.\n"})
        for name, question in (("A", "What is the rollback window?"), ("B", "Who owns billing?")):
            output = {"stdout": cli("ask", question, cwd=workspace.root).out}
            call = {"tool_name": "Bash", "tool_input": {"command": f"inforce ask '{question}'"}}
            session(workspace, name).send("after", tool_response=output, **call)
        health = {each["id"]: each["health"] for each in cli("sessions", "--json", cwd=workspace.root).json}
        assert health == {"A": "grounded", "B": "unused"}

    def test_a_decision_outlives_its_worktree(self, make_workspace, cli):
        workspace = make_workspace()
        turn_queue.put(
            state_of(workspace), turn_queue.QueuedTurn("/a/removed/worktree", "A", "user", ROLLBACK.format(43))
        )
        cli("sync", cwd=workspace.root)
        assert len(workspace.claims()) == 1

    def test_a_decision_indexes_only_itself(self, make_workspace, monkeypatch):
        workspace = make_workspace({"notes.md": "".join(f"- {line}\n" for line in statements(40))})
        refresh(workspace._checkout)
        indexed, row = [], index._row
        monkeypatch.setattr(index, "_row", lambda claim, *rest: indexed.append(claim.id) or row(claim, *rest))
        claim = workspace.decide(ROLLBACK.format(43), session="A")
        refresh(workspace._checkout)
        assert indexed == [claim.id]

    def test_the_guard_is_ready_before_a_large_index_is(self, make_workspace, session, monkeypatch):
        workspace = make_workspace({"notes.md": "".join(f"- {line}\n" for line in statements(40))})
        accepted(workspace, RENAME)
        monkeypatch.setattr(index, "_AT_ONCE", 10)
        assert not refresh(workspace._checkout)
        monkeypatch.setattr(catch_up, "start_worker", None)
        assert session(workspace).write("a.md", "Buy a Guest Pass.").denial
