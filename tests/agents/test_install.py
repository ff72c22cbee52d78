import json
import shlex
import subprocess
import tomllib
from importlib.metadata import version
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inforce import Workspace
from inforce.hook.clients import named
from inforce.install import clients, json_text
from inforce.install.edits import hook_commands
from tests.agents.support import CLIENTS, git
from tests.conftest import write_files

REPOSITORY = Path(__file__).parents[2]
THEIR_HOOKS = '"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}], "SessionStart": []}'
SETTINGS = {
    "none": None,
    "empty": b"",
    "bare": b"{}",
    "theirs": f'{{\n    "env": {{"KEY": "hunter2-é"}},\n    {THEIR_HOOKS},\n    "mcpServers": {{}}\n}}\n'.encode(),
    "windows": b'\xef\xbb\xbf{\r\n\t"version": 1, // why not\r\n\t/* more */ "model": "x" // last\r\n}',
}
JSON_FILES = [
    *("project/.claude/settings.local.json", "project/.claude/settings.json", "project/.mcp.json"),
    *(f"{base}/{name}" for base in (".", "project") for name in (".codex/hooks.json", ".gemini/settings.json")),
    *(f"{base}/.cursor/{name}.json" for base in (".", "project") for name in ("hooks", "mcp")),
    *(".copilot/mcp-config.json", ".copilot/hooks/inforce.json"),
]


