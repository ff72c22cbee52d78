"""A source as inforce read it, so it has no secret, no erased text and no markup."""

from dataclasses import dataclass
from math import inf

from inforce.core.claims import Claim, State
from inforce.core.documents import as_code
from inforce.core.errors import NotFoundError
from inforce.core.sources import Source
from inforce.ledger.checkout import Checkout
from inforce.page_views.source_code import Code, code_in
from inforce.register.excerpts import cells_of, with_code_marked
from inforce.register.highlights import Part
from inforce.text.markup import plain_text

MOST_SENTENCES = 1500


@dataclass(frozen=True, slots=True, kw_only=True)
class ShownClaim:
    id: str
    line: int
    parts: list[Part]  # the marked ones are code
    cells: list[str]  # if it is a row of a table
    headings: list[str]
    is_in_code: bool  # it is drawn as a line of its code block
    is_rule: bool
    state: State


@dataclass(frozen=True, slots=True)
class SourcePage:
    source: Source
    sentences: list[ShownClaim]
    code: list[Code] | None  # None where the file is not at hand
    earlier_line: int | None  # where to go for what is left out of a long source
    later_line: int | None


def source_text(checkout: Checkout, path: str, line: int = 0) -> SourcePage:
    """The whole source, or the stretch around ``line`` if it is long."""
    view = checkout.view()
    if path not in view.sources:
        raise NotFoundError(f"{path} is not among the sources here; it may be deleted, or on another branch.")
    distinct = {(claim.line, claim.quote): claim for claim in view.claims_in(path)}
    claims = sorted(distinct.values(), key=lambda claim: claim.line or 0)
    before = sum((claim.line or 0) < line for claim in claims)
    start = max(0, min(before - MOST_SENTENCES // 2, len(claims) - MOST_SENTENCES))
    end = start + MOST_SENTENCES
    earlier = claims[start - 1].line if start else None
    later = claims[end].line if end < len(claims) else None
    code = code_in(checkout, path)
    shown = code and [block for block in code if (earlier or 0) < block.line < (later or inf)]
    sentences = [_sentence(claim, any(block.has(claim) for block in shown or ())) for claim in claims[start:end]]
    return SourcePage(view.sources[path], sentences, shown, earlier, later)


def _sentence(claim: Claim, is_in_code: bool) -> ShownClaim:
    is_a_command = claim.statement == as_code(claim.quote)
    return ShownClaim(
        id=claim.id,
        line=claim.line or 0,
        parts=with_code_marked(claim.statement if is_a_command else claim.quote),
        cells=[] if is_a_command else cells_of(claim.quote),
        headings=list(map(plain_text, claim.headings)),
        is_in_code=is_in_code,
        is_rule=claim.is_rule,
        state=claim.state,
    )
