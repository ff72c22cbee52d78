"""Rule, and erase."""

from dataclasses import dataclass
from typing import Self

from fastapi import APIRouter, Response
from pydantic import Field, model_validator

from inforce.core.bodies import Action
from inforce.core.events import timestamp
from inforce.core.rulings import Ruling
from inforce.erasure.erase import erase
from inforce.ledger.checkout import Checkout
from inforce.ledger.verdict_log import VerdictLog
from inforce.server.access import Owner, Reader
from inforce.server.api.events import LARGEST_SEQ
from inforce.server.api.reading import caught_up
from inforce.server.api.requests import Attempt, Body, Key
from inforce.server.replies import Failure, Page, Paging, reply
from inforce.verdicts import giving

_NEEDS = {
    Action.SUPERSEDE: ("claim", "successor"),
    Action.RESOLVE: ("conflict", "keep"),
    Action.BAN: ("claim", "pattern"),
    Action.UNDO: (),
}

router = APIRouter(tags=["verdicts"])


class Motion(Body):
    """`resolve` needs `conflict` and `keep`, and `undo` needs nothing. Every other action needs `claim`."""

    action: Action
    claim: str = Field("", description="The claim to rule on; for `supersede`, the old one.")
    successor: str = Field("", description="For `supersede`: the new claim.")
    conflict: str = ""
    keep: list[str] | None = Field(None, description="The claims that hold. An empty list rejects them all.")
    pattern: str = Field("", description="For `ban`: a regular expression that agents must not write.")
    glob: str | None = Field(None, description="For `ban`: only in the files that match.")
    verdict: str | None = Field(None, description="For `undo`: a verdict's id. By default, your latest.")
    reason: str = ""
    seen: int | None = Field(
        None, ge=0, le=LARGEST_SEQ, description="The last event that you saw: 409 if a later one rules on these claims."
    )

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        for field in _NEEDS.get(self.action, ("claim",)):
            if getattr(self, field) in ("", None):
                raise ValueError(f"{self.action} needs `{field}`")
        return self


@dataclass(frozen=True, slots=True)
class Erasure:
    erased: list[str]


@router.get("/verdicts", response_model=Page[Ruling])
def list_verdicts(visit: Reader, paging: Paging) -> Response:
    """Every verdict, oldest first, with who gave it."""
    return paging.page(VerdictLog(visit.checkout.store).history(), lambda r: f"{timestamp(r.time)} {r.id}")


@router.post(
    "/verdicts",
    response_model=Ruling,
    responses={409: {"model": Failure, "description": "Someone ruled first; the message says who"}},
)
def create_verdict(visit: Owner, motion: Motion, key: Key = None) -> Response:
    """Recorded in the token's name. Of two owners who resolve one conflict, one wins and the other gets 409."""
    attempt, checkout = Attempt.of(visit, key, motion), caught_up(visit)
    with checkout.store.transaction():
        if not (event := attempt.recorded()):
            _give(attempt.checkout(motion.seen), motion)
            event = attempt.recorded()
            assert event
    checkout.announce()
    return reply(Ruling.of(event))


@router.delete("/claims/{claim}", response_model=Erasure)
def erase_claim(visit: Owner, claim: str, key: Key = None) -> Response:
    """Remove a claim's text, and every copy of it, for good: here, and on each laptop when it next connects."""
    attempt = Attempt.of(visit, key, f"erase {claim}")
    done = attempt.recorded()
    return reply(Erasure(done.body["claims"] if done else erase(attempt.checkout(), claim)))


def _give(checkout: Checkout, motion: Motion) -> None:
    match motion.action:
        case Action.ACCEPT:
            giving.accept(checkout, motion.claim, motion.reason)
        case Action.REJECT:
            giving.reject(checkout, motion.claim, motion.reason)
        case Action.SUPERSEDE:
            giving.supersede(checkout, motion.claim, motion.successor, motion.reason)
        case Action.RESOLVE:
            giving.resolve(checkout, motion.conflict, motion.keep or (), motion.reason)
        case Action.PIN:
            giving.pin(checkout, motion.claim)
        case Action.UNPIN:
            giving.unpin(checkout, motion.claim)
        case Action.BAN:
            giving.ban(checkout, motion.claim, motion.pattern, motion.glob, motion.reason)
        case Action.UNDO:
            giving.undo(checkout, motion.verdict)
