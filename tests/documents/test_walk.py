import os

import pytest

from inforce.core.errors import UnreadableError
from inforce.documents.walk import Tree, find_files, read_bytes
from inforce.ingest.discovery import referenced_files, usual_places
from tests.conftest import write_files
from tests.helpers import commit_all, git


def found(root, *paths, **options):
    return sorted(file.relative_to(root).as_posix() for file in find_files(root, paths or [root], **options))


@pytest.fixture(params=["repository", "plain folder"])
def root(tmp_path, request):
    (tmp_path / "work").mkdir()
    if request.param == "repository":
        git(tmp_path / "work", "init")
    return (tmp_path / "work").resolve()


def test_nested_ignore_files_are_respected(root):
    names = ["a.md", "build/b.md", "docs/c.txt", "docs/keep.txt", "docs/own.md", "own.md", "node_modules/d.md"]
    write_files(
        root,
        dict.fromkeys(names, "text") | {".gitignore": "build/\n*.txt\n!\n", "docs/.gitignore": "!keep.txt\r\n/own.md"},
    )
    assert found(root) == ["a.md", "docs/keep.txt", "own.md"]
    assert found(root, root / "docs") == ["docs/keep.txt"]


def test_what_is_named_is_read_though_ignored(root):
    write_files(root, {".gitignore": "private/", "private/a.md": "text", "NOTES": "text"})
    assert found(root, root / "private", root / "NOTES", root / "private/a.md") == ["NOTES", "private/a.md"]


def test_links_never_lead_out_and_never_repeat_a_file(root):
    write_files(root.parent, {"outside/secret.md": "text", "work/AGENTS.md": "text"})
    (root / "folder").symlink_to(root.parent / "outside")
    (root / "file.md").symlink_to(root.parent / "outside/secret.md")
    (root / "CLAUDE.md").symlink_to("AGENTS.md")
    (root / "loop.md").symlink_to("loop.md")
    (root / "here").symlink_to(".")
    assert found(root) == ["AGENTS.md"]
    assert found(root, root / "file.md", root / "folder", root / "../outside") == []


def test_documents_or_any_text(root):
    write_files(
        root,
        {"A.MD": "text", "app.py": "x = 1", "requirements.txt": "click>=8", "hiring-requirements.txt": "Two rounds."},
    )
    for name in ("logo.png", "._app.py", ".DS_Store"):
        (root / name).write_bytes(bytes(range(256)))
    assert found(root) == ["A.MD", "hiring-requirements.txt"]
    assert found(root, any_text=True) == ["A.MD", "app.py", "hiring-requirements.txt", "requirements.txt"]


def test_usual_places(root):
    wanted = [
        "README.md",
        "RELEASE_PROCESS.md",
        ".github/CONTRIBUTING.md",
        "cmd/operator/DESIGN.md",
        "developer_guides/a.rst",
        "web/CLAUDE.md",
        ".cursor/rules/a.mdc",
        "docs/x/a.md",
        "api/architecture-decision-record/1.md",
        "tests/docs/a.md",
    ]
    write_files(root, {"core/integration-tests/sample/docs/adr/1.md": "text"})
    write_files(
        root,
        dict.fromkeys(
            [*wanted, "CHANGELOG.md", "LICENSE.md", "src/README.md", "src/a.md", "vendor/lib/docs/a.md"], "text"
        ),
    )
    assert found(root, *usual_places(Tree(root))) == sorted(wanted)


def test_an_unreadable_path_names_its_cause(root):
    os.mkfifo(root / "pipe.md")
    with open(root / "huge.md", "wb") as file:
        file.truncate(10**10)
    for name, cause in {"pipe.md": "not a regular file", "huge.md": "too large", "gone.md": "cannot be opened"}.items():
        with pytest.raises(UnreadableError, match=cause):
            read_bytes(root / name)


def test_git_says_what_is_ignored(tmp_path, monkeypatch):
    root = tmp_path.resolve() / "work"
    write_files(root, {"app/docs/tracked.log.md": "text", "app/docs/deleted.md": "text"})
    commit_all(root)
    git(root, "worktree", "add", "-b", "other", "app/docs/other-branch")
    write_files(tmp_path, {"config/git/ignore": "*.private.md\n"})
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    (root / "app/docs/deleted.md").unlink()
    names = ["app/docs/new.md", "app/docs/pay.private.md", "app/notes/a.private.md", "app/docs/built/a.md"]
    write_files(root, dict.fromkeys(names, "text") | {".gitignore": "*.log.md\nbuilt/\n"})
    app = root / "app"
    assert found(app) == found(app, *usual_places(Tree(app))) == ["docs/new.md", "docs/tracked.log.md"]
    assert found(app, app / "notes") == []
    assert found(app, app / "docs/built") == ["docs/built/a.md"]


def test_what_instruction_files_import_or_link_to(root):
    rules = (
        "@team/a.md and [b](team/b%20b.md#top), `team/c.rst`, @team/hidden.md, @../outside.md, @package.json, "
        "[changes](CHANGELOG.md), [site](https://example.org/team/e.md), ops@team/e.md"
    )
    others = ["team/b b.md", "team/c.rst", "team/hidden.md", "team/e.md", "CHANGELOG.md", "package.json"]
    files = {"CLAUDE.md": rules, "team/a.md": "@d.md", "team/d.md": "@a.md", ".gitignore": "hidden.md"}
    write_files(root, dict.fromkeys(others, "[e](e.md)") | files | {"../outside.md": "text"})
    referenced = referenced_files(Tree(root), [root / "CLAUDE.md"])
    assert [file.name for file in referenced] == ["a.md", "b b.md", "c.rst", "d.md"]
