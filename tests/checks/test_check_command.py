import json
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inforce import Workspace
from inforce.checks.checker import Checker
from inforce.checks.single_text import remaining_uses
from inforce.core.claims import Claim
from inforce.text.retired_names import NameMatcher
from tests.agents.support import accepted, git
from tests.conftest import write_files

RULING = "We are renaming Shift Memo to Activity Brief.\n"
DRAFT = "Write a Shift Memo.\nSet `shift_memo` first.\n"


@pytest.fixture
def workspace(make_workspace, no_models):
    workspace = make_workspace({"notes/ruling.md": RULING})
    (workspace.root / "draft.md").write_bytes(DRAFT.encode())
    workspace.accept(next(claim.id for claim in workspace.claims() if claim.kind == "rename"))
    return workspace


@pytest.fixture
def check(workspace, cli):
    return lambda *arguments: cli("check", *arguments, cwd=workspace.root)


def test_only_an_accepted_rename_is_enforced(make_workspace, no_models, cli):
    workspace = make_workspace({"notes/ruling.md": RULING, "draft.md": DRAFT})
    rename = next(claim for claim in workspace.claims() if claim.kind == "rename")
    assert (cli("check", cwd=workspace.root).status, workspace.check(DRAFT)) == (0, [])
    assert remaining_uses(workspace._checkout, rename) == 2
    workspace.accept(rename.id)
    assert remaining_uses(workspace._checkout, rename) == 2
    assert workspace.fix(DRAFT) == "Write an Activity Brief.\nSet `shift_memo` first.\n"


def test_uses_are_listed_with_their_place(check):
    result = check()
    assert result.status == 1
    assert result.out.startswith('draft.md:1:9: "Shift Memo" is now "Activity Brief"')
    first, second = check("--json").json
    assert (first["path"], first["claim"]["old"]) == ("draft.md", "Shift Memo")
    assert [second[key] for key in ("line", "column", "found", "replacement")] == [2, 6, "shift_memo", "activity_brief"]


def test_a_commit_that_touches_nothing_in_a_subfolders_workspace_passes(tmp_path, no_models, cli):
    write_files(tmp_path, {"top.md": DRAFT, "service/draft.md": DRAFT})
    assert cli("check", "top.md", cwd=tmp_path).status == 2
    git(tmp_path, "init")
    accepted(Workspace.create(tmp_path / "service"), RULING)
    git(tmp_path, "add", "-A")
    outside = cli("check", "--json", "top.md", cwd=tmp_path)
    assert (outside.status, outside.json, "None of these files" in outside.err) == (0, [], True)
    assert cli("check", "service", cwd=tmp_path).status == 1


def test_a_second_workspace_among_the_paths_is_said_to_be_unchecked(tmp_path, no_models, cli):
    write_files(tmp_path, {"one/draft.md": "All is well.\n", "two/draft.md": DRAFT})
    for folder in ("one", "two"):
        accepted(Workspace.create(tmp_path / folder), RULING)
    assert "two is another workspace" in cli("check", "one/draft.md", "two/draft.md", cwd=tmp_path).err


def test_a_preview_changes_nothing(check, workspace):
    assert "-Write a Shift Memo.\n+Write an Activity Brief.\n" in check("--fix", "--diff").out
    assert (workspace.root / "draft.md").read_text() == DRAFT


def test_a_fix_leaves_code_until_asked_and_never_touches_the_ruling(check, workspace):
    assert check("--fix").status == 1
    assert check("--fix", "--identifiers").status == 0
    assert (workspace.root / "draft.md").read_text() == "Write an Activity Brief.\nSet `activity_brief` first.\n"
    assert (workspace.root / "notes/ruling.md").read_text() == RULING


def test_the_closing_line_promises_no_fix_of_what_a_fix_leaves(check, workspace):
    (workspace.root / "requirements.txt").write_text("shift-memo==1.0\n")
    assert "1 in prose; --fix --identifiers rewrites up to 1 in code and paths; 1 must be changed by" in check().err
    fixed = check("--fix", "--identifiers").err
    assert "Fixed 2 uses" in fixed and "1 use of a retired name in 1 file; 1 must be changed by hand." in fixed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_fix_keeps_encoding_line_endings_and_mode(check, workspace, encoding):
    file = workspace.root / "saved.txt"
    file.write_bytes("Café: a Shift\r\nMemo.\nEnd".encode(encoding))
    file.chmod(0o755)
    mode = file.stat().st_mode
    assert check("--fix", "saved.txt").status == 0
    assert (file.read_bytes(), file.stat().st_mode) == ("Café: an Activity\r\nBrief.\nEnd".encode(encoding), mode)


