"""A conversation, in no vendor's shape."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

Api = Literal["openai", "anthropic"]
Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Endpoint:
    url: str
    model: str
    api: Api = "openai"
    key: str = field(default="", repr=False)
    timeout: float = 60  # seconds for one completion, retries included


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    description: str
    parameters: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class ToolCall:
    id: str
    name: str
    arguments: Json | None  # None when the model wrote something other than a JSON object


@dataclass(frozen=True, slots=True)
class Message:
    role: Literal["system", "user", "assistant", "tool"]
    text: str
    tool_calls: Sequence[ToolCall] = ()
    call_id: str = ""  # the call that a tool's message answers


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    messages: Sequence[Message]
    tools: Sequence[Tool]
    schema: Mapping[str, Any] | None
    max_tokens: int
    temperature: float | None
    seed: int | None
    reasoning_effort: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Reply:
    text: str
    reasoning: str = ""
    tool_calls: tuple[ToolCall, ...] = ()
    cut_off: bool = False  # stopped by a length limit or a filter, so the text is no answer
    input_tokens: int = 0
    output_tokens: int = 0

    @property
    def data(self) -> Json | None:
        """The JSON object that a schema asked for, if a whole one came. LM Studio may file it under reasoning."""
        return None if self.cut_off else _last_object(self.text.strip() or self.reasoning)

    @property
    def message(self) -> Message:
        return Message("assistant", self.text, self.tool_calls)


def _last_object(text: str) -> Json | None:
    """The last JSON object among the sentences, drafts and fences of a reply. None if one breaks off."""
    found, end = None, 0
    for opening in re.finditer(r'\{\s*["}]', text):
        if opening.start() >= end:
            try:
                found, end = json.JSONDecoder().raw_decode(text, opening.start())
            except (ValueError, RecursionError):
                return None
    return found


def json_object(value: object) -> Json | None:
    try:
        found = json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None
