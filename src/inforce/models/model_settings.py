"""Which models this user's machine uses.

The language model's settings lie in the user's data folder: a committed file must not be able to send texts or keys
anywhere.
"""

import json
import math
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from inforce import home
from inforce.core.errors import InforceError
from inforce.files import PRIVATE, write_whole
from inforce.llm_client.messages import Endpoint
from inforce.models import cache, catalogue, loading
from inforce.models.coding_agents import PROGRAMS, Agent

LanguageModel = Endpoint | Agent

_FORMAT = 1
_VARIABLES = {name: f"INFORCE_LLM_{name.upper()}" for name in ("url", "model", "api", "key", "timeout")}
_USUAL_TIMEOUT, _LONGEST_TIMEOUT = 30, 3600
_USUAL_DAILY_CALLS = 100


@dataclass(frozen=True, slots=True)
class LocalModel:
    use: str
    name: str
    state: str  # "ready", "missing" or "off"


def local_models() -> list[LocalModel]:
    def state(model: catalogue.Model) -> str:
        if loading.switched_off():
            return "off"
        return "ready" if cache.is_ready(model) else "missing"

    return [LocalModel(model.use, model.repository, state(model)) for model in catalogue.MODELS]


def download_local_models() -> None:
    for model in catalogue.MODELS:
        if not cache.is_ready(model):
            loading.fetch(model)


def language_model() -> LanguageModel | None:
    given = {name: value for name, variable in _VARIABLES.items() if (value := os.environ.get(variable))}
    if given.get("url", "").lower() == "off":
        return None
    settings = _overlaid(_saved(), given)
    return _described(settings) if "url" in settings or "agent" in settings else None


def set_language_model(**changes: str | float | None) -> None:
    settings = _overlaid(_saved(), {name: value for name, value in changes.items() if value is not None})
    if "agent" in settings and settings.keys() & {"url", "api", "key"}:
        raise InforceError("An agent signs in by itself; leave out --url, --api and --key, or leave out --agent.")
    if "daily_calls" in settings and "agent" not in settings:
        raise InforceError("Only an agent has a daily cap; give --agent with --daily-calls.")
    _described(settings)
    _file().parent.mkdir(parents=True, exist_ok=True, mode=0o700)  # it may hold a key
    write_whole(_file(), json.dumps({"format": _FORMAT, **settings}, indent=2) + "\n", mode=PRIVATE)


def clear_language_model() -> None:
    _file().unlink(missing_ok=True)


def _file() -> Path:
    return Path(home.data_folder(), "language-model", "settings.json")


def _saved() -> dict[str, Any]:
    try:
        saved = dict(json.loads(_file().read_bytes()))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError, TypeError) as error:
        raise InforceError(f"{_file()} cannot be read; run `inforce model --clear` and set it again.") from error
    if saved.pop("format", None) != _FORMAT:
        raise InforceError(f"{_file()} is from another release; upgrade inforce, or run `inforce model --clear`.")
    return saved


def _overlaid(saved: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """The settings with these changes. Another server inherits nothing, so a key goes only where it was saved for."""
    is_elsewhere = "url" in changes and _origin(changes["url"]) != _origin(saved.get("url"))
    is_another_agent = "agent" in changes and changes["agent"] != saved.get("agent")
    return changes if is_elsewhere or is_another_agent else saved | changes


def _described(settings: dict[str, Any]) -> LanguageModel:
    return _agent(settings) if "agent" in settings else _endpoint(settings)


def _agent(settings: dict[str, Any]) -> Agent:
    client, calls = str(settings["agent"]), settings.get("daily_calls", _USUAL_DAILY_CALLS)
    if client not in PROGRAMS:
        raise InforceError(f"The agent is {client!r}; use {' or '.join(PROGRAMS)}.")
    if not isinstance(calls, int) or calls < 1:
        raise InforceError(f"The daily cap is {calls!r}; give --daily-calls a whole number above 0.")
    return Agent(client, str(settings.get("model", "")), _seconds(settings.get("timeout")), calls)


def _origin(url: object) -> tuple[str, str, int | None] | None:
    try:
        parts = urlsplit(str(url))
        is_sound = parts.scheme in ("http", "https") and parts.username is None
        return (parts.scheme, parts.hostname, parts.port) if is_sound and parts.hostname else None
    except ValueError:
        return None


def _endpoint(settings: dict[str, Any]) -> Endpoint:
    origin, key = _origin(settings.get("url")), str(settings.get("key", "")).strip()
    if origin is None:
        raise InforceError("The language model needs a URL such as http://localhost:11434/v1, with no password in it.")
    if not str(settings.get("model", "")).strip():
        raise InforceError("The language model has no name; give --name, or set INFORCE_LLM_MODEL.")
    api: Any = settings.get("api") or ("anthropic" if origin[1] == "api.anthropic.com" else "openai")
    if api not in ("openai", "anthropic"):
        raise InforceError(f"The language model's API is {api!r}; use 'openai' or 'anthropic'.")
    if not (key.isascii() and key.isprintable()):
        raise InforceError("The language model's key holds characters that no key has; copy it again.")
    return Endpoint(str(settings["url"]), str(settings["model"]), api, key, _seconds(settings.get("timeout")))


def _seconds(timeout: Any) -> float:
    try:
        seconds = float(_USUAL_TIMEOUT if timeout is None else timeout)
    except (TypeError, ValueError):
        seconds = math.nan
    if not 0 < seconds <= _LONGEST_TIMEOUT:
        raise InforceError(f"The language model's timeout is {timeout!r}; give seconds, at most {_LONGEST_TIMEOUT}.")
    return seconds
