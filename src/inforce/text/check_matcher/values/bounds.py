"""A setting's value or bound, against any other: ``request timeout = 20 seconds``, ``upload size <= 10 MB``."""

import re
from collections.abc import Iterator
from functools import lru_cache

from inforce.text import subjects
from inforce.text.check_matcher import cues
from inforce.text.check_matcher.hits import Span
from inforce.text.check_matcher.values import naming
from inforce.text.check_matcher.values.expressions import Amount
from inforce.text.check_matcher.values.implied_units import is_equal, possible_values
from inforce.text.check_matcher.values.passages import settings_and_sentences
from inforce.text.check_matcher.values.prose import PlacedSentence
from inforce.text.check_matcher.values.settings import Setting
from inforce.text.quantities import Quantity, find_quantities
from inforce.text.quantities.tokens import Tokens
from inforce.text.subjects import CEILING, FLOOR, Subject
from inforce.text.syntax import SourceText
from inforce.text.words import row

_RELATIONS = {"<=": CEILING, ">=": FLOOR, "=": ""}
_KINDS = ("number", "duration", "size", "percent", "money", "version")
# A sentence with one of these tells of a value without setting it.
_SUPPOSING = frozenset(row("if when unless example eg e suppose could might would try say from took measured"))
_ALLOWING = frozenset(row("may can"))  # these suppose too, unless they give a limit: "can be up to 8 MB"
_VERSION = r"\d+(?:\.\d+)*"


class Bound:
    """The parsed pattern of a value's check. Raises ValueError if it is not a subject, a relation and a value."""

    def __init__(self, pattern: str) -> None:
        name, equals, value = pattern.partition("=")
        self.relation = name[-1] + equals if name.endswith(("<", ">")) else equals
        self.name = name.rstrip("<>").strip()
        self.value = value.strip()
        if not (self.name and self.value):
            raise ValueError("it needs a subject, one of =, <= and >=, and a value")
        self.quantity = _quantity_of(self.name, self.value)
        self.kind = self.quantity.kind if self.quantity else "text"
        self.subject = Subject.named(self.name)
        is_one_word = self.relation == "=" and " " not in self.value
        if not self.subject.terms or not (self.quantity or is_one_word):
            raise ValueError("it needs a subject that names the setting, and an amount or a single word")
        self.cues = sorted(naming.cues(self.subject))
        self.side = _RELATIONS[self.relation] or subjects.side_of(row(self.name))

    def is_broken_by(self, setting: Setting) -> bool:
        if self.quantity is None and not _is_another_word(self.value, setting):
            return False
        if not naming.is_setting_of(self.subject, setting, self.kind, self.side):
            return False
        if setting.is_argument and "default" in self.name.lower():
            return False  # a caller may choose another
        if self.quantity is None:
            return True
        side = self._side_for(row(setting.name))
        if self.kind == "version" or "version" in setting.name.lower():
            return _is_another_version(self.value, setting.expression, side, self.side == FLOOR)
        amount = setting.amount()
        return amount is not None and not _allows(self.quantity, side, amount)

    def stated_against(self, sentence: PlacedSentence) -> Span | None:
        """Where the sentence gives the subject an amount that is not allowed.

        A sentence that also gives the rule's own amount is taken to compare the two.
        """
        target = self.quantity
        if target is None or _SUPPOSING.intersection(sentence.words) or sentence.text.rstrip().endswith("?"):
            return None
        alike = [each for each in sentence.quantities if each.kind == target.kind and each.bound != "range"]
        if any(each.equals(target) for each in alike):
            return None
        side = self._side_for(sentence.words)
        stated = ("exact", self.side) if _ALLOWING.isdisjoint(sentence.words) else (self.side,)
        for quantity in alike:
            if quantity.bound not in stated or _allows(target, side, Amount.of(quantity)):
                continue
            before, after = sentence.clause(quantity, self.subject)
            if naming.is_clause_about(self.subject, before, after, row(sentence.surroundings()), quantity):
                return sentence.span_of(quantity)
        return None

    def _side_for(self, name: list[str]) -> str:
        """The side on which a setting of this name is bounded. Empty if it is fixed.

        "The retry limit is 3" fixes ``MAX_RETRIES``, but caps ``retries``.
        """
        return "" if self.relation == "=" and subjects.side_of(name) == self.side else self.side


bound_of = lru_cache(maxsize=1024)(Bound)


def cue(pattern: str) -> str:
    bound = bound_of(pattern)
    words = cues.of(naming.cue_groups(bound.subject, bound.kind))
    return cues.NEAR_A_DIGIT + words if bound.quantity else words


def in_source(pattern: str, source: SourceText) -> Iterator[Span]:
    bound, last_line = bound_of(pattern), None
    for index, place in settings_and_sentences(source, bound.cues, needs_a_number=bound.quantity is not None):
        if isinstance(place, Setting):
            span = place.span if bound.is_broken_by(place) else None
        else:
            span = bound.stated_against(place)
        if span and index != last_line and not _is_history(source.path):
            last_line = index
            yield span


def _quantity_of(name: str, value: str) -> Quantity | None:
    """The value as a quantity. None if it is a word, or of a kind that no setting has."""
    if "version" in name.lower() and re.fullmatch(_VERSION, value):
        found = find_quantities(f"version {value}")
    elif value.isdigit():  # it could be read as a year
        return Quantity(Tokens(value), 0, 0, "number", float(value))
    else:
        found = find_quantities(value)
    if not found or value.startswith('"'):
        return None
    return found[0] if found[0].kind in _KINDS else None


def _is_history(path: str) -> bool:
    from inforce.text.retired_names.exemptions import is_changelog  # a hook seldom gets this far

    return is_changelog(path)


def _allows(target: Quantity, side: str, amount: Amount) -> bool:
    values = possible_values(amount, target, generously=not side)
    if not values or any(is_equal(value, target) for value in values):
        return True
    if not side:
        return False
    return min(values) < target.low if side == CEILING else max(values) > target.low


def _is_another_word(wanted: str, setting: Setting) -> bool:
    """Whether the setting is given a word other than this. In a program, one with no quotes is a variable."""
    given = setting.expression.strip("\"'").lower()
    is_literal = setting.is_configuration or given in ("true", "false") or setting.expression[:1] in ("'", '"')
    return is_literal and bool(re.fullmatch(r"[\w./-]+", given)) and given != wanted.strip('"').lower()


def _is_another_version(wanted: str, expression: str, side: str, is_a_floor: bool) -> bool:
    """Whether the expression gives a version that is not allowed. 3.12.4 is 3.12, and ``>=3.9`` sets only a floor."""
    written = expression.strip("\"'")
    if is_a_floor:
        written = written.removeprefix(">=")
    given = re.fullmatch(rf"v?({_VERSION})(?:\.x|-[\w.-]+)?", written)
    ruled = re.search(_VERSION, wanted)
    if not given or not ruled:
        return False
    pairs = zip(given[1].split("."), ruled[0].split("."), strict=False)
    difference = next((int(a) - int(b) for a, b in pairs if int(a) != int(b)), 0)
    return {CEILING: difference > 0, FLOOR: difference < 0}.get(side, difference != 0)
