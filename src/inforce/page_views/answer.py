"""An answer, with the differences between its winner and its dissent marked."""

from dataclasses import dataclass
from datetime import date

from inforce.ask.answer import ask
from inforce.core.results import Answer, Outcome, PrecedenceStep
from inforce.ledger.checkout import Checkout
from inforce.ledger.view import View
from inforce.register.excerpts import Excerpt, against, excerpt, readable

_MOST_RIVALS, _MOST_PASSAGES = 8, 3


@dataclass(frozen=True, slots=True)
class Aside:
    """One wording that is not the answer."""

    excerpt: Excerpt
    why: str
    also_in: list[Excerpt]  # its copies that lost for the same reason


@dataclass(frozen=True, slots=True)
class ShownAnswer:
    status: Outcome
    as_of: date
    governing: Excerpt | None
    rule: PrecedenceStep | None
    dissent: list[Aside]
    related: list[Aside]
    notes: list[str]


def shown_answer(checkout: Checkout, question: str, as_of: date | None, scope: str | None) -> ShownAnswer:
    answer = ask(checkout, question, as_of, scope=scope)
    view = checkout.view(answer.as_of or as_of)
    winner, rivals = answer.governing, answer.dissent[:_MOST_RIVALS]
    dissent: dict[tuple[str, str], Aside] = {}
    for claim in answer.dissent:
        key = readable(claim.statement), answer.reasons[claim.id]
        if key in dissent:
            dissent[key].also_in.append(excerpt(claim))
        else:
            others = [winner] if winner else [rival for rival in rivals if rival.statement != claim.statement]
            dissent[key] = Aside(against(claim, others), key[1], [])
    in_context = answer.related[:_MOST_PASSAGES] if answer.status is Outcome.UNKNOWN else []
    related = [
        Aside(excerpt(claim, view=view if claim in in_context else None), answer.not_in_force.get(claim.id, ""), [])
        for claim in answer.related
    ]
    notes = [*answer.notes, *_ruled_since(checkout, answer, view)]
    governing = against(winner, rivals, view=view) if winner else None
    return ShownAnswer(answer.status, view.as_of, governing, answer.rule, [*dissent.values()], related, notes)


def _ruled_since(checkout: Checkout, answer: Answer, view: View) -> list[str]:
    """A note, if a past day's tie has since been ruled on: a verdict counts only from its own day."""
    if answer.status is not Outcome.CONTESTED or view.as_of >= date.today():
        return []
    tied = {claim.id for claim in answer.dissent}
    rulings = (each for each in checkout.view().rulings.in_effect if tied.intersection(each.verdict.claims))
    later = [each for each in rulings if each.time.astimezone().date() > view.as_of]
    return [
        f"{each.actor} ruled on this on {each.time.astimezone().date()}, which counts from then." for each in later[:1]
    ]
