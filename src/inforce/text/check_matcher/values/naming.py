"""Whether the name that a value is given to is a subject's own, and not a sibling's such as ``CONNECT_TIMEOUT``."""

from itertools import takewhile

from inforce.text.check_matcher.values.expressions import unit_named
from inforce.text.check_matcher.values.settings import ALSO_KNOWN_AS, Setting
from inforce.text.quantities import Quantity
from inforce.text.subjects import (
    ANY_DOCUMENT,
    FLOOR,
    Subject,
    is_disowned,
    is_term,
    joined,
    side_of,
)
from inforce.text.words import STOP_WORDS, row, stem, words

# What a name in code may write for a word of a rule. The first of each stands for the rest.
_SPELLINGS = """lifetime ttl expire expiry expiration retention retain kept keep age valid validity, retry attempt,
    length len character char, database db datasource, connection conn, request req, password pwd passwd, message msg,
    interval frequency, cost round, production prod, development dev, staging stage, replica instance,
    authentication auth, temperature temp, postgres postgresql pg, java jdk jvm, go golang, node nodejs, coverage cov,
    memory mem, body bodies, indent indentation, fail failure, login signin, image img,
    directory dir, transaction tx txn, administrator admin"""
_TERM_OF = {word: stem(entry.split()[0]) for entry in _SPELLINGS.split(",") for word in entry.split()}
_SAME = {stem(word): term for word, term in _TERM_OF.items()}
_MEANT_BY = {name: set(map(stem, meant.split("_"))) for name, meant in ALSO_KNOWN_AS.items()}
_SIDE_CUES = {"max", "min", "limit", "cap", "ceil", "floor"}
_LIFETIME, _SIZE, _LENGTH, _TIMEOUT, _INTERVAL, _PRODUCTION = row("lifetime size length timeout interval production")
_SPANS_OF_TIME = set(row("timeout lifetime interval delay window deadline backoff"))
# The word that says what is measured. A name that lacks it is of another setting, however alike the rest.
ATTRIBUTES = _SPANS_OF_TIME | set(
    row("size length retry port cost replica threshold depth width height rate concurrency")
)
_ALSO_SAID_AS_A_LIMIT = set(row("size length threshold"))
# The words that add nothing to a name, for each kind of value.
_IMPLIED = {
    "duration": set(row("time duration period long")),
    "size": set(row("size file body payload length large")),
    "number": set(row("number num count n times long version")),
    "percent": set(row("threshold rate ratio")),
    "version": set(row("version")),
    "text": set(row("name")),
    "money": set(row("amount usd eur gbp")),
}
_USUAL_MEASURES = {"number": set(row("threshold")), "duration": set(row("timeout grace"))}
_ENVIRONMENTS = set(row("production staging development test local"))
_SAYS_LITTLE = set(
    row(
        "api http client server service app application user outbound outgoing fail global aws "
        "rust python crate package project repo container call"
    )
)
_PREFIXES = set(row("env config cfg conf settings vite django next public with"))
_IN_ANY_PROJECT = {
    *ANY_DOCUMENT,
    *_PREFIXES,
    *row(
        "py js jsx ts tsx go rs java kt rb toml ini example properties lib internal pkg main index constants "
        "consts defaults values options opts process environ os this spec environment variable class def function func "
        "private static object module exports resource data notes cargo pyproject tool resources setup dockerfile "
        "makefile provider"
    ),
}


def cues(subject: Subject) -> set[str]:
    """A line that sets this subject, or a line just above it, holds one of these."""
    return {opening[:4] for opening in _openings(_needed(subject))}


def cue_groups(subject: Subject, kind: str) -> list[set[str]]:
    """A setting of this subject has one of each, in its name or in what surrounds it."""
    terms, _ = _terms(subject, kind)
    groups = [_openings({measure}) | _SIDE_CUES for measure in sorted(terms & _ALSO_SAID_AS_A_LIMIT)]
    groups.append(_openings(_needed(subject)))
    telling = terms - ATTRIBUTES - _ENVIRONMENTS - _SAYS_LITTLE
    own = _own_terms(subject, terms)
    if terms & (ATTRIBUTES - _ALSO_SAID_AS_A_LIMIT):
        groups.append(_openings(telling.difference(*_IMPLIED.values())))  # it says whose timeout it is
    elif terms.isdisjoint(ATTRIBUTES) and len(set(own)) > 1:
        # A name has the last word or two others, and of several telling words one is never enough.
        dispensable = telling if len(telling.intersection(own)) > 1 else set()
        groups += [_openings(terms - {term}) for term in sorted({own[0], *dispensable})]
    return groups


