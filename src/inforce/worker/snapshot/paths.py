"""The paths that a rule names or covers, in a form that a hook can look up."""

import re
from itertools import takewhile

from pathspec import GitIgnoreSpec

_LINK_TARGET = re.compile(r"\]\([^)]*\)|\S+://\S+")
_WORD = re.compile(r"[\w.*/@+-]{2,200}")
_EMPHASISED = re.compile(r"(\*{1,2})([^*/].*[^*/])\1\.?")
_FILE_NAME = re.compile(r"[\w.*-]*\.[a-z][a-z0-9]{0,9}|\.[a-z][\w-]+|[A-Z][a-z]+file")
_BRACES = re.compile(r"(.*?)\{([^{}]*)\}(.*)")
_MOST_GLOBS = 64


def named_in(quote: str) -> set[tuple[str, str]]:
    """Each word that may be a path, as ``place`` gives it. One that is no path will never be looked up."""
    named = set()
    for word in _WORD.findall(_LINK_TARGET.sub(" ", quote)):
        emphasised = _EMPHASISED.fullmatch(word)
        path = (emphasised[2] if emphasised else word).rstrip(".").removeprefix("./").lstrip("/")
        if ("/" in path or _FILE_NAME.fullmatch(path)) and any(map(str.isalpha, path)):
            named.add(place(path))
    return named


def covered_by(globs: tuple[str, ...]) -> set[tuple[str, str]]:
    """Each glob as ``place`` gives it, with ``{a,b}`` spelt out."""
    waiting = list(globs)
    plain: list[str] = []
    while waiting and len(plain) < _MOST_GLOBS:
        glob = waiting.pop()
        if choice := _BRACES.fullmatch(glob):
            waiting += [f"{choice[1]}{each}{choice[3]}" for each in choice[2].split(",")]
        else:
            plain.append(glob)
    return set(map(place, plain))


def place(glob: str) -> tuple[str, str]:
    """A glob's fixed start, and a regular expression if not everything there matches it."""
    parts = glob.strip("/").removesuffix("/**").removesuffix("/*").split("/")
    fixed = list(takewhile(lambda part: not set(part) & set("*?["), parts))
    if fixed == parts:
        return "/".join(fixed), ""
    try:
        regex = getattr(GitIgnoreSpec.from_lines([glob]).patterns[0], "regex", None)
    except (ValueError, re.error, IndexError):
        regex = None
    return ("/".join(fixed), regex.pattern) if regex else (glob, "")
