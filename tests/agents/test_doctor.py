import json
import os
from itertools import takewhile
from pathlib import Path
from unittest.mock import Mock

import pytest

from inforce.doctor import hooks, rehearsal
from inforce.hook.clients import claude_code
from inforce.hook.shared import turn_queue
from inforce.models import loading
from tests.agents.support import RENAME, accepted, state_of, stop_worker
from tests.conftest import write_files

pytestmark = pytest.mark.usefixtures("user_home", "real_session")


def first_broken(workspace):
    return next(check for check in hooks.examine(str(workspace.root)) if not check.ok)


def test_a_healthy_workspace_passes_every_hop_and_is_left_as_it_was(make_workspace, cli):
    accepted(workspace := make_workspace(), RENAME)
    cli("install", "codex", cwd=workspace.root)
    log = cli("export", cwd=workspace.root).out
    result = cli("doctor", "--json", cwd=workspace.root)
    checks = {check["name"]: check["detail"] for check in result.json["checks"] if check["ok"]}
    assert result.status == 0 and "trusted" in checks["hooks"]
    assert {"hash chain", "models", "worker", "captured", "held", "delivered", "guarded"} <= checks.keys()
    assert cli("export", cwd=workspace.root).out == log and cli("sessions", "--json", cwd=workspace.root).json == []


def test_a_joined_checkout_reaches_its_server_and_its_worker(serve, laptop, monkeypatch, no_models):
    monkeypatch.setenv("INFORCE_HOME", str((ann := laptop(serve(), "ann")).home))
    try:
        checks = {
            check.name: check for check in takewhile(lambda c: c.name != "captured", hooks.examine(str(ann.root)))
        }
    finally:
        stop_worker(state_of(ann))
    assert checks["worker"].ok and "as ann" in checks["team server"].detail


def test_a_slow_worker_is_never_idle_while_doctor_waits_for_it(make_workspace, monkeypatch):
    state = state_of(workspace := make_workspace())
    queued = turn_queue.put(state, turn_queue.QueuedTurn(str(workspace.root), "doctor", "user", "Anyone there?"))
    state.mark_active(str(workspace.root))
    [marker], seen_active = Path(state.checkouts).iterdir(), []

    def ages_pass(_):
        seen_active.append(marker.stat().st_mtime > 0)
        os.utime(marker, (0, 0))
        if len(seen_active) == 3:
            Path(state.queue, queued).unlink()

    monkeypatch.setattr(rehearsal, "time", Mock(monotonic=lambda: 0, sleep=ages_pass))
    rehearsal._ScriptedAgent(workspace.root, state, {}).reaches("doctor", "extracted")
    assert seen_active == [True] * 3


def test_an_altered_log_is_found(make_workspace, no_models):
    accepted(workspace := make_workspace(), RENAME)
    workspace._checkout.store.database.run("UPDATE events SET actor = 'someone else' WHERE seq = 1")
    check = first_broken(workspace)
    assert check.name == "hash chain" and "event 1" in check.detail


def test_a_model_that_does_not_load_is_named(make_workspace, monkeypatch):
    monkeypatch.setattr(loading, "load", lambda model: None if model.use == "entailment" else model)
    assert "entailment" in first_broken(make_workspace()).detail


def test_paused_hooks_are_found(make_workspace, cli, no_models):
    cli("pause", cwd=(workspace := make_workspace()).root)
    assert "inforce resume" in first_broken(workspace).detail


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (
            lambda settings: settings["hooks"].pop("PreToolUse"),
            "PreToolUse; run `inforce install claude-code --project`",
        ),
        (lambda settings: settings.update(disableAllHooks=True), "disableAllHooks"),
    ],
)
def test_hooks_that_would_not_run_are_found(make_workspace, cli, no_models, damage, named):
    cli("install", "claude-code", "--project", cwd=(workspace := make_workspace()).root)
    file = workspace.root / ".claude" / "settings.json"
    damage(settings := json.loads(file.read_bytes()))
    file.write_text(json.dumps(settings), encoding="utf-8")
    assert named in first_broken(workspace).detail


