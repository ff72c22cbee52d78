"""The rules in force that surely bear on a task that an agent was given."""

from inforce.ask import relevance
from inforce.ask.question import ParsedQuestion
from inforce.ask.search import Finder
from inforce.core.claims import Claim, Kind, State
from inforce.core.precedence import why_not_in_force
from inforce.language.index_text import sentence_of
from inforce.ledger.checkout import Checkout
from inforce.ledger.periods import with_own_period

_COSINE_WEIGHT = 8.0
_LEAST_SCORE = 6.5
_TASK_WORDS = 60  # a long prompt states its task first, and then pastes what it is about
_MOST_READ = 12
_MOST_GIVEN = 2


def rules_for_task(checkout: Checkout, task: str) -> list[Claim]:
    """The surest first, and most often none. Always none without the models."""
    return [rule for rule, odds in scored_rules(checkout, task) if odds > _LEAST_SCORE][:_MOST_GIVEN]


def scored_rules(checkout: Checkout, task: str) -> list[tuple[Claim, float]]:
    """The nearest rules in force, each with the log odds that it bears on the task, the highest first."""
    view = checkout.view()
    subject = " ".join(task.split()[:_TASK_WORDS])
    rules: dict[str, Claim] = {}
    finder = Finder(checkout.store.search, view, ParsedQuestion(subject))
    for claim in finder.likeliest():
        is_rule = claim.kind is Kind.DECISION or claim.state is State.ACCEPTED
        if is_rule and not why_not_in_force(with_own_period(claim, sentence_of(claim)), view.as_of):
            rules.setdefault(claim.statement, claim)
    nearest = list(rules.values())[:_MOST_READ]
    odds = relevance.log_odds(relevance.RANKER, ParsedQuestion(relevance.as_task(subject)), nearest)
    cosines = finder.cosines(nearest)
    scored = [
        (rule, score + _COSINE_WEIGHT * cosines.get(rule.id, 0.0)) for rule, score in zip(nearest, odds, strict=False)
    ]
    return sorted(scored, key=lambda each: -each[1])
