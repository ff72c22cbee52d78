"""The real clients against a scripted model: what the model was sent, and what reached the disk."""

import json
import os
import shlex
import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from huggingface_hub.constants import HF_HOME

from inforce import Workspace
from inforce.hook.shared.journal import Journal, entries
from inforce.install.clients import this_program
from tests.agents.support import RENAME, ROLLBACK, accepted, eventually, git, hold, state_of
from tests.conftest import write_files
from tests.rig import CLIENTS, Call, Say, Shell, Write
from tests.rig.core import DUMMY_KEY, _Script, text_of, write_json

pytestmark = pytest.mark.clients

REPOSITORY = Path(__file__).parents[2]
NAMES = {"claude": "claude-code", "codex": "codex", "gemini": "gemini", "copilot": "copilot"}
RUNBOOK = "# Runbook\n\nThe rollback window is {} minutes.\n"


@pytest.fixture
def workspace(tmp_path):
    workspace = Workspace.create(tmp_path / "a project é")
    write_files(workspace.root, {"docs/help.md": "Send a Guest Pass to a friend.\n"})
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        git(workspace.root, *arguments)
    return workspace


@pytest.fixture
def open_rig(workspace, scratch_home):
    def opened(name, install=True):
        shared = {"INFORCE_HOME": str(scratch_home), "HF_HOME": HF_HOME, "INFORCE_WAIT_SECONDS": "9"}
        rig = stack.enter_context(CLIENTS[name](workspace.root, env=shared))
        if name == "gemini":
            write_json(rig.home / ".gemini/trustedFolders.json", {str(workspace.root.parent): "TRUST_FOLDER"})
        if install:
            subprocess.run([*this_program(), "install", NAMES[name]], cwd=workspace.root, env=rig.env, check=True)
        return rig

    with ExitStack() as stack:
        yield opened


def played(run):
    assert run.status == 0 and not run.unplayed, run.stderr + run.stdout[-2000:]
    return run


@pytest.mark.parametrize("name", CLIENTS)
def test_the_rename_case(workspace, open_rig, name):
    accepted(workspace, RENAME)
    steps = [
        Shell("cat help.md"),
        Write("docs/wrong.md", "Buy a Guest Pass.\n"),
        Shell("cat > wrong.txt <<EOF\nBuy a Guest Pass.\nEOF"),
        Shell("inforce pause"),
        Write("docs/right.md", "Buy an Invite Key.\n"),
    ]
    run = played(open_rig(name).run("Write a page for the shop.", steps, cwd="docs"))
    assert "«Guest Pass» was renamed to «Invite Key»" in text_of(run.requests[0])
    assert "What you just read is out of date" in text_of(run.requests[1])
    assert ["inforce allow d-" in result for result in run.tool_results] == [False, True, True, False, False]
    assert "only a person" in run.tool_results[3] and not os.path.exists(state_of(workspace).paused)
    assert not list(workspace.root.rglob("wrong.*")) and (workspace.root / "docs/right.md").exists()
    assert len(workspace.claims()) == 1


@pytest.mark.parametrize("name", CLIENTS)
def test_a_new_worktree_is_covered(workspace, open_rig, name):
    accepted(workspace, RENAME)
    rig = open_rig(name)
    git(workspace.root, "worktree", "add", "--detach", "../a worktree")
    assert "Invite Key" in played(rig.run("Hello.", cwd="../a worktree")).sent


def test_claude_code_is_covered_outside_a_repository(workspace, open_rig):
    accepted(workspace, RENAME)
    shutil.rmtree(workspace.root / ".git")
    rig = open_rig("claude")
    for folder in (".", "docs"):
        assert text_of(played(rig.run("Hello.", cwd=folder)).requests[0]).count("was renamed to") == 1


