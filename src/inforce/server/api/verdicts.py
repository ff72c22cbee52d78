"""Rule, and erase."""

from collections.abc import Sequence
from typing import Any, Self

from fastapi import APIRouter, Request, Response
from pydantic import Field, model_validator

import inforce
from inforce import Action, Check, CheckKind, EraseReport, Ruling
from inforce.hosting import as_conflict_id
from inforce.server.access import Caller, Owner, Reader
from inforce.server.api.events import LARGEST_SEQ
from inforce.server.api.reading import caught_up
from inforce.server.api.requests import Body, Key, attempt
from inforce.server.replies import MOST_ITEMS, Failure, Page, Paging, reply, sortable

_NEEDS = {
    Action.SUPERSEDE: ("claim", "successor"),
    Action.RESOLVE: ("conflict", "keep"),
    Action.BAN: ("claim", "pattern"),
    Action.DISMISS: (),
    Action.AMEND: (),
    Action.UNDO: (),
}
_CROSSED: dict[int | str, dict[str, Any]] = {
    409: {"model": Failure, "description": "Someone ruled first; the message says who"}
}

router = APIRouter(tags=["verdicts"])


class CheckBody(Body):
    kind: CheckKind
    pattern: str = Field(examples=["git push --force"])
    paths: list[str] = Field(default_factory=list, description="Globs. One that starts with `!` exempts.")
    warns: bool = Field(False, description="It is pointed out, but denies no write and fails no run.")


class MotionFields(Body):
    """`resolve` needs `conflict` and `keep`; `dismiss` and `amend` need `claim` or `conflict`; `undo` needs nothing.
    Every other action needs `claim`.
    """

    action: Action
    claim: str = Field("", description="The claim to rule on; for `supersede`, the old one.")
    successor: str = Field("", description="For `supersede`: the new claim.")
    conflict: str = ""
    keep: list[str] | None = Field(None, description="The claims that hold. An empty list rejects them all.")
    text: str = Field("", description="For `amend`: the right decision.")
    old: str = Field("", description="For `amend`, in place of `text`: the name that a rename retires.")
    new: str = Field("", description="For `amend`, in place of `text`: the name that it gives.")
    pattern: str = Field("", description="For `ban`: a regular expression that agents must not write.")
    glob: str | None = Field(None, description="For `ban`: only in the files that match.")
    checks: list[CheckBody] | None = Field(None, description="For `accept`: these replace the claim's own.")
    verdict: str | None = Field(None, description="For `undo`: a verdict's id. By default, your latest.")

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        for field in _NEEDS.get(self.action, ("claim",)):
            if getattr(self, field) in ("", None):
                raise ValueError(f"{self.action} needs `{field}`")
        if self.action in (Action.DISMISS, Action.AMEND) and bool(self.claim) == bool(self.conflict):
            raise ValueError(f"{self.action} needs either `claim` or `conflict`")
        return self

    def motion(self) -> inforce.Motion:
        targets = {Action.UNDO: self.verdict or "", Action.RESOLVE: self.conflict}
        conflict = as_conflict_id(self.conflict)
        checks = (
            Check(claim=self.claim, kind=each.kind, pattern=each.pattern, paths=tuple(each.paths), warns=each.warns)
            for each in self.checks or ()
        )
        return inforce.Motion(
            self.action,
            targets.get(self.action, self.claim or conflict),
            successor=self.successor,
            keep=tuple(self.keep or ()),
            text=self.text,
            old=self.old,
            new=self.new,
            pattern=self.pattern,
            glob=self.glob,
            checks=None if self.checks is None else tuple(checks),
        )


class VerdictFields(Body):
    reason: str = ""
    seen: int | None = Field(
        None, ge=0, le=LARGEST_SEQ, description="The last event that you saw: 409 if a later one rules on these claims."
    )


class Motion(VerdictFields, MotionFields):
    __doc__ = MotionFields.__doc__


class Motions(VerdictFields):
    motions: list[MotionFields] = Field(min_length=1, max_length=4 * MOST_ITEMS)


@router.get("/verdicts", response_model=Page[Ruling])
def list_verdicts(caller: Reader, paging: Paging) -> Response:
    """Every verdict, oldest first, with who gave it."""
    return paging.page(caller.workspace.verdicts(), lambda ruling: f"{sortable(ruling.time)} {ruling.id}")


@router.post("/verdicts", response_model=Ruling, responses=_CROSSED)
def create_verdict(request: Request, caller: Owner, motion: Motion, key: Key = None) -> Response:
    """Recorded in the token's name. Of two owners who resolve one conflict, one wins and the other gets 409."""
    return _rule(request, caller, [motion], motion, key)


@router.post("/verdicts/bulk", response_model=Ruling, responses=_CROSSED)
def create_bulk_verdict(request: Request, caller: Owner, bulk: Motions, key: Key = None) -> Response:
    """Accept, reject, supersede, resolve and dismiss as one verdict: all or none, and undone in one step.
    Amendments can be joined with each other, if they have one `text`.
    """
    return _rule(request, caller, bulk.motions, bulk, key)


@router.delete("/claims/{claim}", response_model=EraseReport)
def erase_claim(caller: Owner, claim: str, containing: bool = False, key: Key = None) -> Response:
    """Remove a claim's text, and every copy of it, for good: here, and on each laptop when it next connects.
    Other claims that have its words in theirs are listed, and go too only with `containing`.
    """
    request = f"erase {claim} and those containing it" if containing else f"erase {claim}"
    return reply(caller.workspace.erase_once(attempt(key, request), claim, containing))


def _rule(
    request: Request, caller: Caller, given: Sequence[MotionFields], verdict: VerdictFields, key: str | None
) -> Response:
    motions = [each.motion() for each in given]
    ruling = caught_up(caller).rule_once(attempt(key, verdict), motions, verdict.reason, verdict.seen)
    request.app.state.scanning.wake()  # an amendment is a new claim
    return reply(ruling)
