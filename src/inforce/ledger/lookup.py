"""Find claims and conflicts by id, by the start of an id, or by their words."""

from inforce.core.bodies import Action, Pair
from inforce.core.claims import Claim, Kind, State
from inforce.core.conflicts import conflict_id
from inforce.core.errors import AlreadyRuledError, InforceError, NotFoundError
from inforce.core.results import Conflict
from inforce.ledger.checkout import Checkout

_SHORTEST_PREFIX = 4


def find_claim(checkout: Checkout, given: str) -> Claim:
    prefix = str(given).strip().lower()
    usable = len(prefix) >= _SHORTEST_PREFIX and prefix.isascii() and prefix.isalnum()
    ids = checkout.store.records.claim_ids_starting(prefix) if usable else []
    view = checkout.view()
    found = view.claims(ids) or view.everything().claims(ids)
    if not found:
        raise NotFoundError(f"There is no claim {given!r}; `inforce claims` lists their ids.")
    if len(found) > 1:
        raise InforceError(f"{given!r} is the start of {len(found)} claim ids; give more of it.")
    return found[0]


def find_conflict(checkout: Checkout, given: str) -> tuple[Conflict, list[Pair]]:
    wanted = "c-" + str(given).strip().lower().removeprefix("c-")
    view = checkout.view()
    if len(wanted) >= len("c-") + _SHORTEST_PREFIX:
        ids = {id for id in map(conflict_id, checkout.store.records.pairs()) if id.startswith(wanted)}
        if len(ids) > 1:
            raise InforceError(f"{given!r} is the start of {len(ids)} conflict ids; give more of it.")
        wanted = next(iter(ids), wanted)
    for conflict, pairs in view.conflicts_with_pairs(possible=True):
        if wanted in map(conflict_id, pairs):
            return conflict, pairs
    for ruling in reversed(view.rulings.in_effect):
        if ruling.verdict.action is Action.RESOLVE and ruling.verdict.conflict == wanted:
            raise AlreadyRuledError(
                f"Conflict {wanted} was already resolved by {ruling.actor}; `inforce show {ruling.verdict.claims[0]}` "
                "has the verdict."
            )
    if wanted in map(conflict_id, checkout.store.records.pairs()):
        raise AlreadyRuledError(f"Conflict {wanted} is already closed; `inforce conflicts` lists the open ones.")
    raise NotFoundError(f"There is no conflict {given!r}; `inforce conflicts` lists the open ones.")


def search_claims(
    checkout: Checkout, text: str = "", kind: Kind | None = None, state: State | None = None
) -> list[Claim]:
    """Claims in reading order, narrowed to those whose words or place have every word of the text."""
    words = text.casefold().split()
    return [
        claim
        for claim in checkout.view().all_claims(kind)
        if state in (None, claim.state)
        and all(word in f"{claim.quote} {claim.statement} {claim.path or ''}".casefold() for word in words)
    ]
