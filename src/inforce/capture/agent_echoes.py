"""An agent that says back what it was told has decided nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from inforce.capture.plain_forms import PHRASING
from inforce.language.scope import Scope, read_scope
from inforce.text import sentences, words
from inforce.text.negations import is_negated
from inforce.text.quantities import Quantity, find_quantities

_NAME = re.compile(r"(?<= )[A-Z]\w+")
_THE_RECORD = re.compile(
    r"\b(?:in ?force|(?:on|under a(?: \w+)?) hold|(?:another|other|parallel|different) session)\b", re.IGNORECASE
)
_ASIDE = re.compile(r"^[^:]{1,40}: ")


@dataclass(frozen=True, slots=True)
class _Gist:
    terms: set[str]
    values: list[Quantity]
    negated: bool
    scope: Scope


def speaks_of_the_record(text: str) -> bool:
    """Whether the agent is relaying what inforce told it."""
    return bool(_THE_RECORD.search(text))


def is_echo(statement: str, earlier: Sequence[str]) -> bool:
    heard = {part for turn in earlier for line in turn.splitlines() for part in sentences.split(line)}
    told = [_gist(sentence) for sentence in heard if not sentence.endswith("?")]
    return _repeats(_ASIDE.sub("", statement), told)


def _gist(sentence: str) -> _Gist:
    values = find_quantities(sentence)
    terms = set(words.terms(sentence)).difference(PHRASING, *(words.terms(value.text) for value in values))
    return _Gist(terms, values, is_negated(sentence), read_scope(sentence))


def _repeats(statement: str, told: Sequence[_Gist]) -> bool:
    """Never with a name, scope or value of its own: that would be a new decision, and perhaps a conflict."""
    said = _gist(statement)
    names = said.terms.intersection(words.terms(" ".join(_NAME.findall(statement))))
    enough = max(1, len(said.terms) * (0.5 if said.values else 0.8))
    return any(
        len(said.terms & gist.terms) >= enough
        and names <= gist.terms
        and said.scope.terms <= gist.scope.terms
        and said.negated == gist.negated
        and all(any(map(value.equals, gist.values)) for value in said.values)
        for gist in told
    )
