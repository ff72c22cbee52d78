"""A check: plain data that says what goes against an accepted claim, and where."""

from dataclasses import dataclass
from enum import StrEnum

# What the write guard looks for. Each has a mode under [guard] in the settings.
GUARD_RULES = ("retired_name", "held_value", "overruled_value", "banned_pattern", "failed_check")


class CheckKind(StrEnum):
    COMMAND = "command"  # git push --force
    DEPENDENCY = "dependency"  # lodash
    CALL = "call"  # console.log
    PATH = "path"  # vendor/**
    VALUE = "value"  # upload size <= 10 MB
    PATTERN = "pattern"  # a regular expression, as `ban` takes
    NAME = "name"  # a rename's old name; a rename needs a check only to narrow it or to make it warn


@dataclass(frozen=True, slots=True, kw_only=True)
class Check:
    claim: str
    kind: CheckKind
    pattern: str
    paths: tuple[str, ...] = ()  # globs; one that starts with "!" exempts. With none, it applies everywhere
    warns: bool = False  # it is pointed out, but denies no write and fails no run
