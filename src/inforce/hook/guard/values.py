"""Does a line state this value, of this subject?"""

from collections.abc import Callable, Sequence
from functools import cached_property

from inforce.hook.guard.notations import spelled_out
from inforce.hook.guard.subjects import Subject, is_foreign, is_of_subject, says_the_same
from inforce.hook.guard.wording import cue, joined, row
from inforce.text.quantities import Quantity, find_quantities
from inforce.text.words import stem

_CLAUSE_BREAKS = (", ", " and ", " but ", " while ", " whereas ", " | ")
_SENTENCE_BREAKS = (". ", "; ", "! ", "? ")
_REPORTING = set(row("rejected superseded overruled disputed contested unresolved"))
_OCCASIONS = set(row("if when whenever once after following"))
_SHORT = 8


class Value:
    """One side of a disagreement. It is given by amounts, by a choice of words, or else by its whole statement."""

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


class Sentence:
    def __init__(self, text: str, offset: int, surroundings: Callable[[], str]) -> None:
        self.text, self._ends = spelled_out(text)
        self.offset, self.surroundings = offset, surroundings
        self.words = row(self.text)

    @cached_property
    def quantities(self) -> list[Quantity]:
        found = find_quantities(self.text)
        for quantity in found:
            quantity.end = max(quantity.end, self._ends.get(quantity.start, 0))
        return found


def differing_amounts(statement: str, rivals: Sequence[str]) -> tuple[list[Quantity], list[Quantity]]:
    """Those that only the statement has, and those that only its rivals have."""
    own, theirs = find_quantities(statement), [quantity for rival in rivals for quantity in find_quantities(rival)]
    return [q for q in own if not any(map(q.equals, theirs))], [q for q in theirs if not any(map(q.equals, own))]


def sentences(line: str, wrapped_from: str, surroundings: Callable[[], str]) -> list[Sentence]:
    text = f"{wrapped_from} {line}" if wrapped_from else line
    offset, found = len(line) - len(text), []
    text = text.replace(" vs. ", " or  ").replace(" vs ", " or ")
    for mark in _SENTENCE_BREAKS:
        text = text.replace(mark, mark[0] + "\n")
    for part in text.split("\n"):
        found.append(Sentence(part, offset, surroundings))
        offset += len(part) + 1
    return found


def stated(value: Value, sentence: Sentence) -> tuple[int, int] | None:
    """Where in its line the sentence gives the value. Text that names both sides, or disowns this one, does not."""
    # A long sentence with no word of the subject cannot be about it, whatever its heading.
    if len(sentence.words) > _SHORT and value.cues.isdisjoint(map(cue, sentence.words)):
        return None
    if _REPORTING & set(sentence.words) - value.subject.known:
        return None
    if value.amounts:
        return _stated_amount(value, sentence)
    words = joined(sentence.words, value.subject.known)
    if not value.choice:
        found = says_the_same(value.subject, words)
    elif value.rival_choices & set(words) or not (places := [i for i, w in enumerate(words) if w in value.choice]):
        found = False
    else:
        found = is_of_subject(value.subject, words[: places[0]], words[places[0] + 1 :], row(sentence.surroundings()))
    return (max(0, sentence.offset), sentence.offset + len(sentence.text)) if found else None


def _stated_amount(value: Value, sentence: Sentence) -> tuple[int, int] | None:
    if any(quantity.equals(rival) for quantity in sentence.quantities for rival in value.rival_amounts):
        return None
    for quantity in sentence.quantities:
        if any(map(quantity.equals, value.amounts)) and sentence.offset + quantity.end > 0:
            before, after = (joined(row(part), value.subject.known) for part in _clause(value, sentence, quantity))
            # A count's noun, as in "3 retries", is often the subject itself.
            after = [word for word in row(quantity.text) if word in value.subject.terms] + after
            if _counts_something_else(value, quantity, sentence.text[: quantity.start].rstrip()):
                continue
            if is_of_subject(value.subject, before, after, row(sentence.surroundings())):
                return max(0, sentence.offset + quantity.start), sentence.offset + quantity.end
    return None


def _counts_something_else(value: Value, quantity: Quantity, before: str) -> bool:
    """As "section 16" and "12 rounds" do."""
    if quantity.kind != "number":
        return False
    if quantity.per and any(amount.per and amount.unit.startswith(quantity.unit) for amount in value.amounts):
        return False  # "req/min"
    noun = row(quantity.unit) or (row(before[-40:])[-1:] if before[-1:].isalpha() else [])
    is_counted = not quantity.unit or any(amount.unit for amount in value.amounts)
    return is_counted and any(is_foreign(value.subject, word) and word != stem("times") for word in noun)


def _clause(value: Value, sentence: Sentence, quantity: Quantity) -> tuple[str, str]:
    """The text on each side of a quantity, short of what belongs to its neighbours."""
    others = [other for other in sentence.quantities if other is not quantity and other.kind == quantity.kind]
    start = max((other.end for other in others if other.end <= quantity.start), default=0)
    end = min((other.start for other in others if other.start >= quantity.end), default=None)
    before, after = sentence.text[start : quantity.start], sentence.text[quantity.end : end]
    occasion, comma, rest = before.partition(", ")
    if comma and (words := row(occasion)) and words[0] in _OCCASIONS and value.subject.terms.isdisjoint(words):
        before = rest  # "If a deploy fails, ..." names no subject
    if start:
        before = before[max(0, *(before.rfind(mark) for mark in _CLAUSE_BREAKS)) :]
    if end is not None:
        after = after[: min((at for mark in _CLAUSE_BREAKS if (at := after.find(mark)) >= 0), default=len(after))]
    return before, after
