"""Claude Code and Codex, run headless on the user's own account."""

import json
import os
import shutil
import subprocess
import sysconfig
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from inforce import InforceError
from inforce.bench.drivers.agent import AgentTurn, ToolStep
from inforce.bench.drivers.product import command
from inforce.bench.trials import Config, InvalidTrialError
from inforce.llm_client.messages import Json, json_object

_LONGEST_ERROR = 300  # characters


class _ClientDriver(ABC):
    program: str
    instruction_file: str

    def __init__(self, config: Config) -> None:
        found = shutil.which(self.program)
        if found is None:
            raise InforceError(f"`{self.program}` is not on PATH; install it and sign in, or leave out --agent.")
        self._executable, self._config = found, config

    def connect(self, project: Path) -> None:
        command(project, "install", self._config.agent, "--project")

    def answer(self, project: Path, instructions: str, prompt: str, schema: Mapping[str, Any]) -> AgentTurn:
        return self.work(project, f"{instructions}\n\n{prompt}")

    def work(self, project: Path, prompt: str, session: str = "") -> AgentTurn:
        model = [f"--model={self._config.model}"] if self._config.model else []
        path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])  # the hooks run `inforce` by name
        try:
            done = subprocess.run(
                [self._executable, *self._arguments(project, session), *model],
                cwd=project,
                env=os.environ | {"PATH": path},
                input=prompt,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=self._config.timeout,
                check=False,
            )
        except subprocess.TimeoutExpired as error:
            raise InvalidTrialError(f"{self.program} took more than {self._config.timeout:g} seconds") from error
        turn = self._read([event for line in done.stdout.split("\n") if (event := json_object(line))])
        if done.returncode or turn is None:
            output = " ".join((done.stderr or done.stdout).split())
            raise InvalidTrialError(f"{self.program} failed: {output[-_LONGEST_ERROR:]}")
        return turn

    @abstractmethod
    def _arguments(self, project: Path, session: str) -> list[str]: ...

    @abstractmethod
    def _read(self, events: list[Json]) -> AgentTurn | None:
        """None unless the turn ran to its end."""


class ClaudeCodeDriver(_ClientDriver):
    program = "claude"
    instruction_file = "CLAUDE.md"

    def _arguments(self, project: Path, session: str) -> list[str]:
        # The user's own hooks and MCP servers stay out, as they would reach every arm.
        servers = project / ".mcp.json"
        return [
            *("--print", "--verbose", "--output-format=stream-json", "--permission-mode=acceptEdits"),
            *("--setting-sources=project,local", "--strict-mcp-config", "--allowed-tools=mcp__inforce"),
            *([f"--mcp-config={servers}"] if servers.exists() else []),
            *([f"--resume={session}"] if session else []),
        ]

    def _read(self, events: list[Json]) -> AgentTurn | None:
        end = next((event for event in reversed(events) if event.get("type") == "result"), None)
        if end is None or end.get("is_error"):
            return None
        contents = (event["message"]["content"] for event in events if event.get("type") in ("assistant", "user"))
        blocks = [block for content in contents if isinstance(content, list) for block in content]
        results = {block["tool_use_id"]: block.get("content") for block in blocks if block["type"] == "tool_result"}
        usage = end.get("usage", {})
        return AgentTurn(
            text=end.get("result", ""),
            session=end["session_id"],
            steps=[
                ToolStep(block["name"], _text(block["input"]), _text(results.get(block["id"], "")))
                for block in blocks
                if block["type"] == "tool_use"
            ],
            input_tokens=sum(usage.get(f"{kind}input_tokens") or 0 for kind in ("", "cache_creation_", "cache_read_")),
            output_tokens=usage.get("output_tokens", 0),
        )


class CodexDriver(_ClientDriver):
    program = "codex"
    instruction_file = "AGENTS.md"

    def _arguments(self, project: Path, session: str) -> list[str]:
        # Nobody is there to trust each throwaway project and its hooks, so these flags do.
        quoted_path = json.dumps(str(project), ensure_ascii=False)
        return [
            *("exec", *(["resume", session] if session else []), "--json", "--skip-git-repo-check"),
            *("--config", 'sandbox_mode="workspace-write"'),
            *("--config", f'projects={{{quoted_path}={{trust_level="trusted"}}}}'),
            *(["--dangerously-bypass-hook-trust"] if (project / ".codex").exists() else []),
            "-",
        ]

    def _read(self, events: list[Json]) -> AgentTurn | None:
        latest = {event.get("type"): event for event in events}
        if "turn.completed" not in latest:
            return None
        items = [event["item"] for event in events if event.get("type") == "item.completed"]
        usage = latest["turn.completed"].get("usage", {})
        return AgentTurn(
            text=next((item["text"] for item in reversed(items) if item["type"] == "agent_message"), ""),
            session=latest["thread.started"]["thread_id"],
            steps=[
                ToolStep(
                    item["type"],
                    _text(item.get("command") or item.get("arguments") or item.get("changes") or ""),
                    _text(item.get("aggregated_output") or item.get("result") or ""),
                )
                for item in items
                if item["type"] not in ("agent_message", "reasoning", "error")
            ],
            input_tokens=usage.get("input_tokens", 0),
            output_tokens=usage.get("output_tokens", 0),
        )


def _text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
