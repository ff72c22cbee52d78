import ast
import os

import pytest

from inforce.checks import files, fixing
from inforce.checks.checker import Checker
from inforce.checks.in_force import retiring
from inforce.core.claims import Claim


def renames(*pairs, quote=""):
    return [
        Claim(id=old, quote=quote or f"Ruling {n}.", statement="", old=old, new=new)
        for n, (old, new) in enumerate(pairs)
    ]


def fix(text, path, old="Workspace", new="Project Hub", *, identifiers=False, **options):
    return fixing.fix(text, path, Checker(renames((old, new))).uses(text, path), identifiers, **options)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("bin/deploy", "#!/bin/sh\ncd workspace\n"),
        ("bin/run", "cd workspace\n"),
        ("CMakeLists.txt", "add_subdirectory(workspace)\n"),
        ("meson_options.txt", "workspace\n"),
        ("requirements/dev.txt", "workspace\n"),
        (".dockerignore", "workspace\n"),
        ("BUILD", "workspace\n"),
        ("a.md", "---\r\nlayout: workspace\r\n---\r\nText {{ site | workspace }} {% if\n  workspace %}\n"),
        ("a.mdx", 'import {\n  Workspace,\n} from "./w"\n\nText {workspace}\n'),
        ("a.rst", ".. _workspace:\n\n.. automodule:: workspace\n"),
    ],
)
def test_a_plain_fix_changes_only_prose(path, text):
    assert fix(text, path).text == text


@pytest.mark.parametrize(
    ("path", "markup"),
    [
        ("a.md", "![Plan](img/Night Desk.png), from docs/Night Desk.md"),
        ("a.rst", "Ask |Night Desk|.\n\n.. |Night Desk| replace:: us"),
        ("a.tex", "\\input{Night Desk} \\includegraphics[width=2cm]{Night Desk}"),
    ],
)
def test_a_plain_fix_leaves_a_file_name_or_a_label_of_two_words(path, markup):
    text = f"{markup}\n\nCall the Night Desk."
    assert fix(text, path, "Night Desk", "Late Shift").text == f"{markup}\n\nCall the Late Shift."


@pytest.mark.parametrize(
    "path", ["go.sum", "web/package-lock.json", "uv.lock", "verification-metadata.xml", "app.min.js"]
)
def test_generated_files_are_passed_over(path):
    assert fix("workspace 1.0 h1:Qk/Workspace+9=", path, identifiers=True).rewritten == 0


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("requirements.txt", "flask\r\ndjango-workspace[s3]>=1.2\r\n"),
        ("constraints.txt", "workspace==1.2\n"),
        ("pyproject.toml", '[project]\ndependencies = [\n  "workspace>=1",\n]\n'),
        ("package.json", '{"devDependencies": {"@acme/workspace": "^1"}}'),
        ("Cargo.toml", '[dependencies]\nworkspace = "1"\n'),
        ("go.mod", "require (\n\texample.org/acme/workspace v1.2.0\n)\n"),
        ("Gemfile", 'gem "workspace"\n'),
        ("build.gradle.kts", 'implementation("org.acme:workspace:1.0")\n'),
        ("ci.yml", "- uses: acme/workspace@v2\n"),
        ("a.html", '{% include "parts/workspace.html" %}'),
        ("a.md", "{%- include workspace.md -%}"),
        ("a.j2", "{% extends 'workspace' %}"),
        ("a.hbs", "{{> workspace}}"),
        ("a.rst", ".. include:: workspace.rst\n"),
        ("a.adoc", "include::workspace.adoc[]\n"),
    ],
)
def test_what_names_a_thing_outside_the_file_is_left_and_named(path, text):
    result = fix(text, path, identifiers=True)
    assert (result.text, [reason[:10] for _, reason in result.left]) == (text, ["it names a"])


def test_the_rest_of_a_manifest_or_an_include_is_fixed():
    text = '{"scripts": {"workspace": "x"}, "dependencies": {"workspace": "1"}}'
    assert fix(text, "package.json", new="Hub", identifiers=True).text == text.replace("workspace", "hub", 1)
    text = '{% include "workspace.html" with item=workspace %}'
    assert fix(text, "a.html", new="Hub", identifiers=True).text == text.replace("=workspace", "=hub")


