"""How the answers to one question stand to each other, and which of them cover the scope that it asks about."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from inforce.core.claims import Claim
from inforce.core.precedence import Relation, Relations
from inforce.language import markers, scope
from inforce.language.answering.evidence import Candidate
from inforce.language.answering.question import Question
from inforce.language.compare import answers_differ
from inforce.text.quantities import Quantity

_CLEARLY_AHEAD = 2.0


def relations_among(answers: Sequence[Candidate], in_conflict: Relation, coexist: Relation) -> Relations:
    known = _Answers({answer.claim.id: answer for answer in answers}, in_conflict, coexist)
    return Relations(known.disagree, known.narrower, known.excepts, lambda claim: known.by_id[claim.id].score)


def covering(question: Question, answers: Sequence[Candidate], in_force: Callable[[Claim], bool]) -> list[Candidate]:
    """A question that names no scope gets the default. With no default, one scope's rule is better than none."""
    limits = {answer.claim.id: scope.scope_of(answer.claim) for answer in answers}
    inside = [answer for answer in answers if scope.applies(limits[answer.claim.id], question.situation)]
    if any(in_force(answer.claim) for answer in inside):
        return inside
    asked = scope.Scope(frozenset(mention.term for mention in scope.find_mentions(question.situation)))
    possible = [a for a in answers if scope.relate(limits[a.claim.id], asked) is not scope.Relation.DISJOINT]
    live = sorted((a for a in possible if in_force(a.claim)), key=lambda answer: -answer.score)
    if not live:
        return inside or possible
    best = limits[live[0].claim.id]
    apart = [a for a in possible if scope.relate(limits[a.claim.id], best) is scope.Relation.DISJOINT]
    if any(a in live and a.score > live[0].score - _CLEARLY_AHEAD and _differ(a, live[0]) for a in apart):
        return inside
    return [answer for answer in possible if answer not in apart]


@dataclass(frozen=True, slots=True)
class _Answers:
    by_id: dict[str, Candidate]
    in_conflict: Relation
    coexist: Relation
    _differences: dict[tuple[str, ...], bool] = field(default_factory=dict)

    def disagree(self, one: Claim, other: Claim) -> bool:
        a, b = sorted((self.by_id[one.id], self.by_id[other.id]), key=lambda answer: answer.sentence)
        if (a.sentence, b.sentence) not in self._differences:
            self._differences[a.sentence, b.sentence] = _differ(a, b)
        differ = self._differences[a.sentence, b.sentence] or (
            not (a.values and b.values) and self.in_conflict(one, other)
        )
        return differ and (self.narrower(one, other) or self.narrower(other, one) or not self.coexist(one, other))

    def narrower(self, one: Claim, other: Claim) -> bool:
        return scope.relate(scope.scope_of(one), scope.scope_of(other)) is scope.Relation.NARROWER

    def excepts(self, one: Claim, default: Claim) -> bool:
        sentence = self.by_id[default.id].sentence
        return self.narrower(one, default) and (bool(markers.defeasible(sentence)) or not markers.universals(sentence))


def _differ(a: Candidate, b: Candidate) -> bool:
    if a.sentence == b.sentence:
        return False
    if a.values and b.values:
        return not (_all_among(a.values, b.values) or _all_among(b.values, a.values))
    return bool(answers_differ(a.sentence, b.sentence))


def _all_among(values: Sequence[Quantity], others: Sequence[Quantity]) -> bool:
    return all(any(value.equals(other) for other in others) for value in values)
