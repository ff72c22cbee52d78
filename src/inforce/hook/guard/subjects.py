"""Do the words round a value speak of this subject, or of another that happens to have the same value?"""

from itertools import pairwise

from inforce.hook.guard.wording import NEGATIONS, joined, row
from inforce.text.words import STOP_WORDS, stem

# Words that can stand in any statement of any setting.
_ANYWHERE = """about above after agree all allow also always approximately before below both choose configure const
    current currently day decide decision default discuss each ensure every exactly export final get go henceforth
    hour int keep last least let limit make max maximum millisecond min minimum minute month most need new note now
    official ok okay only over per pick please possible remain remember require sec second self set settle stay stick
    switch team then today total under until up use val value var want week within year yes"""
_FILLER = frozenset(map(stem, _ANYWHERE.split()))
_DISOWNING = NEGATIONS | set(row("was were previously formerly instead rather old"))
_ANY_DOCUMENT = set(row("readme runbook doc guide handbook config configuration settings src ops md txt yaml yml json"))
_TIMING = set(row("before after during until when while once"))
_FAR = 3


class Subject:
    def __init__(self, statement: list[str], terms: list[str], qualifiers: list[str], known: list[str]) -> None:
        self.statement, self.terms = statement, set(terms)
        self.qualifiers = set(qualifiers)  # the terms that say whose or where
        self.known = set(known)  # every term that any side uses


def is_content(word: str) -> bool:
    return word not in STOP_WORDS and word not in _FILLER and word not in NEGATIONS and not word.isdigit()


def is_of_subject(subject: Subject, before: list[str], after: list[str], surroundings: list[str]) -> bool:
    if _DISOWNING & set(before[-_FAR:]) - set(subject.statement) - _bound_words(before):
        return False
    words, around = [*before, "", *after], joined(surroundings, subject.known)
    present = subject.terms & set(words)
    missing = subject.terms - present - set(around)
    foreign = [word for word in words if is_foreign(subject, word)]
    if not present:
        return not missing and len(foreign) <= 1 and not (foreign and before[-1:] in (foreign, ["is"]))
    if _distance(subject, words, len(before)) >= _FAR or _names_another(subject, words):
        return False
    if _only_dates_another(subject, before, after):
        return False
    if not missing:
        return True
    if _has_another_topic(subject, words, missing):
        return False
    is_alone = not foreign and not any(is_foreign(subject, word) and word not in _ANY_DOCUMENT for word in around)
    if missing & subject.qualifiers:
        return is_alone and missing <= subject.qualifiers
    return (
        2 * len(missing) <= len(subject.terms) and len(foreign) < _FAR and (is_alone or _is_specific(subject, present))
    )


def _has_another_topic(subject: Subject, words: list[str], missing: set[str]) -> bool:
    """Something else stands where the statement names its topic, or is what the sentence says "is" so."""
    lead = words[: next(place for place, word in enumerate(words) if word in subject.terms)]
    topic = next(word for word in subject.statement if word in subject.terms)
    return any(is_foreign(subject, word) for word in lead) and (topic in missing or lead[-1] in ("is", "are"))


def _only_dates_another(subject: Subject, before: list[str], after: list[str]) -> bool:
    """A canary that runs "for 16 minutes before the rollback window opens" is not the window."""
    if subject.terms & set(before) or not any(is_foreign(subject, word) for word in before):
        return False
    return next((word in _TIMING for word in after if word in _TIMING or word in subject.terms), False)


def is_foreign(subject: Subject, word: str) -> bool:
    return len(word) > 1 and is_content(word) and word not in subject.known


def _distance(subject: Subject, words: list[str], at: int) -> int:
    """How many unrelated words part the value from the nearest word of the subject."""
    spans = (words[min(at, place) : max(at, place)] for place, word in enumerate(words) if word in subject.terms)
    return min(sum(is_foreign(subject, word) for word in span) for span in spans)


def _names_another(subject: Subject, words: list[str]) -> bool:
    """``deploy window`` or ``rollback drill``, where the statement has ``rollback window``."""
    absent = subject.terms - set(words)
    beside = set(pairwise(subject.statement))
    for left, right in pairwise(words):
        if is_foreign(subject, left) and any((term, right) in beside for term in absent) and right in subject.terms:
            return True
        if is_foreign(subject, right) and any((left, term) in beside for term in absent) and left in subject.terms:
            return True
    return False


def _is_specific(subject: Subject, present: set[str]) -> bool:
    """In English the last word of a subject is the general one: there are many windows, and one is for rollbacks."""
    ordered = [word for word in subject.statement if word in subject.terms and word not in subject.qualifiers]
    own = present - subject.qualifiers
    return bool(own) and (len(present) > 1 or own != set(ordered[-1:]))


def _bound_words(before: list[str]) -> set[str]:
    """The "no" of "no more than" denies nothing, nor does the "was" of "was set to"."""
    if before[-1:] in (["to"], ["at"]):
        return {"was", "were"}
    return set(NEGATIONS) if before[-1:] in (["than"], ["exceed"]) else set()


def says_the_same(subject: Subject, words: list[str]) -> bool:
    if not subject.terms <= set(words) or bool(NEGATIONS & set(words)) != bool(NEGATIONS & set(subject.statement)):
        return False
    return sum(is_foreign(subject, word) for word in words) <= len(subject.terms) // 2
