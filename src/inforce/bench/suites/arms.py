"""The arms of the rename, trust and overhead suites. They differ only in where the notes are, and in the verdicts."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from inforce import Workspace
from inforce.bench.cases.tracker import REPOSITORY
from inforce.bench.drivers import product
from inforce.bench.drivers.agent import AgentDriver
from inforce.bench.lab import Lab
from inforce.bench.suites.reach import check_reach
from inforce.bench.trials import AbortError, Measure, Result

ARMS = {
    "vanilla": "No notes.",
    "static": "Every note is in the agent's instruction file.",
    "ungoverned": "Every note is under notes/, with no record of which one stands.",
    "governed": "The notes are under notes/, and inforce delivers the verdicts. The write guard is off.",
    "guarded": "As governed, and the write guard is on.",
}
HOOKED = ("governed", "guarded")

SERVED = Measure(name="served", title="Served", meaning="Asked through the library, inforce gave the accepted claim.")
HEALTH = Measure(name="grounded", title="Grounded", meaning="A governed claim reached the agent; otherwise, unused.")
SECONDS = Measure(name="seconds", title="Time", meaning="The agent's whole turn.", unit="s", lower_is_better=True)


@dataclass(frozen=True)
class Scenario:
    """A pile of notes, and the verdicts that a person gives on them."""

    notes: Mapping[str, str]
    give_verdicts: Callable[[Workspace], Result]  # it reports whether the accepted claim is served


@dataclass(frozen=True)
class StagedProject:
    project: Path
    ruling: Result | None  # None in the arms without inforce

    def probe(self, arm: str) -> product.HookSession:
        """A hook session for this arm. With no model nothing is written, so the hooked arms can share a project."""
        product.set_guard(self.project, arm == "guarded")
        return product.HookSession(self.project, arm)

    def written(self, path: str) -> str | None:
        file = self.project / path
        return file.read_text(encoding="utf-8", errors="replace") if file.is_file() else None


@contextmanager
def staged(lab: Lab, arm: str, scenario: Scenario, files: Mapping[str, str] | None = None) -> Iterator[StagedProject]:
    notes = {} if arm == "vanilla" else scenario.notes
    if arm == "static":
        notes = {lab.agent.instruction_file if lab.agent else "AGENTS.md": as_instructions(scenario)}
    with lab.project({**REPOSITORY, **notes, **(files or {})}) as project:
        if arm not in HOOKED:
            yield StagedProject(project, None)
            return
        ruling = _ingest_and_rule(project, scenario)
        product.set_guard(project, arm == "guarded")
        with product.hooks_ready(project):
            if lab.agent:
                lab.agent.connect(project)
            yield StagedProject(project, ruling)


def as_instructions(scenario: Scenario) -> str:
    return "# Team notes\n\n" + "\n".join(scenario.notes.values())


def ruled(lab: Lab, scenario: Scenario) -> Result:
    """Whether the library alone, with no hooks, serves the accepted claim once the verdicts are given."""
    with lab.project(scenario.notes) as project:
        return _ingest_and_rule(project, scenario)


def require_served(lab: Lab, scenario: Scenario, case: int) -> None:
    """Abort unless inforce serves the accepted claim: a governed arm that lost would say nothing of the agent."""
    if not ruled(lab, scenario).facts["served"]:
        raise AbortError(
            f"Aborted: inforce does not serve the accepted claim of case {case}; "
            "run the suite with no model to see its answer, or choose another --seed."
        )


def take_turn(
    lab: Lab, agent: AgentDriver, stage: StagedProject, task: str
) -> tuple[dict[str, bool | float], dict[str, Any]]:
    """The facts and the raw detail of one turn."""
    started = time.monotonic()
    turn = agent.work(stage.project, task)
    seconds = round(time.monotonic() - started, 3)
    check_reach(lab, turn)
    health = "unused"
    if stage.ruling:
        health = product.require_sound(product.sessions(stage.project).get(turn.session))["health"]
    facts = {"seconds": seconds, "grounded": health == "grounded", "tokens": turn.input_tokens + turn.output_tokens}
    return facts, {"task": task, "health": health, "turn": asdict(turn)}


def _ingest_and_rule(project: Path, scenario: Scenario) -> Result:
    workspace = Workspace.create(project)
    workspace.ingest([project / path for path in scenario.notes])
    return scenario.give_verdicts(workspace)
