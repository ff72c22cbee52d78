"""Whom, where and when a rule is limited to: the one reader of scope, for sentences, titles and questions."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache

from inforce.core.claims import Claim
from inforce.language import lexicon
from inforce.text import words
from inforce.text.globs import matches as glob_matches
from inforce.text.phrases import Phrases

Term = tuple[str, str]  # a dimension and a value; a value that starts with "not " is everything but that

_PATH = re.compile(r"[\w.*-]*[/.][\w./*-]+")
_MOST_UNLISTED = 5  # more is a description of the page, and limits nothing
PEOPLE = ("rank", "function")
_UNLISTED, _FILES, _NOT = "other", "files", "not "


class Relation(StrEnum):
    SAME = "same"
    NARROWER = "narrower"
    WIDER = "wider"
    DISJOINT = "disjoint"
    CROSSING = "crossing"


@dataclass(frozen=True, slots=True)
class Scope:
    """Values of one dimension are alternatives, and every dimension must be met."""

    terms: frozenset[Term] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __or__(self, other: "Scope") -> "Scope":
        """Both limits at once: "Berlin" in a policy for the EU is Berlin."""
        joined = self.terms | other.terms
        return Scope(frozenset(t for t in joined if not any(u != t and _lies_in(u, t) for u in joined)))

    def __str__(self) -> str:
        return ", ".join(sorted(value for _, value in self.terms)) or "everyone"

    def along(self, dimension: str) -> list[Term]:
        return [term for term in self.terms if term[0] == dimension]


@dataclass(frozen=True, slots=True)
class ScopeMention:
    term: Term
    start: int
    end: int
    limiting: bool  # false of the manager who approves, and of the place where data is hosted


def read_scope(text: str) -> Scope:
    return Scope(frozenset(mention.term for mention in find_mentions(text) if mention.limiting))


@lru_cache(maxsize=1024)
def stated_scope(text: str) -> Scope:
    """The scope of a text that is nothing but a scope, in which words on no list count too."""
    text = re.split(r"\b(?:including|incl|regardless|whether|unless)\b", text, maxsplit=1)[0]
    mentions = find_mentions(text)
    if mentions and re.match(r"\W*all (?:employees|staff) and\b", text, re.IGNORECASE):
        return Scope()
    if mentions:
        return Scope(frozenset(mention.term for mention in mentions))
    if re.match(r"\W*(?:all|every)", text, re.IGNORECASE):  # "all Acme staff": the capitals are the company's
        text = re.sub(r"\b[A-Z]\w*", "", text)
    unlisted = [word for word in words.words(text) if word not in words.STOP_WORDS]
    terms = frozenset((_UNLISTED, word) for word in unlisted if words.stem(word) not in everyone())
    return Scope(terms if len(terms) <= _MOST_UNLISTED else frozenset())


def scope_of(claim: Claim) -> Scope:
    return read_scope(claim.statement) | setting_of(claim)


def setting_of(claim: Claim) -> Scope:
    """The limits that a claim takes from its headings and its source."""
    source = claim.source
    if source is None:
        return _setting(claim.headings, "", ())
    return _setting((source.title, *claim.headings), source.scope, source.globs)


def relate(a: Scope, b: Scope) -> Relation:
    narrower = wider = False
    for dimension in {term[0] for term in a.terms | b.terms}:
        ours, theirs = a.along(dimension), b.along(dimension)
        if ours and theirs and not any(_meet(one, other) for one in ours for other in theirs):
            return Relation.DISJOINT
        narrower |= not _all_within(theirs, ours)
        wider |= not _all_within(ours, theirs)
    if narrower:
        return Relation.CROSSING if wider else Relation.NARROWER
    return Relation.WIDER if wider else Relation.SAME


def applies(scope: Scope, question: str) -> bool:
    asked = [mention.term for mention in find_mentions(question)]
    asked += [(_UNLISTED, word) for word in words.words(question)]
    asked += [term for term in scope.along("function") if _names_the_trade(term, question)]
    asked += [(_FILES, path.rstrip(".")) for path in _PATH.findall(question[:2000])]
    return all(
        any(_lies_in(term, limit) for term in asked for limit in scope.along(dimension))
        for dimension in {term[0] for term in scope.terms}
    )


@lru_cache(maxsize=1024)
def find_mentions(text: str) -> tuple[ScopeMention, ...]:
    placed = words.placed(text)
    lowered = [word.lower() for word, _, _ in placed]
    found = []
    for start, stop, ((dimension, value), written) in _names().find([_singular(word) for word in lowered]):
        if written and not placed[start][0].startswith(written):
            continue
        before = [word for word in lowered[max(start - 4, 0) : start] if word not in ("the", "a", "an")]
        excluded = {" ".join(before[-1:]), " ".join(before[-2:])} & lexicon.listed("scope_cues", "exclusion")
        term = (dimension, _NOT + value if excluded else value)
        limiting = _limits(term, before, lowered[stop : stop + 2])
        found.append(ScopeMention(term, placed[start][1], placed[stop - 1][2], limiting))
    return tuple(found)


def _names_the_trade(term: Term, question: str) -> bool:
    """Whether the asker names a group by its workplace: "I work in the warehouse" for the warehouse staff."""
    return re.search(rf"\bin (?:the )?{term[1].split()[0]}\b", question, re.IGNORECASE) is not None


def _limits(term: Term, before: list[str], after: list[str]) -> bool:
    if term[0] == "place":
        return not (
            before[-1:] in (["in"], ["to"]) and set(before[-2:]) & lexicon.listed("scope_cues", "before a value")
        )
    if term[0] in PEOPLE:
        party = set(before[-1:]) & lexicon.listed("scope_cues", "before a party") or "by" in before[-2:]
        return not (party or set(after) & lexicon.listed("scope_cues", "after a party"))
    return True


@lru_cache(maxsize=1024)
def _setting(headings: tuple[str, ...], stated: str, globs: tuple[str, ...]) -> Scope:
    scope = stated_scope(stated) | Scope(frozenset((_FILES, glob) for glob in globs if glob.strip("*/")))
    for heading in headings:
        scope |= read_scope(heading)
    return scope


def _all_within(terms: list[Term], limits: list[Term]) -> bool:
    return not limits or (bool(terms) and all(any(_lies_in(term, limit) for limit in limits) for term in terms))


def _meet(a: Term, b: Term) -> bool:
    if a[1].startswith(_NOT) == b[1].startswith(_NOT):
        return a[1].startswith(_NOT) or _lies_in(a, b) or _lies_in(b, a)
    named, excluded = sorted((a, b), key=lambda term: term[1].startswith(_NOT))
    return not _lies_in(named, (excluded[0], excluded[1].removeprefix(_NOT)))


def _lies_in(term: Term, limit: Term) -> bool:
    if term == limit or term[0] != limit[0]:
        return term == limit
    if term[0] == _UNLISTED:
        return words.stem(term[1]) == words.stem(limit[1])
    if term[0] == _FILES:
        return glob_matches(limit[1], term[1])
    if limit[1].startswith(_NOT):
        return not term[1].startswith(_NOT) and not _meet(term, (limit[0], limit[1].removeprefix(_NOT)))
    return any(_lies_in(parent, limit) for parent in _parents().get(term, ()))


def _singular(word: str) -> str:
    return word[:-3] + "y" if word.endswith("ies") else word.removesuffix("s") if len(word) > 2 else word


def _entries() -> Iterator[tuple[str, list[str], list[str]]]:
    for dimension, lines in lexicon.sections("scopes").items():
        for entry in ";".join(lines).split(";"):
            names, _, parents = entry.partition(">")
            yield dimension, lexicon.items(names), lexicon.items(parents)


@cache
def _names() -> Phrases[tuple[Term, str]]:
    """Each name gives its term, and the capitals that it needs if it could be an everyday word."""
    capitalised = lexicon.listed("scope_cues", "capitalised")
    return Phrases(
        (_key(name.lower().split()), ((dimension, names[0]), name.split()[0] if name in capitalised else ""))
        for dimension, names, _ in _entries()
        for name in names
    )


def _key(name: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(_singular, name))


@cache
def _parents() -> dict[Term, list[Term]]:
    return {(dim, names[0]): [(dim, parent) for parent in parents] for dim, names, parents in _entries()}


@cache
def everyone() -> frozenset[str]:
    return frozenset(map(words.stem, lexicon.listed("scope_cues", "everyone")))
