import re

import pytest

from tests.agents.support import CLIENTS, RENAME, ROLLBACK, accepted, hold
from tests.conftest import write_files

pytestmark = pytest.mark.usefixtures("no_models")


@pytest.fixture
def renamed(make_workspace):
    accepted(workspace := make_workspace(), RENAME)
    return workspace


def set_mode(workspace, rule, mode):
    with open(workspace.root / "inforce.toml", "a", encoding="utf-8") as settings:
        settings.write(f'[guard]\n{rule} = "{mode}"\n')


@pytest.mark.parametrize("client", CLIENTS)
def test_every_way_of_writing_a_retired_name_is_denied(renamed, session, client):
    write_files(renamed.root, {"old.md": "Hello.\n"})
    agent = session(renamed, client=client)
    for answer in (
        agent.write("new.md", "Buy a Guest Pass."),
        agent.edit("old.md", "Hello.", "Buy a Guest Pass."),
        agent.shell("echo 'Buy a Guest Pass.' >> old.md"),
        agent.shell("cat > new.md <<EOF\nBuy a Guest Pass.\nEOF"),
    ):
        assert "Write «Invite Key» instead" in answer.denial and "stop and report" in answer.denial
    assert not agent.write("new.md", "Buy an Invite Key.").denial


def test_cursors_shell_event_is_guarded_too(renamed, session):
    agent = session(renamed, client="cursor")
    assert agent.send("beforeShellExecution", command="echo Guest Pass > a.md", cwd=str(renamed.root)).denial
    assert agent.send("beforeShellExecution", command="ls", cwd=str(renamed.root)).json == {"permission": "allow"}


def test_several_edits_and_notebook_cells_are_guarded(renamed, session):
    agent, edit = session(renamed), {"old_string": "a", "new_string": "a Guest Pass"}
    assert agent.call("MultiEdit", file_path="a.md", edits=[{"old_string": "x", "new_string": "y"}, edit]).denial
    assert agent.call("NotebookEdit", notebook_path="a.ipynb", new_source="print('Your Guest Pass')").denial


def test_what_the_write_does_not_add_passes(renamed, session):
    old = "# Help\n\nSend a Guest Pass to a freind today.\n"
    write_files(renamed.root, {"help.md": old, "windows.md": old.replace("\n", "\r\n")})
    agent = session(renamed)
    assert not agent.write("help.md", old + "\nMore help.\n").denial
    assert not agent.write("windows.md", old + "\nMore help.\n").denial
    assert not agent.edit("help.md", "freind", "friend").denial
    assert not agent.edit("help.md", "Guest Pass", "Invite Key").denial
    assert not agent.shell("sed -i 's/Guest Pass/Invite Key/g' help.md").denial
    assert not agent.shell("grep -rn 'Guest Pass' . > found.txt").denial
    assert agent.write("help.md", old + "\nEach Guest Pass lasts a day.\n").denial
    assert agent.write("help.md", "Each Guest Pass lasts a day.\n").denial


def test_text_about_the_rename_and_files_elsewhere_pass(renamed, session, tmp_path):
    agent = session(renamed)
    assert not agent.write("news.md", "Guest Pass is now called Invite Key.").denial
    assert not agent.write(tmp_path / "scratch.md", "Buy a Guest Pass.").denial


def test_a_leftover_use_does_not_switch_the_guard_off(renamed, session, cli):
    write_files(renamed.root, {"src/old.py": "def load_guest_pass(): ...\n", "src/new.py": "load_guest_pass()\n"})
    assert session(renamed).write("src/other.py", "load_guest_pass()\n").denial
    assert cli("check", "src/new.py", cwd=renamed.root).status == 1


def test_a_long_write_is_read_to_its_end_and_a_longer_one_says_that_it_was_not(renamed, session):
    agent, filler = session(renamed), "Nothing to see on this line.\n"
    assert agent.write("a.md", filler * 10_000 + "Buy a Guest Pass.").denial
    assert "only the first 2 MB" in agent.write("a.md", filler * 80_000).notice


def test_a_file_of_the_workspace_is_guarded_from_outside_it(renamed, session, tmp_path):
    assert session(tmp_path).write(renamed.root / "a.md", "Buy a Guest Pass.").denial


def test_a_rename_that_nobody_accepted_denies_nothing(make_workspace, session):
    assert not session(make_workspace({"news.md": RENAME})).write("a.md", "Buy a Guest Pass.").denial


def test_a_held_value_is_denied_until_a_person_rules_and_the_loser_after(make_workspace, session):
    conflict, winner = hold(workspace := make_workspace())
    agent = session(workspace, "B")
    for minutes in (16, 43):
        assert conflict.id in agent.write("runbook.md", f"Rollback window: {minutes} minutes").denial
    assert not agent.write("runbook.md", "The cache TTL is 16 minutes.").denial
    workspace.resolve(conflict.id, [winner.id], "measured in the drill")
    assert not agent.write("runbook.md", "Rollback window: 43 minutes").denial
    denial = agent.write("runbook.md", "Rollback window: 16 minutes").denial
    assert "ruled against" in denial and "43 minutes" in denial and "measured in the drill" in denial


