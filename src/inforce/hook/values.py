"""Does a line state this value, of this subject?"""

from collections.abc import Callable, Sequence
from functools import cached_property

from inforce.hook.wording import NEGATIONS, cue, joined, row
from inforce.text.quantities import Quantity, find_quantities
from inforce.text.words import STOP_WORDS, stem

# Words that can stand in any statement of any setting.
_ANYWHERE = """about above after agree all allow also always approximately before below both choose configure const
    current currently day decide decision default discuss each ensure every exactly export final get go henceforth
    hour int keep last least let limit make max maximum millisecond min minimum minute month most need new note now
    official ok okay only over per pick please possible remain remember require sec second self set settle stay stick
    switch team then today total under until up use val value var want week within year yes"""
_FILLER = frozenset(map(stem, _ANYWHERE.split()))
_CLAUSE_BREAKS = (", ", " and ", " but ", " while ", " whereas ", " | ")
_SENTENCE_BREAKS = (". ", "; ", "! ", "? ")
_DISOWNING = NEGATIONS | set(row("was were previously formerly instead rather old"))
_REPORTING = set(row("rejected superseded overruled disputed contested unresolved"))
_ANY_DOCUMENT = set(row("readme runbook doc guide handbook config configuration settings src ops md txt yaml yml json"))
_TIMING = set(row("before after during until when while once"))
_FAR = 3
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
        self.statement, self.subject = statement, set(subject)
        self.qualifiers = set(qualifiers)  # the terms of the subject that say whose or where
        self.cues = set(map(cue, subject))
        self.known = set(known)  # every term that any side uses
        self.amounts, self.rival_amounts = differing_amounts(sides[0], sides[1:])
        self.choice, self.rival_choices = set(choice), set(rival_choices)


class Sentence:
    def __init__(self, text: str, offset: int, surroundings: Callable[[], str]) -> None:
        self.text, self.offset, self.surroundings = text, offset, surroundings
        self.words = row(text)

    @cached_property
    def quantities(self) -> list[Quantity]:
        return find_quantities(self.text)


def is_content(word: str) -> bool:
    return word not in STOP_WORDS and word not in _FILLER and word not in NEGATIONS and not word.isdigit()


def differing_amounts(statement: str, rivals: Sequence[str]) -> tuple[list[Quantity], list[Quantity]]:
    """Those that only the statement has, and those that only its rivals have."""
    own, theirs = find_quantities(statement), [quantity for rival in rivals for quantity in find_quantities(rival)]
    return [q for q in own if not any(map(q.equals, theirs))], [q for q in theirs if not any(map(q.equals, own))]


def sentences(line: str, wrapped_from: str, surroundings: Callable[[], str]) -> list[Sentence]:
    text = f"{wrapped_from} {line}" if wrapped_from else line
    offset, found = len(line) - len(text), []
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
    if _REPORTING & set(sentence.words) - value.known:
        return None
    if value.amounts:
        return _stated_amount(value, sentence)
    words = joined(sentence.words, value.known)
    if not value.choice:
        found = _says_the_same(value, words)
    elif value.rival_choices & set(words) or not (places := [i for i, w in enumerate(words) if w in value.choice]):
        found = False
    else:
        found = _is_of_subject(value, words[: places[0]], words[places[0] + 1 :], row(sentence.surroundings()))
    return (max(0, sentence.offset), sentence.offset + len(sentence.text)) if found else None


def _stated_amount(value: Value, sentence: Sentence) -> tuple[int, int] | None:
    if any(quantity.equals(rival) for quantity in sentence.quantities for rival in value.rival_amounts):
        return None
    for quantity in sentence.quantities:
        if any(map(quantity.equals, value.amounts)) and sentence.offset + quantity.end > 0:
            before, after = (joined(row(part), value.known) for part in _clause(sentence, quantity))
            # A count's noun, as in "3 retries", is often the subject itself.
            after = [word for word in row(quantity.text) if word in value.subject] + after
            if _counts_something_else(value, quantity, sentence.text[: quantity.start].rstrip()):
                continue
            if _is_of_subject(value, before, after, row(sentence.surroundings())):
                return max(0, sentence.offset + quantity.start), sentence.offset + quantity.end
    return None


def _counts_something_else(value: Value, quantity: Quantity, before: str) -> bool:
    """As "section 16" and "12 rounds" do."""
    if quantity.kind != "number":
        return False
    noun = row(quantity.unit) or (row(before[-40:])[-1:] if before[-1:].isalpha() else [])
    is_counted = not quantity.unit or any(amount.unit for amount in value.amounts)
    return is_counted and any(_is_foreign(value, word) and word != stem("times") for word in noun)


