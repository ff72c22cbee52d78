"""Whether words speak of one subject: two statements' terms, or a subject and the words round a value."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from inforce.text.quantities.units import DURATION_NAMES, SIZE_POWERS
from inforce.text.words import NEGATING_PHRASES, NEGATIONS, STOP_WORDS, row, stem

CEILING, FLOOR = "ceiling", "floor"
DETERMINERS = {"the", "a", "an", "our", "all"}

# Words that can stand in any statement of any setting.
_ANYWHERE = """about above after agree all allow also always approximately before below both choose configure const
    current currently day decide decision default discuss each ensure every exactly final get go henceforth
    hour int keep last least let limit make max maximum millisecond min minimum minute month most need new note now
    official ok okay only over per pick please possible remain remember require sec second self set settle stay stick
    switch team then today total under until up use val value var want week within year yes"""
_FILLER = frozenset(map(stem, _ANYWHERE.split()))
_DISOWNING = NEGATIONS | set(row("was were previously formerly instead rather old"))
_NEGATING_PHRASES = {tuple(row(phrase)) for phrase in NEGATING_PHRASES}
ANY_DOCUMENT = set(row("readme runbook doc guide handbook config configuration settings src ops md txt yaml yml json"))
_TIMING = set(row("before after during until when while once"))
_QUALIFYING = {"for", "of", "in", "on"}
_VERBS = {"is", "are", "was", "were", "be", "must", "should", "will", "would", "can", "do", "does", "has", "have"}
_CLAUSE_ENDS = {"and", "but", "so", "which", "or", "if"}
_UNDOES_A_NEGATION = set(row("exceed change raise lower negotiable optional"))
_FAR = 3
_MOSTLY = 0.6

_SIDES = dict.fromkeys(row("max maximum limit cap ceiling"), CEILING) | dict.fromkeys(row("min minimum floor"), FLOOR)
_UNITS = {stem(word) for word in (*DURATION_NAMES, *SIZE_POWERS, "milli", "percent", "pct", "cents")}


class Subject:
    def __init__(self, statement: list[str], terms: list[str], qualifiers: list[str], known: list[str]) -> None:
        self.statement, self.terms = statement, set(terms)
        self.qualifiers = set(qualifiers)  # the terms that say whose or where
        self.known = set(known)  # every term that any side uses
        self.optional: set[str] = set()  # words that a name may have or lack

    @classmethod
    def named(cls, name: str) -> "Subject":
        """The optional words come last, in brackets."""
        name, _, optional = name.partition("(")
        statement = joined(row(name), {"timeout"})
        terms = [word for word in statement if is_term(word)]
        subject = cls(statement, terms, sorted(qualifiers_in(name, statement, terms)), statement)
        subject.optional = set(row(optional)) - subject.terms
        return subject


def are_alike(*subjects: Collection[str], share: float = _MOSTLY, fewest: int = 2) -> bool:
    """Whether subjects have this share of the shortest one's terms in common, and no fewer than ``fewest``."""
    terms = [set(subject) for subject in subjects]
    return len(set.intersection(*terms)) >= max(fewest, share * min(map(len, terms)))


def likeness(ours: Collection[str], theirs: Collection[str]) -> float:
    """The cosine of two subjects' distinct terms: 0 with none in common, 1 with all."""
    return float(len(set(ours).intersection(theirs)) / (len(ours) * len(theirs) or 1) ** 0.5)


