"""Which conflicts are news. Replicas share the list of those that were announced."""

from collections.abc import Callable

from inforce.core.conflicts import conflict_id
from inforce.core.results import Conflict
from inforce.ledger.checkout import Checkout
from inforce.store.announced import Announced

_WATCHED = ""  # among a workspace's announced conflicts: those from before the webhook are there too


def start(checkout: Checkout) -> None:
    """The first time, count every open conflict as old news."""
    announced = Announced(checkout.store)
    if _WATCHED not in announced.all():
        announced.add([_WATCHED, *(name for _, names in _conflicts(checkout) for name in names)])


def announce_next(checkout: Checkout, post: Callable[[Conflict], None]) -> bool:
    """Post one new conflict, and return whether none is left. A crash repeats a post, and never drops one."""
    store = checkout.store
    with store.database.job(-store.number) as taken:
        if not taken:
            return False
        announced = Announced(store)
        known = announced.all()
        new = [(conflict, names) for conflict, names in _conflicts(checkout) if known.isdisjoint(names)]
        if new:
            conflict, names = new[0]
            post(conflict)
            announced.add([_WATCHED, *names])
        return len(new) <= 1


def _conflicts(checkout: Checkout) -> list[tuple[Conflict, list[str]]]:
    """Each open conflict with every id that it could have, since it takes another when its oldest pair is settled."""
    return [(conflict, list(map(conflict_id, pairs))) for conflict, pairs in checkout.view().conflicts_with_pairs()]
