"""Where the clients differ."""

import json
import os
import time
from types import SimpleNamespace

import pytest

from inforce import home
from inforce.hook import clients, main
from inforce.hook.clients import named
from inforce.hook.events import HookOutput
from inforce.hook.shared import catch_up, turn_queue
from tests.agents.support import RENAME, ROLLBACK, accepted, in_this_process, state_of

pytestmark = pytest.mark.usefixtures("no_models")

NOW = "2031-01-01T00:00:00Z"
QUESTION = "Which queue\nshould we use?"


@pytest.fixture
def workspace(make_workspace):
    accepted(workspace := make_workspace(), RENAME)
    return workspace


@pytest.fixture
def queued(workspace, session, monkeypatch):
    workspace.sync()
    monkeypatch.setattr(catch_up, "start_worker", lambda state: None)
    monkeypatch.setenv("INFORCE_WAIT_SECONDS", "0")
    state = state_of(workspace)
    return lambda: [
        (turn.role, turn.text) for name in turn_queue.waiting(state) if (turn := turn_queue.get(state, name))
    ]


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("Write", {"path": "a.md", "file_text": "A Guest Pass."}),
        ("Edit", {"path": "a.md", "old_str": "A", "new_str": "A Guest Pass."}),
        ("create_file", {"filePath": "a.md", "content": "A Guest Pass."}),
        ("replace_string_in_file", {"filePath": "a.md", "oldString": "A", "newString": "A Guest Pass."}),
        ("multi_replace_string_in_file", {"replacements": [{"filePath": "a.md", "newString": "A Guest Pass."}]}),
        ("insert_edit_into_file", {"filePath": "a.md", "code": "A Guest Pass."}),
        ("edit_notebook_file", {"filePath": "a.ipynb", "newCode": "# A Guest Pass."}),
        ("edit_notebook_file", {"filePath": "a.ipynb", "newCode": ["# Entry", "# A Guest Pass."]}),
        ("Edit", "*** Begin Patch\n*** Add File: a.md\n+A Guest Pass.\n*** End Patch"),
        ("run_in_terminal", {"command": "echo A Guest Pass. > a.md"}),
    ],
)
def test_copilot_and_vs_code_are_understood_through_claude_codes_hooks(workspace, session, tool, arguments):
    agent = session(workspace)
    assert "Invite Key" in agent.send("start", timestamp=NOW).json["additionalContext"]
    answer = agent.send("before", timestamp=NOW, tool_name=tool, tool_input=arguments)
    assert answer.denial and answer.json["permissionDecisionReason"] == answer.denial
    assert [each.client for each in workspace.sessions()] == ["copilot"]


@pytest.mark.parametrize(
    ("client", "tool", "arguments"),
    [
        ("codex", "exec_command", {"cmd": "echo A Guest Pass. > a.md", "workdir": "docs"}),
        ("codex", "shell", {"command": ["bash", "-c", "echo A Guest Pass. > docs/a.md"]}),
        ("gemini", "run_shell_command", {"command": "echo A Guest Pass. > a.md", "dir_path": "docs"}),
        ("gemini", "write_file", {"absolute_path": "docs/a.md", "content": "A Guest Pass."}),
        ("cursor", "Shell", {"command": "echo A Guest Pass. > a.md", "working_directory": "docs"}),
        ("cursor", "Write", {"target_file": "docs/a.md", "contents": "A Guest Pass."}),
    ],
)
def test_each_clients_own_names_for_tools_and_arguments_are_understood(workspace, session, client, tool, arguments):
    assert "«docs/a.md»" in session(workspace, client=client).call(tool, **arguments).denial


def test_what_a_copilot_subagent_is_asked_is_nobodys_decision(workspace, session, queued):
    session(workspace, "helper", "copilot").send(
        "prompt", prompt=ROLLBACK.format(43), agent_id="helper", parent_agent_id="S"
    )
    assert queued() == []


def test_a_gemini_subagent_gets_the_brief_in_its_prompt(workspace, session):
    agent = session(workspace, client="gemini")
    agent.start()
    for _ in range(2):
        answer = agent.call("invoke_agent", agent_name="generalist", prompt="Look around.", turns=3)
        given = answer.json["hookSpecificOutput"]["tool_input"]
        assert "Invite Key" in given["prompt"] and given["prompt"].endswith("</inforce>\n\nLook around.")
        assert (given["agent_name"], given["turns"]) == ("generalist", 3)


@pytest.mark.parametrize(
    ("client", "tool", "response"),
    [
        ("claude-code", "AskUserQuestion", {"answers": {QUESTION: "RabbitMQ", "Why?": ""}}),
        ("gemini", "ask_user", {"llmContent": json.dumps({"answers": {"0": "RabbitMQ"}})}),
        ("codex", "request_user_input", json.dumps({"answers": {"queue": {"answers": ["RabbitMQ (Recommended)"]}}})),
        (
            "codex",
            "request_user_input",
            json.dumps({"answers": {"queue": {"answers": ["None of the above", "user_note: RabbitMQ"]}}}),
        ),
    ],
)
def test_a_pick_in_the_question_dialog_is_the_persons_decision(make_workspace, session, client, tool, response):
    workspace = make_workspace()
    asked = {"questions": [{"id": "queue", "question": QUESTION}, {"id": "why", "question": "Why?"}]}
    session(workspace, client=client).send("after", tool_name=tool, tool_input=asked, tool_response=response)
    [claim] = workspace.claims()
    assert (claim.quote, claim.statement, claim.speaker) == (
        "RabbitMQ",
        "We should use RabbitMQ as the queue.",
        "person",
    )