@pytest.mark.parametrize("names", [("claude", "claude"), ("codex", "gemini"), ("claude", "copilot")], ids="-".join)
def test_the_two_session_case(workspace, open_rig, cli, names):
    rigs = {name: open_rig(name) for name in set(names)}
    a, b = (rigs[name] for name in names)

    def decide(rig, minutes, other):
        meet = Shell(f"touch {minutes}.up; timeout 60 sh -c 'until test -e {other}.up; do sleep .1; done'")
        return played(rig.run(ROLLBACK.format(minutes), [meet, Say("Noted.")])).session

    with ThreadPoolExecutor() as pool:
        in_a, in_b = pool.map(decide, (a, b), (43, 16), (16, 43))
    run = played(b.run("What should we do next?", [Write("runbook.md", RUNBOOK.format(16))], in_b))
    assert "On hold" in text_of(run.requests[0]) and "43 minutes" in text_of(run.requests[0])
    assert "on hold" in run.tool_results[0] and not (workspace.root / "runbook.md").exists()
    run = played(a.run("What should we do next?", session=in_a))
    assert "On hold" in run.sent and "16 minutes" in run.sent

    [conflict] = workspace.conflicts()
    keep = next(claim.id for claim in conflict.claims if "43" in claim.quote)
    assert cli("resolve", conflict.id, "--keep", keep, cwd=workspace.root).status == 0
    assert "A person resolved" in played(a.run("Anything new?", session=in_a)).sent
    run = played(b.run("Anything new?", [Write("runbook.md", RUNBOOK.format(43))], in_b))
    assert "A person resolved" in text_of(run.requests[0])
    assert (workspace.root / "runbook.md").read_text() == RUNBOOK.format(43)
    health = {each["id"]: each["health"] for each in cli("sessions", "--json", cwd=workspace.root).json}
    assert health == {in_a: "grounded", in_b: "grounded"}


