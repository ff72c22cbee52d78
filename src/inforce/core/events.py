"""Events: the append-only truth from which all else is rebuilt.

Each free text in a body is sealed with its own salt, and the hash chain covers only its digest.
Erasing a text therefore leaves the chain whole.
"""

import json
import secrets
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from hashlib import sha256
from typing import Any

Body = dict[str, Any]

CHAIN_START = "0" * 64
_FREE_TEXT = frozenset(
    {"quote", "statement", "old", "new", "headings", "context", "title", "scope", "caveat", "reason", "pattern"}
)


class EventKind(StrEnum):
    READ = "read"
    LISTED = "listed"
    DECIDED = "decided"
    QUOTED = "quoted"
    RESTATEMENT_REJECTED = "restatement_rejected"
    COMPARED = "compared"
    RULED = "ruled"
    ERASED = "erased"


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    id: str
    kind: EventKind
    time: datetime  # by the clock of its origin
    actor: str
    body: dict[str, Any]


@dataclass(frozen=True, slots=True)
class LogEntry:
    """An event, with the order and hash that one store gave it."""

    seq: int
    hash: str
    event: Event


def new_event(kind: EventKind, body: Body, actor: str, time: datetime | None = None) -> Event:
    return Event(id=str(uuid.uuid4()), kind=kind, time=time or datetime.now(UTC), actor=actor, body=_sealed(body))


def opened(body: Body) -> Body:
    """The body with plain strings. An erased text is empty."""
    plain: Body = map_texts(body, lambda text: text.get("text", ""))
    return plain


def erased(text: Body) -> Body:
    return {"erased": _digest(text)}


def is_text(value: object) -> bool:
    return isinstance(value, dict) and ("salt" in value or "erased" in value)


def map_texts(value: Any, change: Callable[[Body], Any]) -> Any:
    if isinstance(value, dict):
        return change(value) if is_text(value) else {key: map_texts(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [map_texts(item, change) for item in value]
    return value


def chain_hash(previous: str, event: Event) -> str:
    covered = [previous, event.id, event.kind, timestamp(event.time), event.actor, map_texts(event.body, _digest)]
    return sha256(json.dumps(covered, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def timestamp(time: datetime) -> str:
    """The time in UTC, as a text that sorts in the order of time."""
    return time.astimezone(UTC).isoformat(timespec="microseconds")


def _sealed(value: Any, free_text: bool = False) -> Any:
    if isinstance(value, dict):
        return {key: _sealed(item, key in _FREE_TEXT) for key, item in value.items()}
    if isinstance(value, list):
        return [_sealed(item, free_text) for item in value]
    if free_text and isinstance(value, str):
        return {"text": value, "salt": secrets.token_hex(12)}
    return value


def _digest(text: Body) -> str:
    if "text" not in text:
        return str(text["erased"])
    return sha256(f"{text['salt']}:{text['text']}".encode()).hexdigest()
