"""Whether an event from a laptop is one that every teammate's store can hold, read and erase."""

import re
from typing import Any

from inforce.core.erasure import Erasure
from inforce.core.event_bodies import checked_event
from inforce.core.events import Event, map_texts, new_event, opened

_ID = re.compile(r"[0-9A-Za-z_-]{1,64}")
_ID_FIELDS = frozenset({"claim", "version", "lineage", "checkout", "a", "b", "earlier", "later"})
_LONGEST = {"path": 1000, "session": 800, "actor": 800, "quote": 8000, "statement": 16000}  # in bytes
_LARGEST_NUMBER = 2**31 - 1
_FIRST_YEAR, _LAST_YEAR = 1970, 9000
_DEEPEST = 12


def sound_event(plain: Any) -> Event:
    """The event that a laptop sent. Raises ValueError, with the cause, if it is not sound."""
    event = checked_event(plain)
    if not _ID.fullmatch(event.id):
        raise ValueError("its id is malformed")
    if not _FIRST_YEAR <= event.time.year <= _LAST_YEAR:
        raise ValueError("its time is out of range")
    if not event.actor.isprintable():
        raise ValueError("its actor has control characters")
    words = opened(event.body)
    _check_values({"actor": event.actor, "body": words, "sealed": event.body})
    try:
        resealed = new_event(event.kind, words, event.actor).body
        Erasure(frozenset({""}), frozenset({""}), frozenset({""})).scrub(event.body)
    except (TypeError, KeyError, AttributeError):
        raise ValueError("its body is malformed") from None
    if map_texts(resealed, type) != map_texts(event.body, type):
        raise ValueError("a text in it is not sealed, so it could never be erased")
    return event


def _check_values(value: object, field: str = "", depth: int = 0) -> None:
    if depth > _DEEPEST:
        raise ValueError("it is nested too deeply")
    match value:
        case dict():
            for key, item in value.items():
                _check_text(key, "a field's name")
                _check_values(item, key, depth + 1)
        case list():
            for item in value:
                _check_values(item, field, depth + 1)
        case str():
            _check_text(value, field)
        case int() | float() if not abs(value) <= _LARGEST_NUMBER:
            raise ValueError(f"its {field} is out of range")


def _check_text(text: str, field: str) -> None:
    try:
        size = len(text.encode())
    except UnicodeError:
        raise ValueError("it is not valid Unicode") from None
    is_too_long = field in _LONGEST and size > _LONGEST[field]
    is_bad_id = field in _ID_FIELDS and not _ID.fullmatch(text)
    if "\0" in text or is_too_long or is_bad_id:
        raise ValueError(f"its {field} is malformed or too long")
