"""A restatement may never say more than the quotes it draws on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

from inforce.language import markers, scope
from inforce.language.compare import answers_differ
from inforce.language.markers import Force
from inforce.text import words
from inforce.text.markup import plain_text
from inforce.text.parsed_sentence import Sentence
from inforce.text.quantities import Quantity

_INTERJECTION = re.compile(r"^(?:\w{1,8},? )?no(?:,? wait|,? sorry)?[,.!] ", re.IGNORECASE)
_PAUSE = re.compile(r"[,;:()|]|\.(?: |$)| (?:and|but|while) ")
_EXCEPTIONS = (
    "unless",
    "except",
    "excepting",
    "apart from",
    "other than",
    "barring",
    "aside from",
    "save for",
    "with the exception of",
)
_NO_CONDITION = frozenset(words.terms("otherwise stated specified noted overridden configured set agreed told says"))
_QUALIFIER = re.compile(r"\b(?:for|in|on|during|outside|among|before|after)((?: [\w'-]+){1,3})", re.IGNORECASE)
_NO_QUALIFIER = frozenset(
    words.terms("now record order fact short good future today reference clarity example use session second")
)
_SWEEPING = re.compile(r"\b(?:(?:in|across) (?:all|every)|everywhere|(?:no|without) exceptions?)\b", re.IGNORECASE)
_ONLY = re.compile(r"(?<!-)\b(?:only|solely|exclusively)\b", re.IGNORECASE)
_DUTY = re.compile(r"\b(?:must|shall|required?|requires|mandatory|(?:has|have|needs?) to)\b", re.IGNORECASE)
_LEEWAY = re.compile(r"\b(?:(?:may|can|should)(?! not|n't| never| only)|might|could|optional|recommended|encouraged)\b")
_ROUGHLY = re.compile(r"\b(?:about|around|roughly|approximately) (?=\W?\d)|~(?=\d)", re.IGNORECASE)
_HEDGE = re.compile(
    r"""\b(?: (?<!at\ )(?<!the\ )(?:most|many|some|several|certain)(?=\ [a-z]) | (?:almost|nearly)\ (?:all|every|always)
            | (?:aims?|try|tries|strives?|hopes?)\ to | prefer(?:s|red)? | probably | likely | presumably | perhaps
            | rarely | seldom | occasionally | currently
            | usual | typical | temporary | provisional | general\ (?:guideline|principle) )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_PERIOD = re.compile(r"\b(?:this|next) (?:week|sprint|month|quarter|year|release)\b", re.IGNORECASE)
_OPENING_CONDITION = re.compile(
    r"(?:Should|Pending|Provided|Providing|Absent|Failing|Short of) ([^,?]{1,80}),", re.IGNORECASE
)
_ORDER = (
    re.compile(r"\b(?:before|prior to|ahead of|in advance)\b", re.IGNORECASE),
    re.compile(r"\b(?:after|afterwards)\b", re.IGNORECASE),
)
_WORKING_TIME = re.compile(r"\b(?:business|working|work) ?(?:day|hour)s?\b", re.IGNORECASE)
_NAMED_UNITS = ("number", "money", "time")  # a noun, a currency or a time zone: none converts into another
_NAME = re.compile(r"(?<=[\w,] )[A-Z][\w+#]+|^[A-Z]\w+(?= (?:owns|leads|approves|is responsible)\b)")
_SUBJECT = re.compile(r"\b(?:the|our) ((?:[\w-]+ ){1,3}?)[\w-]+ (?:is|are|will|must|should)\b", re.IGNORECASE)

_ENTITLED = re.compile(r"((?:[\w-]+ ){0,2}[\w-]+s) (?:get|receive|are entitled|are eligible)\b")


@dataclass(frozen=True, slots=True)
class _Restatement:
    """A statement, and what it may draw on. Each check below yields its objections to one."""

    statement: Sentence
    quote: Sentence
    binding: Sentence  # the quote, with any context that governs it as the lead of a list does
    context: Sentence
    everything: Sentence

    @property
    def directions(self) -> list[tuple[str, Sentence, Sentence]]:
        """Pairs in which the second must have what the first has, each with the verb for a failure."""
        return [("drops", self.binding, self.statement), ("adds", self.statement, self.everything)]


def objection(statement: str, quotes: Sequence[str]) -> str | None:
    """Why the statement cannot stand for the quotes. The first is the claim's own, and the others are its context."""
    said, quote, *context = (_INTERJECTION.sub("", plain_text(text)) for text in (statement, *(quotes or [""])))
    if said == quote and not context:
        return None
    leads = [text for text in context if text.endswith(":")]
    neighbours = [text for text in context if " | " not in text]
    parts = ([said], [quote], [*leads, quote], neighbours, [*context, quote])
    joined = [" ; ".join(texts) for texts in parts]
    read_once = {text: Sentence(text) for text in joined}
    restatement = _Restatement(*(read_once[text] for text in joined))
    return next((reason for check in _CHECKS for reason in check(restatement)), None)


