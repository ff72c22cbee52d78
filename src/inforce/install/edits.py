"""The changes that an install makes to one file. Each can be applied twice, and taken back."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from inforce.install import json_text

_OUR_HOOK = re.compile(r"""\binforce(\.exe)?["']? hook \w""")
NAME = "inforce"


class FileEdit(Protocol):
    @property
    def file(self) -> Path: ...

    def add(self, text: str) -> str: ...

    def remove(self, text: str, kept: list[str]) -> str:
        """The text without ours. ``kept`` is what ``empty_parts`` gave before the install."""

    def empty_parts(self, text: str) -> list[str]:
        """What was there, but would look like a leftover of ours."""


@dataclass(frozen=True)
class JsonSettings:
    file: Path
    hooks: dict[str, list[Any]] | None = None
    server: dict[str, Any] | None = None
    approves_server: bool = False
    versioned: bool = False

    def add(self, text: str) -> str:
        if not text.strip():
            text = "{}" + (text or "\n")
        settings = json_text.load(text)
        if not isinstance(settings, dict):
            raise ValueError("it does not hold a JSON object")
        if self.versioned and not settings:
            text = json_text.add(text, (), "version", 1)
        wanted = list(self._wanted())
        if [(path[:-1], value) for path, value in _ours(settings)] == [(path, value) for path, _, value in wanted]:
            return text
        text = _without_ours(text)
        for path, key, value in wanted:
            text = json_text.add(_with_container(text, path, {} if key else []), path, key, value)
        return text

    def remove(self, text: str, kept: list[str]) -> str:
        stripped = _without_ours(text) if text.strip() else text
        if stripped == text:
            return text
        text = stripped
        while leftovers := [path for path in _empty(json_text.load(text)) if _name(path) not in kept]:
            text = json_text.remove(text, leftovers[0])
        if self.versioned and json_text.load(text) == {"version": 1} and "version" not in kept:
            text = json_text.remove(text, ("version",))
        if text.strip() == "{}" and "{}" not in kept:
            return text.replace("{}", "") if "blank" in kept else ""
        return text

    def empty_parts(self, text: str) -> list[str]:
        if not text.strip():
            return ["blank"] if text else []
        settings = json_text.load(text)
        return [*map(_name, _empty(settings)), "{}", *(["version"] if "version" in settings else [])]

    def missing_events(self, text: str) -> list[str]:
        hooked = {path[1] for path, _ in _ours(json_text.load(text)) if path[0] == "hooks"}
        return [event for event in self.hooks or () if event not in hooked]

    def has_our_hooks(self, text: str) -> bool:
        """Whether the hooks in a file are exactly these."""
        found = [entry for path, entry in _ours(json_text.load(text)) if path[0] == "hooks"]
        return found == [entry for entries in (self.hooks or {}).values() for entry in entries]

    def _wanted(self) -> Iterator[tuple[json_text.Path, str | None, Any]]:
        for event, entries in (self.hooks or {}).items():
            yield from ((("hooks", event), None, entry) for entry in entries)
        if self.server:
            yield ("mcpServers",), NAME, self.server
        if self.approves_server:
            yield ("enabledMcpjsonServers",), None, NAME


@dataclass(frozen=True)
class TextBlock:
    """Lines at the end of a text file, from the first line of ``text`` to its last."""

    file: Path
    text: str

    def add(self, text: str) -> str:
        block = self.text.replace("\n", _newline(text))
        if block in text:
            return text
        text = self.remove(text, [])
        return f"{text}{_newline(text)}{block}" if text else block

    def remove(self, text: str, kept: list[str]) -> str:
        first, *_, last = self.text.splitlines()
        return re.sub(rf"(\r?\n)?^{re.escape(first)}.*?{re.escape(last)}(\r?\n)?", "", text, count=1, flags=re.S | re.M)

    def empty_parts(self, text: str) -> list[str]:
        return []


