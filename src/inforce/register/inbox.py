"""What waits for a verdict and what was ruled lately, each with the quotes that a person needs to see."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import partial

from inforce.core.bodies import Pair
from inforce.core.claims import Claim
from inforce.core.events import EventKind
from inforce.core.results import Conflict
from inforce.core.rulings import Ruling
from inforce.ledger.checkout import Checkout
from inforce.ledger.view import View
from inforce.register import marks
from inforce.register.excerpts import Excerpt, against, excerpt, readable
from inforce.verdicts.review import Edit, review

_RECENT_VERDICTS = 50
_MOST_SHOWN = 9  # of the copies on one side, and of the claims in one verdict


class Sort(StrEnum):
    CONFLICT = "conflict"
    EDIT = "edit"
    RENAME = "rename"
    PROPOSAL = "proposal"
    VERDICT = "verdict"


@dataclass(frozen=True, slots=True)
class Side:
    lead: Excerpt
    governs: bool = False
    copies: list[Excerpt] = field(default_factory=list)  # some of the others that oppose the same claims
    copy_count: int = 0


@dataclass(frozen=True, slots=True)
class Item:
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
    items: list[Item]
    totals: dict[str, int]  # of each sort, whatever the text
    left_out: dict[str, int]  # of each sort, for the limit
    is_blank: bool  # nothing has been read or decided yet


def inbox(checkout: Checkout, text: str, limit: int) -> Inbox:
    """Up to ``limit`` items of each sort, oldest first, whose claims have every word of the text between them."""
    head, view, words = checkout.store.log.head(), checkout.view(), text.casefold().split()
    items: list[Item] = []
    totals, matching = Counter[str](), Counter[str]()
    for sort, claims, build in _entries(checkout, view):
        totals[sort] += 1
        said = " ".join(f"{c.quote} {c.statement} {c.place} {c.author or ''}" for c in claims).casefold()
        if all(word in said for word in words):
            matching[sort] += 1
            if matching[sort] <= limit:
                items.append(build())
    left_out = {sort: count - limit for sort, count in matching.items() if count > limit}
    erased_at = checkout.store.log.last(EventKind.ERASED)
    return Inbox(head, erased_at, items, dict(totals), left_out, is_blank=not checkout.store.search.size())


def _entries(checkout: Checkout, view: View) -> Iterator[tuple[Sort, Sequence[Claim], Callable[[], Item]]]:
    """Items are built only on demand, since each reads its neighbours from the store."""
    waiting = review(checkout)
    for conflict, pairs in view.conflicts_with_pairs():
        yield Sort.CONFLICT, conflict.claims, partial(_conflict, conflict, pairs, view)
    for edit in waiting.edits:
        yield Sort.EDIT, [edit.accepted, edit.edited], partial(_edit, edit, view)
    for sort, claims in ((Sort.RENAME, waiting.renames), (Sort.PROPOSAL, waiting.proposals)):
        for claim in claims:
            yield sort, [claim], partial(_alone, sort, claim, view)
    everything = view.everything()
    for ruling in reversed(view.rulings.in_effect[-_RECENT_VERDICTS:]):
        ids = ruling.verdict.claims[:_MOST_SHOWN]
        known = {claim.id: claim for claim in (*everything.claims(ids), *view.claims(ids))}
        if concerned := list(known.values()):
            yield Sort.VERDICT, concerned, partial(_verdict, ruling, concerned, view)


def _conflict(conflict: Conflict, pairs: Sequence[Pair], view: View) -> Item:
    opponents = defaultdict(set)
    for pair in pairs:
        opponents[pair.a].add(pair.b)
        opponents[pair.b].add(pair.a)
    camps = defaultdict(list)
    for claim in conflict.claims:
        camps[frozenset(opponents[claim.id])].append(claim)
    winner = conflict.governing and conflict.governing.id
    ranked = {
        opposed: sorted(camp, key=lambda claim: (claim.id != winner, -claim.authority.rank))
        for opposed, camp in camps.items()
    }
    sides = []
    for opposed, (lead, *copies) in ranked.items():
        rivals = [camp[0] for camp in ranked.values() if camp[0].id in opposed]
        shown = [against(copy, rivals, conflict.reason) for copy in copies[:_MOST_SHOWN]]
        sides.append(Side(against(lead, rivals, conflict.reason, view), lead.id == winner, shown, len(copies)))
    return Item(conflict.id, Sort.CONFLICT, conflict.opened, [c.id for c in conflict.claims], sides, conflict.reason)


def _edit(edit: Edit, view: View) -> Item:
    old, new = edit.accepted, edit.edited
    sides = [
        Side(excerpt(claim, marks.changed(readable(claim.quote), readable(other.quote)), view), claim is old)
        for claim, other in ((old, new), (new, old))
    ]
    return Item(f"{old.id}-{new.id}", Sort.EDIT, new.recorded, [old.id, new.id], sides)


def _alone(sort: Sort, claim: Claim, view: View) -> Item:
    return Item(claim.id, sort, claim.recorded, [claim.id], [Side(against(claim, [], view=view))])


def _verdict(ruling: Ruling, claims: Sequence[Claim], view: View) -> Item:
    sides = [Side(against(claim, [c for c in claims if c is not claim], view=view)) for claim in claims]
    return Item(ruling.id, Sort.VERDICT, ruling.time, list(ruling.verdict.claims), sides, ruling=ruling)
