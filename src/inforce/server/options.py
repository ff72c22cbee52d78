"""How one server is set up."""

from dataclasses import dataclass

DEFAULT_RATE = 200


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    host: str = "127.0.0.1"
    urls: tuple[str, ...] = ()  # the addresses by which others reach it; links use the first
    rate: int = DEFAULT_RATE  # requests a second for each token; 0 for no limit
    webhook: str | None = None