def test_a_pick_that_codex_sends_as_a_prompt(workspace, session, queued):
    replies = json.dumps([{"answer": "RabbitMQ", "question": "Which queue?", "questionItemId": "0"}])
    for body in (replies, "damaged"):
        tag = "send_user_message_question_reply"
        session(workspace, client="codex").prompt(f"<{tag}>\n{body}\n</{tag}>")
    assert queued() == [("pick", "Which queue?\nRabbitMQ")]


QUEUES = {"type": "string", "oneOf": [{"const": "rmq", "title": "RabbitMQ"}]}


@pytest.mark.parametrize(
    ("fields", "result", "picks"),
    [
        ({"queue": QUEUES | {"title": "Queue"}}, "User responded: rmq", [(QUESTION, "RabbitMQ")]),
        (
            {"keep": {"title": "Keep logs?"}, "skipped": {}, "queue": QUEUES | {"description": "Which queue?"}},
            "User responded: keep=true, queue=SQS, hosted",
            [("Keep logs?", "Yes"), ("Which queue?", "SQS, hosted")],
        ),
        ({"queue": QUEUES}, "User skipped question", []),
        ({"queue": "no form"}, "User responded: rmq", []),
    ],
)
def test_the_picks_in_a_copilot_form(fields, result, picks):
    form = {"message": QUESTION, "requestedSchema": {"properties": fields}}
    call = {"tool_name": "AskUserQuestion", "tool_input": form, "tool_result": {"text_result_for_llm": result}}
    assert clients.named("copilot").read({"hook_event_name": "PostToolUse", "cwd": "/", **call}).picks == picks


def test_private_text_is_never_queued(workspace, session, queued):
    session(workspace).prompt("Go on. <private>My salary is low.</private>")
    assert queued() == [("user", "Go on.")]


def test_turns_stay_in_order_and_faults_lapse_when_the_clock_is_set_back(workspace, session, queued, monkeypatch):
    state, ahead = state_of(workspace), time.time() + 7200
    with monkeypatch.context() as patched:
        patched.setattr(time, "time_ns", lambda: int(ahead * 1e9))
        session(workspace).prompt(ROLLBACK.format(43))
    session(workspace).prompt(ROLLBACK.format(16))
    assert [text for _, text in queued()] == [ROLLBACK.format(43), ROLLBACK.format(16)]
    state.set_fault("capture", "The disk is full.")
    os.utime(os.path.join(state.faults, "capture"), (ahead, ahead))
    assert state.fault("capture") == ""


def test_with_both_the_plugin_and_an_install_a_prompt_counts_once(workspace, session, queued, monkeypatch):
    for plugin_roots in (("", "/plugin"), ("/plugin", "")):
        for root in plugin_roots:
            monkeypatch.setenv("CLAUDE_PLUGIN_ROOT", root)
            session(workspace).prompt("Go on.")
    assert queued() == [("user", "Go on.")] * 2 and workspace.sessions()[0].prompts == 2


@pytest.mark.parametrize(
    ("tool", "allowed"),
    [("mcp__inforce__ask", True), ("mcp__plugin_inforce_inforce__propose", True), ("mcp__reinforce__ask", False)],
)
def test_claude_code_need_not_ask_before_our_own_tools(workspace, session, tool, allowed):
    assert ('"allow"' in json.dumps(session(workspace).call(tool).json)) is allowed


@pytest.mark.parametrize(
    ("mode", "entrypoint", "may_ask", "decision"),
    [
        ("default", "cli", True, "ask"),
        ("default", "cli", False, "deny"),
        ("default", "sdk-cli", True, "deny"),
        ("bypassPermissions", "cli", True, "deny"),
    ],
)
def test_a_denial_asks_in_place_only_where_a_person_is(monkeypatch, mode, entrypoint, may_ask, decision):
    monkeypatch.setenv("CLAUDE_CODE_ENTRYPOINT", entrypoint)
    client = named("claude-code")
    event = client.read({"hook_event_name": "PreToolUse", "permission_mode": mode})
    answer = client.write("PreToolUse", event, HookOutput(denial="No.", may_ask=may_ask))["hookSpecificOutput"]
    assert (answer["permissionDecision"], answer["permissionDecisionReason"]) == (decision, "No.")


def test_cursor_finds_the_workspace_among_several_roots(workspace, session, tmp_path_factory):
    roots = [str(tmp_path_factory.mktemp("other")), str(workspace.root)]
    assert "Invite Key" in session(workspace, client="cursor").send("start", workspace_roots=roots).context


def test_no_fault_of_ours_blocks_a_tool_in_cursor(workspace, session, monkeypatch, capsys):
    assert json.loads(in_this_process("cursor", b"{", workspace.root))["permission"] == "allow"
    main._report(named("cursor"), "preToolUse", "A hook ran out of time.")
    assert json.loads(capsys.readouterr().out).keys() == {"permission", "user_message"}


@pytest.mark.parametrize(
    ("given", "native"), [("/c:/src/app", "c:/src/app"), ("/c/src/app", "c:/src/app"), ("/src/app", "/src/app")]
)
def test_windows_paths_as_cursor_and_git_bash_write_them(monkeypatch, given, native):
    assert home.native_path(given) == given
    monkeypatch.setattr(home, "sys", SimpleNamespace(platform="win32"))
    assert home.native_path(given) == native
