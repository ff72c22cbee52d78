"""The one reading of a sentence, for comparing, capture and the write guard: its terms, quantities and negations."""

import re
from functools import cached_property

from inforce.text import words
from inforce.text.quantities import Quantity, find_quantities

_NAME = re.compile(r"(?<=[\w,] )[A-Z][a-z]\w{2,}\b")
# They say that something is being decided, and not what.
_FRAMING = frozenset(
    words.terms("agreed choose decided decision discussed going let make now ok okay picked set settled")
)


class Sentence:
    def __init__(self, text: str) -> None:
        self.text = text  # every position counts in this

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(words.terms(self.text))

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        return tuple(find_quantities(self.text))

    @cached_property
    def negations(self) -> tuple[tuple[str, int, int], ...]:
        """Each phrase that negates, with its start and end."""
        from inforce.text.negations import find_negations  # slow for a hook to load, and few writes get this far

        return find_negations(self.text)

    @cached_property
    def negated(self) -> bool:
        from inforce.text.negations import is_negated

        return is_negated(self.text)

    @cached_property
    def subject(self) -> tuple[str, ...]:
        """Its distinct terms, in order, without its quantities, their bounds and its negations."""
        spans = [(each.start, each.end) for each in self.quantities]
        spans += [(start, end) for _, start, end in self.negations]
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
