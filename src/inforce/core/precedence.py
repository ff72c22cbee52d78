"""Which of several answers to one question is in force. The order and the number of copies change nothing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import combinations

from inforce.core.claims import Claim, State
from inforce.core.results import Answer, Outcome, PrecedenceStep
from inforce.core.sources import Authority, Status

Relation = Callable[[Claim, Claim], bool]
Loss = tuple[PrecedenceStep | None, str]  # the rule that removed a claim, and why in words

HELD = "held until its conflict is resolved"
TIED = "tied: no rule ranks it above the other"
_AUTHORITY_NAMES = {Authority.POLICY: "policy", Authority.GUIDANCE: "guidance", Authority.INFORMAL: "informal text"}


def _never(_one: Claim, _other: Claim) -> bool:
    return False


@dataclass(frozen=True, slots=True)
class Relations:
    """What the claims mean to each other, which only a reader of their words can say."""

    disagree: Relation
    narrower: Relation = _never  # the first covers only part of what the second covers
    excepts: Relation = _never  # the first is an exception to the second
    fit: Callable[[Claim], float] = lambda _claim: 0.0  # chooses among equals that agree


def weigh(claims: Iterable[Claim], relations: Relations, as_of: date) -> Answer:
    """The answer that the claims come to. Each must answer the same question, and cover the scope that it asks."""
    ranked = sorted({claim.id: claim for claim in claims}.values(), key=lambda claim: _rank(claim, relations))
    losses = {claim.id: loss for claim in ranked if (loss := _set_aside(claim, as_of))}
    left = [claim for claim in ranked if claim.id not in losses]
    for step in _STEPS:
        if _agree(left, relations):
            break
        lost = dict(step(left, relations))
        if len(lost) < len(left):  # a circle of supersessions or exceptions decides nothing
            losses |= lost
            left = [claim for claim in left if claim.id not in lost]
    if left and _agree(left, relations):
        return _settled(left, ranked, losses, relations)
    return _unsettled(left, ranked, losses, relations)


def why_not_in_force(claim: Claim, as_of: date) -> str | None:
    loss = _set_aside(claim, as_of)
    return loss[1] if loss else None


def _set_aside(claim: Claim, as_of: date) -> Loss | None:
    source = claim.source
    if claim.state == State.REJECTED:
        if source and source.rejected:
            return None, "considered and rejected"
        return PrecedenceStep.VERDICT, claim.caveat or "rejected"
    if source and source.expires and source.expires < as_of:
        return PrecedenceStep.DATE, f"expired after {source.expires}"
    if claim.state == State.SUPERSEDED:
        successor = source.superseded_by if source else None
        return PrecedenceStep.SUPERSESSION, f"superseded by {successor}" if successor else claim.caveat or "superseded"
    if claim.state == State.PROPOSED and source and source.status == Status.PROPOSED:
        return None, "a draft, not yet adopted"
    if source and source.effective and source.effective > as_of:
        return PrecedenceStep.DATE, f"not in force until {source.effective}"
    return (None, HELD) if claim.held else None


def _by_replacement(left: Sequence[Claim], relations: Relations) -> Iterator[tuple[str, Loss]]:
    """Only people change verdicts, so an accepted claim outlasts its source's partial supersession."""
    for claim in left:
        successors = claim.source.partly_superseded_by if claim.source and claim.state != State.ACCEPTED else ()
        for other in left if successors else ():
            if other.path in successors and relations.disagree(claim, other):
                yield claim.id, (PrecedenceStep.SUPERSESSION, f"this part is superseded by {other.path}")
                break


def _by_exception(left: Sequence[Claim], relations: Relations) -> Iterator[tuple[str, Loss]]:
    for default in left:
        strong = (claim for claim in left if claim.authority.rank >= default.authority.rank and claim is not default)
        if any(relations.excepts(claim, default) and relations.disagree(claim, default) for claim in strong):
            yield default.id, (PrecedenceStep.SCOPE, "the default, and an exception covers this question")


def _by_verdict(left: Sequence[Claim], _relations: Relations) -> Iterator[tuple[str, Loss]]:
    accepted = [claim for claim in left if claim.state == State.ACCEPTED]
    edits = {claim.replaced_by for claim in accepted}
    for claim in left if accepted else ():
        if claim.state != State.ACCEPTED:
            edited = claim.id in edits
            why = "an edit of the accepted text, not yet confirmed" if edited else "a person accepted another claim"
            yield claim.id, (PrecedenceStep.VERDICT, why)


