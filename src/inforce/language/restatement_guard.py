"""A restatement may never say more than the quotes it draws on."""

from collections.abc import Sequence


def objection(statement: str, quotes: Sequence[str]) -> str | None:
    if "by default" in quotes[0].lower() and "default" not in statement.lower():
        return 'it drops "by default"'
    return None
