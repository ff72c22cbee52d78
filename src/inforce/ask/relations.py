"""How the answers to one question stand to each other."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from inforce.ask.candidates import Candidate
from inforce.core.claims import Claim
from inforce.core.copies import CopyKey, copy_key
from inforce.core.precedence import Relations
from inforce.core.results import Label
from inforce.language import markers, scope
from inforce.language.compare import answers_differ
from inforce.ledger.view import View
from inforce.text.quantities import Quantity
from inforce.text.words import terms

_DIGITS = re.compile(r"\d+")
_MOST_OTHER_WORDS = 5  # that two sentences may differ in, besides their names


def relations_among(answers: Sequence[Candidate], limits: Mapping[str, scope.Scope], view: View) -> Relations:
    listed = {
        frozenset(map(copy_key, view.claims([pair.a, pair.b])))
        for _, pairs in view.conflicts_with_pairs()
        for pair in pairs
    }
    known = _AnswerRelations({answer.claim.id: answer for answer in answers}, limits, listed, view)
    return Relations(known.disagree, known.narrower, known.excepts, lambda claim: known.by_id[claim.id].score)


def differ(a: Candidate, b: Candidate) -> bool:
    """Whether two answers to one question cannot both be right."""
    if a.sentence == b.sentence:
        return False
    if a.values and b.values:
        ours = _comparable(a.values, b.values) or a.values
        theirs = _comparable(b.values, a.values) or b.values
        return not (_all_among(ours, theirs) or _all_among(theirs, ours))
    if _DIGITS.sub("0", a.sentence) == _DIGITS.sub("0", b.sentence):  # in a language whose quantities are not read
        return True
    if _name_different_things(a, b):
        return True
    by_code = answers_differ(a.sentence, b.sentence)
    if by_code is not None:
        return by_code
    label = a.compared_with(b)
    if label in (Label.CONFLICT, Label.POSSIBLE):
        return True
    return label is not Label.SAME and _differ_in_one_phrase(a, b)


def surely_differ(a: Candidate, b: Candidate) -> bool:
    """Whether answers that differ each give a measure, or would be a conflict with no question asked."""
    if all(any(not value.bare for value in each.values) for each in (a, b)):
        return True
    return a.compared_with(b) is Label.CONFLICT


def same_value(a: Candidate, b: Candidate) -> bool:
    """Whether they are one sentence, or give one quantity or one name."""
    if a.sentence == b.sentence:
        return True
    if a.values or b.values:
        return any(not one.bare and one.equals(other) for one in a.values for other in b.values)
    return bool(a.names) and {name[0] for name in a.names} == {name[0] for name in b.names}


@dataclass(frozen=True, slots=True)
class _AnswerRelations:
    by_id: dict[str, Candidate]
    limits: Mapping[str, scope.Scope]
    listed: set[frozenset[CopyKey]]  # the pairs in open conflicts
    view: View
    _differences: dict[tuple[str, str], bool] = field(default_factory=dict)

    def disagree(self, one: Claim, other: Claim) -> bool:
        a, b = sorted((self.by_id[one.id], self.by_id[other.id]), key=lambda answer: answer.sentence)
        wordings = (a.sentence, b.sentence)
        if wordings not in self._differences:
            self._differences[wordings] = differ(a, b)
        # Answers that give one value may be listed for some other part of their sentences.
        is_listed = not (a.values and b.values) and {copy_key(one), copy_key(other)} in self.listed
        if not (self._differences[wordings] or is_listed):
            return False
        return not self.view.coexist(one.id, other.id) or self.narrower(one, other) or self.narrower(other, one)

    def narrower(self, one: Claim, other: Claim) -> bool:
        ours, theirs = self.limits.get(one.id), self.limits.get(other.id)
        if not ours or theirs is None or ours == theirs:
            return False
        # What both sentences name, as the doctor of a "doctor's note", is their topic and sets neither apart.
        topic = self._named_in(one) & self._named_in(other)
        relation = scope.relate(scope.Scope(ours.terms - topic), scope.Scope(theirs.terms - topic))
        return relation is scope.Relation.NARROWER

    def excepts(self, one: Claim, default: Claim) -> bool:
        if not self.narrower(one, default):
            return False
        sentence = self.by_id[default.id].sentence
        return bool(markers.defeasible(sentence)) or not markers.universals(sentence)

    def _named_in(self, claim: Claim) -> set[scope.Term]:
        return {mention.term for mention in scope.find_mentions(self.by_id[claim.id].sentence)}


def _comparable(values: Sequence[Quantity], others: Sequence[Quantity]) -> list[Quantity]:
    return [value for value in values if any(value.kind == other.kind or value.comparable(other) for other in others)]


def _all_among(values: Sequence[Quantity], others: Sequence[Quantity]) -> bool:
    return all(any(value.equals(other) for other in others) for value in values)


def _differ_in_one_phrase(a: Candidate, b: Candidate) -> bool:
    """Whether they match but for one stretch, in which each has something that the question does not mention."""
    ours, theirs = sorted((terms(a.sentence), terms(b.sentence)))
    changes = [change for change in SequenceMatcher(None, ours, theirs).get_opcodes() if change[0] != "equal"]
    shared, asked = set(ours) & set(theirs), set(a.question.search_terms)
    mostly_match = 2 * len(shared) >= min(len(ours), len(theirs))
    each_adds_a_term = all(set(side) - shared - asked for side in (ours, theirs))
    return len(changes) == 1 and mostly_match and each_adds_a_term


def _name_different_things(a: Candidate, b: Candidate) -> bool:
    """Whether each gives a name that the other lacks, and little else: in a longer one a name may be an aside."""
    ours, theirs = set(terms(a.sentence)), set(terms(b.sentence))
    our_names, their_names = ([set(terms(name[0])) for name in each.names] for each in (a, b))
    if not (our_names and their_names):
        return False
    if any(name <= theirs for name in our_names) or any(name <= ours for name in their_names):
        return False
    return len((ours ^ theirs).difference(a.question.search_terms, *our_names, *their_names)) <= _MOST_OTHER_WORDS
