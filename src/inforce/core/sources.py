"""A source is one file, and its status and authority among the other files of a checkout."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum


class Status(StrEnum):
    """Where a source stands, by its header, its folder or the settings."""

    STANDING = "standing"
    PROPOSED = "proposed"
    RETIRED = "retired"


class Authority(StrEnum):
    INFORMAL = "informal"
    GUIDANCE = "guidance"
    POLICY = "policy"

    @property
    def rank(self) -> int:
        """Higher wins."""
        return list(Authority).index(self)


@dataclass(frozen=True, slots=True, kw_only=True)
class Source:
    path: str
    status: Status = Status.STANDING
    superseded_by: str | None = None
    title: str = ""
    authority: Authority = Authority.GUIDANCE
    effective: date | None = None
    expires: date | None = None  # the last day in force
    scope: str = ""  # whom or where the source says it applies to, in its own words
    globs: tuple[str, ...] = ()  # the paths that an agent instruction file covers
    rejected: bool = False  # considered and turned down, so never in force
    partly_superseded_by: tuple[str, ...] = ()
    caveat: str = ""  # goes with every answer drawn from this source
