"""Whether words speak of one subject: two statements' terms, or a subject and the words round a value."""

from collections.abc import Collection, Sequence
from itertools import dropwhile, pairwise, takewhile

from inforce.text.negation_words import FORMERLY, NEGATIONS
from inforce.text.quantities.units import DURATION_NAMES, SIZE_POWERS
from inforce.text.words import STOP_WORDS, row, stem

CEILING, FLOOR = "ceiling", "floor"
DETERMINERS = {"the", "a", "an", "our", "all"}

# Words that can stand in any statement of any setting.
_ANYWHERE = """about above after agree all allow also always approximately before below both choose configure const
    current currently day decide decision default discuss each ensure every exactly final get go henceforth
    hour int keep last least let limit make max maximum millisecond min minimum minute month most need new note now
    official ok okay only over per pick please possible remain remember require sec second self set settle stay stick
    switch team then today total under until up use val value var want week within year yes"""
_FILLER = frozenset(map(stem, _ANYWHERE.split()))
_PAST = {*row("instead rather old"), *(stem(word) for word in FORMERLY if " " not in word)}
_PAST_PHRASES = [row(phrase) for phrase in FORMERLY if " " in phrase]
ANY_DOCUMENT = set(row("readme runbook doc guide handbook config configuration settings src ops md txt yaml yml json"))
_TIMING = set(row("before after during until when while once"))
_QUALIFYING = {"for", "of", "in", "on"}
_VERBS = {"is", "are", "was", "were", "be", "must", "should", "will", "would", "can", "do", "does", "has", "have"}
_CLAUSE_ENDS = {"and", "but", "so", "which", "or", "if", "that", "when", stem("unless"), stem("because")}
_UNDOES_A_NEGATION = set(row("exceed change raise lower negotiable optional"))
_FAR = 3
_MOSTLY = 0.6

_SIDES = dict.fromkeys(row("max maximum limit cap ceiling"), CEILING) | dict.fromkeys(row("min minimum floor"), FLOOR)
_UNITS = {stem(word) for word in (*DURATION_NAMES, *SIZE_POWERS, "milli", "percent", "pct", "cents")}


class Subject:
    def __init__(self, statement: list[str], terms: list[str], qualifiers: list[str], known: list[str]) -> None:
        self.statement = statement
        self.terms = set(terms)
        self.qualifiers = set(qualifiers)  # the terms that say whose or where
        self.known = set(known)  # every term that any side uses
        self.optional: set[str] = set()  # words that a name may have or lack

    @classmethod
    def named(cls, name: str) -> "Subject":
        """The subject with this name. Its optional words come last, in brackets."""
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
    found = proper_names(statement) & set(terms)
    qualifying = False
    for word in sequence:
        if word in terms and qualifying:
            found.add(word)
        elif word not in DETERMINERS:
            qualifying = word in _QUALIFYING
    return found if found != set(terms) else set()


def side_of(name: list[str]) -> str:
    """CEILING or FLOOR if these words name one; otherwise empty."""
    return next((_SIDES[word] for word in name if word in _SIDES), "")


def is_term(word: str) -> bool:
    """Whether a word can help to name a setting. A unit, or a word such as "maximum", cannot."""
    return is_content(word) and word not in _SIDES and word not in _UNITS


def is_content(word: str) -> bool:
    return word not in STOP_WORDS and word not in _FILLER and word not in NEGATIONS and not word.isdigit()


def is_of_subject(subject: Subject, before: list[str], after: list[str], surroundings: list[str]) -> bool:
    """Whether a value with these words on each side, under these headings, is given to the subject."""
    if is_disowned(subject, before, after):
        return False
    sequence = [*before, "", *after]  # the empty word stands for the value
    around = joined(surroundings, subject.known)
    present = subject.terms & set(sequence)
    missing = subject.terms - present - set(around)
    foreign = [word for word in sequence if is_foreign(subject, word)]
    if not present:
        is_given_to_another = bool(foreign) and before[-1:] in (foreign, ["is"])
        return not missing and len(foreign) <= 1 and not is_given_to_another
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
    has_half_the_terms = 2 * len(missing) <= len(subject.terms)
    return has_half_the_terms and len(foreign) < _FAR and (is_alone or _is_specific(subject, present))


