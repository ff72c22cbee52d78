"""Recognise a quote that a later revision of the reader gives in other words, so that its verdict can follow it."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher

from inforce.text.markup import plain_text
from inforce.text.redact import REDACTED, redact
from inforce.text.words import compounds

Quoted = tuple[str, int]  # a quote and its line

_KEPT_WHOLE = re.compile(rf"({re.escape(REDACTED)}|(?:-|(?<!\w))\d+(?:[.,]\d+)*|[<>=≤≥$€£¥%+])")
_NEARBY_LINES = 10
_LEAST_SHARED = 0.7


def same_words(earlier: str, later: Mapping[str, Quoted]) -> str | None:
    """The claim that differs only in markup, punctuation or what is redacted. An author's edit differs in more."""
    words = _tokens(redact(earlier))
    pattern = re.compile(r"(?:\S+ ){1,12}".join(map(re.escape, words.split(f"{REDACTED} "))))
    return next((claim for claim, (quote, _) in later.items() if pattern.fullmatch(_tokens(quote))), None)


def same_text(earlier: Quoted, later: Mapping[str, Quoted]) -> str | None:
    """Among claims read from the same bytes, the one that shares most with the earlier quote, if any does."""
    quote, line = earlier
    nearby = {claim: quoted for claim, quoted in later.items() if abs(quoted[1] - line) <= _NEARBY_LINES}
    shares = [(*_shared(quote, other), claim) for claim, (other, _) in nearby.items()]
    _, of_the_shorter, best = max(shares, default=(0, 0, None))
    return same_words(quote, nearby) or (best if of_the_shorter >= _LEAST_SHARED else None)


def _tokens(quote: str) -> str:
    """Its words, numbers and signs, each followed by a space."""
    tokens = []
    for index, piece in enumerate(_KEPT_WHOLE.split(plain_text(quote).casefold())):
        tokens += [piece] if index % 2 else [piece[start:end] for start, end in compounds(piece, "_")]
    return "".join(f"{token} " for token in tokens)


def _shared(one: str, other: str) -> tuple[float, float]:
    """What two quotes have in common, as a share of both and of the shorter."""
    one, other = _tokens(one), _tokens(other)
    runs = SequenceMatcher(None, one, other, autojunk=False).get_matching_blocks()
    common = sum(run.size for run in runs if run.size > 2)
    return 2 * common / max(len(one) + len(other), 1), common / max(min(len(one), len(other)), 1)
