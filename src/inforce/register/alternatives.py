"""What a decision replaced, and what still disagrees with it."""

from collections.abc import Sequence
from dataclasses import dataclass

from inforce.core.claims import Claim
from inforce.core.conflicts import is_live
from inforce.ledger.view import View


@dataclass(frozen=True, slots=True)
class Rivals:
    replaced: list[Claim]  # out of force: superseded by it, edited into it, or beaten by it
    disagreeing: list[Claim]


def rivals_of(view: View, decisions: Sequence[Sequence[Claim]]) -> list[Rivals]:
    """One for each decision, which is given as a claim and its copies."""
    succeeded: dict[str | None, list[Claim]] = {}
    for claim in (*view.claims([*view.rulings.successors, *view.listing.edits]), *view.session_claims()):
        succeeded.setdefault(claim.replaced_by, []).append(claim)
    opposed: dict[str, list[str]] = {}
    for pair in view.conflicting_pairs():
        opposed.setdefault(pair.a, []).append(pair.b)
        opposed.setdefault(pair.b, []).append(pair.a)

    def rivals(copies: Sequence[Claim]) -> Rivals:
        earlier = [each for claim in copies for each in succeeded.get(claim.id, ())]
        opponents = view.claims(each for claim in copies for each in opposed.get(claim.id, ()))
        beaten = {claim.id: claim for claim in (*earlier, *opponents) if not is_live(claim, view.as_of)}
        return Rivals(list(beaten.values()), [claim for claim in opponents if claim.id not in beaten])

    return list(map(rivals, decisions))