def is_disowned(subject: Subject, before: list[str], after: list[str]) -> bool:
    """Whether the value is denied or past: "is not 16 minutes", "was 16 minutes", "16 minutes is not allowed"."""
    negations, past = NEGATIONS.difference(subject.statement), _PAST.difference(subject.statement)
    if negations.intersection(before) or _is_past(before, past):
        return True
    rest = list(takewhile(lambda word: word not in _CLAUSE_ENDS, after))
    if _UNDOES_A_NEGATION.intersection(rest):
        return False
    if negations.intersection(_before_a_purpose(rest)):
        return True
    predicate = [] if _VERBS.intersection(before) else list(dropwhile(lambda word: word not in _VERBS, rest))
    return "too" in predicate or bool(past.intersection(predicate))


def _is_past(before: list[str], past: set[str]) -> bool:
    """Whether the words just before a value say that it no longer holds. "Was set to" does not."""
    if any(before[-len(phrase) :] == phrase for phrase in _PAST_PHRASES):
        return True
    was_set = {"was", "were"} if before[-1:] in (["to"], ["at"]) else set()
    return bool((past - was_set).intersection(before[-_FAR:]))


def _before_a_purpose(words: list[str]) -> list[str]:
    """The words up to a "without" or a "to avoid", which negate only what follows them."""
    for at, word in enumerate(words):
        if word == "without" or words[at : at + 2] == ["to", "avoid"]:
            return words[:at]
    return words


def _has_another_topic(subject: Subject, sequence: list[str], missing: set[str]) -> bool:
    """Whether something else stands where the statement names its topic, or is what the sentence says "is" so."""
    lead = sequence[: next(place for place, word in enumerate(sequence) if word in subject.terms)]
    topic = next(word for word in subject.statement if word in subject.terms)
    return any(is_foreign(subject, word) for word in lead) and (topic in missing or lead[-1] in ("is", "are"))


def _only_dates_another(subject: Subject, before: list[str], after: list[str]) -> bool:
    """Whether the subject only says when, as in "the canary runs for 16 minutes before the rollback window"."""
    if subject.terms & set(before) or not any(is_foreign(subject, word) for word in before):
        return False
    return next((word in _TIMING for word in after if word in _TIMING or word in subject.terms), False)


def is_foreign(subject: Subject, word: str) -> bool:
    """Whether the word carries a meaning that no side of the subject uses."""
    return len(word) > 1 and is_content(word) and word not in subject.known


def _distance(subject: Subject, sequence: list[str], at: int) -> int:
    """How many unrelated words part the value from the nearest word of the subject."""
    spans = (sequence[min(at, place) : max(at, place)] for place, word in enumerate(sequence) if word in subject.terms)
    return min(sum(is_foreign(subject, word) for word in span) for span in spans)


def _names_another(subject: Subject, sequence: list[str]) -> bool:
    """Whether the words have ``deploy window`` or ``rollback drill``, where the statement has ``rollback window``."""
    absent = subject.terms - set(sequence)
    ours = [
        pair for pair in pairwise(subject.statement) if absent.intersection(pair) and subject.terms.issuperset(pair)
    ]
    theirs = [pair for pair in pairwise(sequence) if any(is_foreign(subject, word) for word in pair)]
    return any(are_siblings(one, other) or are_siblings(one[::-1], other[::-1]) for one in ours for other in theirs)


def _is_specific(subject: Subject, present: set[str]) -> bool:
    """Whether more is present than the subject's last word, which is the general one: there are many windows."""
    ordered = [word for word in subject.statement if word in subject.terms and word not in subject.qualifiers]
    own = present - subject.qualifiers
    return bool(own) and (len(present) > 1 or own != set(ordered[-1:]))


def says_the_same(subject: Subject, sequence: list[str]) -> bool:
    """Whether the words are the subject's whole statement, with little added."""
    differ_in_negation = NEGATIONS.isdisjoint(sequence) != NEGATIONS.isdisjoint(subject.statement)
    if differ_in_negation or not subject.terms <= set(sequence):
        return False
    return sum(is_foreign(subject, word) for word in sequence) <= len(subject.terms) // 2
