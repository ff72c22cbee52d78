"""Remove a text for good."""

from inforce import team
from inforce.capture import turns
from inforce.core.bodies import Erased
from inforce.core.events import EventKind
from inforce.core.identity import fingerprint
from inforce.erasure import queued_turns
from inforce.indexing.settle import settle
from inforce.ledger import snapshots
from inforce.ledger.checkout import Checkout
from inforce.ledger.lookup import find_claim
from inforce.transfer import rulings_file


def erase(checkout: Checkout, claim_id: str) -> list[str]:
    """Erase a claim's sentence wherever the workspace has it. Returns the ids of the claims that had it."""
    team.require(checkout, team.Role.OWNER, "erase")
    sentence = fingerprint(find_claim(checkout, claim_id).quote)
    copies = [claim.id for claim in checkout.view().everything().all_claims() if fingerprint(claim.quote) == sentence]
    checkout.record([checkout.event(EventKind.ERASED, Erased(claims=tuple(copies), fingerprint=sentence))])
    return copies


def remove_traces(checkout: Checkout) -> None:
    """Once the log has dropped a text, take it out of every other file that inforce wrote."""
    queued_turns.forget_erased(checkout)
    turns.forget_all(checkout)
    settle(checkout)
    snapshots.purge(checkout)
    if checkout.root and (checkout.root / rulings_file.NAME).exists():
        rulings_file.write(checkout)
    checkout.store.database.shred()
