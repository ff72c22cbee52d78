"""The framing that the export and the rulings file share: a versioned first line, then one JSON object a line."""

import json
from collections.abc import Iterator
from typing import Any

from inforce.core.errors import InforceError, NewerFormatError, UnreadableError
from inforce.decoding import decode

_MERGE_MARKERS = ("<<<<<<<", "=======", ">>>>>>>", "|||||||")


def as_line(value: object) -> str:
    """One line of JSON, in ASCII, so that no console or shell redirect can change it."""
    return json.dumps(value, separators=(",", ":")) + "\n"


def read_lines(
    data: bytes, name: str, form: str, newest: int, lenient: bool = False
) -> tuple[dict[str, Any], list[tuple[int, Any]]]:
    """The first line, and the others with their line numbers. With ``lenient``, one that is not JSON comes as None."""
    lines = list(_objects(data, name, lenient))
    headers = [value for _, value in lines if isinstance(value, dict) and value.get("format") == form]
    if not headers or lines[0][1] is not headers[0]:
        raise InforceError(f"{name} is not an {form} file; make one with `inforce export`.")
    for header in headers:  # a merge in git can leave two
        if header.get("version") not in range(1, newest + 1):
            raise NewerFormatError(
                f"{name} has format {header.get('version')} and this inforce reads {newest}; upgrade inforce."
            )
    return headers[0], [(number, value) for number, value in lines if value not in headers]


def malformed(name: str, number: int, why: object) -> InforceError:
    return InforceError(f"{name}, line {number}, is damaged ({why}); export it again. Nothing was loaded.")


def _objects(data: bytes, name: str, lenient: bool) -> Iterator[tuple[int, Any]]:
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
                if not lenient:
                    raise malformed(name, number, "not JSON") from None
                yield number, None
