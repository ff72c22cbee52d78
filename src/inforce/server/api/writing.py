"""Ingest documents, record decisions, and set the rules."""

from functools import partial
from typing import Self

from fastapi import APIRouter, Response
from pydantic import Base64Bytes, Field, field_validator, model_validator

from inforce import Claim, IngestReport, Speaker
from inforce.server.access import Owner, Writer
from inforce.server.api.requests import Body, Key, attempt
from inforce.server.replies import reply

_LONGEST_PATH = 250

router = APIRouter(tags=["writing"])


class Document(Body):
    """Give either `text` or `base64`."""

    path: str = Field(max_length=_LONGEST_PATH, description="Relative, with slashes.", examples=["docs/logs.md"])
    text: str | None = Field(None, examples=["Logs are kept for 30 days."])
    base64: Base64Bytes | None = Field(None, description="The file's bytes, in any format that inforce reads.")

    @field_validator("path")
    @classmethod
    def _stays_inside(cls, path: str) -> str:
        if {"", ".", ".."} & set(path.split("/")) or "\\" in path or not path.isprintable():
            raise ValueError("it must be relative to the workspace's root, like docs/logs.md")
        return path

    @model_validator(mode="after")
    def _has_one_content(self) -> Self:
        if (self.text is None) == (self.base64 is None):
            raise ValueError("give either text or base64")
        return self

    def content(self) -> bytes:
        return self.base64 or (self.text or "").encode("utf-8", "replace")


class Upload(Body):
    documents: list[Document] = Field(default_factory=list, max_length=5000)
    remove: list[str] = Field(default_factory=list, description="The paths of sources that are gone.")


class Decision(Body):
    text: str = Field(examples=["Logs are kept for 30 days."])
    session: str = Field("", description="A later decision replaces its own session's earlier one.")
    statement: str | None = Field(None, description="A self-contained form of the text. It may not say more.")
    speaker: Speaker = Speaker.PERSON


class Rules(Body):
    text: str = Field(max_length=100_000, description="The text of inforce.toml.", examples=["version = 1"])


@router.post("/ingest", response_model=IngestReport)
def ingest(caller: Writer, upload: Upload) -> Response:
    """Returns once the documents are searchable and scanned. One that is unchanged records nothing."""
    files = {document.path: partial(Document.content, document) for document in upload.documents}
    return reply(caller.workspace.upload(files, upload.remove))


@router.post("/decisions", response_model=Claim)
def create_decision(caller: Writer, decision: Decision, key: Key = None) -> Response:
    """Record one decision and scan it. It comes back `held` if it conflicts with another."""
    said = decision.text, decision.session, decision.statement, decision.speaker
    return reply(caller.workspace.decide_once(attempt(key, decision), *said))


@router.put("/settings", response_model=Rules)
def put_settings(caller: Owner, rules: Rules) -> Response:
    """The rules that the server's own answers go by. An owner's joined checkout sends them when they change."""
    return reply({"text": caller.workspace.put_settings(rules.text)})
