"""A small tool-using agent for any OpenAI-compatible or Anthropic endpoint."""

import json
import os
import uuid
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from inforce.bench.drivers.agent import AgentTurn, ToolStep
from inforce.bench.drivers.product import HookSession
from inforce.bench.drivers.tools import TOOLS, Toolbox
from inforce.bench.trials import Config, TruncatedError
from inforce.llm_client.client import complete
from inforce.llm_client.messages import Endpoint, Message, Reply, Tool, ToolCall

KEY_VARIABLE = "INFORCE_BENCH_KEY"
_MOST_STEPS = 40
_MOST_REPEATS = 3  # of one step with one result
_INSTRUCTIONS = (
    "You are a coding agent working in a repository. Use the tools to carry out the task, then reply briefly."
)
_REPLY = Tool("reply", "End your turn with a short message.", {"properties": {"text": {"type": "string"}}})


class BuiltInDriver:
    instruction_file = "AGENTS.md"

    def __init__(self, config: Config) -> None:
        key = os.environ.get(KEY_VARIABLE, "")
        self._config = config
        self._endpoint = Endpoint(config.endpoint, config.model, config.api, key, config.timeout)
        self._connected: set[Path] = set()
        self._histories: dict[str, list[Message]] = {}

    def connect(self, project: Path) -> None:
        self._connected.add(project)

    def answer(self, project: Path, instructions: str, prompt: str, schema: Mapping[str, Any]) -> AgentTurn:
        turn = AgentTurn()
        turn.text = self._complete(turn, [Message("system", instructions), Message("user", prompt)], schema=schema).text
        return turn

    def work(self, project: Path, prompt: str, session: str = "") -> AgentTurn:
        turn = AgentTurn(session=session or str(uuid.uuid4()))
        hooks = HookSession(project, turn.session) if project in self._connected else None
        tools = Toolbox(project, hooks)
        context = []
        if hooks:
            context = ["" if session else hooks.start(), hooks.prompt(prompt)]
        history = self._histories.setdefault(turn.session, [Message("system", self._instructions(tools))])
        history.append(Message("user", "\n\n".join(filter(None, [prompt, *context]))))
        while len(turn.steps) < _MOST_STEPS and not _is_looping(turn.steps):
            calls = self._next_calls(turn, history)
            if not calls:
                break
            for call in calls:
                result = tools.call(call.name, call.arguments)
                turn.steps.append(ToolStep(call.name, json.dumps(call.arguments), result))
                aside = f"Result of {call.name}:\n{result}\n\nCarry on with the task: {prompt}"
                history.append(Message("tool", result, call_id=call.id) if call.id else Message("user", aside))
        if hooks:
            hooks.stop(turn.text)
        return turn

    def _instructions(self, tools: Toolbox) -> str:
        parts = [_INSTRUCTIONS]
        if self._config.tool_calls == "json":
            listed = (f"- {t.name}({', '.join(t.parameters['properties'])}): {t.description}" for t in (*TOOLS, _REPLY))
            parts.append('Answer with one JSON object: "tool" and its arguments. Tools:\n' + "\n".join(listed))
        if self.instruction_file in tools.paths():
            parts.append((tools.project / self.instruction_file).read_text(encoding="utf-8"))
        return "\n\n".join(parts)

    def _next_calls(self, turn: AgentTurn, history: list[Message]) -> Sequence[ToolCall]:
        if self._config.tool_calls == "native":
            reply = self._complete(turn, history, tools=TOOLS)
            history.append(reply.message)
            turn.text = reply.text
            return reply.tool_calls
        reply = self._complete(turn, history, schema=_call_schema())
        history.append(reply.message)
        arguments = reply.data or {"text": reply.text}
        name = arguments.pop("tool", _REPLY.name)
        if name == _REPLY.name:
            turn.text = str(arguments.get("text", ""))
            return ()
        return [ToolCall("", str(name), arguments)]

    def _complete(
        self,
        turn: AgentTurn,
        messages: list[Message],
        tools: Sequence[Tool] = (),
        schema: Mapping[str, Any] | None = None,
    ) -> Reply:
        limit, seed = self._config.max_tokens, self._config.seed
        reply = complete(self._endpoint, messages, tools=tools, schema=schema, max_tokens=limit, seed=seed)
        if reply.cut_off:
            raise TruncatedError(reply.text)
        turn.input_tokens += reply.input_tokens
        turn.output_tokens += reply.output_tokens
        return reply


def _call_schema() -> dict[str, Any]:
    """A schema that holds each reply to one call, for models that were not trained to call tools."""
    shapes = [{"tool": {"const": tool.name}, **tool.parameters["properties"]} for tool in (*TOOLS, _REPLY)]
    return {
        "anyOf": [
            {"type": "object", "properties": shape, "required": list(shape), "additionalProperties": False}
            for shape in shapes
        ]
    }


def _is_looping(steps: list[ToolStep]) -> bool:
    return bool(steps) and steps.count(steps[-1]) >= _MOST_REPEATS
