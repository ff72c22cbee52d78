"""Find the other answers to a question, so that precedence can weigh them against the best."""

from collections.abc import Sequence

from inforce.ask.candidates import Candidate, distinct_sentences
from inforce.ask.confidence import AnswerThresholds, is_large
from inforce.ask.ranking import Ranking
from inforce.ask.relations import differ, same_value, surely_differ
from inforce.core.claims import Claim, Kind, State
from inforce.core.copies import copy_key
from inforce.language import scope
from inforce.ledger.periods import with_own_period
from inforce.ledger.view import View

_SEARCH_WIDTHS = (8, 32, 128)  # in wordings
_TAIL = 3  # the search widens for as long as one of its last few wordings still answers
_ALLOWANCE = 3.0  # so much less is asked of a claim that is known to oppose an answer, or that repeats one's value


def other_answers(best: Candidate, ranking: Ranking, thresholds: AnswerThresholds, view: View) -> list[Candidate]:
    """The candidates that answer about as well as the best, and those known to oppose one that does."""
    if not ranking.is_exhaustive:
        _read_look_alikes(best, ranking, thresholds, view)
    others = [each for each in ranking.ranked() if _could_rival(best, each)]
    rivals = [each for each in others if _is_rival(best, each, thresholds)]
    if is_large(ranking.size):
        rivals = [each for each in rivals if not _may_only_add(best, each)]
    sure = {each.sentence: each for each in (best, *rivals)}.values()
    doubtful = [each for each in others if each not in rivals and each.score > thresholds.rival - _ALLOWANCE]
    rivals += [each for each in doubtful if any(same_value(each, rival) for rival in sure if rival is not best)]
    rivals = _one_per_source([best, *rivals])[1:]
    opposed = ranking.read(_opponents([each.claim for each in (best, *rivals)], view))
    return rivals + [each for each in opposed if each.claim.path is None or _answers_too(best, each, thresholds)]


def _read_look_alikes(best: Candidate, ranking: Ranking, thresholds: AnswerThresholds, view: View) -> None:
    for most in _SEARCH_WIDTHS:
        wordings = {each.sentence: each for each in ranking.read(ranking.finder.resembling(best.sentence, most))}
        has_run_out = len(wordings) < most / 2
        tail = list(wordings.values())[-_TAIL:]
        if has_run_out or all(each.score < thresholds.rival for each in tail):
            break
    # A wording may have many copies, all ranked below sentences that merely look like the best.
    for each in distinct_sentences(each for each in ranking.ranked() if each.score > thresholds.rival):
        ranking.read(view.copies(each.claim))


def _could_rival(best: Candidate, other: Candidate) -> bool:
    only_introduces = other.sentence.endswith(":") and all(value.kind == "number" for value in other.values)
    return other is not best and not only_introduces and other.claim.kind not in (Kind.BACKGROUND, Kind.REJECTED_OPTION)


def _is_rival(best: Candidate, other: Candidate, thresholds: AnswerThresholds) -> bool:
    allowance = _ALLOWANCE if _is_successor(best.claim, other.claim) else 0.0
    if other.score < thresholds.rival - allowance:
        return False
    if best.values and not other.values and not differ(best, other):
        return False
    if other.score < thresholds.settle and _gives_another_kind_of_value(best, other):
        return False
    is_peer = other.score > best.score - thresholds.lead or other.claim.state is State.ACCEPTED
    return is_peer or same_value(best, other) or differ(best, other)


def _gives_another_kind_of_value(best: Candidate, other: Candidate) -> bool:
    """Whether their values share no kind, as with a weekday and a sum of money."""
    ours, theirs = ({value.kind for value in each.values if not value.bare} for each in (best, other))
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _may_only_add(best: Candidate, other: Candidate) -> bool:
    """Whether it differs from the best, but not surely. Among many pages, such an answer mostly adds to the first."""
    is_backed = other.claim.state is State.ACCEPTED or _is_successor(best.claim, other.claim)
    return not is_backed and differ(best, other) and not surely_differ(best, other)


def _answers_too(best: Candidate, opponent: Candidate, thresholds: AnswerThresholds) -> bool:
    """Whether an opponent answers the question as well. It may oppose some other part of the answer's sentence."""
    if best.values and not opponent.values:
        return False
    return opponent.score > min(thresholds.rival, best.score) - _ALLOWANCE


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


def _one_per_source(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Each source's first answer for each scope and period. Where it gives two, the scan for conflicts finds them."""
    first: dict[object, Candidate] = {}
    for each in candidates:
        claim = each.claim
        if claim.source is None or claim.replaced_by:
            first.setdefault(claim.id, each)
        else:
            dated_source = with_own_period(claim, each.sentence).source
            first.setdefault((dated_source, claim.state, scope.scope_of(claim)), each)
    return list(first.values())
