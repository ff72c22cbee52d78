"""A claim as it is shown: its words with the marks on them, and the sentences around it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from inforce.core.claims import Claim
from inforce.ledger.view import View
from inforce.register import highlights
from inforce.register.highlights import Part, Span
from inforce.text.markup import plain_text

_CODE = re.compile(r"`[^`]*`")
_UNCLOSED_MARKUP = 4  # the characters that a link or emphasis leaves when a quote is cut inside it
_CELL_EDGE = re.compile(r"(?<!\\)\|")


@dataclass(frozen=True, slots=True)
class Excerpt:
    claim: Claim
    place: str
    parts: list[Part]
    meaning: str  # the statement, where the quote does not stand alone
    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)


def readable(text: str) -> str:
    """The text without its markup, unless it has tags: they may be the very thing that it decides."""
    if cells := cells_of(text):
        return " · ".join(filter(None, cells))
    return _without_markup(text)


def cells_of(text: str) -> list[str]:
    """The readable cells of a table's row. Empty for any other text."""
    row = text.strip()
    if not (row.startswith("|") or " | " in _CODE.sub("", row)):
        return []
    return [_without_markup(cell) for cell in _CELL_EDGE.split(row.removeprefix("|").removesuffix("|"))]


def with_code_marked(quote: str) -> list[Part]:
    """The readable quote, with what was a code span marked."""
    text, spans, end = readable(quote), [], 0
    for span in _CODE.finditer(quote):
        code = span[0] if span[0] in text else " ".join(span[0].strip("`").split())
        reached = len(readable(quote[: span.end()]))  # the same word may come earlier, outside the span
        start = text.find(code, max(end, reached - len(code) - _UNCLOSED_MARKUP))
        if code and start >= 0:
            end = start + len(code)
            spans.append((start, end))
    return highlights.parts(text, spans)


def excerpt(claim: Claim, spans: Iterable[Span] = (), view: View | None = None) -> Excerpt:
    """The claim with these spans of its readable quote marked. With a view, its neighbours come too."""
    quote, statement = readable(claim.quote), readable(claim.statement)
    before, after = _around(claim, view) if view else ([], [])
    meaning = statement if statement != quote else ""
    return Excerpt(claim, claim.place, highlights.parts(quote, spans), meaning, before, after)


def found_in(claim: Claim, search: str) -> Excerpt:
    """The claim with the words that were searched for marked."""
    quote = readable(claim.quote)
    return excerpt(claim, (m.span() for word in search.split() for m in re.finditer(re.escape(word), quote, re.I)))


def against(claim: Claim, rivals: Sequence[Claim], reason: str = "", view: View | None = None) -> Excerpt:
    """The claim with whatever it says differently from its rivals marked."""
    quote = readable(claim.quote)
    if claim.old and claim.new:
        return excerpt(claim, highlights.naming(quote, claim.old, claim.new), view)
    return excerpt(claim, highlights.differing(quote, [readable(rival.statement) for rival in rivals], reason), view)


def _without_markup(text: str) -> str:
    return " ".join(text.split()) if "<" in text else plain_text(text)


def _around(claim: Claim, view: View) -> tuple[list[str], list[str]]:
    near = [other for other in view.neighbours(claim) if other.headings == claim.headings]
    ids = [other.id for other in near]
    if len(ids) < 2 or claim.id not in ids:
        return [readable(quote) for quote in claim.context], []
    at = ids.index(claim.id)

    def quotes(claims: Iterable[Claim]) -> list[str]:
        """A rename can span the sentences next to it, which are not to be shown twice."""
        apart = (other.quote for other in claims if other.quote not in claim.quote and claim.quote not in other.quote)
        return list(map(readable, apart))

    return quotes(near[:at]), quotes(near[at + 1 :])