def test_a_file_that_cannot_be_read_or_written_is_named_and_the_rest_are_fixed(check, workspace):
    (workspace.root / "broken.md").write_bytes(b"\xff\xfea\x00b")
    (workspace.root / "locked.md").write_text("A Shift Memo.")
    (workspace.root / "locked.md").chmod(0o444)
    result = check("--fix", "--identifiers")
    assert "broken.md: not checked" in result.err
    assert "locked.md: not fixed" in result.err
    assert (result.status, result.out.count("\n")) == (1, 1)


def test_a_file_outside_is_checked_by_name_but_not_through_a_link(check, workspace, tmp_path):
    (outside := tmp_path / "outside.md").write_text("A Shift Memo.")
    os.symlink(outside, workspace.root / "link.md")
    check("--fix")
    check("--fix", "link.md")
    assert outside.read_text() == "A Shift Memo."
    assert check(outside).status == 1


def test_a_baseline_hides_old_uses_wherever_they_move_and_no_new_one(check, workspace):
    assert check("--update-baseline").status == 0
    (workspace.root / "draft.md").write_text(f"# Title\n\n{DRAFT}Write a Shift Memo.\nOne more Shift Memo.\n")
    assert [finding["line"] for finding in check("--json").json] == [5, 6]
    assert len(check("--json", "--no-baseline").json) == 4
    check("--update-baseline", "notes")
    assert len(check("--json").json) == 2


def test_annotations_escape_what_github_would_read_as_syntax(check, workspace):
    (workspace.root / "a,b%.md").write_text("A Shift Memo.")
    out = check("--format", "github", "a,b%.md").out
    assert out.startswith("::error file=a%2Cb%25.md,line=1,endLine=1,col=3,endColumn=12,title=Retired name::")


def test_sarif_gives_each_region(check, workspace):
    (workspace.root / "my draft.md").write_text("A Shift\nMemo.")
    (result,) = json.loads(check("--format", "sarif", "my draft.md").out)["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20draft.md"},
        "region": {"startLine": 1, "startColumn": 3, "endLine": 2, "endColumn": 5},
    }


def test_a_clone_with_no_store_reads_the_committed_rulings(workspace, cli, tmp_path, monkeypatch):
    cli("export", "--rulings", cwd=workspace.root)
    clone = Path(shutil.copytree(workspace.root, tmp_path / "clone"))
    monkeypatch.setenv("INFORCE_HOME", str(tmp_path / "empty"))
    assert [finding["path"] for finding in cli("check", "--json", cwd=clone / "notes").json] == ["draft.md"] * 2
    assert not (tmp_path / "empty").exists()
    (clone / "inforce.rulings.jsonl").unlink()
    result = cli("check", cwd=clone)
    assert (result.status, "export --rulings" in result.err) == (2, True)


@pytest.mark.parametrize("arguments", [["missing.md"], ["--identifiers"], ["--diff", "--json"]])
def test_a_request_that_cannot_be_met_is_refused_in_one_line(check, arguments):
    result = check(*arguments)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)


PAIRS = [("Shift Memo", "Brief"), ("Café", "Bar"), ("Point of Sale", "Till"), ("C++", "Rust"), ("Ada’s Note", "Tip")]
CHECKER = Checker([Claim(id=old, quote="", statement="", old=old, new=new) for old, new in PAIRS])
PIECES = [
    *" \n\t\xa0\u2011_-é",
    "\r\n",
    "\n> ",
    "Shift",
    "Memos",
    "CAFÉ",
    "Points of Sale",
    "c++",
    "Ada's",
    "adas",
    "Note",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_the_prefilter_loses_nothing(text):
    assert repr(CHECKER.uses(text)) == repr(NameMatcher(PAIRS).find(text))
