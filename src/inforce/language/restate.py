"""Make a document's sentence stand alone."""

from inforce.core.documents import Passage


def restate(passage: Passage, previous: Passage | None, title: str) -> tuple[str, tuple[str, ...]]:
    return passage.quote, ()