def _needed(subject: Subject) -> set[str]:
    terms = _canonical(subject.terms)
    needed = (terms & ATTRIBUTES) - _ALSO_SAID_AS_A_LIMIT or terms - _ALSO_SAID_AS_A_LIMIT or terms
    return terms if needed & {_LIFETIME, _INTERVAL} else needed  # a unit may stand for these


def _openings(terms: set[str]) -> set[str]:
    """What each way to write these terms starts with, or the longest word of a tool's own name for one."""
    spellings = [word.removesuffix("y") for word, term in _TERM_OF.items() if term in terms]
    others = [max(name.lower().split("_"), key=len) for name, meant in _MEANT_BY.items() if meant & terms]
    return {word[:5].removesuffix("i") if len(word) > 3 else word for word in (*terms, *spellings, *others)}


def names(subject: Subject, setting: Setting, kind: str, side: str) -> bool:
    """For a setting in code, and a rule that gives this kind of value, perhaps as a ceiling or a floor."""
    terms, implied = _terms(subject, kind)
    written = row(setting.name)
    name = _own_words(written, terms) - implied
    if not name and not (setting.is_argument and any(map(unit_named, words(setting.name)))):
        name = _own_words(row(setting.owner), terms) - implied - (_IN_ANY_PROJECT - terms)  # as with `max` under `pool`
    if setting.is_argument and name:
        name |= _own_words(row(setting.owner), terms) & terms & ATTRIBUTES  # as in Timeout(connect=3)
    if side_of(written) and not subject.optional.isdisjoint(written):
        name |= terms & {_SIZE, _LENGTH}  # as in MAX_RESULTS
    if name.isdisjoint(terms) or _is_another_side(side_of(written), side, terms, kind):
        return False
    if _is_foreign(terms, name - {_TIMEOUT}, is_whole=True):
        return False  # before the value is read, which is slow
    amount = setting.amount()
    has_a_unit = bool(amount and amount.kind)
    if side_of(written) and _SIZE in terms:
        name.add(_SIZE)
    if _LIFETIME in terms and (_TIMEOUT in name or (has_a_unit and not name & ATTRIBUTES)):
        name = name - {_TIMEOUT} | {_LIFETIME}  # as in SESSION_TIMEOUT and TRIAL_DAYS
    if _INTERVAL in terms and has_a_unit and len(name) > 1 and not name & ATTRIBUTES:
        name.add(_INTERVAL)  # as in NOTIFICATION_POLL_MS
    is_measured = has_a_unit or terms & _SPANS_OF_TIME or implied.union(row("limit")).intersection(written)
    if (kind in ("duration", "size") and not is_measured) or not _fits(subject, terms, name):
        return False
    owner = _own_words(row(setting.owner), terms) - implied
    nearest = (
        owner | _own_words(row(" ".join(setting.path.split("/")[-2 if subject.qualifiers else -1 :])), terms) - implied
    )
    around = _own_words(row(setting.surroundings), terms)
    return _is_completed(subject, terms, name, around, nearest, owner if setting.is_configuration else set())


def sets(subject: Subject, before: list[str], after: list[str], surroundings: list[str], quantity: Quantity) -> bool:
    """For a clause of prose. It is stricter than ``is_of_subject``, since any other value would be a finding."""
    terms, implied = _terms(subject, quantity.kind)
    noun = list(takewhile(lambda word: word not in STOP_WORDS, after))
    rest = after[len(noun) :]
    qualifier = rest[:3] if rest[:1] in (["for"], ["in"], ["on"]) else []
    said = [_LIFETIME if word == "last" and _LIFETIME in terms else word for word in (*before, *noun, *qualifier)]
    name = _own_words(said, terms) - implied | (terms & {_INTERVAL} if quantity.recurring else set())
    if not _fits(subject, terms, name) or is_disowned(subject, before, after):
        return False
    around = _own_words(surroundings, terms)
    return _is_completed(subject, terms, name, around, around, set())


