"""Which answers cover the scope that a question asks about."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from inforce.ask.candidates import Candidate
from inforce.ask.question import ParsedQuestion
from inforce.ask.relations import differ
from inforce.core.claims import Claim
from inforce.language import lexicon, scope
from inforce.language.scope import Relation, Scope, Term
from inforce.text.words import stem, terms

_CLEAR_LEAD = 2.0  # in log odds
_BEFORE_PARTY = re.compile(r"\b(?:by|from|to|is) (?:the |your |an? )?$")  # "by the", in "approved by the CFO"
_LONGEST_BEFORE_PARTY = 12  # characters
_CARVES_OUT = re.compile(r"(?i)^(?:for|in|if)\b|\b(?:instead|except|however)\b")  # "For managers, the limit is $300"
# Dimensions of scope.
_OFTEN_THE_TOPIC = {"function", "rank", "platform", "reach", "workplace"}
_TIMES = {"week", "day", "season", "load", "occasion"}


def covering(
    question: ParsedQuestion, answers: Sequence[Candidate], in_force: Callable[[Claim], bool]
) -> dict[str, Scope]:
    """The ids of the answers that apply, each with its limits. A question that names no scope gets the default."""
    limits = {answer: _limits(question, answer) for answer in answers}
    asked = Scope(frozenset(mention.term for mention in scope.find_mentions(question.situation)))
    inside = [answer for answer in answers if scope.applies(limits[answer], question.situation)]
    # The question neither names their scope nor rules it out.
    unnamed = [a for a in answers if a not in inside and scope.relate(limits[a], asked) is not Relation.DISJOINT]

    if not any(in_force(answer.claim) and _is_company_wide(answer.claim) for answer in inside):
        owned = [answer for answer in unnamed if _only_names_its_owner(answer.claim, limits[answer])]
        limits |= dict.fromkeys(owned, Scope())
        inside += owned
        unnamed = [answer for answer in unnamed if answer not in owned]

    defaults = [answer for answer in inside if in_force(answer.claim)]
    if defaults:
        rank = max(answer.claim.authority.rank for answer in defaults)
        unnamed = [
            answer
            for answer in unnamed
            if _only_names_its_reader(answer.claim, limits[answer], rank, in_force(answer.claim))
            or _only_says_when(answer, limits[answer], defaults)
        ]
    elif current := [answer for answer in unnamed if in_force(answer.claim)]:
        unnamed = _of_one_scope(max(current, key=lambda answer: answer.score), current, unnamed, limits)
    return {a.claim.id: limits[a] for a in inside} | {answer.claim.id: Scope() for answer in unnamed}


def limits_of(claim: Claim) -> Scope:
    """The claim's scope, less any time that only its title names: a policy on working hours holds at every hour."""
    return Scope(scope.scope_of(claim).terms - {term for term in _only_in_title(claim) if term[0] in _TIMES})


def _only_in_title(claim: Claim) -> frozenset[Term]:
    return scope.read_scope(claim.source.title if claim.source else "").terms - scope.read_scope(claim.statement).terms


def _limits(question: ParsedQuestion, answer: Candidate) -> Scope:
    """Its limits, less those that are themselves the answer: the region in eu-west-1, or the role that approves."""
    text = answer.sentence
    for name in () if answer.values else answer.names:
        is_party = question.asks_who and _BEFORE_PARTY.search(text[: name.start()][-_LONGEST_BEFORE_PARTY:])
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
    is_timed = all(dimension in _TIMES for dimension, _ in limits.terms)
    return is_timed and not any(differ(answer, default) for default in defaults)


def _only_names_its_reader(claim: Claim, limits: Scope, default_rank: int, is_in_force: bool) -> bool:
    """Whether its scope only says who reads it, so that it is weighed against the default after all.

    An informal note is no default to a sales policy, and a managers' wiki can be wrong about a rule for everyone.
    """
    rank = claim.authority.rank
    dimensions = {dimension for dimension, _ in limits.terms}
    far_outranks_default = rank - default_rank > 1
    if far_outranks_default and "place" not in dimensions:
        return True
    is_stated = bool(claim.source and scope.stated_scope(claim.source.scope))
    if is_stated or not dimensions <= _OFTEN_THE_TOPIC:
        return False
    if rank > default_rank:
        return True
    would_lose = rank < default_rank or not is_in_force
    return would_lose and not _CARVES_OUT.search(claim.statement)


def _of_one_scope(
    best: Candidate, current: Sequence[Candidate], answers: Sequence[Candidate], limits: dict[Candidate, Scope]
) -> list[Candidate]:
    """The answers whose scope overlaps the best's, or none if another scope's answer fits the question as well."""
    apart = [answer for answer in answers if scope.relate(limits[answer], limits[best]) is Relation.DISJOINT]
    if any(other in current and other.score > best.score - _CLEAR_LEAD and differ(other, best) for other in apart):
        return []
    return [answer for answer in answers if answer not in apart]
