"""The one subject matcher: do the words round a value, or the name that it is given to, speak of this subject?"""

from itertools import pairwise
from typing import TYPE_CHECKING

from inforce.text.matcher.values.expressions import unit_named
from inforce.text.quantities.units import DURATION_NAMES, SIZE_POWERS
from inforce.text.words import NEGATIONS, STOP_WORDS, row, stem, words

if TYPE_CHECKING:
    from inforce.text.matcher.values.settings import Setting
    from inforce.text.quantities import Quantity

CEILING, FLOOR = "ceiling", "floor"
DETERMINERS = {"the", "a", "an", "our", "all"}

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
_QUALIFYING = {"for", "of", "in", "on"}
_VERBS = {"is", "are", "was", "were", "be", "must", "should", "will", "would", "can", "do", "does", "has", "have"}
_CLAUSE_ENDS = {"and", "but", "so", "which", "or", "if"}
_UNDOES_A_NEGATION = set(row("exceed change raise lower negotiable optional"))
_FAR = 3

# What a name in code may write for a word of a rule. The first of each stands for the rest.
_SPELLINGS = """lifetime ttl expire expiry expiration retention retain kept keep age valid validity, retry attempt,
    length len character char, database db datasource, connection conn, request req, password pwd passwd, message msg,
    interval frequency, cost round, production prod, development dev, staging stage, replica instance,
    authentication auth, temperature temp, postgres postgresql pg, java jdk jvm, go golang, node nodejs, coverage cov,
    memory mem, body bodies"""
_SAME = {stem(word): stem(entry.split()[0]) for entry in _SPELLINGS.split(",") for word in entry.split()}
_LIFETIME, _RETRY, _SIZE, _TIMEOUT, _PRODUCTION = row("lifetime retry size timeout production")
_SPANS_OF_TIME = set(row("timeout lifetime interval delay window deadline backoff"))
# The word that says what is measured. A name that lacks it is of another setting, however alike the rest.
ATTRIBUTES = _SPANS_OF_TIME | set(row("size length retry port cost replica threshold depth width rate concurrency"))
_IMPLIED = {
    "duration": set(row("time duration period long")),
    "size": set(row("size file body payload length large")),
    "number": set(row("number num count n times long version")),
    "percent": set(row("threshold rate ratio")),
    "version": set(row("version")),
    "money": set(row("amount usd eur gbp")),
}
_SIDES = dict.fromkeys(row("max maximum limit cap ceiling"), CEILING) | dict.fromkeys(row("min minimum floor"), FLOOR)
_UNITS = {stem(word) for word in (*DURATION_NAMES, *SIZE_POWERS, "milli", "percent", "pct", "cents")}
_ENVIRONMENTS = set(row("production staging development test local"))
_SAYS_LITTLE = set(row("api http client server service app application user outbound outgoing fail global aws"))
_SAYS_LITTLE |= set(row("rust python crate package project repo container call"))
_ANY_PROGRAM = _ANY_DOCUMENT | set(
    row(
        "py js ts go rs java kt rb toml ini env example properties lib internal pkg main index constants consts "
        "defaults values options opts conf cfg process environ os this spec environment variable class def function "
        "func public private static object module exports vite django next with notes "
        "cargo pyproject tool resources setup dockerfile makefile provider"
    )
)


class Subject:
    def __init__(self, statement: list[str], terms: list[str], qualifiers: list[str], known: list[str]) -> None:
        self.statement, self.terms = statement, set(terms)
        self.qualifiers = set(qualifiers)  # the terms that say whose or where
        self.known = set(known)  # every term that any side uses

    @classmethod
    def named(cls, name: str) -> "Subject":
        statement = joined(row(name), {_TIMEOUT})
        terms = [word for word in statement if is_content(word) and word not in _SIDES and word not in _UNITS]
        return cls(statement, terms, sorted(qualifiers_in(name, statement, terms)), statement)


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


