"""Remove a text for good."""

from dataclasses import dataclass

from inforce import team
from inforce.core.claims import Claim
from inforce.core.events import EventKind
from inforce.indexing.backlog import settle
from inforce.ledger.checkout import Checkout
from inforce.ledger.erasure.reach import reach
from inforce.ledger.lookup import find_claim


@dataclass(frozen=True, slots=True)
class EraseReport:
    erased: list[str]  # the ids of the claims that are gone
    containing: list[Claim]  # other claims that have the same words in theirs, and were kept
    warnings: list[str]  # where the text may still be


def containing(checkout: Checkout, claim_id: str) -> list[Claim]:
    """The other claims that have this one's words in theirs."""
    return reach(checkout.view(), find_claim(checkout, claim_id)).containing


def erase(checkout: Checkout, claim_id: str, containing: bool = False) -> EraseReport:
    """Erase a claim and its copies and, with ``containing``, every claim that has its words."""
    team.require(checkout, team.Role.OWNER, "erase")
    found = reach(checkout.view(), find_claim(checkout, claim_id))
    body = found.body(containing)
    warnings = checkout.erase([checkout.event(EventKind.ERASED, body)])
    settle(checkout)
    return EraseReport(body.all_claims, [] if containing else found.containing, warnings)