def test_keeping_both_sides_denies_neither(make_workspace, session):
    conflict, _ = hold(workspace := make_workspace())
    workspace.resolve(conflict.id, [claim.id for claim in conflict.claims])
    assert not session(workspace).write("a.md", "Rollback window: 16 minutes\nRollback window: 43 minutes").denial


def test_a_value_that_a_person_brings_back_passes(make_workspace, session):
    conflict, winner = hold(workspace := make_workspace())
    workspace.resolve(conflict.id, [winner.id])
    workspace.supersede(winner.id, workspace.decide("From now on the rollback window is 16 minutes.", session="C").id)
    agent = session(workspace)
    assert not agent.write("a.md", "Rollback window: 16 minutes").denial
    assert agent.write("a.md", "Rollback window: 43 minutes").denial


def test_a_value_held_against_a_document_draws_a_warning_until_a_person_accepts_the_rule(make_workspace, session):
    workspace = make_workspace({"docs/policy.md": "The rollback window is 43 minutes.\n"})
    workspace.decide(ROLLBACK.format(16), session="B")
    agent = session(workspace, "B")
    answer = agent.write("a.md", "Rollback window: 16 minutes")
    assert not answer.denial and "43 minutes" in answer.context
    workspace.accept(next(claim.id for claim in workspace.claims() if claim.path))
    assert "contradicts what is in force" in agent.write("a.md", "Rollback window: 16 minutes").denial
    assert not agent.write("a.md", "Rollback window: 43 minutes").denial


def test_documents_that_disagree_never_block_a_write(make_workspace, session):
    workspace = make_workspace({f"docs/{n}.md": f"The rollback window is {n} minutes.\n" for n in (16, 43)})
    assert workspace.conflicts()
    assert not session(workspace).write("a.md", "Rollback window: 16 minutes\nRollback window: 43 minutes").denial


def test_a_ban_covers_its_paths(make_workspace, session):
    claim = accepted(workspace := make_workspace(), "Keep installs tidy.")
    workspace.ban(claim.id, r"\bpip install\b", "*.sh")
    agent = session(workspace)
    assert "Keep installs tidy." in agent.write("scripts/setup.sh", "pip install ruff").denial
    assert not agent.write("README.md", "pip install ruff").denial
    assert not agent.shell("pip install ruff").denial


def test_a_ban_with_no_paths_also_covers_commands(make_workspace, session):
    claim = accepted(workspace := make_workspace(), "Keep installs tidy.")
    workspace.ban(claim.id, r"\bpip install\b")
    agent = session(workspace)
    assert agent.shell("cd api && pip install ruff").denial
    assert not agent.shell("grep -r 'pip install' .").denial


def test_observe_only_counts(renamed, session, cli):
    set_mode(renamed, "retired_name", "observe")
    assert session(renamed).write("a.md", "Buy a Guest Pass.").json == {}
    assert cli("sessions", "--json", cwd=renamed.root).json[0]["observed"] == 1


@pytest.mark.parametrize("client", CLIENTS)
def test_warn_lets_the_write_through_and_tells_the_model(renamed, session, client):
    set_mode(renamed, "retired_name", "warn")
    agent = session(renamed, client=client)
    answer = agent.write("a.md", "Buy a Guest Pass.")
    assert not answer.denial
    assert "Invite Key" in answer.context + agent.send("after", tool_name="Write").context


def test_allow_lets_that_one_write_through_once(renamed, session, cli):
    agent = session(renamed)
    command = re.search(r"inforce (allow \S+)", agent.write("a.md", "Buy a Guest Pass.").denial)[1]
    assert "only a person" in agent.shell(f"inforce {command}").denial
    assert cli(*command.split(), cwd=renamed.root).status == 0
    assert agent.write("b.md", "Buy a Guest Pass.").denial
    assert agent.write("a.md", "Sell a Guest Pass.").denial
    assert not agent.write("a.md", "Buy a Guest Pass.").denial
    assert agent.write("a.md", "Buy a Guest Pass.").denial
    assert cli("allow", "../../paused", cwd=renamed.root).status == 2


def test_with_the_plugin_and_the_hooks_both_installed_nothing_happens_twice(renamed, session, cli):
    agent, write = session(renamed), {"file_path": "a.md", "content": "Buy a Guest Pass."}
    assert [bool(agent.start().context) for _ in range(2)] == [True, False]
    cli("allow", re.search(r"inforce allow (\S+)", agent.call("Write", **write).denial)[1], cwd=renamed.root)
    assert not any(
        agent.send("before", tool_name="Write", tool_input=write, tool_use_id="one").denial for _ in range(2)
    )


def test_pause_turns_everything_off_until_resume(renamed, session, cli):
    agent = session(renamed)
    cli("pause", cwd=renamed.root)
    assert agent.start().json == agent.prompt(ROLLBACK.format(9)).json == agent.write("a.md", "Guest Pass").json == {}
    cli("resume", cwd=renamed.root)
    assert agent.write("a.md", "Buy a Guest Pass.").denial
    assert len(renamed.claims()) == 1