def cues(subject: Subject) -> set[str]:
    """A line that sets this subject, or the line above it, holds one of these."""
    terms = _canonical(subject.terms)
    needed = (terms & ATTRIBUTES) - {_SIZE, *row("length threshold")} or terms
    needed |= {_TIMEOUT, *terms} if _LIFETIME in needed else set()
    spellings = [word for word in _SPELLINGS.replace(",", " ").split() if _SAME[stem(word)] in needed]
    spellings += ["fail"] * (stem("coverage") in terms) + ["widt"] * (stem("line") in terms)  # fail_under, printWidth
    return {word[:4].removesuffix("i") for word in (*needed, *spellings)}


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


def names(subject: Subject, setting: "Setting", kind: str, side: str, *, has_unit: bool) -> bool:
    """Whether a setting in code is this subject's, and not a sibling's such as ``CONNECT_TIMEOUT``."""
    implied = _IMPLIED.get(kind, set())
    terms = _canonical(subject.terms) - implied or _canonical(subject.terms)
    written = row(setting.name)
    name = _own_words(written, terms) - (implied - terms)
    if not name:  # as with `max` under `pool`
        name = _own_words(row(setting.owner), terms) - (implied - terms) - _ANY_PROGRAM
        if any(map(unit_named, words(setting.name))) and setting.is_argument:
            return False
    if _is_another_side(side_of(written), side, terms, kind):
        return False
    if side_of(written) and _SIZE in terms and name:
        name.add(_SIZE)
    if _LIFETIME in terms and name and not name & ATTRIBUTES and not _UNITS.isdisjoint(written):
        name.add(_LIFETIME)  # as in TRIAL_DAYS
    is_measured = has_unit or bool(terms & _SPANS_OF_TIME) or not implied.union(row("limit")).isdisjoint(written)
    if kind in ("duration", "size") and not is_measured:
        return False
    around = _own_words(row(setting.surroundings), terms)
    nearest = _own_words(row(f"{setting.owner} {setting.surroundings.partition(chr(10))[0].rpartition('/')[2]}"), terms)
    owner = _own_words(row(setting.owner), terms) if setting.is_configuration else set()
    return _is_named(subject, terms, name, around, nearest, owner)


def sets(subject: Subject, before: list[str], after: list[str], surroundings: list[str], quantity: "Quantity") -> bool:
    """Whether a clause of prose gives this subject the quantity. It is stricter than ``is_of_subject``."""
    if _is_disowned(subject, before, after):
        return False
    implied = _IMPLIED.get(quantity.kind, set())
    terms = _canonical(subject.terms) - implied or _canonical(subject.terms)
    before = [_LIFETIME if word == "last" and _LIFETIME in terms else word for word in before]
    following = after[: next((at for at, word in enumerate(after) if word in STOP_WORDS), len(after))]
    qualified = (
        after[len(following) :] if after[len(following) : len(following) + 1] in (["for"], ["in"], ["on"]) else []
    )
    name = _own_words([*before, *following, *qualified[:3]], terms) - (implied - terms)
    name |= terms & {stem("interval")} if quantity.recurring else set()
    around = _own_words(surroundings, terms)
    return bool(name) and _is_named(subject, terms, name, around, around, set())


def _canonical(terms: set[str]) -> set[str]:
    return {_SAME.get(term, term) for term in terms}


def _own_words(sequence: list[str], terms: set[str]) -> set[str]:
    """The words that say something, each as the term that it stands for if there is one."""
    found = set()
    for written in joined(sequence, terms):
        word = _SAME.get(written, written)
        if written == "keep" and _LIFETIME not in terms:
            continue
        if word == _TIMEOUT and _LIFETIME in terms and len(terms) > 1:
            word = _LIFETIME
        if word in terms or (is_content(word) and word not in _SIDES and word not in _UNITS and len(word) > 1):
            found.add(word.removesuffix("x") if word.removesuffix("x") in terms else word)
    return found


