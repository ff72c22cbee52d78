"""The named things that decision records in force have given up."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from inforce.core.claims import Claim, Kind
from inforce.core.sources import Source, Status
from inforce.documents.folder_names import is_among_records
from inforce.text.markup import plain_text
from inforce.text.negation_words import NEGATIONS
from inforce.text.words import terms, words

ClaimsIn = Callable[[str], list[Claim]]  # by a source's path

# "Replace Sentry with", "We will stop using the Redis cache."
_GIVES_UP = re.compile(
    r"(?i)(?:^|[\d:;—–-]\W* |\b(?:will|decided to) )"
    r"(?:(?P<swap>replace|(?:migrate|move|switch|cut over)(?: away)? from)|remove|drop|retire|decommission|abandon"
    r"|stop using)(?P<article> the| our)?(?: use of)? (?P<name>\w[\w.+-]*?(?:(?: &|,)? \w[\w.+-]*?){0,5}?)"
    r"(?=(?(swap) (?:with|by|to)\b| (?:as|for|in favou?r)\b)| ?[(;—–]|\.?$)"
)
_PROPER_NAME = r"(?-i:[A-Z][\w.+-]*\w(?: [A-Z][\w.+-]*\w)*)"
# "Use Solid Queue for jobs", "Vite will be used"
_CHOOSES = re.compile(
    rf"(?i)\b(?:use|using|adopt|go with|chosen option:) \W?({_PROPER_NAME})(?=\W*$|[,\"]| (?:for|as|to)\b| \()"
    rf"|^({_PROPER_NAME}) will be used\b"
)
_PURPOSE = re.compile(r"(?i) (?:for|as|in(?! favou?r)) (.*)")  # " for background jobs"
_KEEPS = NEGATIONS | {"keep", "stay", "continue", "defer", "postpone"}  # a title may name what was turned down
_DECISION_HEADING = re.compile(r"(?i)\W*(?:\d\W+)?(?:the )?decision(?: outcome)?\W*")  # "2. Decision Outcome"


@dataclass(frozen=True, slots=True)
class Abandoned:
    name: str
    replacement: str  # or nothing
    purpose: frozenset[str]  # the terms of what it was given up for; it may still serve for something else
    decision: Claim  # of the record that gives it up


def abandoned(sources: Mapping[str, Source], claims_in: ClaimsIn) -> Iterator[Abandoned]:
    for record in (source for source in sources.values() if is_among_records(source.path)):
        successor = sources.get(record.superseded_by or "")
        if record.status is Status.STANDING:
            yield from _by_title(record, claims_in)
        elif successor and successor.status is Status.STANDING:
            yield from _by_succession(record, successor, claims_in)


def mention(name: str, text: str) -> re.Match[str] | None:
    """The name in any case and spacing, but not as part of a longer word, a path or an address."""
    spelled = "[ -]?".join(map(re.escape, re.split("[ -]", name)))
    return re.search(rf"(?i)(?<![\w/.@-]){spelled}(?![\w/-]|\.\w)", plain_text(text))


def is_a_name(written: str) -> bool:
    """Whether a capital, a digit or a mark sets it apart from ordinary words."""
    return bool(re.search("[^a-z ]", written) and terms(written))


def chosen_in(text: str) -> str:
    """The name that a title or a decision picks, or nothing."""
    choice = _CHOOSES.search(plain_text(text))
    if not choice or NEGATIONS.intersection(words(text)):
        return ""
    return choice[1] or choice[2]


def decision_of(claims: list[Claim]) -> list[Claim]:
    """The sentences of a record's section on its decision."""
    body = (claim for claim in claims if claim.kind in (Kind.DECISION, Kind.REMARK))
    return [claim for claim in body if claim.headings and _DECISION_HEADING.fullmatch(claim.headings[-1])]


def _by_title(record: Source, claims_in: ClaimsIn) -> Iterator[Abandoned]:
    """What a title such as "Replace X with Y" gives up. The decision may have a shorter name for it."""
    title = plain_text(record.title)
    in_title = _GIVES_UP.search(title)
    if not in_title:
        return
    decision = decision_of(claims_in(record.path))
    if not decision or _KEEPS.intersection(words(decision[0].quote)):
        return
    in_decision = _GIVES_UP.search(plain_text(decision[0].quote))
    names, rest = in_title["name"], title[in_title.end() :]
    if in_decision and not in_decision["article"] and mention(in_decision["name"], names):
        names = in_decision["name"]
    replacement = re.search(_PROPER_NAME, rest) if in_title["swap"] else None
    for name in filter(is_a_name, re.split(",? (?:and|&) |, ", names)):
        naming = next((claim for claim in decision if mention(name, claim.quote)), decision[0])
        yield Abandoned(name, replacement[0] if replacement else "", _purpose(rest), naming)


def _by_succession(record: Source, successor: Source, claims_in: ClaimsIn) -> Iterator[Abandoned]:
    """What a superseded record chose, if its successor chooses something else and has no word for it."""
    old = decision_of(claims_in(record.path))
    name = chosen_in(old[0].quote) if old else ""
    if not name:
        return
    new = decision_of(claims_in(successor.path))
    replacement = chosen_in(new[0].quote) if new else ""
    if replacement and not any(mention(name, claim.quote) for claim in new):
        after_the_name = plain_text(old[0].quote).partition(name)[2]
        yield Abandoned(name, replacement, _purpose(after_the_name), new[0])


def _purpose(after_the_name: str) -> frozenset[str]:
    found = _PURPOSE.search(after_the_name)
    return frozenset(terms(found[1]) if found else ())
