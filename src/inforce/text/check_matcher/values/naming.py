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
# What a name may say is measured, if the rule does not.
_USUAL_MEASURES = {"number": set(row("threshold")), "duration": set(row("timeout grace"))}
_ENVIRONMENTS = set(row("production staging development test local"))
# Words that do little to say whose a setting is.
_GENERIC = set(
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
    """Words of which a line that sets this subject, or a line just above it, holds at least one."""
    return {opening[:4] for opening in _openings(_needed(subject))}


def cue_groups(subject: Subject, kind: str) -> list[set[str]]:
    """Groups of words. A setting of this subject has one from each, in its name or in what surrounds it."""
    terms, _ = _terms(subject, kind)
    groups = [_openings({measure}) | _SIDE_CUES for measure in sorted(terms & _ALSO_SAID_AS_A_LIMIT)]
    groups.append(_openings(_needed(subject)))
    specific = terms - ATTRIBUTES - _ENVIRONMENTS - _GENERIC
    own = _own_terms(subject, terms)
    if terms & (ATTRIBUTES - _ALSO_SAID_AS_A_LIMIT):
        groups.append(_openings(specific.difference(*_IMPLIED.values())))  # it says whose timeout it is
    elif terms.isdisjoint(ATTRIBUTES) and len(set(own)) > 1:
        # A name has the last word or two others, and of several specific words one is never enough.
        dispensable = specific if len(specific.intersection(own)) > 1 else set()
        groups += [_openings(terms - {term}) for term in sorted({own[0], *dispensable})]
    return groups


def _needed(subject: Subject) -> set[str]:
    """The terms of which a setting must spell out at least one."""
    terms = _canonical(subject.terms)
    spelled_out = terms - _ALSO_SAID_AS_A_LIMIT
    needed = (spelled_out & ATTRIBUTES) or spelled_out or terms
    return terms if needed & {_LIFETIME, _INTERVAL} else needed  # a unit may stand for these


def _openings(terms: set[str]) -> set[str]:
    """What each way to write these terms starts with, or the longest word of a tool's own name for one."""
    spellings = [word.removesuffix("y") for word, term in _TERM_OF.items() if term in terms]
    others = [max(name.lower().split("_"), key=len) for name, meant in _MEANT_BY.items() if meant & terms]
    return {word[:5].removesuffix("i") if len(word) > 3 else word for word in (*terms, *spellings, *others)}


def is_setting_of(subject: Subject, setting: Setting, kind: str, side: str) -> bool:
    """Whether a setting in code is the subject's, for a rule that gives this kind of value on this side, if any."""
    terms, implied = _terms(subject, kind)
    written = row(setting.name)
    name = _name_of(setting, written, terms, implied)
    if side_of(written) and not subject.optional.isdisjoint(written):
        name |= terms & {_SIZE, _LENGTH}  # as in MAX_RESULTS
    if name.isdisjoint(terms) or _is_another_side(side_of(written), side, terms, kind):
        return False
    if _has_a_foreign_word(terms, name - {_TIMEOUT}, is_whole=True):
        return False  # before the value is read, which is slow
    amount = setting.amount()
    has_a_unit = bool(amount and amount.kind)
    is_measured = has_a_unit or terms & _SPANS_OF_TIME or implied.union(row("limit")).intersection(written)
    if kind in ("duration", "size") and not is_measured:
        return False
    name = _with_implied_attribute(name, terms, is_a_limit=bool(side_of(written)), has_a_unit=has_a_unit)
    if not _fits(subject, terms, name):
        return False
    owner = _own_words(row(setting.owner), terms) - implied
    path_parts = setting.path.split("/")[-2:] if subject.qualifiers else setting.path.split("/")[-1:]
    nearest = owner | (_own_words(row(" ".join(path_parts)), terms) - implied)
    around = _own_words(row(setting.surroundings), terms)
    return _is_completed(subject, terms, name, around, nearest, owner if setting.is_configuration else set())


def _name_of(setting: Setting, written: list[str], terms: set[str], implied: set[str]) -> set[str]:
    """The words that name a setting: those written, or its owner's where they say too little."""
    name = _own_words(written, terms) - implied
    if not name:
        if setting.is_argument and any(map(unit_named, words(setting.name))):
            return name  # as in timedelta(minutes=5)
        return _own_words(row(setting.owner), terms) - implied - (_IN_ANY_PROJECT - terms)  # as with `max` under `pool`
    if setting.is_argument:
        name |= _own_words(row(setting.owner), terms) & terms & ATTRIBUTES  # as in Timeout(connect=3)
    return name


def _with_implied_attribute(name: set[str], terms: set[str], *, is_a_limit: bool, has_a_unit: bool) -> set[str]:
    """The name's words with the subject's attribute, where the name says that in another way."""
    if is_a_limit and _SIZE in terms:
        name = name | {_SIZE}  # as in MAX_UPLOAD
    only_has_a_unit = has_a_unit and name.isdisjoint(ATTRIBUTES)
    if _LIFETIME in terms and (_TIMEOUT in name or only_has_a_unit):
        return (name - {_TIMEOUT}) | {_LIFETIME}  # as in SESSION_TIMEOUT and TRIAL_DAYS
    if _INTERVAL in terms and only_has_a_unit and len(name) > 1:
        return name | {_INTERVAL}  # as in NOTIFICATION_POLL_MS
    return name


def is_clause_about(
    subject: Subject, before: list[str], after: list[str], surroundings: list[str], quantity: Quantity
) -> bool:
    """Whether the words round a quantity in prose give it to the subject.

    This is stricter than ``is_of_subject``, since any other value would be a finding.
    """
    terms, implied = _terms(subject, quantity.kind)
    noun = list(takewhile(lambda word: word not in STOP_WORDS, after))
    rest = after[len(noun) :]
    qualifier = rest[:3] if rest[:1] in (["for"], ["in"], ["on"]) else []
    said = [_LIFETIME if word == "last" and _LIFETIME in terms else word for word in (*before, *noun, *qualifier)]
    name = _own_words(said, terms) - implied
    if quantity.recurring:
        name |= terms & {_INTERVAL}
    if not _fits(subject, terms, name) or is_disowned(subject, before, after):
        return False
    around = _own_words(surroundings, terms)
    return _is_completed(subject, terms, name, around, around, set())


def _canonical(terms: set[str]) -> set[str]:
    return {_SAME.get(term, term) for term in terms}


def _terms(subject: Subject, kind: str) -> tuple[set[str], set[str]]:
    """The subject's terms that a name needs, and the words that it may add."""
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
        if word.removesuffix("x") in terms:  # httpx
            word = word.removesuffix("x")
        if parts := [{one, other} for one in terms for other in terms if word in (one + other, f"{one}e{other}")]:
            found |= parts[0]  # healthcheck
        elif word in terms or (is_term(written) and len(word) > 1):
            found.add(word)
    return found


def _is_another_side(written: str, ruled: str, terms: set[str], kind: str) -> bool:
    """Whether a name bounds the setting in another way than the rule does.

    ``MAX_PAGE_SIZE`` is not the page size, though ``MAX_RETRIES`` is the number of retries.
    """
    if not written or written == ruled:
        return False
    is_a_limit_anyway = _LIFETIME in terms or (kind == "number" and _SIZE not in terms)
    return bool(ruled) or written == FLOOR or not is_a_limit_anyway


def _fits(subject: Subject, terms: set[str], name: set[str]) -> bool:
    """Whether the name has the subject's head word, and no word that makes it another's."""
    if name.isdisjoint(terms):
        return False
    head = terms & ATTRIBUTES
    if not head and len(name & terms) == 1:
        head = set(_own_terms(subject, terms)[-1:])
    is_whole = terms <= name and _says_whose(terms)
    return head <= name and not _has_a_foreign_word(terms, name, is_whole=is_whole)


def _says_whose(terms: set[str]) -> bool:
    """Whether the terms are more than a bare attribute, such as "timeout"."""
    return len(terms) > 1 or not terms <= ATTRIBUTES


def _has_a_foreign_word(terms: set[str], name: set[str], *, is_whole: bool) -> bool:
    """Whether the name has a word that the subject lacks. One with the whole subject may add such a word as "api"."""
    extra = name - terms - _PREFIXES
    return bool(extra - _GENERIC if is_whole else extra)


def _own_terms(subject: Subject, terms: set[str]) -> list[str]:
    """The terms in the statement's order, without those that say whose or where."""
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
    neutral = terms | _IN_ANY_PROJECT | _GENERIC | _ENVIRONMENTS
    if not missing:
        return owner <= neutral or len(name & terms) > 1 or not terms & ATTRIBUTES
    if missing <= _GENERIC:
        return _says_whose(present) and owner <= neutral
    specific = present - _GENERIC
    lacks_only_a_qualifier = missing - _GENERIC <= _canonical(subject.qualifiers)
    return nearest <= neutral and (len(specific) > 1 or (lacks_only_a_qualifier and not specific <= ATTRIBUTES))
