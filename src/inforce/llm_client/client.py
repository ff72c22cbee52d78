"""One completion, within one deadline."""

import json
import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from inforce.core.errors import LanguageModelError
from inforce.llm_client import anthropic, openai
from inforce.llm_client.messages import Endpoint, Json, Message, Reply, Request, Tool, json_object
from inforce.text.printable import printable_line

if TYPE_CHECKING:
    import httpx

_ATTEMPTS = 4
_BUSY = (408, 429, 500, 502, 503, 504, 529)
_LARGEST_REPLY = 8 << 20
_CURES = {401: "check the key", 403: "check the key", 404: "check the URL and the model's name"}
# Settings that some models refuse, with the words by which a complaint names each.
_REFUSALS = {
    "max_tokens": ("max_completion_tokens",),
    "max_completion_tokens": ("max_completion_tokens", "max_tokens"),
    "temperature": ("temperature",),
    "reasoning_effort": ("reasoning", "think"),
}
_refused_settings: dict[Endpoint, set[str]] = {}  # so that only a process's first call has to find them out
# The room that a reasoning model needs for its reply is more than a small model has.
_TOO_MANY_TOKENS = re.compile(
    r"maximum context length|max_(?:\w+_)?tokens\W.{0,60}(?:too large|less than|at most|>|<=)"
)
_FEWEST_TOKENS = 1024
_most_tokens: dict[Endpoint, int] = {}


@dataclass(frozen=True, slots=True)
class _Response:
    status: int
    text: str
    retry_after: str


def complete(
    endpoint: Endpoint,
    messages: Sequence[Message],
    *,
    tools: Sequence[Tool] = (),
    schema: Mapping[str, Any] | None = None,
    max_tokens: int = 1024,
    temperature: float | None = 0,
    seed: int | None = None,
    reasoning_effort: str | None = None,
) -> Reply:
    protocol = anthropic if endpoint.api == "anthropic" else openai
    request = Request(
        messages=messages,
        tools=tools,
        schema=schema,
        max_tokens=max_tokens,
        temperature=temperature,
        seed=seed,
        reasoning_effort=reasoning_effort,
    )
    body = {name: value for name, value in protocol.body(endpoint, request).items() if value is not None}
    text = _exchange(endpoint, _address(endpoint.url, protocol.PATH), protocol.headers(endpoint), body)
    try:
        reply: Reply = protocol.reply(json.loads(text))
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError) as error:
        raise _failure(endpoint, f"did not answer in the {endpoint.api} protocol; check the URL and the API") from error
    return reply


def _address(url: str, path: str) -> str:
    parts = urlsplit(url)
    base = parts.path.rstrip("/").removesuffix(path)
    if not base or (path == anthropic.PATH and not base.endswith("/v1")):
        base += "/v1"
    return parts._replace(path=base + path).geturl()


def _exchange(endpoint: Endpoint, address: str, headers: dict[str, str], body: Json) -> str:
    from inforce.network import seconds_to_wait

    deadline = time.monotonic() + endpoint.timeout
    refused = _refused_settings.setdefault(endpoint, set())
    wanted: int = body["max_tokens"]
    tokens = min(wanted, _most_tokens.get(endpoint, wanted))
    attempt = 1
    while True:
        sent = _without(refused, body | {"max_tokens": tokens})
        response = _post(endpoint, address, headers, sent, deadline)
        if response.status == 200:
            if tokens < wanted:
                _most_tokens[endpoint] = tokens
            return response.text
        if response.status in (400, 422) and _TOO_MANY_TOKENS.search(response.text):
            if tokens > _FEWEST_TOKENS:
                tokens //= 2
                continue
        elif response.status in (400, 422) and (setting := _refused_setting(sent, response.text)):
            refused.add(setting)
            continue
        is_spent = "insufficient_quota" in response.text  # comes as a 429, but waiting does not help
        is_busy = response.status in _BUSY and not is_spent
        pause = seconds_to_wait(response.retry_after, default=2**attempt / 4)
        if not is_busy or attempt == _ATTEMPTS or time.monotonic() + pause >= deadline:
            break
        attempt += 1
        time.sleep(pause)
    cure = _CURES.get(response.status, "try again later" if is_busy else "check its settings")
    cure = "check the account's credit" if is_spent else cure
    raise _failure(endpoint, f"answered {response.status} ({_complaint(endpoint, response.text)}); {cure}")


def _post(endpoint: Endpoint, address: str, headers: dict[str, str], body: Json, deadline: float) -> _Response:
    import httpx

    late = _failure(endpoint, f"took more than {endpoint.timeout:g} seconds; raise the timeout")
    headers = {**headers, "Content-Type": "application/json"}
    client = _client(local=urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1"))
    received = bytearray()
    try:
        left = max(deadline - time.monotonic(), 0.001)
        with client.stream("POST", address, content=json.dumps(body), headers=headers, timeout=left) as response:
            for chunk in response.iter_bytes():
                received += chunk
                if time.monotonic() > deadline:
                    raise late
                if len(received) > _LARGEST_REPLY:
                    raise _failure(endpoint, "sent more than 8 MB; check the URL")
    except httpx.TimeoutException as error:
        raise late from error
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise _failure(endpoint, f"cannot be reached ({type(error).__name__}); start it or check the URL") from error
    return _Response(response.status_code, received.decode(errors="replace"), response.headers.get("Retry-After", ""))


@cache
def _client(*, local: bool) -> "httpx.Client":
    """An HTTP client that follows no redirect, so a key goes to its own endpoint alone."""
    import httpx

    return httpx.Client(trust_env=not local, follow_redirects=False)


def _refused_setting(sent: Json, complaint: str) -> str | None:
    named = (name for name, words in _REFUSALS.items() if any(word in complaint for word in words))
    return next((name for name in named if name in sent), None)


def _without(refused: set[str], body: Json) -> Json:
    """The body without these settings. OpenAI's reasoning models take the limit on tokens under another name."""
    if "max_tokens" in refused:
        body = body | {"max_completion_tokens": body["max_tokens"]}
    return {name: value for name, value in body.items() if name not in refused}


def _complaint(endpoint: Endpoint, text: str) -> str:
    error = (json_object(text) or {}).get("error", text)
    said = str(error.get("message", "") if isinstance(error, dict) else error)
    said = said.replace(endpoint.key, "…") if endpoint.key else said
    return printable_line(said)[:200] or "no reason given"


def _failure(endpoint: Endpoint, what: str) -> LanguageModelError:
    return LanguageModelError(f"The language model at {urlsplit(endpoint.url).netloc.rpartition('@')[2]} {what}.")
