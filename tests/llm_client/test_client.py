import pytest

from inforce.core.errors import LanguageModelError
from inforce.llm_client import client
from inforce.llm_client.client import complete
from inforce.llm_client.messages import Endpoint, Message, Tool, ToolCall
from tests.llm_client.scripted import SILENCE, Response, says, serving

HELLO = [Message("system", "Be brief."), Message("user", "Hello")]
SCHEMA = {"type": "object"}
CALLS = (ToolCall("1", "read", {"path": "a"}), ToolCall("2", "read", {"path": "b"}))
AFTER_TOOLS = [*HELLO, Message("assistant", "", CALLS), *(Message("tool", "text", call_id=call.id) for call in CALLS)]


def reply_to(*script, **settings):
    with serving(*script) as server:
        return complete(Endpoint(server.url, "m", **settings), HELLO)


@pytest.fixture(autouse=True)
def fresh_process(monkeypatch):
    monkeypatch.setattr(client, "_refused_settings", {})
    monkeypatch.setattr(client, "_most_tokens", {})


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(client.time, "sleep", taken.append)
    return taken


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/chat/completions"])
def test_openai_request_and_reply(path):
    with serving(says({"a": 1})) as server:
        reply = complete(Endpoint(server.url + path, "m", key="k"), HELLO, schema=SCHEMA)
    [request] = server.requests
    assert (request.path, request.headers["Authorization"]) == ("/v1/chat/completions", "Bearer k")
    assert request.body["response_format"]["json_schema"]["schema"] == SCHEMA
    assert (reply.data, reply.input_tokens, reply.output_tokens) == ({"a": 1}, 7, 3)


def test_openai_tools():
    calls = [{"id": "9", "function": {"name": "read", "arguments": text}} for text in ('{"path": "c"}', '{"pa')]
    with serving(says(None, "tool_calls", tool_calls=calls)) as server:
        reply = complete(Endpoint(server.url, "m"), AFTER_TOOLS, tools=[Tool("read", "Reads.", SCHEMA)])
    body = server.requests[0].body
    assert body["tools"][0]["function"] == {"name": "read", "description": "Reads.", "parameters": SCHEMA}
    assert [message.get("tool_call_id") for message in body["messages"][-2:]] == ["1", "2"]
    assert [call.arguments for call in reply.tool_calls] == [{"path": "c"}, None]


def test_anthropic():
    content = [
        {"type": "thinking", "thinking": "Hmm."},
        {"type": "text", "text": "{}"},
        {"type": "tool_use", "id": "3", "name": "read", "input": {"path": "c"}},
    ]
    with serving(Response({"content": content, "stop_reason": "max_tokens"})) as server:
        reply = complete(Endpoint(server.url, "m", "anthropic", "k"), AFTER_TOOLS, schema=SCHEMA)
    [request] = server.requests
    assert (request.path, request.headers["x-api-key"], request.body["system"]) == ("/v1/messages", "k", "Be brief.")
    assert request.body["output_config"] == {"format": {"type": "json_schema", "schema": SCHEMA}}
    assert [block["tool_use_id"] for block in request.body["messages"][-1]["content"]] == ["1", "2"]
    assert (reply.reasoning, reply.tool_calls, reply.data) == ("Hmm.", (ToolCall("3", "read", {"path": "c"}),), None)


@pytest.mark.parametrize(
    "response",
    [
        says("Hi", reasoning_content="Hmm"),
        says("Hi", reasoning="Hmm"),
        says("<think>Hmm</think>\nHi"),
        says("Hmm</think>Hi"),
    ],
)
def test_reasoning_is_kept_apart(response):
    reply = reply_to(response)
    assert (reply.reasoning, reply.text) == ("Hmm", "Hi")


def test_a_cut_off_reply_is_no_result():
    assert reply_to(says({"a": 1}, "length")).data is None


def test_waits_as_long_as_the_server_asks(pauses):
    dated = Response(status=503, headers={"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"})
    assert reply_to(Response(status=429, headers={"Retry-After": "7"}), dated, says("Hi")).text == "Hi"
    assert pauses == [7, 0]


