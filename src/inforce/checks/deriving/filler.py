"""The words that leave a prohibition as wide as it was: "by anyone on the team", "in code that you write"."""

import re

from inforce.checks.deriving.verbs import MANNER
from inforce.text.quantities.units import words_in
from inforce.text.words import STOP_WORDS, stem, words


def stems_of(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


# They set a condition, or speak of one thing among others.
_NARROWING = words_in("if when while where whether some such than but how why very they them these those he she")
_GENERIC = stems_of(
    """all every each under across throughout within per anyone anybody everyone one anything else own new
    future further team agent assistant ai llm claude contributor developer dev engineer people session repo
    repository monorepo project codebase code workspace stack classpath org company feature work change pr
    pull request policy rule guideline convention standard guide style linter review reviewer security legal
    licence license reason circumstance condition place point time way form kind sort thing write written
    produce generate ship decide decision agree choose chose supposed meant going"""
)
_SPECIFIC = re.compile(r"[§/]|\w\.\w|\bat (?:the same|one|a) time")  # code, a path, or a limit on doing two at once


def is_generic(text: str, also: frozenset[str] = frozenset()) -> bool:
    """Whether the text has only generic words, stop words, and words whose stems are in ``also``."""
    said = words(re.sub(rf"\b{MANNER}\b", "", text, flags=re.IGNORECASE))
    if _SPECIFIC.search(text) or _NARROWING.intersection(said):
        return False
    stems = {stem(word) for word in said if word not in STOP_WORDS}
    return stems - _GENERIC <= also
