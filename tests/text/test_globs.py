import pytest
from pathspec import GitIgnoreSpec

from inforce.text import globs

GLOBS = ["*.py", "/*.py", "src", "src/", "src/*", "src/**", "src/*.py", "**/api/*.py", "src/**/t?.py", "[ab].md"]
PATHS = ["a.py", "a.md", "c.md", "src", "src/a.py", "src/api/a.py", "src/api/t1.py", "web/src/a.ts"]


@pytest.mark.parametrize("glob", GLOBS)
def test_a_glob_names_what_it_would_in_gitignore(glob):
    spec = GitIgnoreSpec.from_lines([glob])
    assert [path for path in PATHS if globs.matches(glob, path)] == list(spec.match_files(PATHS))


def test_braces_give_each_choice_in_order():
    assert globs.expanded("{web,app}/*.{ts,tsx}") == ["web/*.ts", "web/*.tsx", "app/*.ts", "app/*.tsx"]


def test_too_many_choices_are_left_as_written():
    glob = "{a,b}" * 60
    assert globs.expanded(glob) == [glob]
    assert not globs.matches(glob, "a" * 60)
