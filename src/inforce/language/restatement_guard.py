"""A restatement may never say more than the quotes it draws on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from inforce.language import markers, scope
from inforce.language.markers import Force
from inforce.text import words
from inforce.text.markup import plain_text
from inforce.text.quantities import Quantity, find_quantities

_INTERJECTION = re.compile(r"^(?:\w{1,8},? )?no(?:,? wait|,? sorry)?[,.!] ", re.IGNORECASE)
_PAUSE = re.compile(r"[,;:()]|\.(?: |$)| (?:and|but|while) ")
_EXCEPTIONS = ("unless", "except", "excepting", "apart from", "other than", "barring")
_NO_CONDITION = frozenset(words.terms("otherwise stated specified noted overridden configured set agreed told says"))
_QUALIFIER = re.compile(r"\b(?:for|in|on|during|outside|among|before|after)((?: [\w'-]+){1,3})", re.IGNORECASE)
_NO_QUALIFIER = frozenset(
    words.terms("now record order fact short good future today reference clarity example use session second")
)
_SWEEPING = re.compile(r"\b(?:(?:in|across) (?:all|every)|everywhere|(?:no|without) exceptions?)\b", re.IGNORECASE)
_ONLY = re.compile(r"(?<!-)\b(?:only|solely|exclusively)\b", re.IGNORECASE)
_DUTY = re.compile(r"\b(?:must|shall|required?|requires|mandatory|(?:has|have|needs?) to)\b", re.IGNORECASE)
_LEEWAY = re.compile(r"\b(?:(?:may|can|should)(?! not|n't| never| only)|might|could|optional|recommended|encouraged)\b")
_NAME = re.compile(r"(?<=[\w,] )[A-Z][\w+#]+")


@dataclass(frozen=True)
class _Text:
    text: str

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(words.terms(self.text))

    @cached_property
    def quantities(self) -> list[Quantity]:
        return find_quantities(self.text)

    @cached_property
    def scopes(self) -> dict[scope.Term, str]:
        return {found.term: self.text[found.start : found.end] for found in scope.find_mentions(self.text)}

    def explains(self, start: int, end: int) -> bool:
        """Another check covers these characters, and knows their synonyms."""
        found = [*self.quantities, *scope.find_mentions(self.text), *markers.find_markers(self.text)]
        return any(part.start < end and start < part.end for part in found)  # type: ignore[attr-defined]


@dataclass(frozen=True, slots=True)
class _Case:
    statement: _Text
    quote: _Text
    binding: _Text  # the quote, with any context that governs it as the lead of a list does
    context: _Text
    everything: _Text


def objection(statement: str, quotes: Sequence[str]) -> str | None:
    """Why the statement cannot stand for the quotes. The first is the claim's own, and the others are its context."""
    said, quote, *context = (_INTERJECTION.sub("", plain_text(text)) for text in (statement, *(quotes or [""])))
    if said == quote and not context:
        return None
    leads = [text for text in context if text.endswith(":")]
    neighbours = [text for text in context if " | " not in text]
    parts = ([said], [quote], [*leads, quote], neighbours, [*context, quote])
    case = _Case(*(_Text(" ; ".join(texts)) for texts in parts))
    checks = (_firmness, _universals, _numbers, _pairing, _negation, _scopes, _conditions, _qualifiers, _substance)
    return next((reason for check in checks for reason in check(case)), None)


def _inherited(case: _Case) -> list[_Text]:
    """A quote that names its own scope is a carve-out from its neighbour, and takes none of its limits."""
    return [case.binding] if scope.read_scope(case.quote.text) else [case.binding, case.context]


def _firmness(case: _Case) -> Iterator[str]:
    said, everything = case.statement.text, case.everything.text
    if not (softeners := markers.defeasible(said)):
        yield from (f'it drops "{phrase}"' for part in _inherited(case) for phrase in markers.defeasible(part.text))
    elif not markers.defeasible(everything):
        yield f'it adds "{softeners[0]}"'
    for one, other in ((_DUTY, _LEEWAY), (_LEEWAY, _DUTY)):
        was, now = one.search(case.quote.text), other.search(said)
        if was and now and not other.search(everything) and not one.search(said):
            yield f'it turns "{was[0]}" into "{now[0]}"'


def _universals(case: _Case) -> Iterator[str]:
    said, known = markers.universals(case.statement.text), markers.universals(case.everything.text)
    if len(said) > len(known):
        yield f'it adds the universal "{next((phrase for phrase in said if phrase not in known), said[-1])}"'
    if not said and (sweeping := _SWEEPING.search(case.binding.text)):
        yield f'it drops "{sweeping[0]}"'
    if (only := _ONLY.search(case.binding.text)) and not _ONLY.search(case.statement.text):
        yield f'it drops "{only[0]}"'
    if (only := _ONLY.search(case.statement.text)) and not _ONLY.search(case.everything.text):
        yield f'it adds "{only[0]}"'


def _numbers(case: _Case) -> Iterator[str]:
    said = case.statement.quantities
    added = [new for new in said if not any(_renders(new, old, case) for old in case.everything.quantities)]
    for old in case.quote.quantities:
        if not any(_renders(new, old, case) for new in said):
            yield f'it turns "{_shown(old)}" into "{_shown(added[0])}"' if added else f'it drops "{_shown(old)}"'
    yield from (f'it adds "{_shown(new)}"' for new in added)


