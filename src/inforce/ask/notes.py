"""What a reader must know besides the answer."""

from collections.abc import Iterator, Sequence

from inforce.ask.coverage import limits_of
from inforce.ask.question import Question
from inforce.core.claims import Claim, Kind, Speaker, State
from inforce.core.results import Answer, Outcome
from inforce.language import scope
from inforce.language.index_text import sentence_of
from inforce.ledger.view import View

_MOST_SCOPES = 4


def is_turned_down(claim: Claim) -> bool:
    return claim.kind is Kind.REJECTED_OPTION or bool(claim.source and claim.source.rejected)


def standing_notes(answer: Answer, view: View) -> Iterator[str]:
    """Caveats on the claims that a reader may rely on."""
    relied_on = [answer.governing] if answer.governing else answer.dissent if answer.status is Outcome.CONTESTED else []
    for claim in relied_on:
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


def scope_notes(question: Question, answer: Answer, elsewhere: Sequence[Claim]) -> Iterator[str]:
    source = answer.governing.source if answer.governing else None
    if source and not scope.applies(scope.stated_scope(source.scope), question.situation):
        yield f"Stated only for: {source.scope}."
    elif (
        answer.governing
        and source
        and source.globs
        and not scope.applies(scope.setting_of(answer.governing), question.situation)
    ):
        yield f"Stated only for: {', '.join(source.globs)}."
    others = {_scope_name(claim, limits_of(claim)): claim for claim in elsewhere}
    for name, claim in sorted(others.items())[:_MOST_SCOPES]:
        yield f"Another rule covers {name}: {claim.place}."


def rename_notes(chain: Sequence[Claim]) -> Iterator[str]:
    for rename in chain:
        if rename.state is State.ACCEPTED:
            yield f'"{rename.old}" is now called "{rename.new}" ({rename.place}).'


def _scope_name(claim: Claim, limits: scope.Scope) -> str:
    stated = claim.source.scope if claim.source else ""
    return stated if stated and scope.stated_scope(stated) == limits else str(limits)


def _unreviewed(claim: Claim) -> str:
    where = claim.place + (f", on branch {claim.branch}" if claim.branch else "")
    if claim.speaker is Speaker.AGENT:
        return f"{claim.id} is unconfirmed: only an agent said it ({where})."
    return f"{claim.id} has not been reviewed ({where})."
