"""People's verdicts. Each is checked and recorded under the workspace's lock, so two cannot cross."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from inforce import team
from inforce.core.bodies import Action, Succession, Verdict
from inforce.core.claims import Claim, State
from inforce.core.errors import InforceError, NotFoundError
from inforce.core.events import Event, EventKind
from inforce.core.rulings import Ruling
from inforce.ledger.checkout import Checkout
from inforce.ledger.lookup import find_claim, find_conflict
from inforce.ledger.typed import LONGEST_REASON, one_line

_LONGEST_PATTERN = 200


def accept(checkout: Checkout, claim_id: str, reason: str = "") -> Ruling:
    def verdict() -> Verdict:
        claim = find_claim(checkout, claim_id)
        confirmed = _edits_confirmed_by(checkout, claim)
        concerned = (claim.id, *(edit.earlier for edit in confirmed))
        return Verdict(action=Action.ACCEPT, claims=concerned, accepted=(claim.id,), superseded=confirmed)

    return _give(checkout, verdict, reason)


def reject(checkout: Checkout, claim_id: str, reason: str = "") -> Ruling:
    def verdict() -> Verdict:
        ids = (find_claim(checkout, claim_id).id,)
        return Verdict(action=Action.REJECT, claims=ids, rejected=ids)

    return _give(checkout, verdict, reason)


def supersede(checkout: Checkout, old_id: str, new_id: str, reason: str = "") -> Ruling:
    def verdict() -> Verdict:
        old, new = find_claim(checkout, old_id), find_claim(checkout, new_id)
        if old.id == new.id:
            raise InforceError("A claim cannot supersede itself; name two different claims.")
        # The successor inherits an acceptance, and needs one if it would not otherwise stay in force.
        accepted = (new.id,) if old.state is State.ACCEPTED or new.state is not State.STANDING else ()
        step = Succession(earlier=old.id, later=new.id)
        return Verdict(action=Action.SUPERSEDE, claims=(old.id, new.id), accepted=accepted, superseded=(step,))

    return _give(checkout, verdict, reason)


def resolve(checkout: Checkout, conflict_id: str, keep: Iterable[str], reason: str = "") -> Ruling:
    """Accept the kept claims and reject those that disagree with them. A copy of a kept claim is left as it is."""
    keeping = list(keep)

    def verdict() -> Verdict:
        conflict, pairs = find_conflict(checkout, conflict_id)
        members = tuple(claim.id for claim in conflict.claims)
        kept = {find_claim(checkout, claim).id for claim in keeping}
        if strays := sorted(kept.difference(members)):
            raise InforceError(f"Claim {strays[0]} is not part of {conflict.id}; keep any of {', '.join(members)}.")
        opposed = {y for pair in pairs for x, y in ((pair.a, pair.b), (pair.b, pair.a)) if x in kept}
        losers = opposed - kept if kept else set(members)
        accepted, rejected = (tuple(claim for claim in members if claim in chosen) for chosen in (kept, losers))
        return Verdict(
            action=Action.RESOLVE, claims=members, accepted=accepted, rejected=rejected, conflict=conflict.id
        )

    return _give(checkout, verdict, reason)


def pin(checkout: Checkout, claim_id: str) -> Ruling:
    return _give(checkout, lambda: Verdict(action=Action.PIN, claims=(find_claim(checkout, claim_id).id,)))


def unpin(checkout: Checkout, claim_id: str) -> Ruling:
    return _give(checkout, lambda: Verdict(action=Action.UNPIN, claims=(find_claim(checkout, claim_id).id,)))


def ban(checkout: Checkout, claim_id: str, pattern: str, glob: str | None = None, reason: str = "") -> Ruling:
    """Have the write guard enforce an accepted claim, by a regular expression that must not be written."""

    def verdict() -> Verdict:
        claim = find_claim(checkout, claim_id)
        if claim.state is not State.ACCEPTED:
            raise InforceError(f"Only an accepted claim can ban a pattern; run `inforce accept {claim.id}` first.")
        return Verdict(action=Action.BAN, claims=(claim.id,), pattern=_usable(pattern), glob=glob)

    return _give(checkout, verdict, reason)


def undo(checkout: Checkout, ruling_id: str | None = None) -> Ruling:
    """Take back one verdict, by default this person's latest. Returns the verdict that was taken back."""
    undone = []

    def verdict() -> Verdict:
        standing = checkout.view().rulings.in_effect
        found = [r for r in standing if (r.id.startswith(ruling_id) if ruling_id else r.actor == checkout.actor)]
        if not found or (ruling_id and len(found) > 1):
            which = f"no single verdict {ruling_id!r}" if ruling_id else f"no verdict of {checkout.actor}"
            raise NotFoundError(f"There is {which} to undo; `inforce show CLAIM` lists a claim's verdicts.")
        undone.append(found[-1])
        return Verdict(action=Action.UNDO, claims=found[-1].verdict.claims, undoes=found[-1].id)

    _give(checkout, verdict)
    return undone[-1]


def _give(checkout: Checkout, make: Callable[[], Verdict], reason: str = "") -> Ruling:
    reason = one_line(reason, "A reason", LONGEST_REASON)

    def ruled() -> Event:
        verdict = replace(make(), reason=reason)
        # Verdicts fold in the order of time, so a slow clock must not put this one before those that it has seen.
        seen = [ruling.time + timedelta(microseconds=1) for ruling in checkout.view().rulings.in_effect[-1:]]
        return checkout.event(EventKind.RULED, verdict, max([datetime.now(UTC), *seen]))

    if checkout.joined:
        return Ruling.of(team.rule(checkout, ruled))
    with checkout.store.transaction():
        checkout.store.append([event := ruled()])
    checkout.announce()
    return Ruling.of(event)


def _edits_confirmed_by(checkout: Checkout, new: Claim) -> tuple[Succession, ...]:
    view = checkout.view()
    accepted = (claim for claim in view.listing.edits if view.rulings.states.get(claim) is State.ACCEPTED)
    return tuple(Succession(earlier=old.id, later=new.id) for old in view.claims(accepted) if old.replaced_by == new.id)


def _usable(pattern: str) -> str:
    try:
        if len(pattern) > _LONGEST_PATTERN or re.compile(pattern).match(""):
            raise InforceError(f"A pattern must match something and have at most {_LONGEST_PATTERN} characters.")
    except re.error as error:
        raise InforceError(
            f"The pattern is not a regular expression ({error}); escape its special characters."
        ) from None
    return pattern
