"""Where a file or folder is."""

import re
from collections.abc import Iterator
from posixpath import split, splitext

from inforce.conflicts.facts.fact import Fact, FactKind, Line
from inforce.text.words import words

# "src/app/main.py", "~/.config/tool/"
_PATH = re.compile(
    r"(?<![\w/.:<>}$*~@%\\-])(?P<home>~/|\$HOME/)?(?:\./)?(?P<folder>(?:\.?\w(?:[\w.-]|&(?=\w))*/)*)(?P<name>\.?\w[\w.-]*\w)"
    r"(?P<slash>/?)(?![\w/<{*$-]|\.\w)"
)
_PLACEHOLDER = re.compile(r"(?i)\b(?:path|your|my|foo|example|some|xxx?)(?:\b|_)")
_PLATFORM = re.compile(r"(?i)\b(?:mac(?:os)?|osx|windows|linux|library)\b")
_MOST_ADDED_WORDS = 2  # in the folders of a path that has moved


def paths(line: Line) -> Iterator[Fact]:
    for span in line.spans:
        for path in _PATH.finditer(span):
            is_named = "." in path["name"] or path["slash"]
            has_a_folder = path["folder"] or path["home"]
            if not is_named or not has_a_folder or _PLACEHOLDER.search(path[0]):
                continue
            if path["home"] and _PLATFORM.search(f"{line.text} {line.lead} {line.heading}"):
                continue  # each platform has its own
            value = ("~/" if path["home"] else "") + path["folder"] + path["name"]
            yield Fact(FactKind.PATH, f"the path of {path['name'].lstrip('.')}", value, path[0], line.about)


def paths_fit(one: str, other: str) -> bool:
    """Whether both can be right: one is given from a folder further down, or only one is the user's own."""
    return one.endswith(f"/{other}") or other.endswith(f"/{one}") or one.startswith("~") != other.startswith("~")


def looks_moved(one: str, other: str) -> bool:
    """Whether one path is the other with a folder put in, and what they share is no common name."""
    (folder, name), (other_folder, _) = split(one), split(other)
    fewer, more = sorted((set(words(folder)), set(words(other_folder))), key=len)
    is_distinct = one.startswith("~") or len(words(splitext(name)[0])) > 1 or fewer == more
    return is_distinct and fewer <= more and len(more - fewer) <= _MOST_ADDED_WORDS
