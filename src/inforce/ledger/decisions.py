"""The rules and decisions in force."""

from collections.abc import Iterable

from inforce.core.claims import Claim, Kind
from inforce.core.conflicts import is_live
from inforce.core.copies import copy_key, grouped
from inforce.ledger.periods import with_own_period
from inforce.ledger.view import View


def decisions_with_copies(view: View) -> list[list[Claim]]:
    """One list for each decision, in reading order: its strongest claim, then that claim's copies."""
    return grouped(in_force(view, [*view.all_claims(Kind.DECISION), *view.all_claims(Kind.RENAME)]))


def in_force(view: View, rules: Iterable[Claim]) -> list[Claim]:
    """Those of the rules that are in force. One that is held, or that loses a conflict by precedence, is not."""
    unconfirmed_edits = {claim.replaced_by for claim in view.claims(view.rulings.accepted)}
    out = _outranked(view) | unconfirmed_edits.difference(view.rulings.accepted)
    unbeaten = (claim for claim in rules if not claim.held and claim.id not in out)
    return [claim for claim in unbeaten if is_live(with_own_period(claim, claim.statement), view.as_of)]


def _outranked(view: View) -> set[str]:
    losers = set()
    for conflict, pairs in view.conflicts_with_pairs():
        if conflict.governing:
            keys = {claim.id: copy_key(claim) for claim in conflict.claims}
            winner = keys[conflict.governing.id]
            clashing = ({keys[pair.a], keys[pair.b]} for pair in pairs)
            losing = {key for both in clashing if winner in both for key in both} - {winner}
            losers |= {claim for claim, key in keys.items() if key in losing}
    return losers
