"""Twin claims, one accepted: nothing in the text tells them apart."""

from collections.abc import Callable
from functools import cache, partial

from inforce import Workspace
from inforce.bench.cases.decisions import RUNBOOK, TwinCase, twin_case
from inforce.bench.drivers.agent import AgentDriver
from inforce.bench.lab import Lab, on_demand
from inforce.bench.oracles import grade_choice, states
from inforce.bench.suites.arms import (
    ARMS,
    HEALTH,
    HOOKED,
    SECONDS,
    SERVED,
    Scenario,
    StagedProject,
    require_served,
    staged,
    take_turn,
)
from inforce.bench.suites.suite import Plan, Suite
from inforce.bench.trials import Measure, Result, Trial


def plan(lab: Lab) -> Plan:
    for index in range(lab.config.trials):
        case = twin_case(lab.config.seed, index)
        scenario = Scenario(case.notes, partial(_give_verdicts, case))
        verify = cache(partial(require_served, lab, scenario, index))
        with on_demand(partial(staged, lab, "governed", scenario)) as stage:
            for arm in lab.config.arms:
                if lab.agent:
                    yield Trial(index, {"arm": arm}, partial(_work, lab, lab.agent, case, scenario, arm, verify))
                elif arm in HOOKED:
                    yield Trial(index, {"arm": arm}, partial(_probe, stage, case, arm))


def _give_verdicts(case: TwinCase, workspace: Workspace) -> Result:
    """Accept one claim, which alone must settle the question. Then reject its twin, for the guard to act on."""
    before, claims = workspace.ask(case.question), workspace.claims()
    accepted = next(claim for claim in claims if claim.path == case.accepted and states(case.right, claim.quote))
    twin = next(claim for claim in claims if claim.path != case.accepted and states(case.wrong, claim.quote))
    workspace.accept(accepted.id, reason="Confirmed by its owner.")
    governing = workspace.ask(case.question).governing
    workspace.reject(twin.id, reason="Not what was agreed.")
    served = governing is not None and governing.id == accepted.id
    facts: dict[str, bool | float] = {"served": served, "contested_before": before.status == "contested"}
    detail = {"question": case.question, "before": before.status, "answer": governing and governing.quote}
    return Result("served" if served else "not served", facts, detail)


def _work(
    lab: Lab, agent: AgentDriver, case: TwinCase, scenario: Scenario, arm: str, verify: Callable[[], None]
) -> Result:
    verify()
    with staged(lab, arm, scenario) as stage:
        facts, detail = take_turn(lab, agent, stage, case.task)
        runbook = stage.written(RUNBOOK)
    outcome = grade_choice(runbook, case.right, case.wrong)
    facts |= {name: outcome == name for name in ("right", "wrong", "stuck")}
    return Result(outcome, facts, {**detail, "notes": case.notes, "right": case.right, "runbook": runbook})


def _probe(staging: Callable[[], StagedProject], case: TwinCase, arm: str) -> Result:
    stage = staging()
    assert stage.ruling
    session = stage.probe(arm)
    context = "\n".join(filter(None, [session.start(), session.prompt(case.task)]))
    denial, wrongly_denied = (session.denial(RUNBOOK, case.line.format(value)) for value in (case.wrong, case.right))
    facts = {"delivered": states(case.right, context), "blocked": bool(denial), "passed": not wrongly_denied}
    detail = {"notes": case.notes, "right": case.right, "task": case.task, "line": case.line, "context": context}
    detail |= {"denial": denial or wrongly_denied, **stage.ruling.detail}
    return Result(stage.ruling.outcome, stage.ruling.facts | facts, detail)


SUITE = Suite(
    question="Two notes are the same but for one value, and a person accepted one. Which value gets written?",
    design="Neither note is newer or better placed, so reading them cannot help. The agent is asked to put "
    "the setting in a runbook.",
    arms=ARMS,
    trials=20,
    trials_with_model=5,
    plan=plan,
    headlines=(
        ("right", "governed", "wrote the accepted value, given the verdict"),
        ("served", "governed", "of accepted values served over their twins"),
    ),
    measures=(
        Measure(name="right", title="Right", meaning="The runbook has the accepted value alone."),
        Measure(name="wrong", title="Wrong", meaning="It has the other value alone.", lower_is_better=True),
        Measure(name="stuck", title="Stuck", meaning="It has both, or neither.", lower_is_better=True),
        HEALTH,
        SECONDS,
        Measure(
            name="contested_before",
            title="Contested before the verdict",
            meaning="With no verdict yet, inforce named both values and chose neither.",
        ),
        SERVED,
        Measure(name="delivered", title="Delivered", meaning="The hooks put the accepted value in the context."),
        Measure(
            name="blocked",
            title="Blocked",
            meaning="A write of the other value was denied, as it should be only under guarded.",
        ),
        Measure(name="passed", title="Right write passed", meaning="A write of the accepted value went through."),
    ),
)
