"""From clashes to supersessions, holds and conflicts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime

from inforce.core.claims import Claim, State
from inforce.core.clashes import COMPARED_COPIES, Clash
from inforce.core.copies import CopyKey, copy_key
from inforce.core.event_bodies import Pair
from inforce.core.identity import short_id
from inforce.core.precedence import Relations, weigh
from inforce.core.results import CONFLICT_PREFIX, Conflict, Label

Terms = Callable[[Claim], frozenset[str]]  # the words that carry a claim's meaning
WhyReplaced = Callable[[Claim, Claim], str]  # why the second takes the place of the first, or ""

PAGES_DIFFER = "the pages differ on "  # opens a reason that names its subject
_NEVER = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Disagreements:
    changed: dict[str, Claim]  # the claims that the clashes hold or supersede, as they now stand
    open: list[Clash]


def is_live(claim: Claim, as_of: date) -> bool:
    """Whether it is in force on that day, or would be but for a hold."""
    if claim.state not in (State.STANDING, State.ACCEPTED) and not claim.is_session_proposal:
        return False
    source = claim.source
    return source is None or (source.effective or date.min) <= as_of <= (source.expires or date.max)


def disagreements(clashes: Sequence[Clash], as_of: date, why_replaced: WhyReplaced) -> Disagreements:
    changed: dict[str, Claim] = {}
    successions = (found for clash in clashes for found in _successions(clash, as_of, why_replaced))
    for earlier, later, caveat in sorted(successions, key=lambda succession: _age(succession[1])):
        changed[earlier.id] = replace(earlier, state=State.SUPERSEDED, replaced_by=later.id, caveat=caveat)
    remaining = (clash.among(lambda claim: claim.id not in changed and is_live(claim, as_of)) for clash in clashes)
    still_open = [clash for clash in remaining if clash]
    disputed = (claim for clash in still_open for claim in clash.claims)
    changed |= {claim.id: replace(claim, held=True) for claim in disputed if claim.is_session_proposal}
    return Disagreements(changed, still_open)


def group(clashes: Iterable[Clash], terms: Terms) -> list[list[Clash]]:
    """The clashes of each conflict, oldest first within and across the lists.

    The oldest clash founds a conflict and gives it its subject. Another joins by what it has in common with that
    one, never by way of a third.
    """
    waiting = dict(enumerate(sorted(clashes, key=_seniority)))
    leads = {number: _side_leads(clash) for number, clash in waiting.items()}
    opposed = set(map(frozenset, leads.values()))
    touching = defaultdict(list)
    for number, wordings in leads.items():
        for wording in wordings:
            touching[wording].append(number)

    def shares_subject(founder: int, number: int) -> bool:
        (shared,) = leads[founder].keys() & leads[number].keys()
        outer = {wording: claim for wording, claim in (leads[founder] | leads[number]).items() if wording != shared}
        first, second = outer.values()
        return frozenset(outer) in opposed or _dispute_one_thing(leads[founder][shared], first, second, terms)

    def near(members: Iterable[int]) -> set[int]:
        wordings = {wording for member in members for wording in leads[member]}
        return {number for wording in wordings for number in touching[wording] if number in waiting}

    groups = []
    while waiting:
        founder = next(iter(waiting))
        members = {founder} | {number for number in near([founder]) - {founder} if shares_subject(founder, number)}
        reason = waiting[founder].stored[0].reason
        if reason.startswith(PAGES_DIFFER):
            members = {number for number, clash in waiting.items() if clash.stored[0].reason == reason}
        # One decision is one question for a person, however many sentences of the documents it goes against.
        decisions = {_decision_against_documents(waiting[member]) for member in members} - {None}
        members |= {number for number in near(members) if _decision_against_documents(waiting[number]) in decisions}
        inside = {wording for member in members for wording in leads[member]}
        members |= {number for number in near(members) if leads[number].keys() <= inside}
        groups.append([waiting.pop(number) for number in sorted(members)])
    return groups


def conflict_of(
    clashes: Sequence[Clash], current: Callable[[Claim], Claim], as_of: date, terms: Terms
) -> tuple[Conflict, list[Pair]]:
    """The conflict and its pairs, oldest first. ``current`` gives a claim with its hold."""
    claims = {claim.id: current(claim) for clash in clashes for claim in clash.claims}

    def opened(pair: Pair) -> datetime:
        return max(claims[pair.a].recorded or _NEVER, claims[pair.b].recorded or _NEVER)

    pairs = sorted((pair for clash in clashes for pair in clash.pairs()), key=lambda p: (opened(p), p.a, p.b))
    members = sorted(claims.values(), key=_age)
    conflict = Conflict(
        id=conflict_id(pairs[0]),
        claims=members,
        governing=_governing(members, clashes, as_of, terms),
        reason=pairs[0].reason,
        possible=pairs[0].label is Label.POSSIBLE,
        opened=opened(pairs[0]),
    )
    return conflict, pairs


def conflict_id(pair: Pair) -> str:
    """The id of the conflict whose oldest pair this is. It stays the same while copies join."""
    return CONFLICT_PREFIX + short_id(pair.a, pair.b, length=8)


def _successions(clash: Clash, as_of: date, why_replaced: WhyReplaced) -> Iterator[tuple[Claim, Claim, str]]:
    """Each claim of the clash that gives way to a rival with no verdict, with that rival and the reason."""
    for side, rivals in ((clash.one, clash.other), (clash.other, clash.one)):
        by_origin, by_author = defaultdict(list), defaultdict(list)
        for rival in sorted(rivals, key=_age):
            by_origin[rival.session, rival.path].append(rival)
            by_author[rival.author].append(rival)
        for earlier in (claim for claim in side if is_live(claim, as_of)):
            if earlier.is_session_proposal:
                candidates = [*by_origin[earlier.session, None], *by_author[earlier.author][-COMPARED_COPIES:]]
            else:
                successors = earlier.source.partly_superseded_by if earlier.source else ()
                candidates = [rival for path in successors for rival in by_origin[None, path]]
            for later in candidates:
                if why := why_replaced(earlier, later):
                    yield earlier, later, why


def _side_leads(clash: Clash) -> dict[CopyKey, Claim]:
    """The first claim of each side, by its wording."""
    return {copy_key(side[0]): side[0] for side in (clash.one, clash.other)}


def _dispute_one_thing(disputed: Claim, first: Claim, second: Claim, terms: Terms) -> bool:
    """Whether two claims go against the same part of a third, to judge by the words that each shares with it."""
    smaller, larger = sorted((terms(disputed) & terms(first), terms(disputed) & terms(second)), key=len)
    if smaller and smaller <= larger:
        return True
    share_a_value = bool((terms(first) & terms(second)) - terms(disputed))
    return share_a_value and 2 * len(smaller & larger) > len(smaller)


def _decision_against_documents(clash: Clash) -> CopyKey | None:
    """The wording of the sessions' side, if only documents are on the other."""
    decided = [side for side in (clash.one, clash.other) if any(claim.session is not None for claim in side)]
    is_proposal = len(decided) == 1 and any(claim.is_session_proposal for claim in decided[0])
    return copy_key(decided[0][0]) if is_proposal else None