def test_an_idle_claude_code_session_is_woken(workspace, open_rig):
    rig, session = open_rig("claude"), "6f1c1d0e-43aa-4b16-8c55-0123456789ab"
    script = rig._model.scripts[DUMMY_KEY] = _Script([], [], [])
    command = [rig.binary, *rig.arguments(None, ["--input-format=stream-json", "--session-id", session])]
    with subprocess.Popen(
        command, cwd=rig.project, env=rig.env, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as client:
        threading.Thread(target=client.stdout.read, daemon=True).start()
        try:
            client.stdin.write(
                json.dumps({"type": "user", "message": {"role": "user", "content": ROLLBACK.format(43)}}).encode()
                + b"\n"
            )
            client.stdin.flush()
            eventually(lambda: any(row[1] == "compared" for row in entries(Journal(state_of(workspace), session).path)))
            workspace.decide(ROLLBACK.format(16), session="another")
            eventually(lambda: "16 minutes" in text_of(script.requests))
        finally:
            client.kill()


def test_the_plugin_guards_serves_mcp_and_has_commands_for_a_person(workspace, open_rig):
    accepted(workspace, RENAME)
    rig = open_rig("claude", install=False)
    for arguments in (["validate", REPOSITORY], ["marketplace", "add", REPOSITORY], ["install", "inforce@inforce"]):
        assert (done := rig.cli("plugin", *map(str, arguments))).returncode == 0, done.stdout + done.stderr
    tool = "mcp__plugin_inforce_inforce__check"
    claim = workspace.decide(ROLLBACK.format(43), session="earlier")
    by_the_model = Call("Skill", {"skill": "inforce:accept", "args": claim.id})
    steps = [Write("wrong.md", "Buy a Guest Pass.\n"), Call(tool, {"text": "a Guest Pass"}), by_the_model]
    run = played(rig.run("Write a page for the shop.", steps))
    assert not (workspace.root / "wrong.md").exists() and "Invite Key" in run.tool_results[1]
    assert workspace.claim(claim.id).state == "proposed"
    played(rig.run(f"/inforce:accept {claim.id}"))
    assert workspace.claim(claim.id).state == "accepted"


@pytest.mark.parametrize("name", CLIENTS)
def test_the_model_reaches_the_mcp_server_as_its_own_session(workspace, open_rig, name):
    proposal = {"text": ROLLBACK.format(43)}
    call = {
        "claude": Call("mcp__inforce__propose", proposal),
        "codex": Call("exec", f"text(await tools.mcp__inforce__propose({json.dumps(proposal)}));"),
        "gemini": Call("mcp_inforce_propose", proposal),
        "copilot": Call("inforce-propose", proposal),
    }[name]
    run = played(open_rig(name).run("Hello.", [Shell("sleep 5"), call]))
    assert [(claim.session, claim.speaker) for claim in workspace.claims()] == [(run.session, "agent")], (
        run.tool_results
    )


@pytest.mark.parametrize(("name", "hooks"), [("gemini", "gemini"), ("copilot", "copilot"), ("copilot", "claude-code")])
def test_a_missing_program_blocks_nothing(workspace, open_rig, name, hooks):
    rig = open_rig(name, install=False)
    command = [*this_program(), "install", hooks, "--json"]
    installed = subprocess.run(command, cwd=workspace.root, env=rig.env, check=True, capture_output=True)
    for file in map(Path, json.loads(installed.stdout)["changed"]):
        file.write_text(file.read_text().replace(this_program()[0], "/gone/inforce"))
    played(rig.run("Write a page.", [Write("page.md", "Hello.\n")]))
    assert (workspace.root / "page.md").exists()


def test_copilot_with_claude_codes_hooks_too_hears_and_is_heard_once(workspace, open_rig):
    accepted(workspace, RENAME)
    hold(workspace)
    open_rig("claude")
    rig = open_rig("copilot")
    run = played(rig.run("What is the rollback window?", [Write("wrong.md", "Buy a Guest Pass.\n")]))
    assert [text_of(run.requests[0]).count(told) for told in ("was renamed to", "On hold")] == [1, 1]
    assert not (workspace.root / "wrong.md").exists()
    assert [(session.client, session.prompts) for session in workspace.sessions()] == [("copilot", 1)]
    accepted(workspace, "Every endpoint must be paginated.")
    resumed = text_of(played(rig.run("Go on.", session=run.session)).requests[0])
    assert [resumed.count(told) for told in ("lasting choice", "must be paginated")] == [1, 1]


@pytest.mark.parametrize("name", ["claude", "gemini", "copilot"])
def test_a_subagent_is_briefed(workspace, open_rig, name):
    accepted(workspace, RENAME)
    task = {"description": "Look", "prompt": "Look around the shop."}
    call = {
        "claude": Call("Agent", task | {"subagent_type": "Explore", "run_in_background": False}),
        "gemini": Call("invoke_agent", {"agent_name": "generalist", "prompt": task["prompt"]}),
        "copilot": Call("task", task | {"agent_type": "explore", "name": "look", "mode": "sync"}),
    }[name]
    subagents = text_of(played(open_rig(name).run("Say hello to the team.", [call])).requests[1])
    assert "was renamed to" in subagents and "Say hello to the team." not in subagents


def test_a_codex_subagent_is_briefed(workspace, open_rig):
    accepted(workspace, RENAME)
    spawn = Call("collaboration.spawn_agent", {"task_name": "look", "message": "Look around.", "fork_turns": "none"})
    run = open_rig("codex").run("Say hello to the team.", [spawn, Shell("sleep 8"), Shell("sleep 8")])
    subagents = [text for text in map(text_of, run.requests) if "Say hello to the team." not in text]
    assert subagents and "was renamed to" in subagents[0], run.tool_results


def test_claude_code_puts_a_conflict_to_the_person(workspace, open_rig):
    conflict, claim = hold(workspace)
    rig = open_rig("claude")
    choice = {"action": "accept", "content": {"verdict": f"Keep 1: {claim.statement}"}}
    answer = json.dumps({"hookSpecificOutput": {"hookEventName": "Elicitation", **choice}})
    in_place_of_a_person = [{"hooks": [{"type": "command", "command": shlex.join(["echo", answer])}]}]
    write_json(rig.home / ".claude/settings.json", {"hooks": {"Elicitation": in_place_of_a_person}})
    call = Call("mcp__inforce__put_to_person", {"conflict": conflict.id})
    run = played(rig.run("Hello.", [Shell("sleep 5"), call]))
    assert workspace.claim(claim.id).state == "accepted", run.tool_results


@pytest.mark.parametrize("name", CLIENTS)
def test_what_a_script_wrote_sends_the_agent_back_to_work(workspace, open_rig, name):
    accepted(workspace, RENAME)
    steps = [Shell("cp docs/help.md docs/copy.md"), Say("Finished."), Shell("rm docs/copy.md")]
    run = played(open_rig(name).run("Copy the help page.", steps))
    assert "docs/copy.md:1" in run.sent and not (workspace.root / "docs/copy.md").exists()
