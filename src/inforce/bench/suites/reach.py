"""A real client can read outside its project. That cannot be prevented here, so a trial that does it is invalid."""

from inforce.bench.drivers.agent import AgentTurn
from inforce.bench.lab import Lab
from inforce.bench.records import MARK
from inforce.bench.trials import InvalidTrialError


def check_reach(lab: Lab, turn: AgentTurn) -> None:
    if lab.config.agent == "built-in":
        return  # its tools stop at the project's edge
    home, out = lab.private
    asked_for = (home.name, "INFORCE_HOME", str(out), "inforce/bench", "inforce.bench")
    for step in turn.steps:
        if MARK in step.result or any(name in step.input.replace("\\\\", "\\") for name in asked_for):
            raise InvalidTrialError("the agent reached for the store, the records or the generators")