def _clause(sentence: Sentence, quantity: Quantity) -> tuple[str, str]:
    """The text on each side of a quantity, short of what belongs to its neighbours."""
    others = [other for other in sentence.quantities if other is not quantity and other.kind == quantity.kind]
    start = max((other.end for other in others if other.end <= quantity.start), default=0)
    end = min((other.start for other in others if other.start >= quantity.end), default=None)
    before, after = sentence.text[start : quantity.start], sentence.text[quantity.end : end]
    if start:
        before = before[max(0, *(before.rfind(mark) for mark in _CLAUSE_BREAKS)) :]
    if end is not None:
        after = after[: min((at for mark in _CLAUSE_BREAKS if (at := after.find(mark)) >= 0), default=len(after))]
    return before, after


def _is_of_subject(value: Value, before: list[str], after: list[str], surroundings: list[str]) -> bool:
    if _DISOWNING & set(before[-_FAR:]) - set(value.statement) - _bound_words(before):
        return False
    words, around = [*before, "", *after], joined(surroundings, value.known)
    present = value.subject & set(words)
    missing = value.subject - present - set(around)
    foreign = [word for word in words if _is_foreign(value, word)]
    if not present:
        return not missing and len(foreign) <= 1 and not (foreign and before[-1:] in (foreign, ["is"]))
    if _distance(value, words, len(before)) >= _FAR or _names_another(value, words):
        return False
    if _only_dates_another(value, before, after):
        return False
    if not missing:
        return True
    if _has_another_topic(value, words, missing):
        return False
    is_alone = not foreign and not any(_is_foreign(value, word) and word not in _ANY_DOCUMENT for word in around)
    if missing & value.qualifiers:
        return is_alone and missing <= value.qualifiers
    return 2 * len(missing) <= len(value.subject) and len(foreign) < _FAR and (is_alone or _is_specific(value, present))


def _has_another_topic(value: Value, words: list[str], missing: set[str]) -> bool:
    """Something else stands where the statement names its topic, or is what the sentence says "is" so."""
    lead = words[: next(place for place, word in enumerate(words) if word in value.subject)]
    topic = next(word for word in value.statement if word in value.subject)
    return any(_is_foreign(value, word) for word in lead) and (topic in missing or lead[-1] in ("is", "are"))


def _only_dates_another(value: Value, before: list[str], after: list[str]) -> bool:
    """A canary that runs "for 16 minutes before the rollback window opens" is not the window."""
    if value.subject & set(before) or not any(_is_foreign(value, word) for word in before):
        return False
    return next((word in _TIMING for word in after if word in _TIMING or word in value.subject), False)


def _is_foreign(value: Value, word: str) -> bool:
    return len(word) > 1 and is_content(word) and word not in value.known


def _distance(value: Value, words: list[str], at: int) -> int:
    """How many unrelated words part the value from the nearest word of the subject."""
    spans = (words[min(at, place) : max(at, place)] for place, word in enumerate(words) if word in value.subject)
    return min(sum(_is_foreign(value, word) for word in span) for span in spans)


def _names_another(value: Value, words: list[str]) -> bool:
    """``deploy window`` or ``rollback drill``, where the statement has ``rollback window``."""
    absent = value.subject - set(words)
    beside = set(zip(value.statement, value.statement[1:], strict=False))
    for left, right in zip(words, words[1:], strict=False):  # noqa: RUF007
        if _is_foreign(value, left) and any((term, right) in beside for term in absent) and right in value.subject:
            return True
        if _is_foreign(value, right) and any((left, term) in beside for term in absent) and left in value.subject:
            return True
    return False


def _is_specific(value: Value, present: set[str]) -> bool:
    """In English the last word of a subject is the general one: there are many windows, and one is for rollbacks."""
    ordered = [word for word in value.statement if word in value.subject and word not in value.qualifiers]
    own = present - value.qualifiers
    return bool(own) and (len(present) > 1 or own != set(ordered[-1:]))


def _bound_words(before: list[str]) -> set[str]:
    """The "no" of "no more than" denies nothing."""
    return set(NEGATIONS) if before[-1:] in (["than"], ["exceed"]) else set()


def _says_the_same(value: Value, words: list[str]) -> bool:
    if not value.subject <= set(words) or bool(NEGATIONS & set(words)) != bool(NEGATIONS & set(value.statement)):
        return False
    return sum(_is_foreign(value, word) for word in words) <= len(value.subject) // 2
