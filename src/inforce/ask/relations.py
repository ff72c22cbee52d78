"""How the answers to one question stand to each other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from inforce import models
from inforce.ask.evidence import Candidate
from inforce.ask.vocabulary import vocabulary_of
from inforce.ask.wanted import quantities_in
from inforce.core.claims import Claim
from inforce.core.precedence import Relation, Relations
from inforce.language import markers, scope
from inforce.language.compare import answers_differ
from inforce.language.english import is_english
from inforce.text.quantities import Quantity

_SURELY = 0.75


def relations_among(
    answers: Sequence[Candidate], limits: Mapping[str, scope.Scope], in_conflict: Relation, coexist: Relation
) -> Relations:
    known = _Answers({answer.claim.id: answer for answer in answers}, limits, in_conflict, coexist)
    return Relations(known.disagree, known.narrower, known.excepts, lambda claim: known.by_id[claim.id].score)


def differ(a: Candidate, b: Candidate) -> bool:
    if a.sentence == b.sentence:
        return False
    if a.values and b.values:
        return not (_all_among(a.values, b.values) or _all_among(b.values, a.values))
    verdict = answers_differ(a.sentence, b.sentence)
    if verdict is None and (ours := quantities_in(a.sentence)) and (theirs := quantities_in(b.sentence)):
        verdict = not (_all_among(ours, theirs) or _all_among(theirs, ours)) or None
    if verdict or (_names_alone(a, b) and _names_alone(b, a) and (verdict is None or _share_a_frame(a, b))):
        return True
    one, other = vocabulary_of(a.sentence).terms, vocabulary_of(b.sentence).terms
    return bool(one - other and other - one) and _contradict(a.sentence, b.sentence)


@dataclass(frozen=True, slots=True)
class _Answers:
    by_id: dict[str, Candidate]
    limits: Mapping[str, scope.Scope]
    in_conflict: Relation
    coexist: Relation
    _differences: dict[tuple[str, str], bool] = field(default_factory=dict)

    def disagree(self, one: Claim, other: Claim) -> bool:
        a, b = sorted((self.by_id[one.id], self.by_id[other.id]), key=lambda answer: answer.sentence)
        if (wordings := (a.sentence, b.sentence)) not in self._differences:
            self._differences[wordings] = differ(a, b)
        if not self._differences[wordings] and ((a.values and b.values) or not self.in_conflict(one, other)):
            return False
        return not self.coexist(one, other) or self.narrower(one, other) or self.narrower(other, one)

    def narrower(self, one: Claim, other: Claim) -> bool:
        ours, theirs = self.limits.get(one.id), self.limits.get(other.id)
        if not ours or theirs is None or ours == theirs:
            return False
        return scope.relate(ours, theirs) is scope.Relation.NARROWER

    def excepts(self, one: Claim, default: Claim) -> bool:
        sentence = self.by_id[default.id].sentence
        return self.narrower(one, default) and (bool(markers.defeasible(sentence)) or not markers.universals(sentence))


def _contradict(one: str, other: str) -> bool:
    entailer = models.entailer() if is_english(one) and is_english(other) else None
    return entailer is not None and bool(entailer.judge([(one, other), (other, one)])[:, 0].min() > _SURELY)


def _all_among(values: Sequence[Quantity], others: Sequence[Quantity]) -> bool:
    return all(any(value.equals(other) for other in others) for value in values)


def _share_a_frame(a: Candidate, b: Candidate) -> bool:
    """Only then can two different names not be two spellings of one thing, or asides."""
    named = {term for name in (*a.names, *b.names) for term in vocabulary_of(name.group()).terms}
    return len((a.foreign.keys() ^ b.foreign.keys()) - named) <= 1


def _names_alone(one: Candidate, other: Candidate) -> bool:
    """It gives a name, and none that the other gives."""
    said = vocabulary_of(other.sentence).terms
    return bool(one.names) and not any(vocabulary_of(name.group()).terms <= said for name in one.names)
