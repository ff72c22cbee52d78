"""Word lists. Each is a text file beside this one, whose opening comment gives its form."""

from functools import cache
from pathlib import Path


@cache
def sections(name: str) -> dict[str, list[str]]:
    """The lines under each ``[heading]`` of a list."""
    found: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in Path(__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            lines = found.setdefault(line.strip("[]"), [])
        elif line and not line.startswith("#"):
            lines.append(line)
    return found


def items(line: str) -> list[str]:
    return [item.strip() for item in line.split(",") if item.strip()]


@cache
def listed(name: str, heading: str) -> frozenset[str]:
    return frozenset(item for line in sections(name)[heading] for item in items(line))
