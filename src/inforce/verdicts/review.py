"""What waits for a person: conflicts, renames, session proposals and edits to accepted sentences."""

from dataclasses import dataclass

from inforce.core.claims import Claim, Kind, State
from inforce.core.results import Conflict
from inforce.ledger.checkout import Checkout


@dataclass(frozen=True, slots=True)
class Edit:
    accepted: Claim
    edited: Claim


@dataclass(frozen=True, slots=True)
class Review:
    conflicts: list[Conflict]
    renames: list[Claim]
    proposals: list[Claim]
    edits: list[Edit]


def review(checkout: Checkout) -> Review:
    """A claim in a conflict is listed there and nowhere else. A rename that is already enforced is not listed."""
    view = checkout.view()
    conflicts = view.conflicts()
    listed = {claim.id for conflict in conflicts for claim in conflict.claims}

    def waits(claim: Claim) -> bool:
        return claim.id not in listed and (claim.state is State.STANDING or claim.is_session_proposal)

    accepted = view.claims(claim for claim, state in view.rulings.states.items() if state is State.ACCEPTED)
    edited = [(old, new) for old in accepted if old.replaced_by for new in view.claims([old.replaced_by])]
    enforced = {(claim.old, claim.new) for claim in accepted if claim.kind is Kind.RENAME}
    return Review(
        conflicts=conflicts,
        renames=[c for c in view.all_claims(Kind.RENAME) if waits(c) and (c.old, c.new) not in enforced],
        proposals=[claim for claim in view.session_claims() if waits(claim) and claim.kind is not Kind.RENAME],
        edits=[Edit(old, new) for old, new in edited if waits(new)],
    )
