"""When two like sentences of the documents are about two things, to judge by where they stand."""

import re
from collections import defaultdict

from inforce.conflicts.judging import is_decided, why_not_compared
from inforce.core.claims import Claim
from inforce.language.index_text import headings_of
from inforce.ledger.view import View

_REFRAIN = 3  # sections of one page
_POINTS_BACK = re.compile(r"\W*(?:This|It|(?:The d|D)efaults?(?: value)?(?= is| to|:))\b")
_IDENTIFIER = re.compile(r"`+([^`]+)`|\b([A-Za-z][a-z]+(?:[A-Z][a-z]+){2,})\b")


def are_about_two_things(view: View, a: Claim, b: Claim) -> bool:
    if is_decided(a) or is_decided(b):
        return False
    if any(_is_refrain(view, one) or _stands_beside(view, one, other) for one, other in ((a, b), (b, a))):
        return True
    ours, theirs = _referent(view, a), _referent(view, b)
    return bool(ours and theirs and ours != theirs)


def _is_refrain(view: View, claim: Claim) -> bool:
    """Whether a page repeats it in several sections, as a reference does "Defaults to 10" for each task."""
    sections = defaultdict(set)
    for copy in (claim, *view.copies(claim)):
        sections[copy.path].add(copy.headings)
    return any(len(headings) >= _REFRAIN for headings in sections.values())


def _stands_beside(view: View, one: Claim, other: Claim) -> bool:
    """Whether the other's page has this sentence too, and the two do not clash there."""
    beside = (copy for copy in view.copies(one) if copy.path == other.path and copy.state is other.state)
    return any(why_not_compared(copy, other) for copy in beside)


def _referent(view: View, claim: Claim) -> str | None:
    """The identifier that "This matcher" or "Defaults to 1" is about: that of the sentence before, or the heading."""
    if not _POINTS_BACK.match(claim.quote):
        return None
    first = view.neighbours(claim, reach=1)[0]
    before = first.quote if first.id != claim.id and first.headings == claim.headings else ""
    named = _IDENTIFIER.match(before) or _IDENTIFIER.fullmatch("".join(headings_of(claim)[-1:]))
    return named and (named[1] or named[2])
