"""Dataclasses to and from JSON values: the one encoding behind the log, ``--json``, HTTP and MCP."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from datetime import date, datetime
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")


def to_plain(value: Any, *, sparse: bool = False) -> Any:
    """The value as dictionaries, lists and scalars. With ``sparse``, fields that hold their default are left out."""
    if isinstance(value, Enum):
        return value.value
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, date):
        return value.isoformat()
    if is_dataclass(value):
        kept = (f.name for f in fields(value) if not sparse or getattr(value, f.name) != f.default)
        return {name: to_plain(getattr(value, name), sparse=sparse) for name in kept}
    if isinstance(value, Mapping):
        return {key: to_plain(item, sparse=sparse) for key, item in value.items()}
    return [to_plain(item, sparse=sparse) for item in value]


def from_plain(shape: type[T], value: Any) -> T:
    """The value as a ``shape``. Unknown fields are ignored and missing ones take defaults, so a format can grow."""
    decode: Callable[[Any], T] = _decoder(shape)  # type: ignore[arg-type]
    return decode(value)


@cache
def _decoder(shape: Any) -> Callable[[Any], Any]:
    origin, arguments = get_origin(shape), get_args(shape)
    if origin is UnionType:
        present = _decoder(next(a for a in arguments if a is not NoneType))
        return lambda value: None if value is None else present(value)
    if origin in (tuple, list):
        item = _decoder(arguments[0])
        return lambda value: origin(map(item, _checked(value, list)))
    if origin is dict:
        item = _decoder(arguments[1])
        return lambda value: {key: item(each) for key, each in _checked(value, dict).items()}
    if isinstance(shape, type) and is_dataclass(shape):
        parts = {name: _decoder(hint) for name, hint in get_type_hints(shape).items()}
        return lambda value: shape(**{k: parts[k](v) for k, v in _checked(value, dict).items() if k in parts})
    return _scalar_decoder(shape)


def _scalar_decoder(shape: Any) -> Callable[[Any], Any]:
    if shape in (str, int, bool):
        return lambda value: _checked(value, shape)
    if shape is Any:
        return lambda value: value
    decode: Callable[[Any], Any] = shape.fromisoformat if shape in (date, datetime) else shape
    return decode


def _checked(value: Any, expected: type[T]) -> T:
    if not isinstance(value, expected):
        raise TypeError(f"expected {expected.__name__}, found {type(value).__name__}")
    return value
