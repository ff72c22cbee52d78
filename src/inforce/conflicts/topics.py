"""When two like sentences of the documents are about two things, to judge by where they stand."""

import re
from collections import defaultdict

from inforce.conflicts.judging import is_from_session, why_not_compared
from inforce.core.claims import Claim
from inforce.language.index_text import headings_of
from inforce.ledger.view import View

_FEWEST_REPEATS = 3  # sections of one page
# The opening of a sentence that does not name its subject: "This matcher", "Defaults to 1".
_POINTS_BACK = re.compile(r"\W*(?:This|It|(?:The d|D)efaults?(?: value)?(?= is| to|:))\b")
# A code span, or a name such as toHaveLength.
_IDENTIFIER = re.compile(r"`+([^`]+)`|\b([A-Za-z][a-z]+(?:[A-Z][a-z]+){2,})\b")


def are_about_two_things(view: View, a: Claim, b: Claim) -> bool:
    if is_from_session(a) or is_from_session(b):
        return False
    if any(_is_boilerplate(view, one) or _is_also_on_page_of(view, one, other) for one, other in ((a, b), (b, a))):
        return True
    ours, theirs = _referent(view, a), _referent(view, b)
    return bool(ours and theirs and ours != theirs)


def _is_boilerplate(view: View, claim: Claim) -> bool:
    """Whether a page repeats it in several sections, as a reference does "Defaults to 10" for each task."""
    sections = defaultdict(set)
    for copy in (claim, *view.copies(claim)):
        sections[copy.path].add(copy.headings)
    return any(len(headings) >= _FEWEST_REPEATS for headings in sections.values())


def _is_also_on_page_of(view: View, one: Claim, other: Claim) -> bool:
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
