"""What waits for a person: conflicts, renames, session proposals, edits to accepted sentences and offered checks."""

from collections.abc import Iterable
from dataclasses import dataclass

from inforce.checks.listing import Enforced, offers
from inforce.core.claims import Claim, Kind, State
from inforce.core.copies import copy_key, grouped
from inforce.core.results import Conflict
from inforce.ledger.view import View


@dataclass(frozen=True, slots=True)
class EditedClaim:
    """An accepted sentence, and what its file now says in its place."""

    accepted: Claim
    edited: Claim


@dataclass(frozen=True, slots=True)
class Review:
    """What waits for a verdict."""

    conflicts: list[Conflict]
    renames: list[Claim]
    proposals: list[Claim]  # those that were said again come first, the latest at the top; then the oldest
    edits: list[EditedClaim]
    copies: dict[str, list[Claim]]  # of the renames and proposals that have any, by id
    checks: list[Enforced]  # firm rules whose checks no verdict has given or declined

    def in_order(self) -> list[Conflict | EditedClaim | Claim | Enforced]:
        """Every item, in the order in which to put them to a person. A claim is a rename or a proposal.

        A decision that had to be said again comes before all else. The offered checks, which can be many, come last.
        """
        said_again: list[Claim] = []
        said_once: list[Claim] = []
        for claim in self.proposals:
            copies = [claim, *self.copies.get(claim.id, [])]
            (said_again if _was_said_again(copies) else said_once).append(claim)
        return [*said_again, *self.conflicts, *self.edits, *self.renames, *said_once, *self.checks]


def review(view: View) -> Review:
    """One item for each decision. What is in a conflict is listed only there; what is accepted, nowhere."""
    conflicts = view.conflicts()
    accepted = [claim for claim in view.claims(view.rulings.accepted) if claim.state is State.ACCEPTED]
    disputed = [claim for conflict in conflicts for claim in conflict.claims]
    disputed_ids = {claim.id for claim in disputed}
    covered = set(map(copy_key, [*disputed, *accepted]))

    def waiting(claims: Iterable[Claim]) -> list[list[Claim]]:
        return grouped(claim for claim in claims if _is_unreviewed(claim) and copy_key(claim) not in covered)

    renames = waiting(view.all_claims(Kind.RENAME))
    proposals = waiting(claim for claim in view.session_claims() if claim.kind is not Kind.RENAME)
    proposals.sort(key=_last_renewal, reverse=True)
    edited = [(old, new) for old in accepted if old.replaced_by for new in view.claims([old.replaced_by])]
    return Review(
        conflicts=conflicts,
        renames=[copies[0] for copies in renames],
        proposals=[copies[0] for copies in proposals],
        edits=[EditedClaim(old, new) for old, new in edited if _is_unreviewed(new) and new.id not in disputed_ids],
        copies={first.id: others for first, *others in (*renames, *proposals) if others},
        checks=offers(view),
    )


def _is_unreviewed(claim: Claim) -> bool:
    return claim.state is State.STANDING or claim.is_session_proposal


def _was_said_again(copies: list[Claim]) -> bool:
    return sum(claim.times_said for claim in copies) > 1


def _last_renewal(copies: list[Claim]) -> float:
    """When the decision was last said, or 0 if it was said only once."""
    if not _was_said_again(copies):
        return 0
    return max(claim.recorded.timestamp() for claim in copies if claim.recorded)