def _renders(new: Quantity, old: Quantity, case: _Case) -> bool:
    """The same value, unit and bound. What the quote leaves unsaid may come from the words around it."""

    def supplied(text: str) -> bool:
        letters = {term for term in words.terms(text) if not term.isdigit()}
        signs = {sign for sign in text if sign in "$€£¥%"}
        return letters <= case.everything.terms and signs <= set(case.everything.text)

    if not new.equals(old):
        return False
    if new.bound != old.bound and not (old.bound == "exact" and supplied(new.cue)):
        return False
    if old.bare:
        return new.bare or supplied(new.text)
    is_kept = not old.unit or new.unit == old.unit or (old.kind == "number" and new.text == old.text)
    is_kept |= old.kind == "number" and set(words.terms(old.unit)) <= case.statement.terms
    return new.kind == old.kind and is_kept and (new.per == old.per or (not old.per and supplied(new.per)))


def _shown(quantity: Quantity) -> str:
    return quantity.text if quantity.cue in quantity.text else f"{quantity.cue} {quantity.text}"


def _pairing(case: _Case) -> Iterator[str]:
    """Two values must not change places."""
    quoted = _clauses_with_one_value(case.quote.text)
    for value, terms in _clauses_with_one_value(case.statement.text) if len(quoted) > 1 else ():
        own = max((len(terms & theirs) for other, theirs in quoted if other.equals(value)), default=len(terms))
        if any(len(terms & theirs) > own for _, theirs in quoted):
            yield f'it gives "{value.text}" to another subject'


def _clauses_with_one_value(text: str) -> list[tuple[Quantity, set[str]]]:
    found = ((clause, find_quantities(clause)) for clause in re.split(r"[,;] | (?:and|but|while) ", text))
    return [(one[0], set(words.terms(clause.replace(one[0].text, " ")))) for clause, one in found if len(one) == 1]


def _negation(case: _Case) -> Iterator[str]:
    said, needed = markers.negations(case.statement.text), markers.negations(case.binding.text)
    if len(said) < len(needed):
        yield f'it drops the negation "{next((phrase for phrase in needed if phrase not in said), needed[-1])}"'
    if len(said) > len(markers.negations(case.everything.text)):
        yield f'it adds the negation "{said[-1]}"'


def _scopes(case: _Case) -> Iterator[str]:
    said = case.statement.scopes
    added = [name for term, name in said.items() if term not in case.everything.scopes]
    for part in _inherited(case):
        for term in sorted(scope.read_scope(part.text).terms - said.keys()):
            name = part.scopes[term]
            yield f'it turns the scope "{name}" into "{added[0]}"' if added else f'it drops the scope "{name}"'
    yield from (f'it adds the scope "{name}"' for name in added)


def _conditions(case: _Case) -> Iterator[str]:
    for verb, one, other in (("drops", case.binding, case.statement), ("adds", case.statement, case.everything)):
        kept = list(_conditions_in(other.text))
        for is_exception, clause, terms in _conditions_in(one.text):
            if terms and not any(kind == is_exception and 2 * len(terms & same) > len(terms) for kind, _, same in kept):
                yield f'it {verb} the condition "{clause}"'


def _conditions_in(text: str) -> Iterator[tuple[bool, str, set[str]]]:
    for marker in markers.find_markers(text):
        if marker.force is Force.CONDITION or marker.phrase in _EXCEPTIONS:
            rest = _PAUSE.split(text[marker.end :], maxsplit=1)[0]
            terms = set(words.terms(rest)) - _NO_CONDITION
            yield marker.phrase in _EXCEPTIONS, text[marker.start : marker.end] + rest, terms


def _qualifiers(case: _Case) -> Iterator[str]:
    """Scopes that are on no list, such as "for gold members"."""
    for verb, one, other in (("drops", case.binding, case.statement), ("adds", case.statement, case.everything)):
        for phrase in _QUALIFIER.finditer(one.text):
            terms = [term for term in words.terms(phrase[1]) if term not in _NO_QUALIFIER]
            is_idiom = not set(words.terms(phrase[1])[:1]) - _NO_QUALIFIER
            if not is_idiom and terms[0] not in other.terms and not one.explains(*phrase.span(1)):
                yield f'it {verb} "{phrase[0]}"'


def _substance(case: _Case) -> Iterator[str]:
    said, known = case.statement, case.everything.terms
    for name in _NAME.finditer(said.text):
        if not said.explains(*name.span()) and not all(_is_among(term, known) for term in words.terms(name[0])):
            yield f'it adds the name "{name[0]}"'
    for name in _NAME.finditer(case.quote.text):
        if not case.quote.explains(*name.span()) and not all(_is_among(t, said.terms) for t in words.terms(name[0])):
            yield f'it drops the name "{name[0]}"'
    if known and not known & said.terms:
        yield "it shares no word with the quote"


def _is_among(term: str, terms: frozenset[str]) -> bool:
    """Postgres is PostgreSQL."""
    return term in terms or (len(term) > 5 and any(other.startswith(term[:6]) for other in terms))
