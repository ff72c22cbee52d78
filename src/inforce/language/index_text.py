"""The text by which a claim is found. Stored indexes hold it: raise ``REVISION`` whenever it changes."""

import re
from collections.abc import Sequence
from functools import lru_cache

from inforce.core.claims import Claim
from inforce.text.markup import plain_text
from inforce.text.words import terms

REVISION = 1

_STAMP = re.compile(r"^(?:\[[^\]]{0,20}\d[^\]]{0,12}\]|\d\d?:\d\d) ?[^\W\d][\w .'-]{0,24}: ")  # opens a line of chat

_plain = lru_cache(maxsize=32_768)(plain_text)


def searchable_text(claim: Claim) -> str:
    """The search terms of the claim, and of whatever supplies a subject that its sentence leaves out."""
    return " ".join(terms(" ".join(filter(None, [sentence_of(claim), *surroundings(claim), claim.old, claim.new]))))


def embeddable_text(claim: Claim) -> str:
    return headed(claim.statement, headings_of(claim))


def headed(statement: str, headings: Sequence[str]) -> str:
    """The text to embed: the statement after its nearest heading alone, so that the headings do not drown it."""
    return ": ".join([*list(filter(None, headings))[-1:], _unstamped(statement)])


def sentence_of(claim: Claim) -> str:
    return _unstamped(claim.statement)


def headings_of(claim: Claim) -> list[str]:
    """The title and headings over a claim, outermost first."""
    title = claim.source.title if claim.source else ""
    return list(dict.fromkeys(filter(None, [title, *claim.headings])))


def surroundings(claim: Claim) -> list[str]:
    return [*headings_of(claim), *map(_plain, claim.context)]


def _unstamped(statement: str) -> str:
    return _STAMP.sub("", _plain(statement)) or statement
