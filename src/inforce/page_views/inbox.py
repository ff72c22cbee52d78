"""What waits for a verdict and what was ruled lately, each with the quotes that a person needs to see."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import partial

from inforce.checks.attaching import checks_for
from inforce.checks.listing import Enforced, enforced
from inforce.core.claims import Claim, Kind
from inforce.core.copies import copy_key
from inforce.core.errors import NotFoundError
from inforce.core.event_bodies import Pair
from inforce.core.events import EventKind
from inforce.core.results import Conflict
from inforce.core.rulings import Ruling
from inforce.ledger.checkout import Checkout
from inforce.ledger.lookup import has_every_word
from inforce.ledger.verdict_log import VerdictLog
from inforce.ledger.view import View
from inforce.register import highlights
from inforce.register.excerpts import Excerpt, against, excerpt, readable
from inforce.verdicts.review import EditedClaim, review

_MOST_SHOWN = 9  # of the copies on one side, and of the claims in one verdict


class Sort(StrEnum):
    CONFLICT = "conflict"
    EDIT = "edit"
    RENAME = "rename"
    PROPOSAL = "proposal"
    CHECK = "check"
    VERDICT = "verdict"


@dataclass(frozen=True, slots=True)
class Side:
    lead: Excerpt
    governs: bool = False
    copies: list[Excerpt] = field(default_factory=list)  # some of the others that oppose the same claims
    copy_count: int = 0
    enforced: Enforced | None = None  # the checks that accepting it would attach


@dataclass(frozen=True, slots=True)
class InboxItem:
    id: str
    sort: Sort
    since: datetime | None
    claims: list[str]
    sides: list[Side]
    reason: str = ""
    ruling: Ruling | None = None


@dataclass(frozen=True, slots=True)
class Inbox:
    head: int  # no verdict up to this event is missing from the items
    erased_at: int  # the last event that erased a text
    items: list[InboxItem]
    totals: dict[str, int]  # of each sort, whatever the text
    left_out: dict[str, int]  # of each sort, for the limit
    is_blank: bool  # nothing has been read or decided yet


@dataclass(frozen=True, slots=True)
class VerdictStatus:
    """What others have done to one verdict."""

    head: int
    undone_by: str | None
    changed_by: str | None  # who has since ruled on one of its claims


@dataclass(frozen=True, slots=True)
class _Candidate:
    """What may become an item. Its words and the item are made only on demand, since each reads from the store."""

    sort: Sort
    words: Callable[[], str]
    item: Callable[[], InboxItem]


def verdict_status(checkout: Checkout, verdict_id: str) -> VerdictStatus:
    head, in_effect = checkout.store.log.head(), checkout.view().rulings.in_effect
    for at, ruling in enumerate(in_effect):
        if ruling.id == verdict_id:
            concerned = set(ruling.verdict.claims)
            later = (each for each in in_effect[at + 1 :] if concerned.intersection(each.verdict.claims))
            return VerdictStatus(head, None, next((each.actor for each in later), None))
    for ruling in VerdictLog(checkout.store).history():
        if ruling.verdict.undoes == verdict_id:
            return VerdictStatus(head, ruling.actor, None)
    raise NotFoundError(f"There is no verdict {verdict_id!r}.")


def inbox(checkout: Checkout, text: str, limit: int) -> Inbox:
    """Up to ``limit`` items of each sort, that have every word of the text in their claims or their verdict."""
    head, view = checkout.store.log.head(), checkout.view()
    items: list[InboxItem] = []
    totals, matching = Counter[str](), Counter[str]()
    for candidate in (*_waiting(view), *_ruled(view)):
        totals[candidate.sort] += 1
        if not text or has_every_word(candidate.words(), text):
            matching[candidate.sort] += 1
            if matching[candidate.sort] <= limit:
                items.append(candidate.item())
    left_out = {sort: count - limit for sort, count in matching.items() if count > limit}
    erased_at = checkout.store.log.last(EventKind.ERASED)
    return Inbox(head, erased_at, items, dict(totals), left_out, is_blank=not checkout.store.search.size())


def _waiting(view: View) -> Iterator[_Candidate]:
    waiting = review(view)
    pairs = {conflict.id: its_pairs for conflict, its_pairs in view.conflicts_with_pairs()}
    for each in waiting.in_order():
        match each:
            case Conflict():
                words = partial(_words, each.claims)
                yield _Candidate(Sort.CONFLICT, words, partial(_conflict, each, pairs[each.id], view))
            case EditedClaim():
                yield _Candidate(Sort.EDIT, partial(_words, [each.accepted, each.edited]), partial(_edit, each, view))
            case Enforced():
                words = partial(_words, [each.claim], *each.descriptions)
                yield _Candidate(Sort.CHECK, words, partial(_check, each, view))
            case Claim():
                sort = Sort.RENAME if each.kind is Kind.RENAME else Sort.PROPOSAL
                copies = waiting.copies.get(each.id, [])
                yield _Candidate(sort, partial(_words, [each, *copies]), partial(_alone, sort, each, copies, view))


def _ruled(view: View) -> Iterator[_Candidate]:
    """The verdicts in effect, newest first, but for those whose claims have all been erased."""
    rulings = view.rulings.in_effect
    ruled_on = (claim for ruling in rulings for claim in ruling.verdict.claims)
    stored = {claim.id: claim for claim in view.everything().claims(ruled_on)}
    for ruling in reversed(rulings):
        concerned = [stored[claim] for claim in ruling.verdict.claims if claim in stored]
        if concerned:
            words = partial(_words, concerned, ruling.actor, ruling.verdict.reason)
            yield _Candidate(Sort.VERDICT, words, partial(_verdict, ruling, concerned, view))


def _words(claims: Sequence[Claim], *more: str) -> str:
    return " ".join([*(f"{c.quote} {c.statement} {c.place} {c.author or ''}" for c in claims), *more])


def _conflict(conflict: Conflict, pairs: Sequence[Pair], view: View) -> InboxItem:
    """The conflict with one side for each set of claims that oppose the same wordings."""
    wordings = {claim.id: copy_key(claim) for claim in conflict.claims}
    opponents = defaultdict(set)
    for pair in pairs:
        opponents[wordings[pair.a]].add(wordings[pair.b])
        opponents[wordings[pair.b]].add(wordings[pair.a])
    by_opponents = defaultdict(list)
    for claim in conflict.claims:
        by_opponents[frozenset(opponents[wordings[claim.id]])].append(claim)
    winner = conflict.governing and conflict.governing.id
    ranked = {
        opposed: sorted(claims, key=lambda claim: (claim.id != winner, -claim.authority.rank))
        for opposed, claims in by_opponents.items()
    }
    sides = []
    for opposed, (lead, *copies) in ranked.items():
        rivals = [claims[0] for claims in ranked.values() if wordings[claims[0].id] in opposed]
        shown = [against(copy, rivals, conflict.reason) for copy in copies[:_MOST_SHOWN]]
        quoted = against(lead, rivals, conflict.reason, view)
        sides.append(Side(quoted, lead.id == winner, shown, len(copies), _on_offer(lead, view, rivals)))
    return InboxItem(
        conflict.id, Sort.CONFLICT, conflict.opened, [c.id for c in conflict.claims], sides, conflict.reason
    )


def _edit(edit: EditedClaim, view: View) -> InboxItem:
    old, new = edit.accepted, edit.edited
    before, after = (
        excerpt(claim, highlights.changed(readable(claim.quote), readable(other.quote)), view)
        for claim, other in ((old, new), (new, old))
    )
    sides = [Side(before, governs=True), Side(after, enforced=_on_offer(new, view))]
    return InboxItem(f"{old.id}-{new.id}", Sort.EDIT, new.recorded, [old.id, new.id], sides)


def _alone(sort: Sort, claim: Claim, copies: Sequence[Claim], view: View) -> InboxItem:
    shown = [against(copy, []) for copy in copies[:_MOST_SHOWN]]
    side = Side(against(claim, [], view=view), False, shown, len(copies), _on_offer(claim, view))
    return InboxItem(claim.id, sort, claim.recorded, [each.id for each in (claim, *copies)], [side])


def _check(offer: Enforced, view: View) -> InboxItem:
    claim = offer.claim
    side = Side(excerpt(claim, view=view), enforced=offer)
    return InboxItem(f"check-{claim.id}", Sort.CHECK, claim.recorded, [claim.id], [side])


def _on_offer(claim: Claim, view: View, losers: Sequence[Claim] = ()) -> Enforced | None:
    """The checks that accepting the claim would attach. None for a rename, whose item says what accepting does."""
    checks = () if claim.kind is Kind.RENAME else checks_for(view.rulings, claim, losers)
    return enforced(claim, checks) if checks else None


def _verdict(ruling: Ruling, claims: Sequence[Claim], view: View) -> InboxItem:
    weighed = {claim.id: claim for claim in view.claims(claim.id for claim in claims[:_MOST_SHOWN])}
    shown = [weighed.get(claim.id, claim) for claim in claims[:_MOST_SHOWN]]
    are_rivals = bool(ruling.verdict.conflict or ruling.verdict.superseded)
    sides = [Side(against(claim, [c for c in shown if are_rivals and c is not claim], view=view)) for claim in shown]
    return InboxItem(ruling.id, Sort.VERDICT, ruling.time, list(ruling.verdict.claims), sides, ruling=ruling)
