"""Anthropic's Messages protocol."""

from inforce.llm_client.messages import Endpoint, Json, Message, Reply, Request, ToolCall, json_object

PATH = "/messages"


def headers(endpoint: Endpoint) -> dict[str, str]:
    return {"anthropic-version": "2023-06-01", **({"x-api-key": endpoint.key} if endpoint.key else {})}


def body(endpoint: Endpoint, request: Request) -> Json:
    turns: list[Json] = []
    for message in request.messages:
        role = "assistant" if message.role == "assistant" else "user"
        if message.role == "system" or not (blocks := _blocks(message)):
            continue
        if not turns or turns[-1]["role"] != role:  # the results of one turn's calls must come in one message
            turns.append({"role": role, "content": []})
        turns[-1]["content"] += blocks
    tools = [
        {"name": tool.name, "description": tool.description, "input_schema": tool.parameters} for tool in request.tools
    ]
    return {
        "model": endpoint.model,
        "system": "\n\n".join(message.text for message in request.messages if message.role == "system") or None,
        "messages": turns,
        "max_tokens": request.max_tokens,
        "temperature": request.temperature,
        "tools": tools or None,
        "output_config": {"format": {"type": "json_schema", "schema": request.schema}} if request.schema else None,
    }


def reply(answer: Json) -> Reply:
    def blocks(kind: str) -> list[Json]:
        return [block for block in answer["content"] if block["type"] == kind]

    usage = answer.get("usage") or {}
    return Reply(
        text="".join(block["text"] for block in blocks("text")),
        reasoning="".join(block["thinking"] for block in blocks("thinking")),
        tool_calls=tuple(ToolCall(call["id"], call["name"], json_object(call["input"])) for call in blocks("tool_use")),
        cut_off=answer.get("stop_reason") in ("max_tokens", "model_context_window_exceeded", "refusal"),
        input_tokens=int(usage.get("input_tokens") or 0),
        output_tokens=int(usage.get("output_tokens") or 0),
    )


def _blocks(message: Message) -> list[Json]:
    if message.role == "tool":
        return [{"type": "tool_result", "tool_use_id": message.call_id, "content": message.text}]
    said: list[Json] = [{"type": "text", "text": message.text}] if message.text.strip() else []
    return said + [
        {"type": "tool_use", "id": call.id, "name": call.name, "input": call.arguments or {}}
        for call in message.tool_calls
    ]