def _canonical(terms: set[str]) -> set[str]:
    return {_SAME.get(term, term) for term in terms}


def _terms(subject: Subject, kind: str) -> tuple[set[str], set[str]]:
    """Those that a name needs, and the words that it may add."""
    terms, implied = _canonical(subject.terms), _IMPLIED.get(kind, set())
    terms = terms - implied or terms
    if terms.isdisjoint(ATTRIBUTES):  # nothing says what is measured, so the name may
        implied = implied | _USUAL_MEASURES.get(kind, set())
    return terms, (implied | _canonical(subject.optional)) - terms


def _own_words(sequence: list[str], terms: set[str]) -> set[str]:
    """The words that say something, each as the term that it stands for if there is one."""
    found = set()
    for written in joined(sequence, terms):
        word = _SAME.get(written, written)
        word = word.removesuffix("x") if word.removesuffix("x") in terms else word  # httpx
        if parts := [{one, other} for one in terms for other in terms if word in (one + other, f"{one}e{other}")]:
            found |= parts[0]  # healthcheck
        elif word in terms or (is_term(written) and len(word) > 1):
            found.add(word)
    return found


def _is_another_side(written: str, ruled: str, terms: set[str], kind: str) -> bool:
    """``MAX_PAGE_SIZE`` is not the page size, though ``MAX_RETRIES`` is the number of retries."""
    if not written or written == ruled:
        return False
    is_a_limit_anyway = _LIFETIME in terms or (kind == "number" and _SIZE not in terms)
    return bool(ruled) or written == FLOOR or not is_a_limit_anyway


def _fits(subject: Subject, terms: set[str], name: set[str]) -> bool:
    """The name has the subject's head word, and no word that makes it another's."""
    is_whole = terms <= name and (len(terms) > 1 or not terms <= ATTRIBUTES)
    head = terms & ATTRIBUTES or (set(_own_terms(subject, terms)[-1:]) if len(name & terms) < 2 else set())
    return not _is_foreign(terms, name, is_whole=is_whole) and head <= name and not name.isdisjoint(terms)


def _is_foreign(terms: set[str], name: set[str], *, is_whole: bool) -> bool:
    """A name that has the whole subject may add a word such as "api"."""
    return bool(name - terms - _PREFIXES - (_SAYS_LITTLE if is_whole else set()))


def _own_terms(subject: Subject, terms: set[str]) -> list[str]:
    """In order, and without those that say whose or where."""
    own = terms - _canonical(subject.qualifiers) - _ENVIRONMENTS
    return [word for word in (_SAME.get(each, each) for each in subject.statement) if word in own]


def _is_completed(
    subject: Subject, terms: set[str], name: set[str], around: set[str], nearest: set[str], owner: set[str]
) -> bool:
    """Whether the words around a name supply the terms that it lacks, or at least name nothing else.

    ``nearest`` is the part of them in which another subject's word counts, and ``owner`` the enclosing key.
    """
    present, missing = terms & (name | around), terms - name - around
    if missing & _ENVIRONMENTS and (_PRODUCTION not in missing or around & _ENVIRONMENTS):
        return False
    missing -= _ENVIRONMENTS
    neutral = terms | _IN_ANY_PROJECT | _SAYS_LITTLE | _ENVIRONMENTS
    says_whose = len(present) > 1 or not present <= ATTRIBUTES
    if not missing:
        return owner <= neutral or len(name & terms) > 1 or not terms & ATTRIBUTES
    if missing <= _SAYS_LITTLE:
        return says_whose and owner <= neutral
    telling = present - _SAYS_LITTLE
    lacks_only_a_qualifier = missing - _SAYS_LITTLE <= _canonical(subject.qualifiers)
    return nearest <= neutral and (len(telling) > 1 or (lacks_only_a_qualifier and not telling <= ATTRIBUTES))
