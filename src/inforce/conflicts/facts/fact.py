"""A fact, and the parts of a claim that facts are read from."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from inforce.core.claims import Claim
from inforce.core.documents import as_code
from inforce.text.markup import plain_text
from inforce.text.words import terms

_CODE_SPAN = re.compile(r"`([^`]+)`")
# A code span, a link's target, a path or a number.
_LITERAL = re.compile(r"`[^`]+`|\]\([^)]*\)|(?<!\S)(?=\S*/|\d)\S+")
_COMMENT = re.compile(r"\s#\s")
_FILLERS = frozenset(
    terms("http open visit run available access browser localhost port default see file directory folder label add")
)


class FactKind(Enum):
    VERSION = auto()
    RUNNER = auto()
    TASK = auto()
    SPELLING = auto()
    TOOL = auto()
    BAN = auto()
    PATH = auto()
    PORT = auto()
    LABEL = auto()
    BRANCH = auto()
    DEFAULT = auto()
    LIMIT = auto()
    COUNT = auto()


@dataclass(frozen=True, slots=True)
class Fact:
    kind: FactKind
    subject: str  # reads after "the pages differ on"; only facts with one subject are compared
    value: str
    written: str  # the value as the page has it
    about: frozenset[str] | None = None  # the terms that say which one is meant, if the subject does not
    title: str = ""  # the subject in the page's own words, where `subject` has only their stems
    ruled_out: frozenset[str] = frozenset()  # the values that it turns down by name


class Line:
    """A sentence, a table row or a line of code."""

    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.is_code = is_code(claim)
        self.path = claim.path or ""
        self.quote = claim.quote.replace("``", "`")  # reStructuredText sets code in two
        self.lead = " ".join(claim.context)
        self.heading = claim.headings[-1] if claim.headings else ""

    @cached_property
    def text(self) -> str:
        return self.quote if self.is_code else plain_text(self.claim.quote)

    @cached_property
    def spans(self) -> list[str]:
        """What is set as code, without a comment."""
        return _COMMENT.split(self.text)[:1] if self.is_code else _CODE_SPAN.findall(self.quote)

    @cached_property
    def description(self) -> str:
        """The words that go with its literals. For a line of code, those of its comment or lead."""
        words = "".join(_COMMENT.split(self.text, 1)[1:]) if self.is_code else self.quote
        described = _LITERAL.sub(" ", words)
        return described if terms(described) else _LITERAL.sub(" ", self.lead or self.heading)

    @cached_property
    def about(self) -> frozenset[str]:
        return frozenset(terms(self.description)) - _FILLERS


def is_code(claim: Claim) -> bool:
    return claim.path is not None and claim.statement == as_code(claim.quote)
