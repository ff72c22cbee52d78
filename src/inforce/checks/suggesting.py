"""Checks that the optional language model suggests for a claim. None counts until a person enforces it."""

from contextlib import suppress

from inforce.checks.listing import Enforced, enforced
from inforce.checks.validity import usable
from inforce.core.checks import Check, CheckKind
from inforce.core.errors import InforceError
from inforce.ledger.checkout import Checkout
from inforce.ledger.lookup import find_claim
from inforce.second_opinion.assist import proposed_checks

_MOST = 5


def suggest(checkout: Checkout, claim_id: str) -> Enforced:
    """The claim with the model's suggestions, leaving out any that is not a usable check."""
    claim = find_claim(checkout, claim_id)
    checks = []
    for kind, pattern, paths in proposed_checks(claim)[:_MOST]:
        with suppress(InforceError, ValueError):
            checks.append(usable(Check(claim=claim.id, kind=CheckKind(kind), pattern=pattern, paths=paths)))
    return enforced(claim, checks)
