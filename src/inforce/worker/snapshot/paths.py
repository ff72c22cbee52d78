"""The paths that a rule names or covers, in a form that a hook can look up."""

import re
from itertools import takewhile

_LINK_TARGET = re.compile(r"\]\([^)]*\)|\S+://\S+")
_WORD = re.compile(r"[\w.*/@+-]{2,200}")
_EMPHASISED = re.compile(r"(\*{1,2})([^*/].*[^*/])\1\.?")
_FILE_NAME = re.compile(r"[\w.*-]*\.[a-z][a-z0-9]{0,9}|\.[a-z][\w-]+|[A-Za-z][a-z]+file")
_CALLED_A_FOLDER = re.compile(r"(?<![\w./-])([\w.-]{2,200})[`*]* (?:folder|directory|dir)\b")


def named_in(quote: str) -> set[tuple[str, str]]:
    """Each word that may be a path, as ``place`` gives it. One that is no path will never be looked up."""
    named = set(map(place, _CALLED_A_FOLDER.findall(quote)))
    for word in _WORD.findall(_LINK_TARGET.sub(" ", quote)):
        emphasised = _EMPHASISED.fullmatch(word)
        path = (emphasised[2] if emphasised else word).rstrip(".").removeprefix("./").lstrip("/")
        if ("/" in path or _FILE_NAME.fullmatch(path)) and any(map(str.isalpha, path)):
            named.add(place(path))
    return named


def place(glob: str) -> tuple[str, str]:
    """A glob's fixed start, and the glob itself if not everything there matches it."""
    parts = glob.strip("/").removesuffix("/**").removesuffix("/*").split("/")
    fixed = list(takewhile(lambda part: not set(part) & set("*?["), parts))
    return "/".join(fixed), "" if fixed == parts else glob