def are_siblings(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """Whether two subjects differ in one term that is not their last, as "read timeout" and "write timeout" do."""
    if len(ours) != len(theirs):
        return False
    differing = [at for at, (one, other) in enumerate(zip(ours, theirs, strict=True)) if one != other]
    return len(differing) == 1 and differing[0] < len(ours) - 1


def joined(sequence: list[str], known: set[str]) -> list[str]:
    """The words with ``roll back`` as ``rollback``, where that is a known word."""
    result: list[str] = []
    for word in sequence:
        last = result[-1] if result else ""
        # Stemming drops a final e or a doubled letter.
        forms = (last + word, last + "e" + word, last + last[-1:] + word)
        if last and (whole := next((stem(form) for form in forms if stem(form) in known), None)):
            result[-1] = whole
        else:
            result.append(word)
    return result


def proper_names(statement: str) -> set[str]:
    first, *rest = statement.split() or [""]
    capitalised = [word for word in rest if word.strip("(\"'`*")[:1].isupper() and "_" not in word]
    return set(row(" ".join([*capitalised, first if first.endswith(("'s", "’s")) else ""])))


def qualifiers_in(statement: str, sequence: list[str], terms: list[str]) -> set[str]:
    """The terms that say whose or where."""
    found, qualifying = proper_names(statement) & set(terms), False
    for word in sequence:
        if word in terms and qualifying:
            found.add(word)
        elif word not in DETERMINERS:
            qualifying = word in _QUALIFYING
    return found if found != set(terms) else set()


def side_of(name: list[str]) -> str:
    """Whether these words name a ceiling, a floor or neither."""
    return next((_SIDES[word] for word in name if word in _SIDES), "")


def is_term(word: str) -> bool:
    """Whether a word can help to name a setting. A unit, or a word such as "maximum", cannot."""
    return is_content(word) and word not in _SIDES and word not in _UNITS


def is_content(word: str) -> bool:
    return word not in STOP_WORDS and word not in _FILLER and word not in NEGATIONS and not word.isdigit()


def is_of_subject(subject: Subject, before: list[str], after: list[str], surroundings: list[str]) -> bool:
    if is_disowned(subject, before, after):
        return False
    sequence, around = [*before, "", *after], joined(surroundings, subject.known)
    present = subject.terms & set(sequence)
    missing = subject.terms - present - set(around)
    foreign = [word for word in sequence if is_foreign(subject, word)]
    if not present:
        return not missing and len(foreign) <= 1 and not (foreign and before[-1:] in (foreign, ["is"]))
    if _distance(subject, sequence, len(before)) >= _FAR or _names_another(subject, sequence):
        return False
    if _only_dates_another(subject, before, after):
        return False
    if not missing:
        return True
    if _has_another_topic(subject, sequence, missing):
        return False
    is_alone = not foreign and not any(is_foreign(subject, word) and word not in ANY_DOCUMENT for word in around)
    if missing & subject.qualifiers:
        return is_alone and missing <= subject.qualifiers
    return (
        2 * len(missing) <= len(subject.terms) and len(foreign) < _FAR and (is_alone or _is_specific(subject, present))
    )


def is_disowned(subject: Subject, before: list[str], after: list[str]) -> bool:
    """The value is denied or past: "is not 16 minutes", "was 16 minutes", "16 minutes is not allowed"."""
    denying = (_DISOWNING - set(subject.statement) - _bound_words(before)).intersection
    if denying(before[-_FAR:]) or NEGATIONS & denying(before):
        return True
    if _negating_phrases(before) - _negating_phrases(subject.statement):
        return True
    predicate = after[: next((at for at, word in enumerate(after) if word in _CLAUSE_ENDS), len(after))]
    verb = next((at for at, word in enumerate(predicate) if word in _VERBS or word in ("isn", "cannot")), None)
    if verb is None or _VERBS.intersection(before) or _UNDOES_A_NEGATION.intersection(predicate):
        return False
    said = predicate[verb:]
    return bool(denying(said) or "too" in said or _negating_phrases(said) - _negating_phrases(subject.statement))


def _negating_phrases(words: list[str]) -> set[tuple[str, ...]]:
    runs = (tuple(words[at : at + length]) for at in range(len(words)) for length in (1, 2, 3))
    return _NEGATING_PHRASES.intersection(runs)


def _has_another_topic(subject: Subject, sequence: list[str], missing: set[str]) -> bool:
    """Something else stands where the statement names its topic, or is what the sentence says "is" so."""
    lead = sequence[: next(place for place, word in enumerate(sequence) if word in subject.terms)]
    topic = next(word for word in subject.statement if word in subject.terms)
    return any(is_foreign(subject, word) for word in lead) and (topic in missing or lead[-1] in ("is", "are"))


def _only_dates_another(subject: Subject, before: list[str], after: list[str]) -> bool:
    """A canary that runs "for 16 minutes before the rollback window opens" is not the window."""
    if subject.terms & set(before) or not any(is_foreign(subject, word) for word in before):
        return False
    return next((word in _TIMING for word in after if word in _TIMING or word in subject.terms), False)


def is_foreign(subject: Subject, word: str) -> bool:
    return len(word) > 1 and is_content(word) and word not in subject.known


def _distance(subject: Subject, sequence: list[str], at: int) -> int:
    """How many unrelated words part the value from the nearest word of the subject."""
    spans = (sequence[min(at, place) : max(at, place)] for place, word in enumerate(sequence) if word in subject.terms)
    return min(sum(is_foreign(subject, word) for word in span) for span in spans)


def _names_another(subject: Subject, sequence: list[str]) -> bool:
    """``deploy window`` or ``rollback drill``, where the statement has ``rollback window``."""
    absent = subject.terms - set(sequence)
    ours = [
        pair for pair in pairwise(subject.statement) if absent.intersection(pair) and subject.terms.issuperset(pair)
    ]
    theirs = [pair for pair in pairwise(sequence) if any(is_foreign(subject, word) for word in pair)]
    return any(are_siblings(one, other) or are_siblings(one[::-1], other[::-1]) for one in ours for other in theirs)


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


def says_the_same(subject: Subject, sequence: list[str]) -> bool:
    if not subject.terms <= set(sequence) or bool(NEGATIONS & set(sequence)) != bool(
        NEGATIONS & set(subject.statement)
    ):
        return False
    return sum(is_foreign(subject, word) for word in sequence) <= len(subject.terms) // 2
