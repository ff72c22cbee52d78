"""An agent that says back what it was told has decided nothing."""

import re
from collections.abc import Sequence

from inforce.core.claims import Wording
from inforce.language.capture.cues import cues
from inforce.language.markers import negated
from inforce.language.scope import read_scope
from inforce.text import sentences, words
from inforce.text.quantities import find_quantities

_PHRASING = frozenset(
    words.terms(
        "understood got okay ok agreed decided decision confirmed noted settled now going go forward use set setting "
        "let make keep change new all every always never not no don won recorded recording then great done locked in"
    )
)
_NAME = re.compile(r"(?<= )[A-Z]\w+")
_ASIDE = re.compile(r"^[^:]{1,40}: ")


def without_echoes(wordings: Sequence[Wording], earlier: Sequence[str]) -> list[Wording]:
    heard = [part for turn in earlier for line in turn.splitlines() for part in sentences.split(line)]
    return [wording for wording in wordings if not _is_echo(_ASIDE.sub("", wording.statement), heard)]


def _is_echo(statement: str, heard: Sequence[str]) -> bool:
    """Never with a name or a value of its own: that would be a new decision, and perhaps a conflict."""
    values = find_quantities(statement)
    terms = set(words.terms(statement)) - _PHRASING - {term for value in values for term in words.terms(value.text)}
    names = set(words.terms(" ".join(_NAME.findall(statement))))
    for sentence in heard:
        shared = terms.intersection(words.terms(sentence))
        if not shared or len(shared) < len(terms) * (0.5 if values else 0.8) or names & terms - shared:
            continue
        told = find_quantities(sentence)
        is_open = cues(sentence) & {"question", "asks", "hedges", "proposes", "undecided"}
        agrees = (
            negated(sentence) == negated(statement) and not read_scope(statement).terms - read_scope(sentence).terms
        )
        if agrees and not is_open and all(any(map(value.equals, told)) for value in values):
            return True
    return False