def _by_authority(left: Sequence[Claim], _relations: Relations) -> Iterator[tuple[str, Loss]]:
    highest = max((claim.authority for claim in left), key=lambda authority: authority.rank)
    for claim in left:
        if claim.authority != highest:
            why = f"{_AUTHORITY_NAMES[claim.authority]}, outranked by {_AUTHORITY_NAMES[highest]}"
            yield claim.id, (PrecedenceStep.AUTHORITY, why)


def _by_scope(left: Sequence[Claim], relations: Relations) -> Iterator[tuple[str, Loss]]:
    for claim in left:
        if any(relations.narrower(other, claim) for other in left):
            yield claim.id, (PrecedenceStep.SCOPE, "the wider rule, and a narrower one covers this question")


def _by_date(left: Sequence[Claim], _relations: Relations) -> Iterator[tuple[str, Loss]]:
    dates = {claim.id: day for claim in left if (day := _stated_date(claim))}
    if len(dates) == len(left):
        latest = max(dates.values())
        for claim_id, day in dates.items():
            if day < latest:
                yield claim_id, (PrecedenceStep.DATE, f"took effect on {day}, and a later rule on {latest}")


_STEPS = (_by_replacement, _by_exception, _by_verdict, _by_authority, _by_scope, _by_date)


def _stated_date(claim: Claim) -> date | None:
    """The day on which its source took effect. None for informal text, among which recency never decides."""
    return claim.source.effective if claim.source and claim.authority != Authority.INFORMAL else None


def _rank(claim: Claim, relations: Relations) -> tuple[bool, int, int, float, str, str]:
    day = _stated_date(claim) or date.min
    accepted = claim.state == State.ACCEPTED
    return not accepted, -claim.authority.rank, -day.toordinal(), -relations.fit(claim), claim.place, claim.id


def _agree(claims: Sequence[Claim], relations: Relations) -> bool:
    return not any(relations.disagree(one, other) for one, other in combinations(claims, 2))


def _settled(left: Sequence[Claim], ranked: Sequence[Claim], losses: dict[str, Loss], relations: Relations) -> Answer:
    best_rank = left[0].state == State.ACCEPTED, left[0].authority
    peers = [claim for claim in left if (claim.state == State.ACCEPTED, claim.authority) == best_rank]
    governing = next((c for c in peers if not any(relations.narrower(other, c) for other in peers)), left[0])
    dissent = [claim for claim in ranked if claim.id in losses and relations.disagree(claim, governing)]
    dissenting = {claim.id for claim in dissent}
    # Losses are kept in the order of the steps, so the last rule among them is the one that settled the matter.
    rules = [rule for claim_id, (rule, _) in losses.items() if rule and claim_id in dissenting]
    return Answer(
        status=Outcome.SETTLED,
        governing=governing,
        rule=rules[-1] if rules else _rule_over(governing, dissent),
        dissent=dissent,
        reasons={claim.id: losses[claim.id][1] for claim in dissent},
    )


def _rule_over(governing: Claim, dissent: Sequence[Claim]) -> PrecedenceStep:
    """The rule to name when all the dissent is held, draft or never adopted."""
    if dissent and governing.state == State.ACCEPTED:
        return PrecedenceStep.VERDICT
    outranked = any(claim.authority.rank < governing.authority.rank for claim in dissent)
    return PrecedenceStep.AUTHORITY if outranked else PrecedenceStep.UNCONTESTED


def _unsettled(left: Sequence[Claim], ranked: Sequence[Claim], losses: dict[str, Loss], relations: Relations) -> Answer:
    tied = list(left) or [claim for claim in ranked if losses[claim.id][1] == HELD]
    others = [c for c in ranked if c not in tied and all(relations.disagree(c, side) for side in tied)]
    dissent = [*tied, *others]
    return Answer(
        status=Outcome.CONTESTED if tied else Outcome.UNKNOWN,
        dissent=dissent,
        reasons={claim.id: losses[claim.id][1] if claim.id in losses else TIED for claim in dissent},
    )
