"""Ask, check and browse."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic import AwareDatetime, Field

from inforce import (
    Answer,
    Claim,
    Conflict,
    Finding,
    History,
    Kind,
    RegisterEntry,
    RegisterFilter,
    Review,
    Source,
    State,
)
from inforce.hosting import HostedWorkspace
from inforce.server.access import Caller, Reader
from inforce.server.api.requests import Body
from inforce.server.replies import Page, Paging, reply, sortable

Wanted = Annotated[RegisterFilter, Depends()]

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
def ask(caller: Reader, asked: Question) -> Response:
    """The claim in force, the rule that chose it, and the dissent. It changes nothing."""
    return reply(caught_up(caller).ask(asked.question, asked.as_of, asked.known_at, asked.scope))


@router.post("/check", response_model=Checked)
def check(caller: Reader, given: Text) -> Response:
    """Each use of a name that an accepted rename retired. It changes nothing."""
    findings = caller.workspace.check(given.text, given.path)
    return reply(Checked(findings, caller.workspace.fix(given.text, given.identifiers)))


@router.get("/sources", response_model=Page[Source])
def list_sources(caller: Reader, paging: Paging) -> Response:
    """By path."""
    return paging.page(caller.workspace.sources(), lambda source: source.path)


@router.get("/claims", response_model=Page[Claim])
def list_claims(
    caller: Reader, paging: Paging, text: str = "", kind: Kind | None = None, state: State | None = None
) -> Response:
    """The sources' claims in reading order, then the sessions'. `text` keeps those with each of its words."""
    return paging.page(caught_up(caller).claims(text, kind, state), _claim_order)


@router.get("/claims/{claim}", response_model=History)
def get_claim(caller: Reader, claim: str) -> Response:
    """A claim, with everything that has happened to it."""
    return reply(caught_up(caller).show(claim))


@router.get("/decisions", response_model=Page[Claim])
def list_decisions(caller: Reader, paging: Paging, session: str | None = None) -> Response:
    """The sessions' claims, oldest first."""
    claims = caught_up(caller).session_claims()
    return paging.page((claim for claim in claims if session in (None, claim.session)), _claim_order)


@router.get("/register", response_model=Page[RegisterEntry])
def list_register(caller: Reader, paging: Paging, wanted: Wanted) -> Response:
    """The rules and decisions in force `on` a day, one entry for each however many copies it has."""
    entries = [entry for group in caught_up(caller).register().groups(wanted) for entry in group.entries]
    return paging.page(entries, lambda entry: _claim_order(entry.claim))


@router.get("/conflicts", response_model=Page[Conflict])
def list_conflicts(caller: Reader, paging: Paging, possible: bool = False) -> Response:
    """The open conflicts, oldest first. With `possible`, the doubtful pairs follow."""
    return paging.page(caught_up(caller).conflicts(possible), _conflict_order)


@router.get("/conflicts/{conflict}", response_model=Conflict)
def get_conflict(caller: Reader, conflict: str) -> Response:
    """409, naming who ruled, once it is closed."""
    return reply(caught_up(caller).conflict(conflict))


@router.get("/review", response_model=Review)
def get_review(caller: Reader) -> Response:
    """Everything that waits for a verdict."""
    return reply(caught_up(caller).review())


def caught_up(caller: Caller) -> HostedWorkspace:
    """The workspace, with what was just pushed scanned for conflicts."""
    caller.workspace.settle(soon=True)
    return caller.workspace


def _claim_order(claim: Claim) -> str:
    """A key that sorts the sources' claims by place, and after them the sessions' by time."""
    if claim.path:
        return f"0{claim.path}\0{claim.line or 0:09} {claim.id}"
    return f"1{sortable(claim.recorded)} {claim.id}"


def _conflict_order(conflict: Conflict) -> str:
    return f"{conflict.possible:d}{sortable(conflict.opened)} {conflict.id}"
