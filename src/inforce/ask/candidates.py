"""A claim that may answer a question, with the values and names that would be its answer."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from inforce.ask.question import ParsedQuestion
from inforce.core.claims import Claim
from inforce.core.results import Label
from inforce.language.compare import compare
from inforce.language.index_text import sentence_of
from inforce.text.negation_words import FORMERLY
from inforce.text.quantities import Quantity, find_quantities
from inforce.text.words import terms

# What stands just before a value that no longer holds: "used to be", "raised from".
_FORMER = re.compile(rf"\b(?:{'|'.join(FORMERLY)}|no longer|not)\W*$")
_CHANGED_FROM = re.compile(r"\b(?:rais|increas|reduc|lower|cut|chang|mov|ris|rose|drop|went|goes)\w* (?:\w+ )?from\W*$")
_LOOK_BEHIND = 30  # characters

_CAPITALISED = r"\d?[A-Z]\w+(?: [A-Z]\w+){0,4}"  # 1Password, Google Cloud Storage
_IDENTIFIER = r"(?:[a-z]+[-_]){1,4}\d\w*|\d{1,3}(?:\.\d{1,3}){3}(?:/\d\d?)?"  # eu-west-1, 10.1.0.0/16
_NAME = re.compile(rf"(?<![\w'’-])(?:{_CAPITALISED}|{_IDENTIFIER})")
_ROLE_WORD = r"(?!(?:and|or|before|after|for|in|on|at|if|when|within|with|to|who)\b)[a-z]+"
# "your line manager", in "approved by your line manager before booking"
_ROLE = re.compile(rf"(?:(?<= by )|(?<= from )|(?<= to ))(?:the|your|their|an?)(?: {_ROLE_WORD}){{1,3}}")
_SENTENCE_START = re.compile(r"^\W*$|[.!?:] $")


@dataclass(eq=False)
class Candidate:
    question: ParsedQuestion
    claim: Claim
    score: float  # the log odds that it answers
    unverified_score: float = 0.0  # the same, before the verifier read it
    _labels: dict[str, Label] = field(default_factory=dict)  # by the other sentence

    @cached_property
    def sentence(self) -> str:
        return sentence_of(self.claim)

    @cached_property
    def values(self) -> list[Quantity]:
        """Its quantities, but for those that the question gives, those that it says are past, and asides."""
        given = find_quantities(self.question.subject)
        found = [
            quantity
            for quantity in find_quantities(self.sentence)
            if not any(quantity.kind == known.kind and quantity.equals(known) for known in given)
        ]
        found = [quantity for quantity in found if not self._is_former(quantity)] or found
        return [quantity for quantity in found if not _is_aside(quantity)] or found

    @cached_property
    def names(self) -> list[re.Match[str]]:
        """The names that could answer "which", and for "who" the roles too."""
        asked = set(self.question.search_terms)
        names = [name for name in _NAME.finditer(self.sentence) if not self._is_capitalised_by_position(name)]
        roles = _ROLE.finditer(self.sentence) if self.question.asks_who else ()

        def not_in_question(found: Iterable[re.Match[str]]) -> list[re.Match[str]]:
            return [name for name in found if not set(terms(name[0])) <= asked]

        return not_in_question(names) or not_in_question(roles)

    def compared_with(self, other: "Candidate") -> Label:
        """How the two sentences compare. It is cached on both, since several steps ask and the model is slow."""
        if other.sentence not in self._labels:
            self._labels[other.sentence] = other._labels[self.sentence] = compare(self.sentence, other.sentence).label
        return self._labels[other.sentence]

    def _is_former(self, quantity: Quantity) -> bool:
        before = self.sentence[max(0, quantity.start - _LOOK_BEHIND) : quantity.start].lower()
        return bool(_FORMER.search(before) or _CHANGED_FROM.search(before))

    def _is_capitalised_by_position(self, name: re.Match[str]) -> bool:
        is_one_word = name[0].istitle() and " " not in name[0]
        return is_one_word and bool(_SENTENCE_START.search(self.sentence[: name.start()][-3:]))


def distinct_sentences(candidates: Iterable[Candidate]) -> list[Candidate]:
    """The first copy of each sentence."""
    first: dict[str, Candidate] = {}
    for candidate in candidates:
        first.setdefault(candidate.sentence, candidate)
    return list(first.values())


def _is_aside(quantity: Quantity) -> bool:
    """Whether it is a bare number, a date or a word such as "monthly", which mostly describe another value."""
    return quantity.bare or quantity.kind == "date" or (quantity.recurring and quantity.text.isalpha())
