"""What a reader must know besides the answer."""

from collections.abc import Iterator, Sequence

from inforce.ask.coverage import limits_of
from inforce.ask.question import ParsedQuestion
from inforce.core.claims import Claim, Kind, Speaker, State
from inforce.core.results import Answer, Outcome
from inforce.language import scope
from inforce.language.index_text import sentence_of
from inforce.ledger.view import View

_MOST_SCOPES = 4


def is_rejected_option(claim: Claim) -> bool:
    """Whether it is an option that its record turned down, or part of a record that was itself rejected."""
    return claim.kind is Kind.REJECTED_OPTION or bool(claim.source and claim.source.rejected)


def caveat_notes(answer: Answer, view: View) -> Iterator[str]:
    """Caveats on the claims that a reader may rely on."""
    for claim in _relied_on(answer):
        if claim.state is State.ACCEPTED and claim.replaced_by:
            for edit in view.claims([claim.replaced_by]):
                yield f'Edited since it was accepted: {edit.place} now says "{sentence_of(edit)}" ({edit.id}).'
        elif claim.state is State.ACCEPTED and claim.caveat:
            yield f"{claim.place}: {claim.caveat}"
        elif claim.is_session_proposal:
            yield _unreviewed(claim)
        if claim.source and claim.source.caveat:
            yield f"{claim.source.path}: {claim.source.caveat}"


def rejection_notes(claims: Sequence[Claim]) -> Iterator[str]:
    for claim in {claim.path: claim for claim in reversed(claims)}.values():
        if claim.source and claim.source.rejected:
            yield f"This was considered and rejected: {claim.source.title or claim.path} ({claim.path})."
        else:
            yield f'This was considered and rejected: "{sentence_of(claim)}" ({claim.place}).'


def scope_notes(question: ParsedQuestion, answer: Answer, elsewhere: Sequence[Claim]) -> Iterator[str]:
    """That the governing claim was stated for a scope the question does not name, and which rules cover others."""
    if answer.governing and (unmet := _unmet_scope(answer.governing, question)):
        yield f"Stated only for: {unmet}."
    others = {_scope_name(claim, limits_of(claim)): claim for claim in elsewhere}
    for name, claim in sorted(others.items())[:_MOST_SCOPES]:
        yield f"Another rule covers {name}: {claim.place}."


def rename_notes(chain: Sequence[Claim]) -> Iterator[str]:
    for rename in chain:
        if rename.state is State.ACCEPTED:
            yield f'"{rename.old}" is now called "{rename.new}" ({rename.place}).'


def _relied_on(answer: Answer) -> Sequence[Claim]:
    if answer.governing:
        return [answer.governing]
    return answer.dissent if answer.status is Outcome.CONTESTED else []


def _unmet_scope(claim: Claim, question: ParsedQuestion) -> str | None:
    """The scope or the paths that the claim's source states, if the question does not lie within them."""
    source = claim.source
    if source is None:
        return None
    if not scope.applies(scope.stated_scope(source.scope), question.situation):
        return source.scope
    if source.globs and not scope.applies(scope.setting_of(claim), question.situation):
        return ", ".join(source.globs)
    return None


def _scope_name(claim: Claim, limits: scope.Scope) -> str:
    stated = claim.source.scope if claim.source else ""
    return stated if stated and scope.stated_scope(stated) == limits else str(limits)


def _unreviewed(claim: Claim) -> str:
    where = claim.place + (f", on branch {claim.branch}" if claim.branch else "")
    if claim.speaker is Speaker.AGENT:
        return f"{claim.id} is unconfirmed: only an agent said it ({where})."
    return f"{claim.id} has not been reviewed ({where})."