def _scope_names(sentence: Sentence) -> dict[scope.Term, str]:
    """The words by which it names each scope."""
    return {found.term: sentence.text[found.start : found.end] for found in scope.find_mentions(sentence.text)}


def _is_covered(sentence: Sentence, start: int, end: int) -> bool:
    """Whether another check reads these characters, and knows their synonyms."""
    found: list[Quantity | scope.ScopeMention | markers.Marker] = [
        *sentence.quantities,
        *scope.find_mentions(sentence.text),
    ]
    return any(part.start < end and start < part.end for part in [*found, *markers.find_markers(sentence.text)])


def _inherited(restatement: _Restatement) -> list[Sentence]:
    """The texts whose limits it must keep. A quote with a scope of its own is a carve-out from its neighbour."""
    return (
        [restatement.binding]
        if scope.read_scope(restatement.quote.text)
        else [restatement.binding, restatement.context]
    )


def _firmness(restatement: _Restatement) -> Iterator[str]:
    said, everything = restatement.statement.text, restatement.everything.text
    softeners = markers.defeasible(said)
    if not softeners:
        yield from (
            f'it drops "{phrase}"' for part in _inherited(restatement) for phrase in markers.defeasible(part.text)
        )
    elif not markers.defeasible(everything) and not _HEDGE.search(everything):
        yield f'it adds "{softeners[0]}"'
    if not softeners and not _HEDGE.search(said) and (hedge := _HEDGE.search(restatement.binding.text)):
        yield f'it drops "{hedge[0]}"'


def _opposites(restatement: _Restatement) -> Iterator[str]:
    said, everything = restatement.statement.text, restatement.everything.text
    for one, other in (*permutations((_DUTY, _LEEWAY)), *permutations(_ORDER)):
        was, now = one.search(restatement.quote.text), other.search(said)
        if was and now and not other.search(everything) and not one.search(said):
            yield f'it turns "{was[0]}" into "{now[0]}"'


def _universals(restatement: _Restatement) -> Iterator[str]:
    said, known = markers.universals(restatement.statement.text), markers.universals(restatement.everything.text)
    if len(said) > len(known):
        yield f'it adds the universal "{next((phrase for phrase in said if phrase not in known), said[-1])}"'
    if not said and (sweeping := _SWEEPING.search(restatement.binding.text)):
        yield f'it drops "{sweeping[0]}"'


def _small_words(restatement: _Restatement) -> Iterator[str]:
    for pattern in (_ONLY, _ROUGHLY, _WORKING_TIME, _PERIOD):
        for verb, one, other in restatement.directions:
            found = pattern.search(one.text)
            if found and not pattern.search(other.text):
                yield f'it {verb} "{found[0].strip()}"'


def _numbers(restatement: _Restatement) -> Iterator[str]:
    said = restatement.statement.quantities
    added = [
        new for new in said if not any(_renders(new, old, restatement) for old in restatement.everything.quantities)
    ]
    for old in restatement.quote.quantities:
        if not any(_renders(new, old, restatement) for new in said):
            yield f'it turns "{_shown(old)}" into "{_shown(added[0])}"' if added else f'it drops "{_shown(old)}"'
    yield from (f'it adds "{_shown(new)}"' for new in added)


def _renders(new: Quantity, old: Quantity, restatement: _Restatement) -> bool:
    """Whether ``new`` has the value, unit and bound of ``old``. What the quote omits may come from its context."""

    def supplied(text: str) -> bool:
        letters = {term for term in words.terms(text) if not term.isdigit()}
        signs = {sign for sign in text if sign in "$€£¥%"}
        return letters <= restatement.everything.terms and signs <= set(restatement.everything.text)

    if not new.equals(old):
        return False
    is_named_limit = old.bound == "exact" and (supplied(new.cue) or new.cue in ("limit", "cap"))
    if new.bound != old.bound and not is_named_limit:
        return False
    if old.bare:
        return new.bare or supplied(new.text)
    is_kept = new.unit == old.unit or old.kind not in _NAMED_UNITS
    is_kept |= old.kind == "number" and set(words.terms(old.unit)) <= restatement.statement.terms
    return new.kind == old.kind and is_kept and (new.per == old.per or (not old.per and supplied(new.per)))


def _shown(quantity: Quantity) -> str:
    return quantity.text if quantity.cue in quantity.text else f"{quantity.cue} {quantity.text}"


def _pairing(restatement: _Restatement) -> Iterator[str]:
    """Objects to a value or a negation that has moved to another clause's subject."""
    quoted = _clauses(restatement.quote.text) if restatement.quote.text == restatement.everything.text else []
    for clause in _clauses(restatement.statement.text) if len(quoted) > 1 else ():
        subject = clause.terms.difference(*(words.terms(value.text) for value in clause.quantities), ["not"])
        nearness = [len(subject & other.terms) for other in quoted]
        twins = [other for other, shared in zip(quoted, nearness, strict=True) if shared == max(nearness)]
        if len(twins) > 1:
            continue
        for value in clause.quantities if twins[0].quantities else ():
            if not any(map(value.equals, twins[0].quantities)) and any(map(value.equals, restatement.quote.quantities)):
                yield f'it gives "{value.text}" to another subject'
        if clause.negated and not twins[0].negated and restatement.quote.negated:
            yield "it moves the negation to another subject"


