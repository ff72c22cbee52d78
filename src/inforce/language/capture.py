"""Find the decisions in one turn of a conversation."""

from collections.abc import Sequence

from inforce.core.claims import Wording


def find_decisions(text: str, role: str, earlier: Sequence[str]) -> list[Wording]:
    said = [line.strip() for line in text.splitlines()]
    return [
        Wording(quote=line, statement=line) for line in said if line.lower().startswith(("decision:", "we decided"))
    ]
