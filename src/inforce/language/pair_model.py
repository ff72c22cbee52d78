"""The model that reads two statements, and the form in which it reads them. Training uses this same form."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from inforce import models
from inforce.core.claims import Claim
from inforce.language import index_text
from inforce.language.compare_amounts import match_amounts
from inforce.language.proofs import sentence_in
from inforce.models.catalogue import ENTAILER, Adapter

ADAPTER = Adapter("pairs", ENTAILER)
CONFLICT, SAME, NEITHER = range(3)

_LONGEST_STATEMENT = 320  # characters
_LONGEST_HEADING = 8  # words
_WORTH_A_DISCOUNT = 0.5  # a lower chance of a conflict is left as it is
_RELATED_COSINE = 0.5  # a pair that is nearer than this keeps its odds
_DISCOUNT = 4.0  # log odds lost for each unit of cosine below that


@dataclass(frozen=True, slots=True)
class Chances:
    conflict: float
    same: float


def chances(pairs: Sequence[tuple[Claim, Claim]], needed: Sequence[float]) -> list[Chances] | None:
    """Each pair's chances, the same whichever claim comes first. None without the model.

    Where either could come first, it is the mean of both orders, unless the first puts its ``needed`` out of reach.
    """
    model = models.tuned(ADAPTER) if pairs else None
    if model is None:
        return None if pairs else []
    ordered = [in_order(*pair) for pair in pairs]
    rows = model.chances([as_input(a, b) for a, b in ordered])
    doubted = [at for at, pair in enumerate(ordered) if is_alike(*pair) and (rows[at, CONFLICT] + 1) / 2 >= needed[at]]
    rows[doubted] = (rows[doubted] + model.chances([as_input(*ordered[index][::-1]) for index in doubted])) / 2
    return [Chances(float(row[CONFLICT]), float(row[SAME])) for row in rows]


def discounted(found: Chances, a: Claim, b: Claim) -> Chances:
    """The chances, with a conflict less likely if the two are far apart in meaning: there the model is often wrong."""
    embedder = models.embedder() if found.conflict > _WORTH_A_DISCOUNT else None
    if embedder is None:
        return found
    ours, theirs = embedder.embed([index_text.sentence_of(claim) for claim in (a, b)])
    weighted = found.conflict * math.exp(-_DISCOUNT * max(0.0, _RELATED_COSINE - float(ours @ theirs)))
    return replace(found, conflict=weighted / (weighted + 1 - found.conflict))


def in_order(a: Claim, b: Claim) -> tuple[Claim, Claim]:
    """The two in a fixed order, a document's sentence before a decision."""
    first, second = sorted((a, b), key=lambda claim: (claim.path is None, claim.statement, _place(claim)))
    return first, second


def is_alike(a: Claim, b: Claim) -> bool:
    """Whether both are decisions or both from documents, so that either could come first."""
    return (a.path is None) == (b.path is None)


def as_input(a: Claim, b: Claim) -> tuple[str, str]:
    """The model's two texts. Equal quantities are spelled alike, and a note says if unequal ones can both be met."""
    ours, theirs = sentence_in(a), sentence_in(b)
    amounts, second = match_amounts(ours, theirs), theirs.text
    for original, respelled in sorted(amounts.equal, key=lambda match: -match[1].start):
        if {original.kind, respelled.kind} != {"number"} and original.recurring == respelled.recurring:
            second = second[: respelled.start] + original.text + second[respelled.end :]
    note = " [values fit]" if amounts.fitting and not amounts.exclusive else ""
    return _place(a) + ours.text[:_LONGEST_STATEMENT], _place(b) + second[:_LONGEST_STATEMENT] + note


def _place(claim: Claim) -> str:
    headings = index_text.headings_of(claim)
    shown = dict.fromkeys(" ".join(heading.split()[:_LONGEST_HEADING]) for heading in (*headings[:1], *headings[-1:]))
    return f"[{' > '.join(shown)}] " if shown else ""
