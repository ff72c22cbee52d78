"""The verdict that a motion comes to, in the record as it stands."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, replace
from typing import Any

from inforce.checks.attaching import checks_for, with_checks
from inforce.checks.validity import usable
from inforce.core.checks import Check, CheckKind
from inforce.core.claims import Claim, Kind, State, Wording
from inforce.core.conflicts import is_live
from inforce.core.copies import copy_key
from inforce.core.documents import LONGEST_QUOTE
from inforce.core.errors import InforceError, NotFoundError
from inforce.core.event_bodies import Action, Amendment, CorrectedNames, Succession, Verdict
from inforce.core.identity import fingerprint, short_id
from inforce.core.motions import Motion
from inforce.core.results import Conflict
from inforce.ledger.checkout import Checkout
from inforce.ledger.lookup import find_claim, find_conflict
from inforce.ledger.user_text import one_line
from inforce.ledger.view import View

_LONGEST_NAME = 200
_CAN_BE_JOINED = (Action.DISMISS, Action.SUPERSEDE, Action.ACCEPT, Action.REJECT, Action.RESOLVE)


def verdict_of(checkout: Checkout, motions: Sequence[Motion]) -> Verdict:
    """The one verdict that the motions make, which is undone in one step."""
    if not motions:
        raise InforceError("There is nothing to rule on; name a claim or a conflict.")
    if len(motions) > 1 and all(motion.action == Action.AMEND for motion in motions):
        return with_checks(checkout.view(), _amend_together(checkout, motions))
    verdicts = [_VERDICTS[Action(motion.action)](checkout, motion) for motion in motions]
    verdicts = [with_checks(checkout.view(), verdict) for verdict in verdicts]
    return verdicts[0] if len(verdicts) == 1 else _joined(checkout.view(), verdicts)


def _accept(checkout: Checkout, motion: Motion) -> Verdict:
    claim = find_claim(checkout, motion.id)
    view = checkout.view()
    checks = motion.checks and tuple(usable(replace(check, claim=claim.id)) for check in motion.checks)
    if checks is not None and claim.state is State.ACCEPTED:
        return Verdict(action=Action.ACCEPT, claims=(claim.id,), checks=checks)
    edited = view.claims(each for each in view.listing.edits if view.rulings.states.get(each) is State.ACCEPTED)
    confirmed = [old for old in edited if old.replaced_by == claim.id]
    return Verdict(
        action=Action.ACCEPT,
        claims=_ids([claim, *confirmed]),
        accepted=(claim.id,),
        superseded=_successions(confirmed, claim.id),
        checks=checks,
    )


def _reject(checkout: Checkout, motion: Motion) -> Verdict:
    ids = _ids(_with_copies(checkout, find_claim(checkout, motion.id)))
    return Verdict(action=Action.REJECT, claims=ids, rejected=ids)


def _supersede(checkout: Checkout, motion: Motion) -> Verdict:
    old, new = find_claim(checkout, motion.id), find_claim(checkout, motion.successor)
    if old.id == new.id:
        raise InforceError("A claim cannot supersede itself; name two different claims.")
    # The successor inherits an acceptance, and needs one if it would not otherwise stay in force.
    accepted = (new.id,) if old.state is State.ACCEPTED or new.state is not State.STANDING else ()
    return Verdict(
        action=Action.SUPERSEDE, claims=(old.id, new.id), accepted=accepted, superseded=_successions([old], new.id)
    )


def _resolve(checkout: Checkout, motion: Motion) -> Verdict:
    """Accept the kept claims and reject every copy of what disagrees with them. Their own copies stay as they are."""
    conflict, pairs = find_conflict(checkout, motion.id)
    wordings = {claim.id: copy_key(claim) for claim in conflict.claims}
    kept = {find_claim(checkout, claim).id for claim in motion.keep}
    if strays := sorted(kept.difference(wordings)):
        raise InforceError(f"Claim {strays[0]} is not part of {conflict.id}; keep any of {', '.join(wordings)}.")
    winning = {wordings[claim] for claim in kept}
    opposed = [(wordings[pair.a], wordings[pair.b]) for pair in pairs]
    opposed += [(other, one) for one, other in opposed]
    losing = {rival for wording, rival in opposed if wording in winning or not kept} - winning
    return Verdict(
        action=Action.RESOLVE,
        claims=tuple(wordings),
        accepted=tuple(claim for claim in wordings if claim in kept),
        rejected=tuple(claim for claim in wordings if wordings[claim] in losing),
        conflict=conflict.id,
    )


def _dismiss(checkout: Checkout, motion: Motion) -> Verdict:
    if Conflict.is_id(motion.id):
        conflict, _ = find_conflict(checkout, motion.id)
        ids = _ids(conflict.claims)
        return Verdict(action=Action.DISMISS, claims=ids, not_conflicts=(ids,), conflict=conflict.id)
    claim = find_claim(checkout, motion.id)
    ids = _ids(_with_copies(checkout, claim))
    if claim.kind is Kind.RENAME:
        return Verdict(action=Action.DISMISS, claims=ids, not_renames=ids)
    if claim.session is None:
        raise InforceError(
            f"Only a conflict, a rename or a session's decision can be dismissed, and {claim.id} is a sentence of "
            f"{claim.path}; reject or amend it."
        )
    return Verdict(action=Action.DISMISS, claims=ids, not_decisions=ids)


def _amend(checkout: Checkout, motion: Motion) -> Verdict:
    if motion.old or motion.new:
        return _amend_names(checkout, motion)
    return _amend_together(checkout, [motion])


def _amend_together(checkout: Checkout, motions: Sequence[Motion]) -> Verdict:
    """One new decision takes the place of all that the motions name."""
    if any(motion.old or motion.new or motion.text != motions[0].text for motion in motions):
        raise InforceError("Several ids can be amended at once only with one text; give the others one at a time.")
    conflicts = [find_conflict(checkout, motion.id)[0] for motion in motions if Conflict.is_id(motion.id)]
    named = [find_claim(checkout, motion.id) for motion in motions if not Conflict.is_id(motion.id)]
    groups = [*(conflict.claims for conflict in conflicts), *(_with_copies(checkout, claim) for claim in named)]
    replaced = {claim.id: claim for group in groups for claim in group}.values()
    wording = _wording(checkout, motions[0].text)
    claim = short_id(Action.AMEND, fingerprint(wording.quote), *sorted(_ids(replaced)))
    return Verdict(
        action=Action.AMEND,
        claims=(claim, *_ids(replaced)),
        accepted=(claim,),
        superseded=_successions(replaced, claim),
        conflict=conflicts[0].id if conflicts else None,
        amendment=Amendment(claim=claim, wording=wording, branch=checkout.branch),
    )


def _amend_names(checkout: Checkout, motion: Motion) -> Verdict:
    """The sentence keeps its id and its place, and is accepted as a rename of these names."""
    if motion.text:
        raise InforceError("Give the right decision or the right names, not both.")
    claim = find_claim(checkout, motion.id)
    old = one_line(motion.old or claim.old or "", "A name", _LONGEST_NAME)
    new = one_line(motion.new or claim.new or "", "A name", _LONGEST_NAME)
    if not (old and new) or old == new:
        raise InforceError("A rename needs an old name and a different new one; give both.")
    ids = _ids(_with_copies(checkout, claim))
    names = tuple(CorrectedNames(claim=each, old=old, new=new) for each in ids)
    return Verdict(action=Action.AMEND, claims=ids, accepted=(claim.id,), names=names)


def _pin_or_unpin(checkout: Checkout, motion: Motion) -> Verdict:
    return Verdict(action=Action(motion.action), claims=(find_claim(checkout, motion.id).id,))


def _ban(checkout: Checkout, motion: Motion) -> Verdict:
    claim = find_claim(checkout, motion.id)
    if claim.state is not State.ACCEPTED:
        raise InforceError(f"Only an accepted claim can ban a pattern; run `inforce accept {claim.id}` first.")
    paths = () if motion.glob is None else (motion.glob,)
    check = usable(Check(claim=claim.id, kind=CheckKind.PATTERN, pattern=motion.pattern, paths=paths))
    checks = tuple(dict.fromkeys([*checks_for(checkout.view().rulings, claim), check]))
    return Verdict(action=Action.BAN, claims=(claim.id,), pattern=check.pattern, glob=motion.glob, checks=checks)


def _undo(checkout: Checkout, motion: Motion) -> Verdict:
    in_effect = checkout.view().rulings.in_effect
    if motion.id:
        found = [ruling for ruling in in_effect if ruling.id.startswith(motion.id)]
        missing = f"no single verdict {motion.id!r}" if len(found) != 1 else ""
    else:
        found = [ruling for ruling in in_effect if ruling.actor == checkout.actor]
        missing = "" if found else f"no verdict of {checkout.actor}"
    if missing:
        raise NotFoundError(f"There is {missing} to undo; `inforce show CLAIM` lists a claim's verdicts.")
    return Verdict(action=Action.UNDO, claims=found[-1].verdict.claims, undoes=found[-1].id)


_VERDICTS: dict[Action, Callable[[Checkout, Motion], Verdict]] = {
    Action.ACCEPT: _accept,
    Action.REJECT: _reject,
    Action.SUPERSEDE: _supersede,
    Action.RESOLVE: _resolve,
    Action.DISMISS: _dismiss,
    Action.AMEND: _amend,
    Action.PIN: _pin_or_unpin,
    Action.UNPIN: _pin_or_unpin,
    Action.BAN: _ban,
    Action.UNDO: _undo,
}


def _joined(view: View, verdicts: Sequence[Verdict]) -> Verdict:
    actions = {verdict.action for verdict in verdicts}
    if alone := sorted(actions.difference(_CAN_BE_JOINED)):
        raise InforceError(f"Give {alone[0]} as a verdict of its own.")
    parts = [_as_part(verdict) for verdict in verdicts]
    lists: dict[str, Any] = {
        field.name: tuple(dict.fromkeys(item for part in parts for item in getattr(part, field.name)))
        for field in fields(Verdict)
        if isinstance(field.default, tuple) or field.name == "claims"
    }
    if any(part.checks is not None for part in parts):
        # The checks of a verdict replace those of every claim that it accepts, so a rename must name its own.
        silent = view.claims(claim for part in parts if part.checks is None for claim in part.accepted)
        kept = (check for claim in silent for check in checks_for(view.rulings, claim))
        lists["checks"] = (*(check for part in parts for check in part.checks or ()), *kept)
    action = next(action for action in _CAN_BE_JOINED if action in actions)
    joined = Verdict(action=Action.ACCEPT if action is Action.RESOLVE else action, **lists)
    ruled_out = {*joined.rejected, *joined.not_decisions, *joined.not_renames, *(s.earlier for s in joined.superseded)}
    if both := sorted(ruled_out.intersection(joined.accepted)):
        raise InforceError(f"That would rule both for and against claim {both[0]}; give the verdicts one at a time.")
    return joined


def _as_part(verdict: Verdict) -> Verdict:
    """The verdict in a form that means the same once it is joined with others."""
    if verdict.action is Action.RESOLVE and len(verdict.accepted) > 1:
        # As a resolution, the joined verdict would say that every claim that it keeps holds beside every other.
        verdict = replace(verdict, not_conflicts=(verdict.accepted,))
    if verdict.checks is not None and not verdict.accepted:
        # Joined checks belong to what the verdict accepts, so a claim whose checks change is accepted again.
        verdict = replace(verdict, accepted=verdict.claims)
    return verdict


def _with_copies(checkout: Checkout, claim: Claim) -> list[Claim]:
    """The claim, and the copies that would keep it in force: a rename's anywhere, a decision's in other sessions."""
    view = checkout.view()
    live = [copy for copy in view.copies(claim) if is_live(copy, view.as_of)]
    if claim.kind is Kind.RENAME:
        return [claim, *live]
    return [claim, *(copy for copy in live if copy.is_session_proposal and claim.session is not None)]


def _wording(checkout: Checkout, text: str) -> Wording:
    from inforce.renames.finding import renames_in

    quote = one_line(text, "A decision", LONGEST_QUOTE)
    if not quote:
        raise InforceError("The decision is empty; say in one sentence what is right.")
    if fingerprint(quote) in checkout.store.erasure().fingerprints:
        raise InforceError("That text was erased from this workspace, so it is not stored again; word it afresh.")
    for rename in renames_in(quote):
        return Wording(quote=quote, statement=quote, kind=Kind.RENAME, old=rename.old, new=rename.new)
    return Wording(quote=quote, statement=quote)


def _ids(claims: Iterable[Claim]) -> tuple[str, ...]:
    return tuple(claim.id for claim in claims)


def _successions(earlier: Iterable[Claim], later: str) -> tuple[Succession, ...]:
    return tuple(Succession(earlier=claim.id, later=later) for claim in earlier)
