"""Find the other answers to a question, so that precedence can weigh them against the best."""

from collections.abc import Sequence

from inforce.ask.candidates import Candidate, one_of_each
from inforce.ask.confidence import Thresholds, is_large
from inforce.ask.ranking import Ranking
from inforce.ask.relations import differ, same_value, surely_differ
from inforce.core.claims import Claim, Kind, State
from inforce.core.copies import copy_key
from inforce.language import scope
from inforce.ledger.periods import with_own_period
from inforce.ledger.view import View

_WORDINGS = (8, 32, 128)  # the search widens for as long as its last wordings still answer
_TAIL = 3
_LINKED = 3.0  # so much less is asked of a claim that is known to oppose an answer, or that repeats one's value


def other_answers(best: Candidate, ranking: Ranking, thresholds: Thresholds, view: View) -> list[Candidate]:
    if not ranking.is_exhaustive:
        _read_look_alikes(best, ranking, thresholds, view)
    others = [each for each in ranking.ranked() if _could_rival(best, each)]
    rivals = [each for each in others if _is_rival(best, each, thresholds)]
    if is_large(ranking.size):
        rivals = [each for each in rivals if not _may_only_add(best, each)]
    sure = {each.sentence: each for each in (best, *rivals)}.values()
    doubtful = [each for each in others if each not in rivals and each.score > thresholds.rival - _LINKED]
    rivals += [each for each in doubtful if any(same_value(each, rival) for rival in sure if rival is not best)]
    rivals = _one_for_each_voice([best, *rivals])[1:]
    opposed = ranking.read(_opponents([each.claim for each in (best, *rivals)], view))
    return rivals + [each for each in opposed if each.claim.path is None or _is_close(best, each, thresholds)]


def _read_look_alikes(best: Candidate, ranking: Ranking, thresholds: Thresholds, view: View) -> None:
    for most in _WORDINGS:
        wordings = {each.sentence: each for each in ranking.read(ranking.finder.resembling(best.sentence, most))}
        if len(wordings) * 2 < most or all(each.score < thresholds.rival for each in [*wordings.values()][-_TAIL:]):
            break
    # A wording may have many copies, all ranked below sentences that merely look like the best.
    for each in one_of_each(each for each in ranking.ranked() if each.score > thresholds.rival):
        ranking.read(view.copies(each.claim))


def _could_rival(best: Candidate, other: Candidate) -> bool:
    only_introduces = other.sentence.endswith(":") and all(value.kind == "number" for value in other.values)
    return other is not best and not only_introduces and other.claim.kind not in (Kind.BACKGROUND, Kind.REJECTED_OPTION)


def _is_rival(best: Candidate, other: Candidate, thresholds: Thresholds) -> bool:
    if other.score < thresholds.rival - _LINKED * _is_successor(best.claim, other.claim):
        return False
    if best.values and not other.values and not differ(best, other):
        return False
    if other.score < thresholds.settle and _gives_another_kind_of_value(best, other):
        return False
    is_peer = other.score > best.score - thresholds.lead or other.claim.state is State.ACCEPTED
    return is_peer or same_value(best, other) or differ(best, other)


def _gives_another_kind_of_value(best: Candidate, other: Candidate) -> bool:
    """As a weekday is, beside a sum of money."""
    ours, theirs = ({value.kind for value in each.values if not value.bare} for each in (best, other))
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _may_only_add(best: Candidate, other: Candidate) -> bool:
    """Among many pages, a second answer in other words mostly adds to the first."""
    is_backed = other.claim.state is State.ACCEPTED or _is_successor(best.claim, other.claim)
    return not is_backed and differ(best, other) and not surely_differ(best, other)


def _is_close(best: Candidate, opponent: Candidate, thresholds: Thresholds) -> bool:
    """It may oppose some other part of the answer's sentence."""
    return bool(opponent.values or not best.values) and opponent.score > min(thresholds.rival, best.score) - _LINKED


def _is_successor(one: Claim, other: Claim) -> bool:
    """Whether either one's source replaces the other's, and so is likely to answer what that did."""
    return any(
        earlier.source and later.path in (earlier.source.superseded_by, *earlier.source.partly_superseded_by)
        for earlier, later in ((one, other), (other, one))
        if later.path
    )


def _opponents(claims: Sequence[Claim], view: View) -> list[Claim]:
    """The other sides of their conflicts, supersessions and edits, however those are worded."""
    keys = set(map(copy_key, claims))
    conflicts = [conflict for conflict in view.conflicts() if not keys.isdisjoint(map(copy_key, conflict.claims))]
    sides = [side for conflict in conflicts for side in conflict.claims if copy_key(side) not in keys]
    return [*sides, *view.claims(claim.replaced_by for claim in claims if claim.replaced_by)]


def _one_for_each_voice(candidates: Sequence[Candidate]) -> list[Candidate]:
    """A source gives one answer for each scope and period. Where it gives two, the scan for conflicts finds them."""
    first: dict[object, Candidate] = {}
    for each in candidates:
        claim = each.claim
        voice = with_own_period(claim, each.sentence).source, claim.state, scope.scope_of(claim)
        first.setdefault(claim.id if claim.source is None or claim.replaced_by else voice, each)
    return list(first.values())
