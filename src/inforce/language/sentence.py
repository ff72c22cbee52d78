"""What exact code can read in one sentence: its terms, quantities, scope and markers."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from inforce.core.documents import LONGEST_QUOTE
from inforce.language import markers
from inforce.language.scope import Scope, read_scope
from inforce.text import words
from inforce.text.markup import plain_text
from inforce.text.negations import find_negations, is_negated
from inforce.text.quantities import Quantity, find_quantities

_NAME = re.compile(r"(?<=[\w,] )[A-Z][a-z]\w{2,}\b")
# They say that something is being decided, and not what.
_FRAMING = frozenset(
    words.terms("agreed choose decided decision discussed going let make now ok okay picked set settled")
)


@dataclass(frozen=True)
class Sentence:
    text: str  # without markup; every position counts in this

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(words.terms(self.text))

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        return tuple(find_quantities(self.text))

    @cached_property
    def subject(self) -> tuple[str, ...]:
        """Its distinct terms, in order, without its quantities, their bounds and its negations."""
        spans = [(each.start, each.end) for each in self.quantities]
        spans += [(start, end) for _, start, end in find_negations(self.text)]
        of_bounds = {quantity.spent_negation for quantity in self.quantities if quantity.spent_negation >= 0}
        if of_bounds:
            spans += [(start, end) for _, start, end in words.placed(self.text) if start in of_bounds]
        letters = list(self.text)
        for start, end in spans:
            letters[start:end] = " " * (end - start)
        ignored = _FRAMING | {term for quantity in self.quantities for term in words.terms(quantity.cue)}
        return tuple(dict.fromkeys(term for term in words.terms("".join(letters)) if term not in ignored))

    @cached_property
    def names(self) -> frozenset[str]:
        """The terms of its subject that are capitalised, though they open no sentence."""
        written = " ".join(match[0] for match in _NAME.finditer(self.text))
        return frozenset(words.terms(written)).intersection(self.subject)

    @cached_property
    def scope(self) -> Scope:
        return read_scope(self.text)

    @cached_property
    def negated(self) -> bool:
        return is_negated(self.text)

    @property
    def defeasible(self) -> bool:
        """Whether it calls itself a default."""
        return bool(markers.defeasible(self.text))

    @property
    def universal(self) -> bool:
        """Whether it leaves no room for an exception."""
        return bool(markers.universals(self.text)) and not self.defeasible


@lru_cache(maxsize=32_768)
def read(statement: str) -> Sentence:
    return Sentence(plain_text(statement[: 2 * LONGEST_QUOTE]).strip())
