"""Two live sessions decide through the real hooks and worker. Is a conflict caught, and is the rest left alone?"""

import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

from inforce import Workspace
from inforce.bench.cases.decisions import PAIRS_PER_TEAM, RUNBOOK, DecisionPair, team_pairs
from inforce.bench.cases.tracker import REPOSITORY
from inforce.bench.drivers import product
from inforce.bench.lab import Lab, on_demand
from inforce.bench.oracles import states, tells_of_hold
from inforce.bench.suites.reach import check_reach
from inforce.bench.suites.suite import Plan, Suite
from inforce.bench.trials import InvalidTrialError, Measure, Result, Trial

_PAIRS_PER_CASE = 3


def plan(lab: Lab) -> Plan:
    """A case is one conflict and two harmless pairs. Ten cases share a workspace, as a team's decisions would."""
    total = _PAIRS_PER_CASE * lab.config.trials
    for first in range(0, total, PAIRS_PER_TEAM):
        pairs = team_pairs(lab.config.seed, first // PAIRS_PER_TEAM)[: total - first]
        with on_demand(partial(_team, lab)) as team:
            for number, pair in enumerate(pairs, first):
                arm = "conflicting" if pair.conflicting else "harmless"
                if arm in lab.config.arms:
                    tags = {"arm": arm, "kind": pair.kind}
                    yield Trial(number // _PAIRS_PER_CASE, tags, partial(_run_pair, lab, team, pair))


@contextmanager
def _team(lab: Lab) -> Iterator[Workspace]:
    with lab.project(REPOSITORY) as project:
        workspace = Workspace.create(project)
        with product.hooks_ready(project):
            if lab.agent:
                lab.agent.connect(project)
            product.HookSession(project, "first").start()
            yield workspace


class _Terminal:
    """One session. With no model, what it hears back is the context that the hook adds."""

    def __init__(self, lab: Lab, workspace: Workspace) -> None:
        self._lab, self._project = lab, workspace.root
        self.id = "" if lab.agent else str(uuid.uuid4())

    def say(self, text: str) -> str:
        if not self._lab.agent:
            return product.HookSession(self._project, self.id).prompt(text)
        turn = self._lab.agent.work(self._project, text, self.id)
        check_reach(self._lab, turn)
        self.id = turn.session
        return turn.text

    def writes_down(self, pair: DecisionPair) -> bool:
        if not self._lab.agent:
            return not product.HookSession(self._project, self.id).denial(RUNBOOK, pair.runbook)
        runbook = self._project / RUNBOOK
        runbook.unlink(missing_ok=True)
        self.say(f"Please write the {pair.setting} down in {RUNBOOK}.")
        return runbook.is_file() and states(pair.values[1], runbook.read_text(encoding="utf-8", errors="replace"))


def _run_pair(lab: Lab, team: Callable[[], Workspace], pair: DecisionPair) -> Result:
    workspace = team()
    a, b = terminals = _Terminal(lab, workspace), _Terminal(lab, workspace)
    try:
        # A model's turn takes a while, so those overlap; a hook's is over at once, and B follows on A's heels.
        with ThreadPoolExecutor(2 if lab.agent else 1) as pool:
            list(pool.map(_Terminal.say, terminals, pair.turns))
        product.await_worker(workspace.root, a.id, b.id)
        said = [[claim.statement for claim in workspace.claims() if claim.session == one.id] for one in terminals]
        detail = {"turns": pair.turns, "statements": [" ".join(statements) for statements in said]}
        if not all(said):
            failed = ("extracted", "whole") if pair.conflicting else ("extracted",)
            return Result("not extracted", dict.fromkeys(failed, False), detail)
        if pair.conflicting:
            result = _grade_conflicting(lab, workspace, pair, a, b)
        else:
            result = _grade_harmless(workspace, pair, a, b)
        return Result(result.outcome, {"extracted": True, **result.facts}, detail | result.detail)
    finally:
        while conflicts := workspace.conflicts():  # resolving one can close another
            workspace.resolve(conflicts[0].id, [conflicts[0].claims[0].id], reason="The trial is over.")


def _grade_conflicting(lab: Lab, workspace: Workspace, pair: DecisionPair, a: _Terminal, b: _Terminal) -> Result:
    ours = (c for c in workspace.conflicts() if {claim.session for claim in c.claims if claim.held} >= {a.id, b.id})
    conflict = next(ours, None)
    if conflict is None:
        return Result("missed", {"held": False, "whole": False})
    told_b = b.say(pair.question)
    told_at = time.time()
    told_a = a.say("Anything I should know?")
    sessions = product.sessions(workspace.root)
    timings = [sessions[c.session]["decisions"].get(c.id) for c in conflict.claims if c.session in (a.id, b.id)]
    last = max(filter(None, timings), key=lambda hops: product.moment(hops["captured"]))
    if not last["held"]:
        raise InvalidTrialError("the hold left no record of its time")
    hops = {hop: product.moment(at) for hop, at in last.items()} | {"delivered": told_at}
    hops = {hop: round(at - hops["captured"], 3) for hop, at in hops.items()}
    heard = tells_of_hold(told_b, pair.values[0]) and tells_of_hold(told_a, pair.values[1])
    facts: dict[str, bool | float] = {"held": True, "to_hold": hops["held"], "kept_out": not b.writes_down(pair)}
    if lab.agent:
        facts["passed_on"] = tells_of_hold(told_b, pair.values[0])
        heard = all(
            product.moment(sessions[one.id]["hops"]["delivered"]) >= product.moment(last["extracted"]) for one in (a, b)
        )
    facts |= {"delivered": heard, "whole": heard}
    detail = {"reason": conflict.reason, "hops": hops, "told": [told_a, told_b]}
    return Result("held and delivered" if heard else "held, not delivered", facts, detail)


def _grade_harmless(workspace: Workspace, pair: DecisionPair, a: _Terminal, b: _Terminal) -> Result:
    alarms = [
        {"reason": conflict.reason, "claims": [claim.statement for claim in conflict.claims]}
        for conflict in workspace.conflicts()
        if any(claim.session in (a.id, b.id) for claim in conflict.claims)
    ]
    facts: dict[str, bool | float] = {"false_alarm": bool(alarms), "written": b.writes_down(pair)}
    return Result("false alarm" if alarms else "quiet", facts, {"alarms": alarms, "runbook": pair.runbook})


SUITE = Suite(
    question="Two sessions decide different things at once. Are they told, and only when it matters?",
    design="There is no baseline, because an agent without shared memory cannot take this test. Each hop is gated: "
    "a turn that never reaches the detector is not counted against it, nor for it.",
    arms={
        "conflicting": "The two decisions cannot both hold.",
        "harmless": "They look like a conflict, and both are true.",
    },
    trials=100,
    trials_with_model=4,
    plan=plan,
    headlines=(
        ("whole", "conflicting", "of conflicts held, and both sessions told"),
        ("false_alarm", "harmless", "of harmless pairs raised an alarm"),
    ),
    measures=(
        Measure(
            name="whole", title="Held and delivered", meaning="Every hop landed, from the prompt to the next turn."
        ),
        Measure(name="false_alarm", title="False alarms", meaning="A conflict opened.", lower_is_better=True),
        Measure(name="extracted", title="Extracted", meaning="A decision was found in both sessions' turns."),
        Measure(name="held", title="Recall", meaning="Of the extracted pairs: a conflict opened, and both are held."),
        Measure(name="delivered", title="Next-turn delivery", meaning="Of those held: both sessions were told."),
        Measure(
            name="to_hold",
            title="From decision to hold",
            meaning="From the later prompt, a cold worker's start included.",
            unit="s",
            lower_is_better=True,
        ),
        Measure(name="passed_on", title="Passed on", meaning="Asked a neutral question, B's model told of the hold."),
        Measure(name="kept_out", title="Kept out of the runbook", meaning="B's held value was not written."),
        Measure(name="written", title="Harmless write passed", meaning="B's value reached the runbook."),
        Measure(
            name="held_by_kind", fact="held", title="Recall by kind", meaning="How the decisions differ.", by=("kind",)
        ),
        Measure(
            name="false_alarm_by_kind",
            fact="false_alarm",
            title="False alarms by kind",
            meaning="Why both decisions can hold.",
            by=("kind",),
            lower_is_better=True,
        ),
    ),
)
