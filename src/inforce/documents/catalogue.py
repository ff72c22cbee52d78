"""Headers to sources."""

from collections.abc import Callable, Mapping
from datetime import date

from inforce.core.documents import Header
from inforce.core.sources import Authority, Source, Status


def describe(
    headers: Mapping[str, Header], as_of: date, overrides: Callable[[str], tuple[Status | None, Authority | None]]
) -> dict[str, Source]:
    return {path: Source(path=path, title=header.title) for path, header in headers.items()}
