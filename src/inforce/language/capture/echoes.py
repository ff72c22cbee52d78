"""An agent that says back what it was told has decided nothing."""

import re
from collections.abc import Sequence

from inforce.language.capture.cues import cues
from inforce.language.markers import negated
from inforce.text import sentences, words
from inforce.text.quantities import find_quantities

_PHRASING = frozenset(
    words.terms(
        "understood got okay ok agreed decided decision confirmed noted settled now going go forward use set setting "
        "let make keep change new all every always never not no don won recorded recording then great done locked in"
    )
)
_ASIDE = re.compile(r"^[^:]{1,40}: ")


def is_echo(statement: str, earlier: Sequence[str]) -> bool:
    statement = _ASIDE.sub("", statement)
    terms, values = set(words.terms(statement)) - _PHRASING, find_quantities(statement)
    terms -= {term for value in values for term in words.terms(value.text)}
    for sentence in (part for turn in earlier for line in turn.splitlines() for part in sentences.split(line)):
        shared = len(terms.intersection(words.terms(sentence)))
        if not shared or shared < len(terms) * (0.5 if values else 0.8) or negated(sentence) != negated(statement):
            continue
        told = find_quantities(sentence)
        is_open = cues(sentence) & {"question", "asks", "hedges", "proposes", "undecided"}
        if not is_open and all(any(map(value.equals, told)) for value in values):
            return True
    return False
