"""The framing that the export and the rulings file share: a versioned first line, then one JSON object a line."""

import json
from collections.abc import Iterator
from typing import Any

from inforce.core.errors import InforceError, UnreadableError
from inforce.documents.encodings import decode

_MERGE_MARKERS = ("<<<<<<<", "=======", ">>>>>>>", "|||||||")


def as_line(value: object) -> str:
    """ASCII, so that no console or shell redirect can change it."""
    return json.dumps(value, separators=(",", ":")) + "\n"


def read_lines(data: bytes, name: str, form: str, version: int) -> tuple[dict[str, Any], list[tuple[int, Any]]]:
    """The first line, and the others with their line numbers."""
    lines = _objects(data, name)
    _, first = next(lines, (0, None))
    if not isinstance(first, dict) or first.get("format") != form:
        raise InforceError(f"{name} is not an {form} file; make one with `inforce export`.")
    if first.get("version") != version:
        raise InforceError(
            f"{name} has format {first.get('version')} and this inforce reads {version}; upgrade inforce."
        )
    return first, [(number, value) for number, value in lines if value != first]


def malformed(name: str, number: int, why: object) -> InforceError:
    return InforceError(f"{name}, line {number}, is damaged ({why}); export it again. Nothing was loaded.")


def _objects(data: bytes, name: str) -> Iterator[tuple[int, Any]]:
    try:
        text = decode(data)[0].removeprefix("\ufeff")
    except UnreadableError as error:
        raise InforceError(f"{name}: {error}") from None
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        # Lines merge by id, so an unresolved git merge reads as both sides together.
        if line.strip() and not line.startswith(_MERGE_MARKERS):
            try:
                yield number, json.loads(line)
            except (ValueError, RecursionError):
                raise malformed(name, number, "not JSON") from None
