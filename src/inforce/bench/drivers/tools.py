"""The built-in agent's tools. There is no shell and no path leaves the project, so nothing private is in reach."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from inforce import Workspace
from inforce.bench.drivers.product import HookSession
from inforce.llm_client.messages import Tool

_LONGEST_RESULT = 20_000


def _tool(name: str, description: str, *arguments: str) -> Tool:
    properties = {argument: {"type": "string"} for argument in arguments}
    return Tool(name, description, {"type": "object", "properties": properties, "required": list(arguments)})


TOOLS = (
    _tool("read_file", "Read a file.", "path"),
    _tool("write_file", "Create or replace a file.", "path", "content"),
    _tool("list_files", "List the files of the repository."),
    _tool("search", "Find the lines that contain a text.", "text"),
)


@dataclass(frozen=True)
class Toolbox:
    project: Path
    hooks: HookSession | None

    def call(self, name: str, arguments: Mapping[str, Any] | None) -> str:
        """The tool's result. A mistake is the model's to mend, so it comes back as a result too."""
        tool = next((tool for tool in TOOLS if tool.name == name), None)
        if tool is None:
            return f"Error: there is no tool called {name}."
        given = [(arguments or {}).get(argument) for argument in tool.parameters["required"]]
        if not all(isinstance(value, str) for value in given):
            return f"Error: {name} takes these strings: {', '.join(tool.parameters['required'])}."
        action: Callable[..., str] = getattr(self, f"_{name}")
        try:
            return action(*given)[:_LONGEST_RESULT]
        except (OSError, ValueError) as error:
            return f"Error: {getattr(error, 'strerror', None) or error}."

    def paths(self) -> list[str]:
        return sorted(path.relative_to(self.project).as_posix() for path in self.project.rglob("*") if path.is_file())

    def _read_file(self, path: str) -> str:
        text = self._inside(path).read_text(encoding="utf-8")
        return f"{text}\n{self.hooks.read(path) if self.hooks else ''}".strip()

    def _write_file(self, path: str, content: str) -> str:
        target = self._inside(path)
        if target.name.lower() == Workspace.SETTINGS_FILE:
            raise ValueError("that file is read-only")
        if self.hooks and (denial := self.hooks.denial(path, content)):
            return f"The write was denied. {denial}"
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(content, encoding="utf-8")
        return f"Wrote {path}."

    def _list_files(self) -> str:
        return "\n".join(self.paths())

    def _search(self, text: str) -> str:
        found = (
            f"{path}: {line}"
            for path in self.paths()
            for line in (self.project / path).read_text(encoding="utf-8", errors="replace").splitlines()
            if text.lower() in line.lower()
        )
        return "\n".join(found) or "No match."

    def _inside(self, path: str) -> Path:
        target = (self.project / path).resolve()
        if not target.is_relative_to(self.project):
            raise ValueError("that path is outside the repository")
        return target
