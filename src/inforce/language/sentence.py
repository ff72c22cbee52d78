"""A statement as a ``Sentence``, and what only this package's word lists can tell of one: how widely it holds."""

from functools import lru_cache

from inforce.core.documents import LONGEST_QUOTE
from inforce.language import markers
from inforce.language.scope import Scope, read_scope
from inforce.text.markup import plain_text
from inforce.text.parsed_sentence import Sentence

_MOST_CACHED = 32_768


@lru_cache(maxsize=_MOST_CACHED)
def read(statement: str) -> Sentence:
    """The statement's sentence, without its markup."""
    return Sentence(plain_text(statement[: 2 * LONGEST_QUOTE]).strip())


@lru_cache(maxsize=_MOST_CACHED)
def scope_in(sentence: Sentence) -> Scope:
    return read_scope(sentence.text)


def is_default(sentence: Sentence) -> bool:
    """Whether it calls itself a default."""
    return bool(markers.defeasible(sentence.text))


def is_universal(sentence: Sentence) -> bool:
    """Whether it leaves no room for an exception."""
    return bool(markers.universals(sentence.text)) and not is_default(sentence)
