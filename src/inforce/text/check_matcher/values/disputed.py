"""Does a file give this very value, one side of a disagreement, to this subject?"""

from collections.abc import Iterable, Iterator

from inforce.text import subjects
from inforce.text.check_matcher.hits import Span
from inforce.text.check_matcher.values import naming
from inforce.text.check_matcher.values.implied_units import is_equal, possible_values
from inforce.text.check_matcher.values.passages import settings_and_sentences
from inforce.text.check_matcher.values.prose import PlacedSentence
from inforce.text.check_matcher.values.settings import Setting
from inforce.text.quantities import Quantity, differing_amounts
from inforce.text.subjects import Subject, is_foreign, is_of_subject, joined, says_the_same
from inforce.text.syntax import SourceText
from inforce.text.words import cue, row, stem

_REPORTING = set(row("rejected superseded overruled disputed contested unresolved"))
_SHORT_SENTENCE = 8  # words
_LONGEST_NOUN = 40  # characters


class Value:
    """One side's value. It is given by amounts, by a choice of words, or else by its whole statement."""

    def __init__(
        self,
        *,
        statement: list[str],
        subject: list[str],
        qualifiers: list[str],
        known: list[str],
        sides: list[str],
        choice: list[str],
        rival_choices: list[str],
    ) -> None:
        self.subject = Subject(statement, subject, qualifiers, known)
        self.cues = set(map(cue, subject))
        self.amounts, self.rival_amounts = differing_amounts(sides[0], sides[1:])
        self.choice, self.rival_choices = set(choice), set(rival_choices)

    def in_source(self, source: SourceText, lines: Iterable[int] | None = None) -> Iterator[Span]:
        """Each place that gives it. Text that names both sides, or disowns this one, does not."""
        cues = sorted(self.cues | naming.cues(self.subject))
        for _, place in settings_and_sentences(source, cues, needs_a_number=False, among=lines):
            span = self._set_by(place) if isinstance(place, Setting) else self._stated_in(place)
            if span:
                yield span

    def _set_by(self, setting: Setting) -> Span | None:
        if self.choice:
            return setting.span if self._is_chosen_by(setting) and self._is_named_by(setting) else None
        amount = setting.amount()
        if amount is None:
            return None
        for target in self.amounts:
            is_given = any(is_equal(value, target) for value in possible_values(amount, target))
            side = target.bound if target.bound in (subjects.CEILING, subjects.FLOOR) else ""
            if is_given and naming.is_setting_of(self.subject, setting, target.kind, side):
                return setting.span
        return None

    def _is_chosen_by(self, setting: Setting) -> bool:
        """Whether the setting's value has this side's word, no rival's, and at most one word more."""
        given = set(joined(row(setting.expression), self.subject.known))
        if self.choice.isdisjoint(given) or not self.rival_choices.isdisjoint(given):
            return False
        return len(given - self.choice) <= 1

    def _is_named_by(self, setting: Setting) -> bool:
        name = joined(row(setting.name), self.subject.known)
        return bool(self.subject.terms & set(name)) and is_of_subject(self.subject, name, [], row(setting.surroundings))

    def _stated_in(self, sentence: PlacedSentence) -> Span | None:
        # A long sentence with no word of the subject cannot be about it, whatever its heading.
        if len(sentence.words) > _SHORT_SENTENCE and self.cues.isdisjoint(map(cue, sentence.words)):
            return None
        if _REPORTING & set(sentence.words) - self.subject.known:
            return None
        if self.amounts:
            return self._stated_amount(sentence)
        words = sentence.words_about(self.subject)
        is_stated = self._states_choice(words, sentence) if self.choice else says_the_same(self.subject, words)
        return sentence.span_of() if is_stated else None

    def _states_choice(self, words: list[str], sentence: PlacedSentence) -> bool:
        at = next((at for at, word in enumerate(words) if word in self.choice), None)
        if at is None or not self.rival_choices.isdisjoint(words):
            return False
        return is_of_subject(self.subject, words[:at], words[at + 1 :], row(sentence.surroundings()))

    def _stated_amount(self, sentence: PlacedSentence) -> Span | None:
        if any(quantity.equals(rival) for quantity in sentence.quantities for rival in self.rival_amounts):
            return None
        for quantity in sentence.quantities:
            if not self._is_given_by(quantity) or self._counts_something_else(quantity, sentence):
                continue
            before, after = sentence.clause(quantity, self.subject)
            if is_of_subject(self.subject, before, after, row(sentence.surroundings())):
                return sentence.span_of(quantity)
        return None

    def _is_given_by(self, quantity: Quantity) -> bool:
        """Whether it is one of the amounts. "More than 16" is not 16, unless it rules out the other side."""
        equal = [amount for amount in self.amounts if quantity.equals(amount)]
        if not equal:
            return False
        if not quantity.is_strict or any(amount.bound == quantity.bound for amount in equal):
            return True
        return any(map(quantity.excludes, self.rival_amounts))

    def _counts_something_else(self, quantity: Quantity, sentence: PlacedSentence) -> bool:
        """Whether the number belongs to a noun that is not the subject's, as in "section 16" or "12 rounds"."""
        if quantity.kind != "number":
            return False
        if quantity.per and any(amount.per and amount.unit.startswith(quantity.unit) for amount in self.amounts):
            return False  # "req/min"
        before = sentence.text[: quantity.start].rstrip()
        noun = row(quantity.unit)
        if not noun and before[-1:].isalpha():
            noun = row(before[-_LONGEST_NOUN:])[-1:]
        is_counted = not quantity.unit or any(amount.unit for amount in self.amounts)
        return is_counted and any(is_foreign(self.subject, word) and word != stem("times") for word in noun)