def _governing(members: Sequence[Claim], clashes: Sequence[Clash], as_of: date, terms: Terms) -> Claim | None:
    """The winner by precedence. Among equals, the rule that is closest in its words to what is held."""
    keys = {claim.id: copy_key(claim) for claim in members}
    opposed = {frozenset(_side_leads(clash)) for clash in clashes}
    held_terms = frozenset(term for claim in members if claim.held for term in terms(claim))
    distinct = {
        (keys[claim.id], claim.state, claim.held, claim.authority, claim.source and claim.source.effective): claim
        for claim in sorted(members, key=lambda claim: (claim.place, claim.id), reverse=True)
    }
    relations = Relations(
        disagree=lambda a, b: frozenset((keys[a.id], keys[b.id])) in opposed,
        fit=lambda claim: claim.is_rule + len(terms(claim) & held_terms) / (len(terms(claim) | held_terms) + 1),
    )
    return weigh(distinct.values(), relations, as_of).governing


def _seniority(clash: Clash) -> list[tuple[datetime, str, int, str]]:
    """A key that sorts clashes by when they arose, which is when the later side was first said."""
    return sorted((min(map(_age, side)) for side in (clash.one, clash.other)), reverse=True)


def _age(claim: Claim) -> tuple[datetime, str, int, str]:
    return claim.recorded or _NEVER, claim.path or "", claim.line or 0, claim.id
