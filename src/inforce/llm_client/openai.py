"""The Chat Completions protocol, as OpenAI, llama.cpp, LM Studio, Ollama and vLLM speak it."""

import json
from dataclasses import asdict
from typing import Any

from inforce.llm_client.messages import Endpoint, Json, Message, Reply, Request, ToolCall, json_object

PATH = "/chat/completions"


def headers(endpoint: Endpoint) -> dict[str, str]:
    return {"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else {}


def body(endpoint: Endpoint, request: Request) -> Json:
    schema = {"name": "answer", "strict": True, "schema": request.schema}
    return {
        "model": endpoint.model,
        "messages": [_written(message) for message in request.messages],
        "max_tokens": request.max_tokens,
        "temperature": request.temperature,
        "seed": request.seed,
        "reasoning_effort": request.reasoning_effort,
        "tools": [{"type": "function", "function": asdict(tool)} for tool in request.tools] or None,
        "response_format": {"type": "json_schema", "json_schema": schema} if request.schema else None,
    }


def reply(answer: Json) -> Reply:
    choice, usage = answer["choices"][0], answer.get("usage") or {}
    message = choice["message"]
    thought, text = _split_reasoning(_joined(message.get("content")))
    return Reply(
        text=text,
        reasoning=_joined(message.get("reasoning_content") or message.get("reasoning")) or thought,
        tool_calls=tuple(_call(number, call) for number, call in enumerate(message.get("tool_calls") or ())),
        cut_off=choice.get("finish_reason") in ("length", "content_filter"),
        input_tokens=int(usage.get("prompt_tokens") or 0),
        output_tokens=int(usage.get("completion_tokens") or 0),
    )


def _written(message: Message) -> Json:
    written: Json = {"role": message.role, "content": message.text}
    if message.role == "tool":
        written["tool_call_id"] = message.call_id
    for call in message.tool_calls:
        function = {"name": call.name, "arguments": json.dumps(call.arguments or {})}
        written.setdefault("tool_calls", []).append({"id": call.id, "type": "function", "function": function})
    return written


def _call(number: int, call: Json) -> ToolCall:
    function = call["function"]
    return ToolCall(call.get("id") or f"call_{number}", function["name"], json_object(function.get("arguments") or {}))


def _joined(content: Any) -> str:
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content or ())


def _split_reasoning(content: str) -> tuple[str, str]:
    """The reasoning and the answer, which some servers send as one. The opening tag may be missing."""
    thought, closed, text = content.partition("</think>")
    if closed or content.lstrip().startswith("<think>"):
        return thought.strip().removeprefix("<think>").strip(), text.strip()
    return "", content
