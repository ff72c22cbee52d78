"""Answer a question with the claim in force, the rule that chose it and whatever disagrees."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice

from inforce.ask import names, notes
from inforce.ask.as_of import as_day, as_moment
from inforce.ask.candidates import Candidate, distinct_sentences
from inforce.ask.confidence import sure_answers, thresholds_for
from inforce.ask.coverage import covering
from inforce.ask.passages import with_passage
from inforce.ask.question import ParsedQuestion, read_question
from inforce.ask.ranking import Ranking
from inforce.ask.relations import relations_among
from inforce.ask.rivals import other_answers
from inforce.core.claims import Claim, Kind, State
from inforce.core.errors import InforceError
from inforce.core.precedence import weigh, why_not_in_force
from inforce.core.results import Answer, Outcome
from inforce.language.index_text import sentence_of
from inforce.ledger.checkout import Checkout
from inforce.ledger.periods import with_own_period
from inforce.ledger.view import View
from inforce.second_opinion import assist

LONGEST_QUESTION = 2000
_MOST_RELATED = 5
_LEAST_RELATED_SCORE = -7.0
_MOST_PASSAGES = 12
_MOST_ATTEMPTS = 3


@dataclass(frozen=True, slots=True)
class _Weighed:
    answer: Answer
    elsewhere: Sequence[Claim] = ()  # in force, but for a scope that the question does not name


def ask(
    checkout: Checkout,
    question: str,
    as_of: date | str | None = None,
    known_at: date | str | None = None,
    scope: str | None = None,
) -> Answer:
    _refuse_unaskable(question, scope or "")
    asked = read_question(question, scope or "")
    view = checkout.view(as_day(as_of) or asked.day, as_moment(known_at))
    search = checkout.store.search
    renames = view.all_claims(Kind.RENAME)
    chain = names.renames_named_in(question, renames)
    is_about_name = bool(chain) and names.is_about_name(asked, chain)
    asked = names.with_other_names(asked, [rename for rename in chain if not why_not_in_force(rename, view.as_of)])

    ranking = Ranking(search, view, asked)
    ranking.find_best()
    sure = _chosen_answers(question, ranking, view)
    if sure and not is_about_name:
        disputed = _renames_argued_by(sure[0], renames)
        if disputed:
            is_about_name, chain = True, disputed

    if is_about_name:
        weighed = _Weighed(names.answer_on_name(search, view, chain))
        chain = []  # the renames are the answer, and need no note of their own
    else:
        weighed = _best_in_force(sure, ranking, view)

    related = _related(weighed.answer, ranking.ranked(), chain)
    answer = replace(weighed.answer, related=related, not_in_force=_not_in_force(related, view), as_of=view.as_of)
    rejected = [claim for claim in (*answer.dissent, *(c.claim for c in sure[:1])) if notes.is_rejected_option(claim)]
    all_notes = [
        *notes.rejection_notes(rejected),
        *notes.caveat_notes(answer, view),
        *notes.rename_notes(chain),
        *notes.scope_notes(asked, answer, weighed.elsewhere),
    ]
    return replace(_with_passages(answer, view), notes=list(dict.fromkeys(all_notes)))


def _refuse_unaskable(question: str, scope: str) -> None:
    if not isinstance(question, str) or not question.strip():
        raise InforceError('The question is empty; ask something like "How long do we keep logs?".')
    if len(question) + len(scope) > LONGEST_QUESTION:
        raise InforceError(f"The question is over {LONGEST_QUESTION:,} characters; ask one thing at a time.")


def _renames_argued_by(best: Candidate, renames: Sequence[Claim]) -> list[Claim]:
    """The renames of a thing, if the best answer only says what that thing is called."""
    named = names.renames_named_in(best.sentence, renames)
    if named and not best.values and names.takes_position(best.claim, named):
        return named
    return []


def _chosen_answers(question: str, ranking: Ranking, view: View) -> list[Candidate]:
    """Best first, the candidates that are sure enough to settle on. If a language model is set, it chooses."""
    sure = sure_answers(ranking.ranked(), ranking.size, view.as_of)
    best = distinct_sentences(ranking.ranked())[:_MOST_RELATED]
    offered = [with_passage(each.claim, view) for each in best]
    local = offered[0] if sure else None
    chosen = assist.chosen_answer(question, offered, local)
    if chosen is local:
        return sure
    return [each for each in best if chosen and each.claim.id == chosen.id]


def _best_in_force(sure: Sequence[Candidate], ranking: Ranking, view: View) -> _Weighed:
    """The best candidate weighed against its rivals, and then the next best if that leaves nothing in force.

    The best may be in a retired source, while its successor puts the matter in other words.
    """
    answers: dict[str, Candidate] = {}
    weighed = _Weighed(Answer(status=Outcome.UNKNOWN))
    untried = (each for each in sure if each.claim.kind is not Kind.REJECTED_OPTION and each.claim.id not in answers)
    for best in islice(untried, _MOST_ATTEMPTS):
        if answers and why_not_in_force(best.claim, view.as_of):
            continue
        found = [best, *other_answers(best, ranking, thresholds_for(ranking.size), view)]
        answers |= {answer.claim.id: answer for answer in found}
        weighed = _weigh(ranking.question, list(answers.values()), view)
        if weighed.answer.status is not Outcome.UNKNOWN or weighed.elsewhere or notes.is_rejected_option(best.claim):
            break
    return weighed


def _weigh(question: ParsedQuestion, answers: Sequence[Candidate], view: View) -> _Weighed:
    dated = {answer.claim.id: with_own_period(answer.claim, answer.sentence) for answer in answers}
    originals = {answer.claim.id: answer.claim for answer in answers}

    def in_force(claim: Claim) -> bool:
        return why_not_in_force(dated[claim.id], view.as_of) is None

    inside = covering(question, answers, in_force)
    relations = relations_among(answers, inside, view)
    answer = weigh((dated[claim] for claim in inside), relations, view.as_of)
    governing = answer.governing and originals[answer.governing.id]
    outside = [claim for claim in originals.values() if claim.id not in inside and in_force(claim)]
    return _Weighed(
        replace(answer, governing=governing, dissent=[originals[claim.id] for claim in answer.dissent]),
        [claim for claim in outside if governing is None or relations.disagree(claim, governing)],
    )


def _related(answer: Answer, ranked: Sequence[Candidate], chain: Sequence[Claim]) -> list[Claim]:
    shown = {claim.statement for claim in (answer.governing, *answer.dissent) if claim}
    near = [each.claim for each in ranked if each.score > _LEAST_RELATED_SCORE]
    related: dict[str, Claim] = {}
    for claim in (*(rename for rename in chain if rename.state is State.ACCEPTED), *near):
        if claim.statement not in shown:
            related.setdefault(claim.statement, claim)
    return list(related.values())[:_MOST_RELATED]


def _not_in_force(claims: Sequence[Claim], view: View) -> dict[str, str]:
    reasons = {claim.id: why_not_in_force(with_own_period(claim, sentence_of(claim)), view.as_of) for claim in claims}
    reasons |= {claim.id: "considered and rejected" for claim in claims if notes.is_rejected_option(claim)}
    return {claim: reason for claim, reason in reasons.items() if reason}


def _with_passages(answer: Answer, view: View) -> Answer:
    """The answer with each claim's passage. Past the first few, dissent is mostly copies, so its quote will do."""
    dissent = [
        with_passage(claim, view) if at < _MOST_PASSAGES else replace(claim, passage=claim.quote)
        for at, claim in enumerate(answer.dissent)
    ]
    governing = answer.governing and with_passage(answer.governing, view)
    return replace(
        answer, governing=governing, dissent=dissent, related=[with_passage(c, view) for c in answer.related]
    )