@dataclass(frozen=True)
class TomlServer:
    """The MCP server's table in a TOML file. It has no marker comments, since the client rewrites the file itself."""

    file: Path
    server: dict[str, Any]

    def add(self, text: str) -> str:
        if _toml_server(text) == self.server:
            return text
        text = self.remove(text, [])
        text += self._table(text)
        _toml_server(text)  # raises if the servers were an inline table, which cannot be added to
        return text

    def remove(self, text: str, kept: list[str]) -> str:
        if _toml_server(text) is None:
            return text
        table = rf"(\r?\n)?^\[mcp_servers\.{NAME}(\.[^\]\n]*+)?\].*+\n?(?:^[^\[\r\n#].*+\n?)*+"
        stripped = re.sub(table, "", text, flags=re.M)
        if _toml_server(stripped) is not None:
            raise ValueError(f"its mcp_servers.{NAME} entry was written by hand")
        return stripped

    def empty_parts(self, text: str) -> list[str]:
        return []

    def _table(self, text: str) -> str:
        import tomlkit

        return f"\n[mcp_servers.{NAME}]\n{tomlkit.dumps(self.server)}".replace("\n", _newline(text))


def hook_commands(text: str) -> list[str]:
    """The commands of inforce's own hooks in a settings file."""
    found = (entry for path, entry in _ours(json_text.load(text)) if path[0] == "hooks")
    return [hook["command"] for entry in found for hook in entry.get("hooks", [entry])]


def _ours(settings: dict[str, Any]) -> Iterator[tuple[json_text.Path, Any]]:
    for event, entries in _part(settings, "hooks", dict).items():
        for index, entry in enumerate(entries if isinstance(entries, list) else []):
            inner = entry.get("hooks") if isinstance(entry, dict) else None
            hooks = inner if isinstance(inner, list) and inner else [entry]
            if all(map(_is_our_hook, hooks)):
                yield ("hooks", event, index), entry
            else:
                yield from ((("hooks", event, index, "hooks", i), h) for i, h in enumerate(hooks) if _is_our_hook(h))
    servers, approved = _part(settings, "mcpServers", dict), _part(settings, "enabledMcpjsonServers", list)
    if NAME in servers:
        yield ("mcpServers", NAME), servers[NAME]
    if NAME in approved:
        yield ("enabledMcpjsonServers", approved.index(NAME)), NAME


def _is_our_hook(hook: object) -> bool:
    return isinstance(hook, dict) and bool(_OUR_HOOK.search(str(hook.get("command"))))


def _without_ours(text: str) -> str:
    for path, _ in reversed(list(_ours(json_text.load(text)))):
        text = json_text.remove(text, path)
    return text


def _with_container(text: str, path: json_text.Path, empty: object) -> str:
    value = json_text.load(text)
    for depth, key in enumerate(path):
        wanted = empty if depth == len(path) - 1 else {}
        if key not in value:
            text = json_text.add(text, path[:depth], str(key), wanted)
        value = value.get(key, wanted)
        if type(value) is not type(wanted):
            raise ValueError(f"its {_name(path[: depth + 1])} setting has an unexpected shape")
    return text


def _empty(settings: dict[str, Any]) -> list[json_text.Path]:
    events: list[json_text.Path] = [("hooks", e) for e, its in _part(settings, "hooks", dict).items() if its == []]
    return events + [
        (key,) for key in ("hooks", "mcpServers", "enabledMcpjsonServers") if settings.get(key) in ({}, [])
    ]


def _part(settings: Any, key: str, shape: type) -> Any:
    value = settings.get(key) if isinstance(settings, dict) else None
    return value if isinstance(value, shape) else shape()


def _name(path: json_text.Path) -> str:
    return ".".join(map(str, path))


def _toml_server(text: str) -> Any:
    return _part(tomllib.loads(text.removeprefix("\ufeff")), "mcp_servers", dict).get(NAME)


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"
