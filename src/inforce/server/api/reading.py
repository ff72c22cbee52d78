"""Ask, check and browse."""

from dataclasses import dataclass
from datetime import date

from fastapi import APIRouter, Response
from pydantic import AwareDatetime, Field

from inforce.ask import answer as asking
from inforce.checks import retired_names as checking
from inforce.core.claims import Claim, Kind, State
from inforce.core.events import timestamp
from inforce.core.results import Answer, Conflict, Finding
from inforce.core.sources import Source
from inforce.indexing.settle import settle_soon
from inforce.ledger.checkout import Checkout
from inforce.ledger.history import History, history
from inforce.ledger.lookup import find_conflict, search_claims
from inforce.server.access import Reader, Visit
from inforce.server.api.requests import Body
from inforce.server.replies import Page, Paging, reply
from inforce.verdicts.review import Review, review

router = APIRouter(tags=["reading"])


class Question(Body):
    question: str = Field(examples=["How long do we keep logs?"])
    as_of: date | None = Field(None, description="The day in force. Today by default.")
    known_at: AwareDatetime | None = Field(None, description="Go by the record as it stood at this moment.")
    scope: str | None = None


class Text(Body):
    text: str = Field(examples=["Deploy Falcon first."])
    path: str = Field("", description="The file's name, which tells prose from code.")
    identifiers: bool = Field(False, description="Whether `fixed` also rewrites code and paths.")


@dataclass(frozen=True, slots=True)
class Checked:
    findings: list[Finding]
    fixed: str


@router.post("/ask", response_model=Answer)
def ask(visit: Reader, asked: Question) -> Response:
    """The claim in force, the rule that chose it, and the dissent. It changes nothing."""
    return reply(asking.ask(caught_up(visit), asked.question, asked.as_of, asked.known_at, asked.scope))


@router.post("/check", response_model=Checked)
def check(visit: Reader, given: Text) -> Response:
    """Each use of a name that an accepted rename retired. It changes nothing."""
    findings = checking.check(visit.checkout, given.text, given.path)
    return reply(Checked(findings, checking.fix(visit.checkout, given.text, given.identifiers)))


@router.get("/sources", response_model=Page[Source])
def list_sources(visit: Reader, paging: Paging) -> Response:
    """By path."""
    return paging.page(visit.checkout.view().sources.values(), lambda source: source.path)


@router.get("/claims", response_model=Page[Claim])
def list_claims(
    visit: Reader, paging: Paging, text: str = "", kind: Kind | None = None, state: State | None = None
) -> Response:
    """The sources' claims in reading order, then the sessions'. `text` keeps those with each of its words."""
    return paging.page(search_claims(caught_up(visit), text, kind, state), _claim_order)


@router.get("/claims/{claim}", response_model=History)
def get_claim(visit: Reader, claim: str) -> Response:
    """A claim, with everything that has happened to it."""
    return reply(history(caught_up(visit), claim))


@router.get("/decisions", response_model=Page[Claim])
def list_decisions(visit: Reader, paging: Paging, session: str | None = None) -> Response:
    """The sessions' claims, oldest first."""
    claims = caught_up(visit).view().session_claims()
    return paging.page((claim for claim in claims if session in (None, claim.session)), _claim_order)


@router.get("/conflicts", response_model=Page[Conflict])
def list_conflicts(visit: Reader, paging: Paging, possible: bool = False) -> Response:
    """The open conflicts, oldest first. With `possible`, the doubtful pairs follow."""
    return paging.page(caught_up(visit).view().conflicts(possible), _conflict_order)


@router.get("/conflicts/{conflict}", response_model=Conflict)
def get_conflict(visit: Reader, conflict: str) -> Response:
    """409, naming who ruled, once it is closed."""
    return reply(find_conflict(caught_up(visit), conflict)[0])


@router.get("/review", response_model=Review)
def get_review(visit: Reader) -> Response:
    """Everything that waits for a verdict."""
    return reply(review(caught_up(visit)))


def caught_up(visit: Visit) -> Checkout:
    """The workspace, with what was just pushed scanned for conflicts."""
    settle_soon(visit.checkout)
    return visit.checkout


def _claim_order(claim: Claim) -> str:
    place = f"0{claim.path}\0{claim.line or 0:09}" if claim.path else f"1{claim.recorded and timestamp(claim.recorded)}"
    return f"{place} {claim.id}"


def _conflict_order(conflict: Conflict) -> str:
    return f"{conflict.possible:d}{conflict.opened and timestamp(conflict.opened)} {conflict.id}"
