import os

import pytest

from inforce.core.errors import UnreadableError
from inforce.documents.walk import find_files, read_bytes, usual_places
from tests.conftest import write_files


def found(root, *paths, **options):
    return sorted(file.relative_to(root).as_posix() for file in find_files(root, paths or [root], **options))


@pytest.fixture
def root(tmp_path):
    (tmp_path / "work").mkdir()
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
    (root / "logo.png").write_bytes(bytes(range(256)))
    assert found(root) == ["A.MD", "hiring-requirements.txt"]
    assert found(root, any_text=True) == ["A.MD", "app.py", "hiring-requirements.txt", "requirements.txt"]


def test_usual_places(root):
    wanted = [
        "README.md",
        "web/CLAUDE.md",
        ".cursor/rules/a.mdc",
        "docs/x/a.md",
        "api/architecture-decision-record/1.md",
    ]
    write_files(root, dict.fromkeys([*wanted, "CHANGELOG.md", "src/a.md", "vendor/lib/docs/a.md"], "text"))
    assert found(root, *usual_places(root)) == sorted(wanted)


def test_an_unreadable_path_names_its_cause(root):
    os.mkfifo(root / "pipe.md")
    with open(root / "huge.md", "wb") as file:
        file.truncate(10**10)
    for name, cause in {"pipe.md": "not a regular file", "huge.md": "too large", "gone.md": "cannot be opened"}.items():
        with pytest.raises(UnreadableError, match=cause):
            read_bytes(root / name)
