"""Answer a question with the claim in force, the rule that chose it and whatever disagrees."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from inforce.ask import names, notes
from inforce.ask.clocks import as_day, as_moment
from inforce.ask.coverage import covering
from inforce.ask.evidence import Candidate
from inforce.ask.periods import with_own_period
from inforce.ask.question import Question, read_question, weighted
from inforce.ask.relations import relations_among
from inforce.ask.rivals import is_close
from inforce.ask.search import Finder
from inforce.core.claims import Claim, Kind, State
from inforce.core.errors import InforceError
from inforce.core.precedence import weigh, why_not_in_force
from inforce.core.results import Answer, Outcome
from inforce.ledger.checkout import Checkout
from inforce.ledger.view import View

LONGEST_QUESTION = 2000
_MOST_RELATED = 5
_LEAST_RELATED, _LEAST_UNSAID = -7.0, -3.0  # the second for a sentence with none of the question's words
_MOST_ATTEMPTS = 3
_COVERS_SUBJECT = 0.75


@dataclass(frozen=True, slots=True)
class _Weighed:
    answer: Answer
    elsewhere: list[Claim]  # in force, but for a scope that the question does not name


def ask(
    checkout: Checkout,
    question: str,
    as_of: date | str | None = None,
    known_at: date | str | None = None,
    scope: str | None = None,
) -> Answer:
    _refuse_unaskable(question, scope or "")
    view = checkout.view(as_day(as_of), as_moment(known_at))
    search = checkout.store.search
    renames = view.all_claims(Kind.RENAME)
    chain = names.renames_named_in(question, renames)
    asked = read_question(question, scope or "")
    is_about_name = bool(chain) and names.is_about_name(asked, chain)
    asked = names.by_every_name(asked, [rename for rename in chain if not why_not_in_force(rename, view.as_of)])
    asked = weighted(asked, search.frequencies, search.size())
    finder = Finder(search, view, asked)
    ranked = finder.ranked() if asked.topics else []
    if not is_about_name and ranked and ranked[0].score > 0 and not asked.wanted.certain:
        named = names.renames_named_in(ranked[0].sentence, renames)
        if named and names.takes_position(ranked[0].claim, named):
            is_about_name, chain = True, named
    if is_about_name:
        weighed, chain = _Weighed(names.answer_on_name(search, view, chain), []), []
    else:
        weighed = _best_in_force(asked, ranked, finder, view)
    return _annotated(weighed, asked, ranked, chain, view)


def _refuse_unaskable(question: str, scope: str) -> None:
    if not isinstance(question, str) or not question.strip():
        raise InforceError('The question is empty; ask something like "How long do we keep logs?".')
    if len(question) + len(scope) > LONGEST_QUESTION:
        raise InforceError(f"The question is over {LONGEST_QUESTION:,} characters; ask one thing at a time.")


def _best_in_force(question: Question, ranked: Sequence[Candidate], finder: Finder, view: View) -> _Weighed:
    """The best wording may be in a retired source, while its successor puts the matter in other words."""
    answers: dict[str, Candidate] = {}
    weighed = _Weighed(Answer(status=Outcome.UNKNOWN), [])
    anchors = (
        c for c in ranked if c.score > 0 and c.claim.kind is not Kind.REJECTED_OPTION and c.claim.id not in answers
    )
    for _, best in zip(range(_MOST_ATTEMPTS), anchors, strict=False):
        if answers and why_not_in_force(best.claim, view.as_of):
            continue
        found = [best, *finder.other_answers(best)]
        pairs = _conflicting(view)
        opposed = finder.examined(_opponents([answer.claim for answer in found], pairs, view))
        found += [other for other in opposed if other.claim.path is None or is_close(best, other)]
        answers |= {answer.claim.id: answer for answer in found}
        weighed = _weigh(question, list(answers.values()), pairs, view)
        if weighed.answer.status is not Outcome.UNKNOWN or weighed.elsewhere or notes.is_turned_down(best.claim):
            break
    return weighed


def _opponents(claims: Sequence[Claim], pairs: set[frozenset[str]], view: View) -> list[Claim]:
    """The other sides of their conflicts, supersessions and edits, however those are worded."""
    ids = {claim.id for claim in claims}
    sides = sorted({side for pair in pairs if pair & ids for side in pair} - ids)
    return view.claims([*sides, *(claim.replaced_by for claim in claims if claim.replaced_by)])


def _conflicting(view: View) -> set[frozenset[str]]:
    return {frozenset((pair.a, pair.b)) for _, pairs in view.conflicts_with_pairs() for pair in pairs}


def _weigh(question: Question, answers: Sequence[Candidate], pairs: set[frozenset[str]], view: View) -> _Weighed:
    dated = {answer.claim.id: with_own_period(answer.claim, answer.sentence) for answer in answers}
    originals = {answer.claim.id: answer.claim for answer in answers}

    def in_force(claim: Claim) -> bool:
        return why_not_in_force(dated[claim.id], view.as_of) is None

    inside = covering(question, answers, in_force)
    relations = relations_among(
        answers, inside, lambda a, b: {a.id, b.id} in pairs, lambda a, b: view.coexist(a.id, b.id)
    )
    answer = weigh((dated[claim] for claim in inside), relations, view.as_of)
    governing = answer.governing and originals[answer.governing.id]
    outside = [claim for claim in originals.values() if claim.id not in inside and in_force(claim)]
    return _Weighed(
        replace(answer, governing=governing, dissent=[originals[claim.id] for claim in answer.dissent]),
        [claim for claim in outside if governing is None or relations.disagree(claim, governing)],
    )


def _annotated(
    weighed: _Weighed, question: Question, ranked: Sequence[Candidate], chain: list[Claim], view: View
) -> Answer:
    answer = weighed.answer
    answer = replace(answer, related=_related(answer, ranked, chain))
    on_subject = [c.claim for c in ranked[:_MOST_RELATED] if c.signs["covered"] >= _COVERS_SUBJECT]
    considered = [*answer.dissent, *(on_subject if answer.status is Outcome.UNKNOWN else on_subject[:1])]
    remarks = [
        *notes.rejection_notes([claim for claim in considered if notes.is_turned_down(claim)]),
        *notes.standing_notes(answer, view),
        *notes.rename_notes(chain),
        *notes.scope_notes(question, answer, weighed.elsewhere),
    ]
    return replace(answer, notes=list(dict.fromkeys(remarks)))


def _related(answer: Answer, ranked: Sequence[Candidate], chain: Sequence[Claim]) -> list[Claim]:
    shown = {claim.statement for claim in (answer.governing, *answer.dissent) if claim}
    near = [each.claim for each in ranked if each.score > (_LEAST_RELATED if each.signs["said"] else _LEAST_UNSAID)]
    related: dict[str, Claim] = {}
    for claim in (*(rename for rename in chain if rename.state is State.ACCEPTED), *near):
        if claim.statement not in shown:
            related.setdefault(claim.statement, claim)
    return list(related.values())[:_MOST_RELATED]
