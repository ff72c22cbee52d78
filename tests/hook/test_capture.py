from unittest.mock import Mock

import pytest

from inforce.capture import queued_turns
from inforce.hook.shared import catch_up, turn_queue
from tests.agents.support import CLIENTS, RENAME, ROLLBACK, accepted, hold, state_of


def files_with(folder, text):
    return [path for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


@pytest.mark.parametrize("client", CLIENTS)
def test_prompts_and_final_replies_are_read_for_decisions(make_workspace, session, client, monkeypatch):
    monkeypatch.setattr(queued_turns, "capture_turn", capture := Mock(wraps=queued_turns.capture_turn))
    agent = session(workspace := make_workspace(), client=client)
    agent.prompt(ROLLBACK.format(43))
    agent.reply("Fixed.")
    read = [call.args[1:4] for call in capture.call_args_list]
    assert read == [(ROLLBACK.format(43), "user", "S"), ("Fixed.", "assistant", "S")]
    assert [(claim.session, claim.speaker) for claim in workspace.claims()] == [("S", "person")]


@pytest.mark.parametrize(
    "wrapped",
    [
        "<inforce>\n{}\n</inforce>",
        "<task-notification><summary>{}</summary></task-notification>",
        "<hook_context>&lt;inforce&gt;{}&lt;/inforce&gt;</hook_context>",
        '<system-reminder kind="x">{}',
        "See @notes.md\n--- Content from referenced files ---\n{}",
    ],
)
def test_text_that_nobody_typed_is_never_captured(make_workspace, session, wrapped):
    agent = session(workspace := make_workspace())
    agent.prompt("We decided that logs are kept for 9 days.\n" + wrapped.format(ROLLBACK.format(43)))
    assert ["9 days" in claim.quote for claim in workspace.claims()] == [True]


def test_tool_output_is_never_captured(make_workspace, session):
    workspace = make_workspace()
    (workspace.root / "notes.md").write_text(ROLLBACK.format(43))
    session(workspace).read("notes.md")
    assert workspace.claims() == []


@pytest.mark.parametrize(
    "reply",
    [
        "The rollback window is 43 minutes.",
        "The other session decided that the rollback window is 43 minutes.",
        "We will use a rollback window of 43 minutes.",
    ],
)
def test_an_agent_that_reports_a_hold_does_not_end_it(make_workspace, session, reply):
    hold(workspace := make_workspace())
    agent = session(workspace, "B")
    assert "43 minutes" in agent.prompt("What next?").context
    agent.reply(reply)
    assert [claim.held for claim in workspace.claims()] == [True, True]


def test_secrets_are_redacted_before_the_inbox(make_workspace, session, scratch_home, monkeypatch):
    agent, key = session(workspace := make_workspace()), "ghp_" + "a1B2c3D4e5F6" * 3
    agent.start()
    monkeypatch.setattr(catch_up, "start_worker", lambda state: None)
    agent.prompt(f"We decided that deploys use the token {key} from now on.")
    assert str(files_with(scratch_home, "deploys use the token")[0]).startswith(state_of(workspace).queue)
    assert files_with(scratch_home, key) == []


def test_erased_text_is_in_no_file_and_the_guard_carries_on(make_workspace, session, cli, scratch_home):
    accepted(workspace := make_workspace(), RENAME)
    session(workspace, "A").prompt("We decided that the Zanzibar rollback window is 43 minutes.")
    session(workspace, "B").prompt("We decided that the Zanzibar rollback window is 16 minutes.")
    assert session(workspace, "B").write("a.md", "Zanzibar rollback window: 16 minutes").denial
    for claim in workspace.claims()[1:]:
        assert cli("erase", claim.id, cwd=workspace.root).status == 0
    assert session(workspace).write("a.md", "Buy a Guest Pass.").denial
    assert files_with(scratch_home, "anzibar") == []


@pytest.mark.parametrize("folder", ["inbox", "unread"])
@pytest.mark.parametrize("said", ["{}", "Thanks. As I said, {}", "- {}", 'Kim wrote: "{}"'])
def test_erased_text_leaves_queued_turns_and_their_other_decisions_stay(
    make_workspace, cli, scratch_home, folder, said
):
    workspace, sentence = make_workspace(), "The launch codename is Quetzal."
    claim, state = workspace.decide(sentence), state_of(workspace)
    text = f"{said.format(sentence.replace(' is ', '  is '))}\n\n{ROLLBACK.format(43)}"
    turn_queue.write(state.path(folder, "1"), turn_queue.QueuedTurn(str(workspace.root), "S", "user", text))
    assert cli("erase", claim.id, cwd=workspace.root).status == 0
    assert files_with(scratch_home, "Quetzal") == []
    assert cli("sync", cwd=workspace.root).status == 0
    assert ROLLBACK.format(43) in [claim.quote for claim in workspace.claims()]


def test_a_decision_that_is_taken_back_is_no_longer_held_or_briefed(make_workspace, session):
    workspace = make_workspace()
    session(workspace, "A").prompt(ROLLBACK.format(43))
    (agent := session(workspace, "B")).prompt(ROLLBACK.format(16))
    assert agent.write("runbook.md", "Rollback window: 43 minutes").denial
    agent.prompt("scrap that")
    assert not agent.write("runbook.md", "Rollback window: 43 minutes").denial
    brief = session(workspace, "C").start().context
    assert "43 minutes" in brief and "16 minutes" not in brief and "conflict" not in brief
