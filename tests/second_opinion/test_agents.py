"""The real clients as the language model, against a scripted one."""

import json
import re
import subprocess
from contextlib import ExitStack
from threading import Event

import pytest

from inforce.install.clients import this_program
from tests.rig import CLIENTS, Say, Shell, Write
from tests.rig.core import DUMMY_KEY, _Script, text_of, write_json

pytestmark = pytest.mark.clients

AGENTS = {"claude": "claude-code", "codex": "codex"}
STATEMENT = "The trial is 21 days."
ANSWER = Say(json.dumps({"statement": STATEMENT}))


@pytest.fixture(params=AGENTS)
def rig(request, tmp_path, scratch_home):
    client = CLIENTS[request.param]
    variables = {"INFORCE_HOME": str(scratch_home), "INFORCE_MODELS": "off"}
    with client(tmp_path, env=variables, path=[client.locate().rpartition("/")[0]]) as rig:
        rig.is_conversation = lambda body: "rewrite a quoted decision" in text_of(body)
        inforce(rig, "init")
        inforce(rig, "model", "--agent", AGENTS[rig.name], "--timeout", "120")
        yield rig


def inforce(rig, *arguments):
    return subprocess.run(
        [*this_program(), *arguments], cwd=rig.project, env=rig.env, capture_output=True, text=True, check=False
    )


def scripted(rig, *steps):
    rig._model.scripts[DUMMY_KEY] = script = _Script(list(steps), [], [])
    return script


def test_it_answers_with_no_hook_server_or_tool_running(rig):
    traces = rig.project / "traces"
    traces.mkdir()
    hooks = {"hooks": {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": f"touch {traces}/hook"}]}]}}
    write_json(rig.home / (".claude/settings.json" if rig.name == "claude" else ".codex/hooks.json"), hooks)
    rig.cli("mcp", "add", *(["--scope=user"] if rig.name == "claude" else []), "a", "--", "touch", f"{traces}/server")
    script = scripted(rig, Shell(f"touch {traces}/shell"), Write(traces / "file", "x"), ANSWER)

    assert STATEMENT in inforce(rig, "model", "--test").stdout
    assert (list(traces.iterdir()), script.steps) == ([], [])
    assert not script.requests[0].get("tools")
    assert not re.search(r"Exit code: \d", text_of(script.requests))

    rig.run("An ordinary session does start them.")
    assert {trace.name for trace in traces.iterdir()} == {"hook", "server"}


def test_past_the_daily_cap_the_local_result_stands(rig):
    script = scripted(rig, ANSWER, ANSWER)
    inforce(rig, "model", "--daily-calls", "1")
    first, second = (inforce(rig, "decide", f"{word} the trial is 21 days", "--json") for word in ("ok", "so"))
    assert json.loads(first.stdout)["statement"] == STATEMENT
    assert json.loads(second.stdout)["statement"] == "so the trial is 21 days"
    assert (len(script.requests), "used up" in second.stderr) == (1, True)


def test_a_slow_client_is_stopped_and_the_local_result_stands(rig):
    with ExitStack() as stack:
        released = Event()
        stack.callback(released.set)
        rig.is_conversation = lambda body: not released.wait()
        inforce(rig, "model", "--timeout", "1")
        done = inforce(rig, "decide", "ok the trial is 21 days", "--json")
    assert json.loads(done.stdout)["statement"] == "ok the trial is 21 days"
    assert "took more than 1 seconds" in done.stderr


def test_a_path_in_the_text_is_not_opened(rig):
    (rig.project / "notes.txt").write_text("Never sent.")
    script = scripted(rig, ANSWER)
    inforce(rig, "decide", f"the trial in @{rig.project}/notes.txt is 21 days")
    assert "notes.txt" in text_of(script.requests)
    assert "Never sent." not in text_of(script.requests)
