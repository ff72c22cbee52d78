"""All that rules can find out about a pair of sentences."""

from dataclasses import dataclass, replace

from inforce.language.comparing.amounts import Pairing, amount_difference, pair_amounts
from inforce.language.comparing.choices import choice_difference
from inforce.language.comparing.difference import Difference, Harmless, Point
from inforce.language.comparing.matching import opposite_forms
from inforce.language.comparing.stances import stance_difference, stances
from inforce.language.comparing.subjects import (
    Side,
    contrast,
    line_up,
    other_jobs,
    other_names,
    other_occasion,
    qualified_apart,
)
from inforce.language.comparing.surroundings import Placed
from inforce.language.reading import Reading
from inforce.language.reading.amounts import Use
from inforce.language.reading.stance import Stance
from inforce.language.reading.words import Part
from inforce.language.scope import PEOPLE, Relation, Scope, find_mentions, relate

_NO_DIFFERENCE = Difference(Point.WORDING, "the entailment model finds that they contradict each other")
_TERSE = 4
_NEGATIVE = (Stance.DENIES, Stance.WAIVES)
# Often the one who acts rather than a limit: "engineers rotate keys every 90 days".
_LOOSE = (("function", "engineer"), ("rank", "manager"), ("environment", "production"))


@dataclass(frozen=True, slots=True)
class Case:
    difference: Difference
    pairing: Pairing
    a: Side
    b: Side
    scopes: tuple[Scope, Scope]

    @property
    def excepted(self) -> Scope | None:
        """The scope of the narrower one, if the wider leaves room for it."""
        firm = [Scope(scope.terms.difference(_LOOSE)) for scope in self.scopes]
        relation = relate(*firm)
        narrow, wide = (firm[0], self.b) if relation is Relation.NARROWER else (firm[1], self.a)
        if relation is Relation.SAME or (relation is not Relation.CROSSING and wide.reading.universal):
            return None
        return narrow

    @property
    def doubtful(self) -> bool:
        """Its shape is that of two settings, or of a rule and its exception, whatever a model may say."""
        sides = (self.a, self.b)
        if "other aspect" in self.difference.doubts:
            return True
        if min(len(side.shared) for side in sides) > _TERSE:
            return False
        if not any(word.part is Part.CONTENT for word in self.a.subject) and all(map(_only_names_a_setting, sides)):
            return True
        if qualified_apart(*sides):
            return True
        contrasting = contrast(*sides)
        if contrasting and contrasting[0] == "before":
            return all(word.part is Part.CONTENT for word in contrasting[1:])
        return any(_only_adds_a_modifier(*pair) for pair in (sides, sides[::-1]))

    @property
    def proven(self) -> bool:
        """They are the same words but for the point of difference."""
        if self.difference.point is Point.WORDING or self.difference.doubts or "just a name" in self.difference.signs:
            return False
        sides = (self.a, self.b)
        alike = not any(side.content or side.own_amounts for side in sides) and not all(side.own for side in sides)
        about_something = "listed" in self.difference.signs or any(word.part is Part.CONTENT for word in self.a.shared)
        return alike and about_something and not contrast(*sides)


def examine(one: Placed, other: Placed) -> Case | Harmless:
    a, b = one.reading, other.reading
    if not (a.words and b.words):
        return Harmless("one of them says nothing")
    pairing = pair_amounts(a, b)
    difference = find_difference(a, b, pairing)
    if isinstance(difference, Harmless):
        return difference
    ours = line_up(a, other, difference.ours, pairing.only_ours)
    theirs = line_up(b, one, difference.theirs, pairing.only_theirs)
    if difference.point is Point.AMOUNT and "threshold" in difference.signs and ours.content and theirs.content:
        difference = replace(difference, doubts=difference.doubts | {"other case"})
    if occasion := other_occasion(ours, theirs):
        return Harmless(f"they cover different occasions: {occasion}")
    if names := other_names(ours, theirs):
        return Harmless(f'one is about "{names[0].text}", and the other about "{names[1].text}"')
    if difference.point is Point.CHOICE and (jobs := other_jobs(ours, theirs)):
        return Harmless(f'they give out different jobs: "{jobs[0].text}" and "{jobs[1].text}"')
    scopes = _scope(ours) | one.around.scope, _scope(theirs) | other.around.scope
    if relate(*scopes) is Relation.DISJOINT:
        return Harmless(f"they have separate scopes: {scopes[0]} and {scopes[1]}")
    actors = _actors(ours), _actors(theirs)
    if difference.point is Point.AMOUNT and relate(*actors) is Relation.DISJOINT:
        return Harmless(f"they speak of different people: {actors[0]} and {actors[1]}")
    return Case(difference, pairing, ours, theirs, scopes)


def find_difference(a: Reading, b: Reading, pairing: Pairing) -> Difference | Harmless:
    ours, theirs = stances(a, b)
    if in_amount := amount_difference(a, b, pairing):
        if isinstance(in_amount, Harmless):
            return _bound_against_stance(a, b, pairing) or in_amount
        if "one of several" in in_amount.doubts:
            return Harmless(f"one does not rule out the other: {in_amount.reason.replace(' against ', ' and ')}")
        opposed = (ours is Stance.DENIES) != (theirs is Stance.DENIES)
        return replace(in_amount, doubts=in_amount.doubts | {"one denies"}) if opposed else in_amount
    in_stance = stance_difference(a, b)
    in_choice = None if opposite_forms(a, b) or opposite_forms(b, a) else choice_difference(a, b)
    if in_choice and ours not in _NEGATIVE and theirs not in _NEGATIVE:
        if "one of several" in in_choice.doubts:
            return Harmless(f"one does not rule out the other: {in_choice.reason.replace(' against ', ' and ')}")
        return in_choice
    return in_stance or _NO_DIFFERENCE


def _bound_against_stance(a: Reading, b: Reading, pairing: Pairing) -> Difference | None:
    """ "No deploys from Friday to Sunday" rules out "deploys run on Saturday"."""
    (x, y), *others = pairing.unequal
    inside = not others and x.use is y.use is Use.VALUE and not x.quantity.excludes(y.quantity)
    if inside and "exact" in (x.quantity.bound, y.quantity.bound) and "range" in (x.quantity.bound, y.quantity.bound):
        return stance_difference(a, b)
    return None


def _only_names_a_setting(side: Side) -> bool:
    return bool(side.nouns) and len(side.nouns) == len(side.content) and len(side.words) < 12 and not side.words[0].verb


def _only_adds_a_modifier(narrow: Side, wide: Side) -> bool:
    """ "Admin sessions expire after" beside "sessions expire after"."""
    opens = narrow.frame[:1] == [""] and "modifier" in narrow.limits
    return opens and not wide.reading.universal and narrow.frame[1:3] == wide.frame[:2] and not wide.content


def _actors(side: Side) -> Scope:
    return Scope(frozenset(mention.term for mention in find_mentions(side.reading.text) if mention.term[0] in PEOPLE))


def _scope(side: Side) -> Scope:
    return Scope(frozenset(mention.term for mention in side.mentions))
