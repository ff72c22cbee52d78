"""A sentence of a file that is being written, and the words on each side of a value in it."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from inforce.text.check_matcher.hits import Span
from inforce.text.check_matcher.lines import LONGEST_LINE, above, wrapped_from
from inforce.text.negation_words import NEGATIONS
from inforce.text.parsed_sentence import Sentence
from inforce.text.quantities import Quantity
from inforce.text.subjects import Subject, joined
from inforce.text.words import placed, row

_CLAUSE_BREAKS = (", ", " and ", " but ", " while ", " whereas ", " | ")
_LIST_NUMBER = re.compile(r"^\s*\d{1,3}[.)] ")
_UP_TO_A_SEMICOLON = re.compile(r"\S.*?(?:;(?= )|$)")
_PREAMBLES = set(row("if when whenever once after following to"))


class PlacedSentence(Sentence):
    """One sentence, or its part up to a semicolon, with its place in the file."""

    def __init__(self, text: str, offset: int, line_start: int, surroundings: Callable[[], str]) -> None:
        super().__init__(text)
        self.surroundings = surroundings
        self.offset, self._line_start = offset, line_start  # a wrapped sentence starts before its line
        self.words = row(text)

    def span_of(self, quantity: Quantity | None = None) -> Span | None:
        """Where in the file the quantity is, or else the sentence. None if that is on the line before."""
        start, end = (quantity.start, quantity.end) if quantity else (0, len(self.text))
        if self.offset + end <= self._line_start:
            return None
        return max(self._line_start, self.offset + start), self.offset + end

    def words_about(self, subject: Subject) -> list[str]:
        """All its words, in the form that ``text.subjects`` takes."""
        return joined(row(self._with_plain_negations(subject)), subject.known)

    def clause(self, quantity: Quantity, subject: Subject) -> tuple[list[str], list[str]]:
        """The words on each side of a quantity, short of what belongs to its neighbours."""
        text = self._with_plain_negations(subject)
        others = [other for other in self.quantities if other is not quantity and other.kind == quantity.kind]
        start = max((other.end for other in others if other.end <= quantity.start), default=0)
        end = min((other.start for other in others if other.start >= quantity.end), default=None)
        before, after = _without_preamble(text[start : quantity.start], subject), text[quantity.end : end]
        if start:
            before = before[max(0, *(before.rfind(mark) for mark in _CLAUSE_BREAKS)) :]
        if end is not None:
            after = after[: min((after.find(mark) for mark in _CLAUSE_BREAKS if mark in after), default=len(after))]
        # A count's noun, as in "3 retries", is often the subject itself.
        noun = [word for word in row(quantity.text) if word in subject.terms]
        return joined(row(before), subject.known), noun + joined(row(after.replace(", ", " and ")), subject.known)

    def _with_plain_negations(self, subject: Subject) -> str:
        """The text, at its own length, with "not" for a phrase that negates, and no negation that negates nothing."""
        letters = list(self.text)
        for word, start, end in placed(self.text):
            negates = word == "nor" or any(first <= start < last for _, first, last in self.negations)
            if word.lower() in NEGATIONS and not negates:
                letters[start:end] = " " * (end - start)
        for phrase, start, end in self.negations:
            is_the_subject = set(row(phrase)) <= set(subject.statement)  # "the ban lasts 16 days"
            if NEGATIONS.isdisjoint(phrase.split()) and not is_the_subject:
                letters[start:end] = "not".ljust(end - start)
        return "".join(letters)


def sentences_on(path: str, lines: list[str], index: int, position: int) -> Iterator[PlacedSentence]:
    """The sentences of the line at this index, which starts at this position in the file."""
    from inforce.text import sentences  # slow to load, and code needs none

    line = lines[index][:LONGEST_LINE].rstrip()
    lead = wrapped_from(lines, index)
    text = f"{lead} {line}" if lead else line
    offset = position + len(line) - len(text)
    # Each replacement keeps the length, so that positions stay true.
    text = _LIST_NUMBER.sub(lambda number: " " * len(number[0]), text)
    text = text.replace(" vs. ", " or  ").replace(" vs ", " or ")
    for start, end in sentences.spans(text):
        for part in _UP_TO_A_SEMICOLON.finditer(text, start, end):
            yield PlacedSentence(part[0], offset + part.start(), position, partial(_surroundings, path, lines, index))


def _without_preamble(before: str, subject: Subject) -> str:
    """What follows an opening such as "If a deploy fails," or "To avoid outages,", unless that names the subject."""
    preamble, comma, rest = before.partition(", ")
    words = row(preamble)
    is_a_preamble = comma and _PREAMBLES.intersection(words[:1])
    return rest if is_a_preamble and subject.terms.isdisjoint(words) else before


def _surroundings(path: str, lines: list[str], index: int) -> str:
    return "\n".join([path, *above(lines, index)])
