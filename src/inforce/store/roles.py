"""Readers ask, writers also ingest and propose, owners also rule."""

from enum import StrEnum


class Role(StrEnum):
    READER = "reader"
    WRITER = "writer"
    OWNER = "owner"

    def covers(self, needed: "Role") -> bool:
        return list(Role).index(self) >= list(Role).index(needed)

    @property
    def holder(self) -> str:
        return f"{'an' if self is Role.OWNER else 'a'} {self.value}"
