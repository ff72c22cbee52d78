"""Which answers cover the scope that a question asks about."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from inforce.ask.candidates import Candidate
from inforce.ask.question import Question
from inforce.ask.relations import differ
from inforce.core.claims import Claim
from inforce.language import lexicon, scope
from inforce.language.scope import Relation, Scope, Term
from inforce.text.words import stem, terms

_CLEARLY_AHEAD = 2.0
_BEFORE_PARTY = re.compile(r"\b(?:by|from|to|is) (?:the |your |an? )?$")
_CARVES_OUT = re.compile(r"(?i)^(?:for|in|if)\b|\b(?:instead|except|however)\b")
_OFTEN_THE_TOPIC = {"function", "rank", "platform", "reach", "workplace"}
_NEVER_BY_TITLE = {"week", "day", "season", "load", "occasion"}  # a policy on working hours holds at every hour


def covering(question: Question, answers: Sequence[Candidate], in_force: Callable[[Claim], bool]) -> dict[str, Scope]:
    """Their ids, each with the limits that the question meets. A question that names no scope gets the default."""
    limits = {answer: _limits(question, answer) for answer in answers}
    asked = Scope(frozenset(mention.term for mention in scope.find_mentions(question.situation)))
    inside = [answer for answer in answers if scope.applies(limits[answer], question.situation)]
    unnamed = [a for a in answers if a not in inside and scope.relate(limits[a], asked) is not Relation.DISJOINT]
    if not any(in_force(answer.claim) and _is_company_wide(answer.claim) for answer in inside):
        owned = [answer for answer in unnamed if _only_names_its_owner(answer.claim, limits[answer])]
        limits |= dict.fromkeys(owned, Scope())
        inside, unnamed = inside + owned, [answer for answer in unnamed if answer not in owned]
    if defaults := [answer for answer in inside if in_force(answer.claim)]:
        rank = max(answer.claim.authority.rank for answer in defaults)
        unnamed = [
            a
            for a in unnamed
            if _only_addresses(a.claim, limits[a], rank, in_force(a.claim)) or _only_says_when(a, limits[a], defaults)
        ]
    elif live := [answer for answer in unnamed if in_force(answer.claim)]:
        unnamed = _of_one_scope(max(live, key=lambda answer: answer.score), live, unnamed, limits)
    return {a.claim.id: limits[a] for a in inside} | {answer.claim.id: Scope() for answer in unnamed}


def limits_of(claim: Claim) -> Scope:
    return Scope(scope.scope_of(claim).terms - {term for term in _only_in_title(claim) if term[0] in _NEVER_BY_TITLE})


def _only_in_title(claim: Claim) -> frozenset[Term]:
    return scope.read_scope(claim.source.title if claim.source else "").terms - scope.read_scope(claim.statement).terms


def _limits(question: Question, answer: Candidate) -> Scope:
    """The answer itself is no limit: neither the region in eu-west-1, nor the role that approves."""
    text = answer.sentence
    for name in () if answer.values else answer.names:
        is_party = question.asks_who and _BEFORE_PARTY.search(text[: name.start()][-12:])
        if is_party or name.group().islower():
            text = text[: name.start()] + " " * len(name.group()) + text[name.end() :]
    return limits_of(answer.claim if text == answer.sentence else replace(answer.claim, statement=text))


def _only_names_its_owner(claim: Claim, limits: Scope) -> bool:
    """Whether its title says who wrote it, as "Engineering Standards" does, rather than whom it binds."""
    if claim.source is None or claim.source.scope or len(_title_words(claim)) != 1:
        return False
    by_title = _only_in_title(claim)
    return limits.terms == by_title and all(dimension == "function" for dimension, _ in by_title)


def _is_company_wide(claim: Claim) -> bool:
    source = claim.source
    return bool(source and source.title) and all(word in scope.everyone() for word in _title_words(claim))


def _title_words(claim: Claim) -> list[str]:
    kinds = set(map(stem, lexicon.listed("words", "document")))
    return [term for term in terms(claim.source.title if claim.source else "") if term not in kinds]


def _only_says_when(answer: Candidate, limits: Scope, defaults: Sequence[Candidate]) -> bool:
    """Whether it only adds a time to a default that it agrees with, as "opens at 8 on weekdays" does."""
    is_timed = all(dimension in _NEVER_BY_TITLE for dimension, _ in limits.terms)
    return is_timed and not any(differ(answer, default) for default in defaults)


def _only_addresses(claim: Claim, limits: Scope, default_rank: int, is_in_force: bool) -> bool:
    """A role may only be the reader: a note is no default to a sales policy, and a managers' wiki can be wrong."""
    rank, dimensions = claim.authority.rank, {dimension for dimension, _ in limits.terms}
    if rank - default_rank > 1 and "place" not in dimensions:
        return True
    is_stated = bool(claim.source and scope.stated_scope(claim.source.scope))
    if is_stated or not dimensions <= _OFTEN_THE_TOPIC:
        return False
    would_lose = rank < default_rank or not is_in_force
    return rank > default_rank or (would_lose and not _CARVES_OUT.search(claim.statement))


def _of_one_scope(
    best: Candidate, live: Sequence[Candidate], answers: Sequence[Candidate], limits: dict[Candidate, Scope]
) -> list[Candidate]:
    """With no default, one scope's rule is better than none, unless another scope's fits the question as well."""
    apart = [answer for answer in answers if scope.relate(limits[answer], limits[best]) is Relation.DISJOINT]
    if any(other in live and other.score > best.score - _CLEARLY_AHEAD and differ(other, best) for other in apart):
        return []
    return [answer for answer in answers if answer not in apart]