def _is_another_side(written: str, ruled: str, terms: set[str], kind: str) -> bool:
    """``MAX_PAGE_SIZE`` is not the page size, though ``MAX_RETRIES`` is the number of retries."""
    if not written or written == ruled:
        return False
    is_a_limit_anyway = _LIFETIME in terms or (kind == "number" and _SIZE not in terms)
    return bool(ruled) or written == FLOOR or not is_a_limit_anyway


def _is_named(
    subject: Subject, terms: set[str], name: set[str], around: set[str], nearest: set[str], owner: set[str]
) -> bool:
    """``nearest`` is the part of the surroundings that a foreign word counts in, and ``owner`` the enclosing key."""
    present, missing = terms & (name | around), terms - name - around
    is_whole = not missing and (len(terms) > 1 or not terms <= ATTRIBUTES)
    if name - terms - _ANY_PROGRAM - (_SAYS_LITTLE if is_whole else set()):
        return False
    ordered = [word for word in (_SAME.get(each, each) for each in subject.statement) if word in terms]
    own = [word for word in ordered if word not in _canonical(subject.qualifiers) | _ENVIRONMENTS]
    if not (terms & ATTRIBUTES or set(own[-1:])) <= name or not name & terms:
        return False
    if missing & _ENVIRONMENTS:
        if _PRODUCTION not in missing or around & _ENVIRONMENTS:
            return False
        missing -= _ENVIRONMENTS
    neutral = terms | _ANY_PROGRAM | _SAYS_LITTLE | _ENVIRONMENTS
    is_alone, is_specific = nearest <= neutral, len(name & terms) > 1
    if not missing - _SAYS_LITTLE and (is_specific or len(present) > 1 or not present <= ATTRIBUTES or not missing):
        return owner <= neutral or (is_specific and not missing) or not (present & ATTRIBUTES or missing)
    if missing - _SAYS_LITTLE <= _canonical(subject.qualifiers):
        return is_alone and (len(present - _SAYS_LITTLE) > 1 or not present - _SAYS_LITTLE <= ATTRIBUTES)
    return len(present - _SAYS_LITTLE) > 1 and is_alone


def is_content(word: str) -> bool:
    return word not in STOP_WORDS and word not in _FILLER and word not in NEGATIONS and not word.isdigit()


def is_of_subject(subject: Subject, before: list[str], after: list[str], surroundings: list[str]) -> bool:
    if _is_disowned(subject, before, after):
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
    is_alone = not foreign and not any(is_foreign(subject, word) and word not in _ANY_DOCUMENT for word in around)
    if missing & subject.qualifiers:
        return is_alone and missing <= subject.qualifiers
    return (
        2 * len(missing) <= len(subject.terms) and len(foreign) < _FAR and (is_alone or _is_specific(subject, present))
    )


def _is_disowned(subject: Subject, before: list[str], after: list[str]) -> bool:
    """The value is denied or past: "is not 16 minutes", "was 16 minutes", "16 minutes is not allowed"."""
    denying = (_DISOWNING - set(subject.statement) - _bound_words(before)).intersection
    if denying(before[-_FAR:]) or NEGATIONS & denying(before):
        return True
    predicate = after[: next((at for at, word in enumerate(after) if word in _CLAUSE_ENDS), len(after))]
    verb = next((at for at, word in enumerate(predicate) if word in _VERBS or word in ("isn", "cannot")), None)
    if verb is None or _VERBS.intersection(before) or _UNDOES_A_NEGATION.intersection(predicate):
        return False
    return bool(denying(predicate[verb:])) or "too" in predicate[verb:]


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
    beside = set(pairwise(subject.statement))
    for left, right in pairwise(sequence):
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


def says_the_same(subject: Subject, sequence: list[str]) -> bool:
    if not subject.terms <= set(sequence) or bool(NEGATIONS & set(sequence)) != bool(
        NEGATIONS & set(subject.statement)
    ):
        return False
    return sum(is_foreign(subject, word) for word in sequence) <= len(subject.terms) // 2