def test_gives_up_rather_than_wait_past_the_timeout(pauses):
    with pytest.raises(LanguageModelError, match=r"429.*try again later"):
        reply_to(Response(status=429, headers={"Retry-After": "600"}), says("Hi"))
    assert pauses == []


def test_drops_settings_that_a_reasoning_model_refuses():
    refusals = [Response({"error": {"message": text}}, 400) for text in ("Use max_completion_tokens", "No temperature")]
    with serving(*refusals, says("Hi")) as server:
        complete(Endpoint(server.url, "m"), HELLO)
    assert set(server.requests[-1].body) == {"model", "messages", "max_completion_tokens"}


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (SILENCE, "took more than 0.5 seconds"),
        (Response({"error": {"message": "Bad key\nsecret"}}, 401), r"401 \(Bad key …\); check the key"),
        (Response(b"<html>"), "did not answer in the openai protocol"),
        (Response({"choices": []}), "did not answer in the openai protocol"),
        (Response(status=307, headers={"Location": "/elsewhere"}), "answered 307"),
    ],
)
def test_failures_name_the_cause(response, message):
    with pytest.raises(LanguageModelError, match=message):
        reply_to(response, key="secret", timeout=0.5 if response is SILENCE else 60)


def test_a_refused_setting_is_not_sent_again():
    refusal = Response({"error": {"message": '"m" does not support thinking'}}, 400)
    with serving(refusal, says("Hi")) as server:
        for _ in range(2):
            complete(Endpoint(server.url, "m"), HELLO, reasoning_effort="low")
    assert [request.body.get("reasoning_effort") for request in server.requests] == ["low", None, None]


@pytest.mark.parametrize(
    "complaint",
    [
        "max_tokens is too large: 16384. This model supports at most 4096 completion tokens.",
        "This model's maximum context length is 8192 tokens. However, you requested 16500 tokens.",
        "max_tokens: 16384 > 4096, which is the maximum allowed number of output tokens",
        "`max_tokens` must be less than or equal to `4096`",
    ],
)
def test_a_small_model_is_asked_for_fewer_tokens(complaint):
    refusal = Response({"error": {"message": complaint}}, 400)
    with serving(refusal, refusal, says("Hi")) as server:
        for _ in range(2):
            assert complete(Endpoint(server.url, "m"), HELLO, max_tokens=16384).text == "Hi"
    assert [request.body["max_tokens"] for request in server.requests] == [16384, 8192, 4096, 4096]
    with pytest.raises(LanguageModelError, match="answered 400"):
        reply_to(refusal)


def test_a_spent_quota_is_not_tried_again(pauses):
    with pytest.raises(LanguageModelError, match="credit"):
        reply_to(Response({"error": {"message": "No.", "code": "insufficient_quota"}}, 429), says("Hi"))
    assert pauses == []


def test_json_that_is_filed_under_reasoning_is_the_answer():
    assert reply_to(says("", reasoning_content='{"a": 1}')).data == {"a": 1}
    assert reply_to(says("No.", reasoning_content='{"a": 1}')).data is None
    assert reply_to(says("", "length", reasoning_content='{"a": 1}')).data is None


@pytest.mark.parametrize("text", ['```JSON\n{"a": 1}\n```', 'Here it is:\n```json\n{"a": 1}\n```', 'So: {"a": 1}'])
def test_json_after_a_lead_in_is_the_answer(text):
    assert reply_to(says(text)).data == reply_to(says(None, reasoning_content=text)).data == {"a": 1}


@pytest.mark.parametrize("text", ['It wants {a}. So: {"a": 1}', '{"a": 1}\nThat is all.', '{"a": 2}? No: {"a": 1}'])
def test_the_last_object_amid_reasoning_is_the_answer(text):
    assert reply_to(says(None, reasoning_content=text)).data == {"a": 1}
    assert reply_to(says(None, reasoning_content=text + ' {"b": {"a": 3}')).data is None