@pytest.mark.parametrize(
    ("client", "file", "text", "named"),
    [
        ("claude-code", ".claude/settings.json", '{"disableAllHooks": true}', "disableAllHooks"),
        ("codex", ".codex/config.toml", "[features]\nhooks = false\n", "features.hooks"),
        ("gemini", ".gemini/settings.json", '{"hooksConfig": {"disabled": ["inforce"]}}', "hooksConfig.disabled"),
        ("gemini", ".gemini/settings.json", '// mine\n{"hooksConfig": {"enabled": false}}', "hooksConfig.enabled"),
        ("copilot", ".copilot/settings.json", '{"disableAllHooks": true}', "disableAllHooks"),
    ],
)
def test_hooks_that_the_users_own_settings_switch_off_are_found(
    make_workspace, cli, user_home, no_models, client, file, text, named
):
    cli("install", client, "--project", cwd=(workspace := make_workspace()).root)
    write_files(user_home, {file: text})
    assert f"{user_home / file} turns the hooks off; remove its {named} " in first_broken(workspace).detail


@pytest.mark.parametrize(
    ("client", "text", "named"),
    [
        ("claude-code", '{"disableAllHooks": true}', "disableAllHooks"),
        ("claude-code", '{"allowManagedHooksOnly": true}', "allowManagedHooksOnly"),
        ("gemini", '{"hooksConfig": {"enabled": false}}', "hooksConfig.enabled"),
    ],
)
def test_hooks_that_an_administrator_switched_off_are_found(
    make_workspace, cli, tmp_path, monkeypatch, no_models, client, text, named
):
    (file := tmp_path / "managed.json").write_text(text, encoding="utf-8")
    monkeypatch.setattr(claude_code, "_MANAGED_SETTINGS", str(file))
    monkeypatch.setenv("GEMINI_CLI_SYSTEM_SETTINGS_PATH", str(file))
    cli("install", client, "--project", cwd=(workspace := make_workspace()).root)
    assert f"{file} turns the hooks off; remove its {named} " in first_broken(workspace).detail


def test_hooks_of_the_last_release_pass_and_can_be_renewed(make_workspace, cli, no_models):
    cli("install", "claude-code", cwd=(workspace := make_workspace()).root)
    file = workspace.root / ".claude" / "settings.local.json"
    settings = json.loads(file.read_text(encoding="utf-8").replace("; exit 0", ""))
    del settings["hooks"]["PostToolUseFailure"]
    file.write_text(json.dumps(settings), encoding="utf-8")
    check = next(check for check in hooks.examine(str(workspace.root)) if check.name == "hooks")
    assert check.ok and "run `inforce install claude-code` again" in check.warning and "block" in check.warning


def test_an_unread_edit_is_noted_and_an_unreadable_file_is_a_fault(make_workspace, no_models):
    workspace = make_workspace({"docs/a.md": "Logs must be kept for 9 days.\n"})
    write_files(workspace.root, {"docs/a.md": "Logs must be kept for 8 days.\n"})
    found = next(part for part in workspace.diagnose(workspace.root) if part.name == "documents")
    assert found.ok and "docs/a.md changed since the last reading; run `inforce sync`" in found.warning
    write_files(workspace.root, {"docs/a.md": "<<<<<<< ours\nNine.\n=======\nEight.\n>>>>>>> theirs\n"})
    workspace.sync()
    assert "docs/a.md can no longer be read" in first_broken(workspace).detail


def test_the_hop_that_breaks_is_the_last_one_named(monkeypatch, no_models):
    monkeypatch.setattr(rehearsal, "_SETTING", "We decided that the rollback window is 43 minutes.")
    hops = [(name, ok) for name, ok, _ in rehearsal.two_sessions()]
    assert hops == [("captured", True), ("extracted", True), ("compared", True), ("held", False)]
