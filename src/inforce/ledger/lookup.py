"""Find claims and conflicts by id, by the start of an id, or by their words."""

from collections.abc import Iterable

from inforce.core.claims import Claim, Kind, State
from inforce.core.conflicts import conflict_id
from inforce.core.errors import AlreadyRuledError, InforceError, NotFoundError
from inforce.core.event_bodies import Action, Pair
from inforce.core.results import CONFLICT_PREFIX, Conflict, as_conflict_id
from inforce.ledger.checkout import Checkout

_SHORTEST_PREFIX = 4


def find_claim(checkout: Checkout, given: str) -> Claim:
    """The one claim whose id starts like this. Those that this checkout no longer sees are searched last."""
    prefix = str(given).strip().lower()
    could_be_id = len(prefix) >= _SHORTEST_PREFIX and prefix.isascii() and prefix.isalnum()
    ids = checkout.store.records.claim_ids_starting(prefix) if could_be_id else []
    view = checkout.view()
    found = view.claims(ids) or view.everything().claims(ids)
    if not found:
        raise NotFoundError(f"There is no claim {given!r}; `inforce claims` lists their ids.")
    if len(found) > 1:
        raise InforceError(f"{given!r} is the start of {len(found)} claim ids; give more of it.")
    return found[0]


def conflicts_of(checkout: Checkout, claim_ids: Iterable[str]) -> list[Conflict]:
    """The open conflicts that any of these claims is in, oldest first."""
    wanted = {find_claim(checkout, given).id for given in claim_ids}
    if not wanted:
        return []
    return [each for each in checkout.view().conflicts() if any(claim.id in wanted for claim in each.claims)]


def find_conflict(checkout: Checkout, given: str) -> tuple[Conflict, list[Pair]]:
    """The open conflict, and its pairs. It is found by the id that any of those pairs would give it."""
    wanted = as_conflict_id(given)
    view = checkout.view()
    conflicts = view.conflicts_with_pairs(possible=True)
    open_ones = {conflict_id(pair): (conflict, pairs) for conflict, pairs in conflicts for pair in pairs}
    closings = {ruling.verdict.conflict: ruling for ruling in view.rulings.in_effect if ruling.verdict.conflict}
    known = {*open_ones, *closings, *map(conflict_id, checkout.store.records.pairs())}
    is_long_enough = len(wanted) >= len(CONFLICT_PREFIX) + _SHORTEST_PREFIX
    ids = [id for id in known if id.startswith(wanted)] if is_long_enough else []
    if len(ids) > 1:
        raise InforceError(f"{given!r} is the start of {len(ids)} conflict ids; give more of it.")
    if not ids:
        raise NotFoundError(f"There is no conflict {given!r}; `inforce conflicts` lists the open ones.")
    if ids[0] in open_ones:
        return open_ones[ids[0]]
    if ruling := closings.get(ids[0]):
        done = "dismissed" if ruling.verdict.action is Action.DISMISS else "resolved"
        raise AlreadyRuledError(
            f"Conflict {ids[0]} was already {done} by {ruling.actor}; `inforce show {ruling.verdict.claims[0]}` "
            "has the verdict."
        )
    raise AlreadyRuledError(f"Conflict {ids[0]} is already closed; `inforce conflicts` lists the open ones.")


def search_claims(
    checkout: Checkout, text: str = "", kind: Kind | None = None, state: State | None = None
) -> list[Claim]:
    """Claims in reading order, narrowed to those whose words or place have every word of the text."""
    claims = [claim for claim in checkout.view().all_claims(kind) if state in (None, claim.state)]
    return [claim for claim in claims if has_every_word(f"{claim.quote} {claim.statement} {claim.path or ''}", text)]


def has_every_word(text: str, query: str) -> bool:
    """Whether each word of the query is somewhere in the text, in any letter case. Part of a longer word counts."""
    folded = text.casefold()
    return all(word in folded for word in query.casefold().split())
