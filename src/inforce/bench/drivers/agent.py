"""The shape that the built-in agent and the real clients share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol


@dataclass(frozen=True)
class ToolStep:
    tool: str
    input: str
    result: str


@dataclass(kw_only=True)
class AgentTurn:
    text: str = ""
    session: str = ""
    steps: list[ToolStep] = field(default_factory=list)
    input_tokens: int = 0
    output_tokens: int = 0


class AgentDriver(Protocol):
    instruction_file: str

    def connect(self, project: Path) -> None:
        """Have inforce's hooks run on this agent's turns in the project."""

    def work(self, project: Path, prompt: str, session: str = "") -> AgentTurn:
        """Take one turn with tools, in a new session unless one is named."""

    def answer(self, project: Path, instructions: str, prompt: str, schema: Mapping[str, Any]) -> AgentTurn:
        """Reply with one JSON object."""