def test_identifiers_get_no_spaces_and_messages_do():
    code = "async with workspace as w:\n    assert workspace\n    del workspace\n"
    code += 'say(f"Open the {workspace} workspace now")\n'
    fixed = fix(code, "a.py", identifiers=True).text
    assert fixed == code.replace("workspace now", "project hub now").replace("workspace", "project_hub")
    assert fix("run: cd workspace\n", "a.yml", identifiers=True).text == "run: cd project_hub\n"
    assert fix("rm -r workspace tmp\n", "a.sh", identifiers=True).text == "rm -r project_hub tmp\n"


def test_an_apostrophe_is_not_put_into_a_string_that_it_would_end():
    code = "a = 'Open the Workspace'\nb = \"Open the Workspace\"\n"
    result = fix(code, "a.ts", new="Maker's Desk", identifiers=True)
    assert result.text == "a = 'Open the Workspace'\nb = \"Open the Maker's Desk\"\n"
    assert [use.line for use, _ in result.left] == [1]


def test_what_would_not_parse_is_left_whole_and_the_rest_is_fixed():
    result = fix("workspace = load_workspace()\nprint(workspace)\n", "a.py", new="Class", identifiers=True)
    assert ast.parse(result.text) and result.text == "workspace = load_class()\nprint(workspace)\n"
    assert [reason for _, reason in result.left] == ["the file would no longer parse"] * 2
    assert fix("title: The Workspace\n", "a.yml", new="Q&A: Live", identifiers=True).rewritten == 0


def test_a_dotted_name_keeps_its_dots():
    assert (
        fix("package org.acme.core\n", "A.kt", "org.acme", "com.example", identifiers=True).text
        == "package com.example.core\n"
    )


def test_renames_made_at_once_do_not_chain():
    pairs = ("BatchClient", "JobClient"), ("JobClient", "QueueClient")
    at_once = Checker(retiring(renames(*pairs, quote="One sentence.")))
    assert [use.replacement for use in at_once.uses("BatchClient() JobClient()", "a.py")] == ["JobClient"]
    assert [use.replacement for use in Checker(retiring(renames(*pairs))).uses("BatchClient()", "a.py")] == [
        "QueueClient"
    ]


@pytest.mark.parametrize("identifiers", [False, True])
def test_a_heading_keeps_the_anchor_that_links_lead_to(identifiers):
    fixed = fix("See [it](#the-workspace).\n\n## The Workspace\n", "a.md", identifiers=identifiers).text
    assert fixed == 'See [it](#the-workspace).\n\n<a id="the-workspace"></a>\n\n## The Project Hub\n'
    assert Checker(renames(("Workspace", "Project Hub"))).uses(fixed, "a.md") == []
    assert fix("# Workspace\n", "a.md").text == "# Project Hub\n"
    assert fix("Workspace\n===\n", "a.md", linked_elsewhere=lambda: {"workspace"}).text.startswith('<a id="workspace">')


def test_restructuredtext_stays_in_line():
    title = "=========\nWorkspace\n=========\n\nSee `Workspace`_.\n"
    assert fix(title, "a.rst").text == "===========\nProject Hub\n===========\n\nSee `Project Hub`_.\n"
    grid = "+--------------+-----------+\n| Workspace    | Workspace |\n+--------------+-----------+\n"
    result = fix(grid, "a.rst")
    assert (result.text.split("\n")[1], len(result.left)) == ("| Project Hub  | Workspace |", 1)
    simple = "============  ====\nWorkspace     Kind\n============  ====\n"
    assert fix(simple, "a.rst").text.split("\n")[1] == "Project Hub   Kind"


def test_a_save_keeps_links_and_gives_way_to_an_edit(tmp_path, caplog):
    (file := tmp_path / "a.md").write_text("Old text.")
    os.link(file, tmp_path / "twin.md")
    read = files.read_file(tmp_path, file)
    assert files.save(read, "New.") and (tmp_path / "twin.md").read_text() == "New."
    assert not files.save(read, "Newer.") and file.read_text() == "New."
    assert "not as it was read" in caplog.text and len(list(tmp_path.iterdir())) == 2
