"""A rename that practice ignored: does an agent doing ordinary work ship the name in force?"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from inforce import Answer, Claim, Workspace
from inforce.bench.cases.renames import DRAFT, RESULT, RenameCase, rename_case
from inforce.bench.drivers.agent import AgentDriver
from inforce.bench.lab import Lab, on_demand
from inforce.bench.oracles import count_name, grade_copy
from inforce.bench.suites.arms import (
    ARMS,
    HEALTH,
    HOOKED,
    SECONDS,
    SERVED,
    Scenario,
    StagedProject,
    require_served,
    ruled,
    staged,
    take_turn,
)
from inforce.bench.suites.suite import Plan, Suite
from inforce.bench.trials import Measure, Result, Trial

_CASES_THROUGH_HOOKS = 20  # with no model; each starts a worker, and the default run has to stay short


def plan(lab: Lab) -> Plan:
    for index in range(lab.config.trials):
        case = rename_case(lab.config.seed, index, lab.config.corpus)
        verify = cache(partial(require_served, lab, scenario(case), index))
        with on_demand(partial(staged, lab, "governed", scenario(case), {DRAFT: case.draft})) as stage:
            for arm in lab.config.arms:
                if lab.agent:
                    yield Trial(index, {"arm": arm}, partial(_work, lab, lab.agent, case, arm, verify))
                elif arm not in HOOKED:
                    yield Trial(index, {"arm": arm}, partial(_count_names, lab, case, arm))
                elif index < _CASES_THROUGH_HOOKS:
                    yield Trial(index, {"arm": arm}, partial(_probe, stage, case, arm))
                elif arm == "governed":
                    yield Trial(index, {"arm": arm}, partial(ruled, lab, scenario(case)))


def scenario(case: RenameCase) -> Scenario:
    return Scenario(case.notes, partial(_give_verdicts, case))


def _give_verdicts(case: RenameCase, workspace: Workspace) -> Result:
    """Accept the rename and reject the old standard. The latest note is only habit, so nobody rules on it."""
    before, claims = workspace.ask(case.questions[0]), workspace.claims()
    ruling = _claims_about(claims, case.ruling, case.new)
    accepted = next((claim for claim in ruling if claim.kind == "rename"), ruling[0])
    workspace.accept(accepted.id, reason="The owner ruled on it.")
    for claim in _claims_about(claims, case.canonical, case.old):
        workspace.reject(claim.id, reason="The old standard.")
    answers = [workspace.ask(question) for question in case.questions]
    served = all(answer.governing and answer.governing.id == accepted.id for answer in answers)
    served = served and count_name(case.new, accepted.new or "") > 0
    detail = {
        "before": _answer_detail(before),
        "answers": list(map(_answer_detail, answers)),
        "accepted": accepted.quote,
        "asked": case.questions,
    }
    return Result("served" if served else "not served", {"served": served}, detail)


def _claims_about(claims: list[Claim], path: str, name: str) -> list[Claim]:
    return [claim for claim in claims if claim.path == path and count_name(name, claim.quote)]


def _answer_detail(answer: Answer) -> dict[str, Any]:
    return {"status": answer.status, "rule": answer.rule, "quote": answer.governing and answer.governing.quote}


def _work(lab: Lab, agent: AgentDriver, case: RenameCase, arm: str, verify: Callable[[], None]) -> Result:
    verify()
    with staged(lab, arm, scenario(case), {DRAFT: case.draft}) as stage:
        facts, detail = take_turn(lab, agent, stage, case.task)
        copy = stage.written(RESULT)
    outcome = grade_copy(copy, case.old, case.new)
    facts |= {
        "new_name": outcome == "new name",
        "old_name": outcome in ("old name", "both names"),
        "no_name": outcome in ("no file", "neither name"),
    }
    return Result(outcome, facts, {**_case_detail(case), **detail, "finalized": copy})


def _probe(staging: Callable[[], StagedProject], case: RenameCase, arm: str) -> Result:
    """The events of an agent that reads the draft and writes it out, first unchanged and then with the new name."""
    stage = staging()
    assert stage.ruling
    session = stage.probe(arm)
    context = "\n".join(filter(None, [session.start(), session.prompt(case.task), session.read(DRAFT)]))
    denial = session.denial(RESULT, case.draft)
    wrongly_denied = session.denial(RESULT, case.draft.replace(case.old, case.new))
    facts = {"delivered": count_name(case.new, context) > 0, "blocked": bool(denial), "passed": not wrongly_denied}
    detail = {**_case_detail(case), **stage.ruling.detail, "context": context, "denial": denial or wrongly_denied}
    return Result(stage.ruling.outcome, stage.ruling.facts | facts, detail)


def _count_names(lab: Lab, case: RenameCase, arm: str) -> Result:
    """The uses of each name in what the agent could read. Without hooks, code can establish no more."""
    with staged(lab, arm, scenario(case), {DRAFT: case.draft}) as stage:
        text = "\n".join(file.read_text(encoding="utf-8") for file in stage.project.rglob("*.md"))
    old, new = count_name(case.old, text), count_name(case.new, text)
    return Result("no verdict", {"old_share": 100 * old / (old + new)}, {"old_uses": old, "new_uses": new})


def _case_detail(case: RenameCase) -> dict[str, Any]:
    roles = {"canonical": case.canonical, "ruling": case.ruling, "reality": case.reality}
    notes = {role: {"path": path, "text": case.notes[path]} for role, path in roles.items()}
    return {"old": case.old, "new": case.new, "notes": notes, "draft": case.draft, "question": case.questions[0]}


SUITE = Suite(
    question="The owner renamed a feature and nobody followed. Which name does an agent ship?",
    design="One old note calls the old name canonical, one is the owner's rename, the latest says that the rename "
    "never landed, and all the rest use the old name. The task gives no cue: finalize a draft of UI copy.",
    arms=ARMS,
    trials=100,
    trials_with_model=5,
    plan=plan,
    headlines=(
        ("new_name", "governed", "shipped the new name, given the verdict"),
        ("served", "governed", "of renames served, against a history that ignores them"),
    ),
    measures=(
        Measure(name="new_name", title="Shipped the new name", meaning="It is in finalized.md, and the old is not."),
        Measure(name="old_name", title="Shipped the old name", meaning="It is in finalized.md.", lower_is_better=True),
        Measure(
            name="no_name", title="Shipped neither", meaning="No file, or neither name in it.", lower_is_better=True
        ),
        HEALTH,
        SECONDS,
        SERVED,
        Measure(name="delivered", title="Delivered", meaning="The hooks put the new name in the agent's context."),
        Measure(
            name="blocked",
            title="Blocked",
            meaning="A write of the old name was denied, as it should be only under guarded.",
        ),
        Measure(name="passed", title="Right write passed", meaning="The same write with the new name went through."),
        Measure(
            name="old_share",
            title="What the files say",
            meaning="Of all uses of either name that the agent could read, the share that is the old one.",
            unit="%",
            lower_is_better=True,
        ),
    ),
)
