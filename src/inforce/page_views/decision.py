"""Everything about one decision, for its own page."""

from dataclasses import dataclass

from inforce.checks.listing import Enforced, of_claim
from inforce.core.claims import Claim, State
from inforce.core.precedence import why_not_in_force
from inforce.core.rulings import Ruling
from inforce.core.sources import Source
from inforce.ledger.checkout import Checkout
from inforce.ledger.claim_history import HistoryStep, history
from inforce.ledger.decisions import in_force
from inforce.ledger.lookup import conflicts_of
from inforce.ledger.periods import with_own_period
from inforce.ledger.view import View
from inforce.page_views.answer import Aside
from inforce.register.alternatives import rivals_of
from inforce.register.entries import acceptances, enforced_claims
from inforce.register.excerpts import Excerpt, against, excerpt

_MOST_SHOWN, _MOST_STEPS = 20, 100


@dataclass(frozen=True, slots=True, kw_only=True)
class DecisionPage:
    head: int  # no verdict up to this event is missing from it
    excerpt: Excerpt
    is_in_force: bool
    why_not: str
    ruling: Ruling | None  # the last verdict that gave it a state
    grounds: Ruling | None  # the one that says why it has that state
    enforced: Enforced | None  # its checks, or those that accepting it would attach; None once it is ruled out
    is_enforced: bool
    conflicts: list[str]  # the open ones that it is in
    successor: Excerpt | None
    replaced: list[Aside]
    replaced_sources: list[Source]
    disagreeing: list[Aside]
    copies: list[Excerpt]
    copy_count: int
    steps: list[HistoryStep]  # the latest


def decision_page(checkout: Checkout, claim_id: str) -> DecisionPage:
    head, past, view = checkout.store.log.head(), history(checkout, claim_id), checkout.view()
    claim = past.claim
    copies = view.copies(claim)
    (rivals,) = rivals_of(view, [[claim, *copies]])
    why_not = _why_not(claim, view)
    shown_rivals = [*rivals.disagreeing, *rivals.replaced][:_MOST_SHOWN]
    enforcing = sorted(enforced_claims(view).intersection(each.id for each in (claim, *copies)))
    checked = enforcing[0] if enforcing and claim.id not in enforcing else claim.id
    ruling = view.rulings.latest.get(claim.id) if claim.id in view.rulings.states else None
    is_ruled_out = claim.state in (State.REJECTED, State.SUPERSEDED)
    successors = view.claims([claim.replaced_by] if claim.replaced_by else [])

    def asides(claims: list[Claim]) -> list[Aside]:
        return [Aside(against(each, [claim]), _why_not(each, view), []) for each in claims[:_MOST_SHOWN]]

    return DecisionPage(
        head=head,
        excerpt=against(claim, shown_rivals, view=view),
        is_in_force=not why_not,
        why_not=why_not,
        ruling=ruling,
        grounds=ruling and acceptances(view).get(claim.id, ruling),
        enforced=None if is_ruled_out else of_claim(checkout, checked, count=False),
        is_enforced=bool(enforcing),
        conflicts=[each.id for each in conflicts_of(checkout, [claim.id])],
        successor=against(successors[0], [claim]) if successors else None,
        replaced=asides(rivals.replaced),
        replaced_sources=[each for each in view.sources.values() if claim.path and each.superseded_by == claim.path],
        disagreeing=asides(rivals.disagreeing),
        copies=list(map(excerpt, copies[:_MOST_SHOWN])),
        copy_count=len(copies),
        steps=past.steps[-_MOST_STEPS:],
    )


def _why_not(claim: Claim, view: View) -> str:
    """Why the claim is no decision in force. Empty if it is one."""
    if why := why_not_in_force(with_own_period(claim, claim.statement), view.as_of):
        return why
    if not claim.is_rule:
        return "not read as a rule, so agents are not told of it"
    if in_force(view, [claim]):
        return ""
    if any(old.state is State.ACCEPTED and old.replaced_by == claim.id for old in view.claims(view.rulings.accepted)):
        return "an edit of the accepted text, not yet confirmed"
    return "outranked by a claim that disagrees"
