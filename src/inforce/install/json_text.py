"""Adds to and removes from a JSON file's text, leaving every other byte alone: comments, spacing and line endings."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

_STRING = r'"(?:[^"\\]|\\.)*+"'
_TOKEN = re.compile(rf"(?:\s|//[^\n]*+|/\*.*?\*/)*+({_STRING}|[-+.\w]++|.|\Z)", re.DOTALL)
_CLOSING = {"{": "}", "[": "]"}

Path = tuple[str | int, ...]


@dataclass(slots=True)
class _Node:
    start: int  # of its key, if it has one
    opening: int
    end: int
    value: Any
    children: dict[str | int, "_Node"] = field(default_factory=dict)


def load(text: str) -> Any:
    """The value. Raises ValueError unless the text is JSON, with or without comments."""
    return _root(text).value


def add(text: str, path: Path, key: str | None, value: object) -> str:
    """The text with a last member in the object at ``path`` or, with no key, a last item in the array."""
    node, newline = _at(text, path), "\r\n" if "\r\n" in text else "\n"
    indents = re.search(r'\n([ \t]+)"', text)
    step = indents[1] if indents else "  "
    margin = newline + step * len(path)
    item = ("" if key is None else f"{json.dumps(key)}: ") + json.dumps(value, indent=step)
    item = margin + step + item.replace("\n", margin + step)
    if node.children:
        position = max(child.end for child in node.children.values())
        return f"{text[:position]},{item}{text[position:]}"
    return f"{text[: node.opening + 1]}{item}{margin}{text[node.opening + 1 :]}"


def remove(text: str, path: Path) -> str:
    """The text without the value at ``path``: the exact reverse of ``add``."""
    parent = _at(text, path[:-1])
    siblings = sorted(parent.children.values(), key=lambda child: child.start)
    node = parent.children[path[-1]]
    if earlier := [sibling for sibling in siblings if sibling.start < node.start]:
        comma = _token(text, earlier[-1].end)
        between = text[comma.end(1) : node.start]
        return text[: comma.start(1)] + (between if between.strip() else "") + text[node.end :]
    after = _token(text, node.end)
    end = after.end(1) if after[1] == "," else node.end
    if len(siblings) == 1 and (margin := re.match(r"\r?\n[ \t]*", text[end:])):
        end += margin.end()
    return text[: parent.opening + 1] + text[end:]


def _at(text: str, path: Path) -> _Node:
    node = _root(text)
    for step in path:
        node = node.children[step]
    return node


def _root(text: str) -> _Node:
    root = _read(text, 1 if text.startswith("\ufeff") else 0)
    rest = _token(text, root.end)
    if rest[1]:
        raise _unexpected(text, rest)
    return root


def _read(text: str, position: int) -> _Node:
    token = _token(text, position)
    if token[1] not in _CLOSING:
        return _Node(token.start(1), token.start(1), token.end(1), _scalar(text, token))
    is_object, closing = token[1] == "{", _CLOSING[token[1]]
    node = _Node(token.start(1), token.start(1), token.end(1), None)
    while (token := _token(text, node.end))[1] != closing:
        key, child = _member(text, token) if is_object else (len(node.children), _read(text, node.end))
        node.children[key] = child
        after = _token(text, child.end)
        if after[1] not in (",", closing):
            raise _unexpected(text, after)
        node.end = after.end(1) if after[1] == "," else child.end
    node.end = token.end(1)
    values = {key: child.value for key, child in node.children.items()}
    node.value = values if is_object else list(values.values())
    return node


def _member(text: str, name: re.Match[str]) -> tuple[str, _Node]:
    key, colon = _scalar(text, name), _token(text, name.end(1))
    if not isinstance(key, str) or colon[1] != ":":
        raise _unexpected(text, name)
    child = _read(text, colon.end(1))
    child.start = name.start(1)
    return key, child


def _scalar(text: str, token: re.Match[str]) -> Any:
    try:
        return json.loads(token[1])
    except ValueError:
        raise _unexpected(text, token) from None


def _token(text: str, position: int) -> re.Match[str]:
    token = _TOKEN.match(text, position)
    assert token
    return token


def _unexpected(text: str, token: re.Match[str]) -> ValueError:
    line = text.count("\n", 0, token.start(1)) + 1
    return ValueError(f"unexpected {'text' if token[1] else 'end'} on line {line}")
