"""JSON straight from the standard library's C parts. Its ``json`` package loads ``re``: a fifth of a hook's time."""

from _json import encode_basestring_ascii, make_scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _ScannerOptions:
    strict = False
    object_hook = object_pairs_hook = None
    parse_float = parse_constant = float
    parse_int = int


_scan = make_scanner(_ScannerOptions)  # type: ignore[arg-type]


def loads(text: str) -> "Any":
    """The value. Raises ValueError unless the text is JSON."""
    text = text.strip()
    try:
        value, end = _scan(text, 0)
        if end == len(text):
            return value
    except (StopIteration, SystemError):  # the scanner takes its error class from `json`, if that is loaded
        pass
    raise ValueError("not JSON")


def dumps(value: "Any") -> str:
    """The value as JSON, in ASCII, whatever the console's encoding."""
    if isinstance(value, str):
        return encode_basestring_ascii(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{dumps(key)}: {dumps(member)}" for key, member in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(dumps, value))}]"
    return "null" if value is None else repr(value).lower()
