"""From pairs of claims that disagree to supersessions, holds and conflicts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime

from inforce.core.bodies import Pair
from inforce.core.claims import Claim, State
from inforce.core.identity import short_id
from inforce.core.precedence import governing_of
from inforce.core.results import Conflict, Label

_NEVER = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Disagreements:
    changed: dict[str, Claim]  # the claims that the pairs hold or supersede, as they now stand
    open: list[Pair]


def is_live(claim: Claim, as_of: date) -> bool:
    """In force on that day, or would be but for a hold."""
    if claim.state not in (State.STANDING, State.ACCEPTED) and not claim.is_session_proposal:
        return False
    source = claim.source
    return source is None or (source.effective or as_of) <= as_of <= (source.expires or as_of)


def weigh(
    pairs: Iterable[Pair], claims: Mapping[str, Claim], as_of: date, coexist: Callable[[Claim, Claim], bool]
) -> Disagreements:
    live = live_pairs(pairs, claims, as_of, coexist)
    changed: dict[str, Claim] = {}
    directed = [(claims[x], claims[y]) for pair in live for x, y in ((pair.a, pair.b), (pair.b, pair.a))]
    for earlier, later in sorted(directed, key=lambda both: _age(both[1])):
        if caveat := _why_replaced(earlier, later):
            changed[earlier.id] = replace(earlier, state=State.SUPERSEDED, replaced_by=later.id, caveat=caveat)
    still_open = [pair for pair in live if pair.a not in changed and pair.b not in changed]
    for claim in (claims[side] for side in sides(still_open)):
        if claim.is_session_proposal:
            changed[claim.id] = replace(claim, held=True)
    return Disagreements(changed, still_open)


def live_pairs(
    pairs: Iterable[Pair], claims: Mapping[str, Claim], as_of: date, coexist: Callable[[Claim, Claim], bool]
) -> list[Pair]:
    live = {claim.id for claim in claims.values() if is_live(claim, as_of)}
    return [p for p in pairs if p.a in live and p.b in live and not coexist(claims[p.a], claims[p.b])]


def group(pairs: Sequence[Pair], claims: Mapping[str, Claim]) -> list[list[Pair]]:
    """One list for each disagreement, however many copies repeat it. Oldest first, within and across lists."""
    leader: dict[str, str] = {}

    def leader_of(claim: str) -> str:
        while (above := leader.setdefault(claim, claim)) != claim:
            leader[claim] = leader[above]
            claim = above
        return claim

    for pair in pairs:
        leader[leader_of(pair.a)] = leader_of(pair.b)
    groups = defaultdict(list)
    for pair in sorted(pairs, key=lambda pair: (_opened_at(pair, claims), pair.a, pair.b)):
        groups[leader_of(pair.a)].append(pair)
    return list(groups.values())


def sides(pairs: Iterable[Pair]) -> list[str]:
    return list(dict.fromkeys(side for pair in pairs for side in (pair.a, pair.b)))


def conflict_of(pairs: Sequence[Pair], claims: Mapping[str, Claim], as_of: date) -> Conflict:
    members = sorted((claims[side] for side in sides(pairs)), key=_age)
    opposed = {frozenset((pair.a, pair.b)) for pair in pairs}
    return Conflict(
        id=conflict_id(pairs[0]),
        claims=members,
        governing=governing_of(members, lambda a, b: {a.id, b.id} in opposed, as_of),
        reason=pairs[0].reason,
        possible=pairs[0].label is Label.POSSIBLE,
        opened=_opened_at(pairs[0], claims),
    )


def conflict_id(pair: Pair) -> str:
    """A conflict takes its id from its oldest pair, so it keeps the id while copies join."""
    return "c-" + short_id(pair.a, pair.b, length=8)


def _opened_at(pair: Pair, claims: Mapping[str, Claim]) -> datetime:
    return max(claims[pair.a].recorded or _NEVER, claims[pair.b].recorded or _NEVER)


def _age(claim: Claim) -> tuple[datetime, str, int, str]:
    return claim.recorded or _NEVER, claim.path or "", claim.line or 0, claim.id


def _why_replaced(earlier: Claim, later: Claim) -> str:
    if earlier.is_session_proposal:
        same_session = earlier.session == later.session and bool(earlier.session or earlier.author == later.author)
        if same_session and _age(earlier) < _age(later):
            return "replaced by a later decision in the same session"
    elif earlier.state is State.STANDING and earlier.source and later.path in earlier.source.partly_superseded_by:
        return f"superseded by {later.path}, which replaces this part of the record"
    return ""
