"""Questions about what a thing is called, once someone has renamed it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from inforce.ask.question import ParsedQuestion
from inforce.core.claims import Claim, Kind, State
from inforce.core.precedence import Relations, weigh, why_not_in_force
from inforce.core.results import Answer, Outcome
from inforce.language.index_text import sentence_of
from inforce.ledger.view import View
from inforce.store.search import Search
from inforce.text.retired_names import mentions, same_name
from inforce.text.words import terms

_MOST_MENTIONS = 5000
# A question about a name has one of the first terms, or none but the second.
_NAMING = frozenset(
    terms("name rename call term terminology word label title known refer say canonical official brand")
)
_DEFINING = frozenset(terms("tell mean explain describe define definition status latest now right same difference use"))
_ASKS_FOR_AMOUNT = re.compile(r"(?i)\bhow (?:long|many|much|often)\b")
_AWAITS_VERDICT = "a rename that nobody has ruled on yet"


def renames_named_in(text: str, renames: Sequence[Claim]) -> list[Claim]:
    """The renames of each thing that the text names, its earlier and later renames included."""
    chain = [rename for rename in renames if any(mentions(text, name) for name in _names([rename]))]
    while more := [r for r in renames if r not in chain and _share_a_name(r, chain)]:
        chain += more
    return chain


def is_about_name(question: ParsedQuestion, chain: Sequence[Claim]) -> bool:
    """Whether it asks what the thing is called, or nothing more than what the thing is."""
    if _ASKS_FOR_AMOUNT.search(question.subject):
        return False
    rest = set(question.search_terms).difference(*map(terms, _names(chain)))
    return bool(rest & _NAMING) or rest <= _DEFINING


def with_other_names(question: ParsedQuestion, chain: Sequence[Claim]) -> ParsedQuestion:
    """The question, widened to find what was written under the thing's other names."""
    return replace(question, other_names=tuple(_names(chain)))


def answer_on_name(search: Search, view: View, chain: Sequence[Claim]) -> Answer:
    """What the thing is called. A rename that awaits a verdict leaves its old name contested."""
    positions = _positions(search, view, chain).values()
    backed = {claim.id: name for claim, name in positions}
    claims = [_as_renamed_since(claim, name, chain) for claim, name in positions]

    def disagree(one: Claim, other: Claim) -> bool:
        return not same_name(backed[one.id], backed[other.id])

    answer = weigh(claims, Relations(disagree, fit=lambda claim: claim.kind is Kind.RENAME), view.as_of)
    governing = answer.governing
    if governing is None or governing.state is State.ACCEPTED:
        return answer
    pending = [c for c in answer.dissent if c.kind is Kind.RENAME and not why_not_in_force(c, view.as_of)]
    pending = [rename for rename in pending if same_name(rename.old or "", backed[governing.id])]
    if not pending:
        return answer
    # Whatever fixed the old name came before the rename, so its authority cannot settle the matter.
    reasons = {governing.id: "backs the old name", **answer.reasons, **{c.id: _AWAITS_VERDICT for c in pending}}
    dissent = [*pending, governing, *(claim for claim in answer.dissent if claim not in pending)]
    return Answer(status=Outcome.CONTESTED, dissent=dissent, reasons=reasons)


def takes_position(claim: Claim, renames: Sequence[Claim]) -> bool:
    """Whether the claim is a rename, or backs either name of one of these."""
    from inforce.renames.stance import backed_name

    return claim.kind is Kind.RENAME or any(backed_name(sentence_of(claim), r.old or "", r.new or "") for r in renames)


def _positions(search: Search, view: View, chain: Sequence[Claim]) -> dict[str, tuple[Claim, str]]:
    """Each claim that says what the thing is called, with the name that it backs."""
    from inforce.renames.stance import backed_name

    def having(text: str) -> list[Claim]:
        return view.claims(claim for claim, _ in search.matching(terms(text), _MOST_MENTIONS, every=True))

    naming = [claim for name in _names(chain) for claim in having(name)]
    places = {claim.path or claim.session for claim in naming}
    # "The rename never landed" names nothing, so it counts only in a source that does.
    alluding = [c for text in ("rename", "name") for c in having(text) if (c.path or c.session) in places]
    found = {rename.id: (rename, rename.new or "") for rename in chain}
    for claim in (*naming, *alluding):
        if claim.id not in found and claim.kind is not Kind.RENAME:
            backed = (backed_name(sentence_of(claim), rename.old or "", rename.new or "") for rename in chain)
            if name := next(filter(None, backed), None):
                found[claim.id] = claim, name
    return found


def _as_renamed_since(claim: Claim, name: str, chain: Sequence[Claim]) -> Claim:
    """The claim, marked as superseded if it is an accepted rename whose new name has been retired in turn."""
    if claim.kind is not Kind.RENAME or claim.state is not State.ACCEPTED:
        return claim
    for later in chain:
        reversed_by_claim = same_name(later.new or "", claim.old or "") and _recorded(later) <= _recorded(claim)
        if later.state is State.ACCEPTED and same_name(later.old or "", name) and not reversed_by_claim:
            return replace(claim, state=State.SUPERSEDED, replaced_by=later.id, caveat=f"since renamed to {later.new}")
    return claim


def _recorded(claim: Claim) -> tuple[datetime, str]:
    return claim.recorded or datetime.min.replace(tzinfo=UTC), claim.place


def _names(renames: Sequence[Claim]) -> list[str]:
    return list(dict.fromkeys(name for rename in renames for name in (rename.old, rename.new) if name))


def _share_a_name(rename: Claim, chain: Sequence[Claim]) -> bool:
    return any(same_name(one, other) for one in _names([rename]) for other in _names(chain))
