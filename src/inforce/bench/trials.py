"""The shapes that every suite shares."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from inforce import InforceError

AgentName = Literal["none", "built-in", "claude-code", "codex"]


class AbortError(InforceError):
    """The fixture is not what the design requires, so no trial on it would mean anything."""


class InvalidTrialError(Exception):
    """The harness, the backend or the provider failed, so the trial says nothing about its arm."""


class TruncatedError(Exception):
    """The reply ran into the token limit, which is the harness's choice and not the model's answer."""


@dataclass(frozen=True, kw_only=True)
class Config:
    suite: str
    seed: int = 1
    trials: int
    arms: tuple[str, ...]
    corpus: int = 60
    agent: AgentName = "none"
    model: str = ""
    endpoint: str = ""
    api: Literal["openai", "anthropic"] = "openai"
    tool_calls: Literal["native", "json"] = "native"
    max_tokens: int = 4096
    timeout: float = 600.0

    @property
    def has_model(self) -> bool:
        return self.agent != "none"

    @property
    def subject(self) -> str:
        if self.agent == "built-in":
            return self.model
        return f"{self.agent} {self.model}".strip() if self.has_model else "no model"


@dataclass(frozen=True)
class Result:
    outcome: str
    facts: dict[str, bool | float] = field(default_factory=dict)  # what the measures count or average
    detail: dict[str, Any] = field(default_factory=dict)  # the raw inputs and outputs


@dataclass(frozen=True)
class Trial:
    case: int
    tags: dict[str, str]  # its arm, and whatever else the measures group by
    run: Callable[[], Result]

    @property
    def key(self) -> str:
        return "/".join([str(self.case), *self.tags.values()])


@dataclass(frozen=True, kw_only=True)
class Measure:
    """One chart: a fact, over the trials that have it, grouped by one or two tags."""

    name: str
    title: str
    meaning: str
    fact: str = ""  # the name, unless given
    by: tuple[str, ...] = ("arm",)
    only: Mapping[str, str] = field(default_factory=dict)
    unit: str = ""  # a mean in this unit; with none, a rate
    against: str = ""  # an arm, whose figure for the same case is subtracted
    lower_is_better: bool = False
