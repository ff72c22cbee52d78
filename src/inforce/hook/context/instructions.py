"""The instruction files that a client loads by itself. Saying their rules again would only cost tokens."""

import os

from inforce import files

_LARGEST_FILE = 100_000
_MOST_FILES = 50


def folders(root: str, folder: str) -> list[str]:
    """Each folder from the root down to this one. Empty if it is outside the root."""
    below_root, folder = [], os.path.realpath(folder)
    while folder != root:
        below_root.append(folder)
        folder, inner = os.path.dirname(folder), folder
        if folder == inner:
            return []
    return [root, *reversed(below_root)]


def found(root: str, folder: str, *names: str) -> list[str]:
    """The files of these names, from the root down to a folder."""
    paths = (os.path.normpath(os.path.join(each, name)) for each in folders(root, folder) for name in names)
    return list(filter(os.path.isfile, paths))


def read(paths: list[str]) -> dict[str, str]:
    return {path: files.read(path, _LARGEST_FILE) for path in paths[:_MOST_FILES]}


def below(folder: str, suffix: str) -> dict[str, str]:
    """The text, by path, of the files at any depth in a folder."""
    walk = os.walk(folder)
    return read([os.path.join(each, name) for each, _, names in walk for name in names if name.endswith(suffix)])


def with_imports(paths: list[str]) -> dict[str, str]:
    """The text, by path, of these files and of those that they name with ``@``."""
    texts: dict[str, str] = {}
    while paths and len(texts) < _MOST_FILES:
        path = os.path.normpath(paths.pop())
        text = "" if path in texts else files.read(path, _LARGEST_FILE)
        if text:
            texts[path] = text
            imports = [word[1:].rstrip(".,;)") for word in _prose(text).split() if word[0] == "@"]
            paths += [os.path.join(os.path.dirname(path), name) for name in imports]
    return texts


def _prose(text: str) -> str:
    """The text without fenced code and HTML comments, where an ``@`` imports nothing."""
    return uncommented("\n".join(text.split("```")[::2]))


def uncommented(text: str) -> str:
    first, *commented = text.split("<!--")
    return " ".join([first, *(part.partition("-->")[2] for part in commented)])


def unwrapped_text(texts: dict[str, str]) -> str:
    """All these texts on one line, so that a sentence is found however its lines are wrapped."""
    return " ".join(" ".join(texts.values()).split())