def tree(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def root(user_home):
    (root := Workspace.create(user_home / "project").root).joinpath("a b").mkdir()
    git(root, "init")
    return root


@pytest.mark.parametrize("before", SETTINGS)
@pytest.mark.parametrize("client", [*CLIENTS, "agents-md", "codex --project", "claude-code --project"])
def test_install_merges_is_idempotent_and_is_undone_exactly(root, user_home, cli, scratch_home, client, before):
    if (content := SETTINGS[before]) is not None:
        text = b"# mine\r\nmodel = 'x'" if before == "windows" else content and b"[mcp_servers.theirs]\ncommand = 'x'\n"
        write_files(user_home, dict.fromkeys(JSON_FILES, content))
        write_files(user_home, dict.fromkeys([".codex/config.toml", "project/AGENTS.md"], text))
    original = tree(user_home)
    changed = cli("install", *client.split(), "--json", cwd=root / "a b").json["changed"]
    installed = tree(user_home)
    for file in map(Path, changed):
        text = file.read_text(encoding="utf-8")
        assert "inforce" in text
        if file.suffix == ".json" and before == "theirs":
            settings = json.loads(text)
            assert settings["env"] == {"KEY": "hunter2-é"} and "say done" in str(settings["hooks"]["Stop"][0])
        elif file.suffix == ".toml":
            assert tomllib.loads(text)["mcp_servers"]["inforce"]["args"][-1] == "mcp"
    assert changed and cli("install", *client.split(), "--json", cwd=root).json["changed"] == []
    assert tree(user_home) == installed
    assert not any(data and b"hunter2" in data for data in tree(scratch_home).values())
    assert cli("uninstall", *client.split(), cwd=root / "a b").status == 0
    assert tree(user_home) == original


def test_uninstall_keeps_what_was_added_since(root, user_home, cli):
    cli("install", "codex", cwd=root)
    hooks, config = user_home / ".codex/hooks.json", user_home / ".codex/config.toml"
    settings = json.loads(hooks.read_text())
    settings["hooks"]["Stop"][0]["hooks"].append(theirs := {"type": "command", "command": "say done"})
    hooks.write_text(json.dumps(settings))
    config.write_text(config.read_text() + "\n[hooks.state]\ntrusted = true\n")
    cli("uninstall", "codex", cwd=root)
    assert json.loads(hooks.read_text()) == {"hooks": {"Stop": [{"hooks": [theirs]}]}}
    assert tomllib.loads(config.read_text()) == {"hooks": {"state": {"trusted": True}}}


@pytest.mark.parametrize("content", ['{"a": ', "[]", '{"hooks": []}', '{"hooks": {"Stop": 1}}', "\0\1\2"])
def test_settings_that_cannot_be_read_are_left_alone(root, user_home, cli, content):
    write_files(root, {".claude/settings.local.json": content})
    original = tree(user_home)
    result = cli("install", "claude-code", cwd=root)
    assert result.status == 2 and "settings.local.json" in result.err and tree(user_home) == original


def test_links_and_permissions_survive(root, user_home, cli):
    write_files(user_home, {"dotfiles/gemini.json": "{}\n", ".gemini/other": ""})
    (target := user_home / "dotfiles/gemini.json").chmod(0o600)
    (user_home / ".gemini/settings.json").symlink_to(target)
    cli("install", "gemini", cwd=root)
    assert "inforce" in target.read_text() and target.stat().st_mode & 0o777 == 0o600


def test_a_program_that_moved_is_noticed_and_replaced(root, cli, monkeypatch, tmp_path, no_models):
    real = clients.this_program()
    (moved := tmp_path / "my tools" / "inforce").parent.mkdir()
    moved.symlink_to(real[0])
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(clients, "this_program", lambda: [str(moved), *real[1:]])
        cli("install", "claude-code", cwd=root)

    def commands():
        groups = json.loads((root / ".claude/settings.local.json").read_text())["hooks"]["SessionStart"]
        return [hook["command"] for group in groups for hook in group["hooks"]]

    assert subprocess.run(commands()[0], shell=True, input=b"{}", cwd=root, capture_output=True, check=True).stdout
    moved.unlink()
    from inforce.doctor.hooks import examine

    assert "inforce install claude-code" in next(check for check in examine(str(root)) if not check.ok).detail
    cli("install", "claude-code", cwd=root)
    assert commands() == [shlex.join([*real, "hook", "claude-code"]) + "; exit 0"]


def test_the_plugin_has_the_same_hooks_as_install():
    def read(path):
        return json.loads((REPOSITORY / path).read_bytes())

    [listed] = read(".claude-plugin/marketplace.json")["plugins"]
    assert read(f"{listed['source']}/hooks/hooks.json")["hooks"] == named("claude-code").hooks(
        "inforce hook claude-code"
    )
    assert read(f"{listed['source']}/.claude-plugin/plugin.json")["version"] == version("inforce")


@pytest.mark.parametrize("client", ["claude-code", "gemini", "copilot"])
def test_a_program_that_is_missing_blocks_nothing(root, cli, monkeypatch, client):
    monkeypatch.setattr(clients, "this_program", lambda: [str(root / "gone" / "inforce")])
    settings = Path(cli("install", client, "--json", cwd=root).json["changed"][0])
    blocking = {command for command in hook_commands(settings.read_text()) if "--wake" not in command}
    assert [subprocess.run(line, shell=True, capture_output=True, check=False).returncode for line in blocking] == [0]


@pytest.mark.parametrize(("client", "start"), [("gemini", '& "C:/'), ("copilot", '& "C:/'), ("claude-code", '"C:/')])
@pytest.mark.parametrize("folder", ["Program Files", "O'Brien", "R&D(2)"])
def test_on_windows_a_path_is_quoted_as_the_clients_shell_needs(root, monkeypatch, client, start, folder):
    monkeypatch.setattr(clients, "this_program", lambda: [rf"C:\{folder}\inforce.exe"])
    monkeypatch.setattr(clients, "sys", SimpleNamespace(platform="win32"))
    [command, *_] = hook_commands(clients.edits_for(client, root, project=False)[0].add(""))
    assert command.startswith(f'{start}{folder}/inforce.exe" hook {client}')


@pytest.mark.parametrize(
    ("files", "missed"),
    [
        ({}, "Gemini CLI"),
        ({"CLAUDE.md": "Be kind.\n", "GEMINI.md": "@AGENTS.md\n"}, "Claude Code"),
        ({"AGENTS.md": "Be kind.\n" * 4000}, "Codex, Gemini CLI"),
        ({"AGENTS.override.md": "Be kind.\n"}, "Codex, Gemini CLI"),
    ],
)
def test_the_block_in_agents_md_comes_with_the_clients_that_it_will_not_reach(root, cli, files, missed):
    write_files(root, files)
    assert f"will not reach {missed}." in cli("install", "agents-md", cwd=root).out


def test_the_advice_on_agents_md_is_only_for_the_clients_that_it_misses(root, cli):
    advice = cli("install", "agents-md", cwd=root).out
    assert "for Gemini CLI, add the line `@AGENTS.md` to GEMINI.md." in advice and "CLAUDE.md" not in advice


def test_codex_passes_on_every_setting_of_the_network_and_the_language_model(root, user_home, cli):
    cli("install", "codex", cwd=root)
    server = tomllib.loads((user_home / ".codex/config.toml").read_text())["mcp_servers"]["inforce"]
    assert {"HF_HUB_OFFLINE", "HF_ENDPOINT", "HTTPS_PROXY", "INFORCE_LLM_URL", "INFORCE_LLM_KEY"} <= {
        *server["env_vars"]
    }


JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=8,
)


@given(st.dictionaries(st.text(max_size=3), JSON, max_size=3), JSON, st.sampled_from([None, 0, 2, "\t"]))
def test_removing_a_member_gives_back_the_same_bytes(settings, value, indent):
    text = json.dumps(settings, indent=indent)
    added = json_text.add(text, (), "inforce", value)
    assert json.loads(added) == json_text.load(added) == settings | {"inforce": value}
    assert json_text.remove(added, ("inforce",)) == text


@given(st.text(alphabet='{}[]":,/*\\ \n1a', max_size=20))
def test_text_that_is_not_json_is_refused(text):
    try:
        expected = json.loads(text)
    except ValueError:
        if "/" not in text and "," not in text:
            with pytest.raises(ValueError, match="on line"):
                json_text.load(text)
    else:
        assert json_text.load(text) == expected