def _clauses(text: str) -> list[Sentence]:
    return [Sentence(clause) for clause in re.split(r"; |,? (?:and|but|while) ", text)]


def _negation(restatement: _Restatement) -> Iterator[str]:
    said, needed = markers.negations(restatement.statement.text), markers.negations(restatement.binding.text)
    if len(said) < len(needed):
        yield f'it drops the negation "{next((phrase for phrase in needed if phrase not in said), needed[-1])}"'
    if len(said) > len(markers.negations(restatement.everything.text)):
        yield f'it adds the negation "{said[-1]}"'


def _scopes(restatement: _Restatement) -> Iterator[str]:
    said = _scope_names(restatement.statement)
    added = [name for term, name in said.items() if term not in _scope_names(restatement.everything)]
    for part in _inherited(restatement):
        for term in sorted(scope.read_scope(part.text).terms - said.keys()):
            name = _scope_names(part)[term]
            yield f'it turns the scope "{name}" into "{added[0]}"' if added else f'it drops the scope "{name}"'
    yield from (f'it adds the scope "{name}"' for name in added)


def _conditions(restatement: _Restatement) -> Iterator[str]:
    for verb, one, other in restatement.directions:
        kept = list(_conditions_in(other.text))
        for is_exception, clause, terms in _conditions_in(one.text):
            if terms and not any(kind == is_exception and 2 * len(terms & same) > len(terms) for kind, _, same in kept):
                yield f'it {verb} the condition "{clause}"'


def _conditions_in(text: str) -> Iterator[tuple[bool, str, set[str]]]:
    if opening := _OPENING_CONDITION.match(text):
        yield (
            opening[0].lower().startswith(("absent", "failing", "short")),
            opening[0][:-1],
            set(words.terms(opening[1])),
        )
    for marker in markers.find_markers(text):
        if marker.force is Force.CONDITION or marker.phrase in _EXCEPTIONS:
            rest = _PAUSE.split(text[marker.end :], maxsplit=1)[0]
            terms = set(words.terms(rest)) - _NO_CONDITION
            yield marker.phrase in _EXCEPTIONS, text[marker.start : marker.end] + rest, terms


def _qualifiers(restatement: _Restatement) -> Iterator[str]:
    """Objects to adding or dropping a scope that is on no list, such as "for gold members"."""
    for verb, one, other in restatement.directions:
        for phrase in _QUALIFIER.finditer(one.text):
            terms = [term for term in words.terms(phrase[1]) if term not in _NO_QUALIFIER]
            is_idiom = not set(words.terms(phrase[1])[:1]) - _NO_QUALIFIER
            if not is_idiom and terms[0] not in other.terms and not _is_covered(one, *phrase.span(1)):
                yield f'it {verb} "{phrase[0]}"'


def _substance(restatement: _Restatement) -> Iterator[str]:
    said, known = restatement.statement, restatement.everything.terms
    for name in _NAME.finditer(said.text):
        if not _is_covered(said, *name.span()) and not all(_is_among(term, known) for term in words.terms(name[0])):
            yield f'it adds the name "{name[0]}"'
    for name in _NAME.finditer(restatement.quote.text):
        is_kept = all(_is_among(term, said.terms) for term in words.terms(name[0]))
        if not (is_kept or _is_covered(restatement.quote, *name.span())):
            yield f'it drops the name "{name[0]}"'
    if known and not known & said.terms:
        yield "it shares no word with the quote"


def _subject(restatement: _Restatement) -> Iterator[str]:
    """Objects to dropping a word of the subject, as the "checkout" of "the checkout timeout"."""
    subject = _SUBJECT.search(restatement.quote.text) or _ENTITLED.match(restatement.quote.text)
    text = subject[1] if subject else ""
    for word in (text[first:after] for first, after in words.compounds(text, "-_")):
        start = restatement.quote.text.index(word)
        missing = [term for term in words.terms(word) if not _is_among(term, restatement.statement.terms)]
        if missing and word not in ("new", "current") and not _is_covered(restatement.quote, start, start + len(word)):
            yield f'it drops "{word}" from the subject'


def _answer(restatement: _Restatement) -> Iterator[str]:
    if restatement.quote.text == restatement.everything.text and answers_differ(
        restatement.statement.text, restatement.quote.text
    ):
        yield "it gives a different answer"


def _is_among(term: str, terms: frozenset[str]) -> bool:
    """Whether the term is one of these, or starts as one does: Postgres is PostgreSQL."""
    return term in terms or (len(term) > 5 and any(other.startswith(term[:6]) for other in terms))


_CHECKS = (
    _firmness,
    _opposites,
    _universals,
    _numbers,
    _pairing,
    _negation,
    _scopes,
    _conditions,
    _small_words,
    _qualifiers,
    _substance,
    _subject,
    _answer,
)
