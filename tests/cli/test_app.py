import os
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

from inforce.cli.app import app
from tests.conftest import write_files
from tests.helpers import POLICY

COMMANDS = app.list_commands(click.Context(app))


@pytest.fixture
def project(tmp_path, cli):
    write_files(tmp_path, {"docs/logs.md": POLICY})
    assert [cli(command, cwd=tmp_path).status for command in ("init", "ingest")] == [0, 0]
    return lambda *arguments: cli(*arguments, cwd=tmp_path / "docs")


def test_ingest_says_that_a_rule_can_be_enforced(tmp_path, cli):
    write_files(tmp_path, {"AGENTS.md": "Use pnpm, never npm.\n"})
    cli("init", cwd=tmp_path)
    assert "1 enforceable rule to look at" in cli("ingest", cwd=tmp_path).out


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_and_is_in_the_manual(cli, command):
    assert f"inforce {command}" in cli(command, "--help").out
    manual = (Path(__file__).parents[2] / "docs/commands.md").read_text("utf-8")
    assert re.search(rf"`{command}[ `]", manual)


@pytest.mark.parametrize(
    "arguments",
    [["nonsense"], ["accept"], ["accept", "0000"], ["undo"], ["resolve", "c-1"], ["import", "missing"], ["token"]],
)
def test_a_refusal_is_one_line_and_status_2(project, arguments):
    result = project(*arguments)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert "Unexpected" not in result.err


def test_outside_a_workspace_the_cure_is_named(cli, tmp_path):
    result = cli("sources", cwd=tmp_path)
    assert result.status == 2 and "inforce init" in result.err


def test_show_says_how_each_side_of_a_conflict_was_read_and_why_they_clash(make_workspace, cli):
    files = {"a.md": "# Uploads\n\nThe limit is 10 MB.\n", "b.md": "# FAQ\n\nThe upload limit is 25 MB.\n"}
    workspace = make_workspace(files)
    shown = cli("show", workspace.conflicts(possible=True)[0].id, cwd=workspace.root).out
    assert "was read as “Uploads: The limit is 10 MB.” under Uploads" in shown
    assert "was read under FAQ" in shown and "puts a clash at" in shown


def test_show_says_what_a_verdict_did_to_the_checks(make_workspace, cli):
    workspace = make_workspace({"rules.md": "Never run `git push --force`.\n"})
    (rule,) = workspace.claims()
    workspace.accept(rule.id)
    workspace.edit_checks(rule.id, paths="scripts/")
    shown = cli("show", rule.id, cwd=workspace.root).out
    assert "changes its checks. Denies running `git push --force`, in scripts/" in shown
    assert shown.count("changes its checks") == 1


def test_json_has_the_fields_of_the_library(project):
    (source,) = project("sources", "--json").json
    assert {"path": "docs/logs.md", "status": "standing", "superseded_by": None}.items() <= source.items()
    (claim,) = project("claims", "30 DAYS", "--json").json
    assert project("accept", claim["id"], "--reason", "agreed", "--json").json["state"] == "accepted"
    assert [step["action"] for step in project("show", claim["id"], "--json").json["history"]] == ["read", "accept"]


@pytest.mark.parametrize(
    ("keep", "expected"),
    [("--keep A", "ar"), ("--keep A B", "aa"), ("--keep A --keep B", "aa"), ("--keep none", "rr"), ("--keep", "rr")],
)
def test_resolve_takes_its_ids_either_way(project, keep, expected):
    ids = {
        session: project("decide", f"The rollback window is {minutes} minutes.", "--session", session, "--json").json[
            "id"
        ]
        for session, minutes in (("A", 43), ("B", 16))
    }
    (conflict,) = project("conflicts", "--json").json
    assert conflict["id"] in project("review").out
    resolved = project("resolve", conflict["id"], *(ids.get(word, word) for word in keep.split()), "--json").json
    assert "".join(claim["state"][0] for claim in resolved) == expected


def test_review_takes_one_key_for_a_verdict(project, monkeypatch):
    project("decide", "Invoices are due in 30 days.")
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(type(stream), "isatty", lambda _: True)
    monkeypatch.setattr(click, "getchar", lambda: "a")
    monkeypatch.setattr(click, "prompt", lambda *_, **__: "agreed")
    assert "Nothing waits" in project("review").out
    assert project("claims", "invoices", "--json").json[0]["state"] == "accepted"


def test_stored_text_cannot_drive_the_terminal_or_break_a_narrow_console(project, tmp_path):
    write_files(tmp_path, {"docs/odd.md": "The \x1b[2J \u009b2J 日本 office opens at 9am."})
    project("ingest")
    command = [sys.executable, "-m", "inforce", "claims", "office"]
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True
    )
    assert b"office opens" in done.stdout and b"\x1b" not in done.stdout


def test_the_demo_answers_rules_and_leaves_nothing_behind(cli, tmp_path, scratch_home):
    result = cli("demo", cwd=tmp_path)
    assert result.status == 0
    assert all(words in result.out for words in ("30 days", "0011-shorten", "held", "Resolved", "Activity Brief"))
    assert [*tmp_path.iterdir(), *scratch_home.iterdir()] == []


def test_deciding_again_says_what_it_replaces(project):
    assert "replaces" not in project("decide", "The rollback window is 43 minutes.").out
    assert "43 minutes" in project("decide", "The rollback window is 16 minutes.").out.partition("replaces")[2]


def test_accepting_one_side_says_how_to_close_the_conflict(project):
    project("decide", "The rollback window is 43 minutes.", "--session", "a")
    later = project("decide", "The rollback window is 16 minutes.", "--session", "b", "--json").json
    command = project("accept", later["id"]).out.rpartition(": inforce ")[2].split()
    assert (project(*command).status, project("conflicts", "--json").json) == (0, [])


def test_a_verdict_on_a_rename_says_when_the_rulings_file_is_behind(project):
    rename = project("decide", "Rename Tip Jar to Gift Fund.", "--json").json
    assert "--rulings" not in project("accept", rename["id"]).out
    project("export", "--rulings")
    assert "inforce export --rulings" in project("undo").out


def test_review_passes_over_a_rename_that_is_already_enforced(project):
    first, _ = (project("decide", "Rename Tip Jar to Gift Fund.", "--session", name, "--json").json for name in "ab")
    assert len(project("review", "--json").json["renames"]) == 1
    project("accept", first["id"])
    assert project("review", "--json").json["renames"] == []
