"""The paragraph, list or table around a claim, put together from the claims beside it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from inforce.core.claims import Claim
from inforce.ledger.view import View

_REACH = 12  # sentences on each side
_WRAPPED_LINE = 80  # characters


def with_passage(claim: Claim, view: View) -> Claim:
    """The claim with its passage. That comes from the store, so it is redacted, and as the source was when read."""
    near = view.neighbours(claim, _REACH)
    blocks = [[near[0]]]
    for before, after in pairwise(near):
        if _continues(before, after):
            blocks[-1].append(after)
        else:
            blocks.append([after])
    block = next((block for block in blocks if any(each.id == claim.id for each in block)), [claim])
    return replace(claim, passage=_text(block))


def _continues(before: Claim, after: Claim) -> bool:
    """Whether two claims in a row belong to one paragraph, list or table."""
    if before.headings != after.headings:
        return False
    if before.quote.endswith(":") or before.quote in after.context or set(before.context) & set(after.context):
        return True
    # Only the line on which a sentence starts is stored, so a long one is taken to have been wrapped.
    return (after.line or 0) - (before.line or 0) <= 1 + len(before.quote) // _WRAPPED_LINE


def _text(block: Sequence[Claim]) -> str:
    """A paragraph on one line, and each item or row on its own, under the words that lead into them."""
    text = ""
    for before, claim in zip((None, *block), block, strict=False):
        text += "".join(f"\n{lead}" for lead in claim.context if lead not in text)
        is_item = claim.quote.startswith("|") or any(lead.endswith(":") for lead in claim.context)
        starts_a_line = before is None or before.line != claim.line
        if claim.quote not in text:
            text += "\n" if is_item and starts_a_line else " "
            text += claim.quote
    return text.strip()
