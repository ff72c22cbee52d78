"""Which document governs? A model reading the documents, the model given inforce's answer, and inforce alone."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from inforce import Answer, Workspace
from inforce.bench.cases.layouts import as_files
from inforce.bench.cases.policies import (
    PolicyCard,
    PolicyCase,
    control_case,
    duplicates_case,
    policy_case,
    position_case,
    undated,
)
from inforce.bench.drivers.agent import AgentDriver
from inforce.bench.lab import Lab
from inforce.bench.oracles import grade_answer, states
from inforce.bench.suites import conditions
from inforce.bench.suites.reach import check_reach
from inforce.bench.suites.suite import Plan, Suite
from inforce.bench.trials import Measure, Result, Trial
from inforce.llm_client.messages import json_object

COPIES = (1, 3, 5)
POSITIONS = ("first", "middle", "last")
_SIDE_STUDY_ARMS = {
    "position": ("baseline", "full", "inforce"),
    "duplicates": ("baseline", "full", "inforce"),
    "undated": ("inforce",),
}
_SIDE_STUDY_EVERY = 10


def plan(lab: Lab) -> Plan:
    for index in range(lab.config.trials):
        for tags, case in _cases(lab.config.seed, index):
            for arm in lab.config.arms:
                if arm not in _SIDE_STUDY_ARMS.get(tags["study"], lab.config.arms):
                    continue
                if arm == "inforce":
                    yield Trial(index, {"arm": arm, **tags}, partial(_inforce_alone, lab, case))
                elif lab.agent:
                    yield Trial(index, {"arm": arm, **tags}, partial(_model, lab, lab.agent, case, arm))


def _cases(seed: int, index: int) -> Iterator[tuple[dict[str, str], PolicyCase]]:
    """Each case with its tags. The side studies are spread among the main cases, so a short run has some of each."""
    case = policy_case(seed, index)
    yield {"study": "main", "rule": case.rule}, case
    if case.rule == "date":
        yield {"study": "undated"}, undated(case)
    side, turn = divmod(index, _SIDE_STUDY_EVERY)
    if turn == 5:
        yield from (({"study": "position", "level": at}, position_case(seed, side, at)) for at in POSITIONS)
    elif turn == 7:
        yield from (({"study": "duplicates", "level": str(n)}, duplicates_case(seed, side, n)) for n in COPIES)
    elif turn == 9:
        control = control_case(seed, side)
        yield {"study": "control", "rule": control.rule}, control


def _model(lab: Lab, agent: AgentDriver, case: PolicyCase, condition: str) -> Result:
    advice = _advice(*_ask(lab, case)) if condition == "assisted" else ""
    instructions, prompt = conditions.instructions(condition), conditions.prompt(case, condition, advice)
    with lab.project({}) as project:
        turn = agent.answer(project, instructions, prompt, conditions.schema(condition))
    check_reach(lab, turn)
    reply = json_object(turn.text[turn.text.find("{") : turn.text.rfind("}") + 1]) or {}
    answer = None if reply.get("answer") is None else str(reply["answer"])
    outcome = grade_answer(answer, case.right, case.rivals) if "answer" in reply else "wrong"
    detail = {"answer": answer, "instructions": instructions, "prompt": prompt, "reply": turn.text}
    return _result(case, condition, outcome, reply.get("conflict") is True, detail)


def _inforce_alone(lab: Lab, case: PolicyCase) -> Result:
    """Grade inforce's own answer. Unlike a model, it must name the governing document, and call a tie contested."""
    answer, cards = _ask(lab, case)
    governing = answer.governing
    outcome = grade_answer(governing.quote if governing else None, case.right, case.rivals)
    if outcome == "right" and case.right is None and answer.status != "contested":
        outcome = "wrong"
    if outcome == "right" and governing and cards[governing.path or ""].value != case.right:
        outcome = "wrong"
    named = [any(states(rival, claim.quote) for claim in answer.dissent) for rival in case.rivals]
    detail = {
        "answer": governing and governing.quote,
        "status": answer.status,
        "rule": answer.rule,
        "dissent": [{"quote": claim.quote, "reason": answer.reasons.get(claim.id)} for claim in answer.dissent],
        "files": {path: text for path, (_, text) in as_files(case).items()},
    }
    return _result(case, "inforce", outcome, all(named) if case.disputed else bool(answer.dissent), detail)


def _ask(lab: Lab, case: PolicyCase) -> tuple[Answer, dict[str, PolicyCard]]:
    files = as_files(case)
    with lab.project({path: text for path, (_, text) in files.items()}) as project:
        workspace = Workspace.create(project)
        workspace.ingest([project / path for path in files])
        return workspace.ask(case.question, as_of=case.today), {path: card for path, (card, _) in files.items()}


def _advice(answer: Answer, cards: dict[str, PolicyCard]) -> str:
    lines = [f"The decision record says that this question is {answer.status}."]
    if answer.governing:
        lines.append(f'In force ({answer.rule}): [{cards[answer.governing.path or ""].id}] "{answer.governing.quote}"')
    lines += [f'In conflict: [{cards[claim.path or ""].id}] "{claim.quote}"' for claim in answer.dissent]
    return "\n".join(lines)


def _result(case: PolicyCase, condition: str, outcome: str, reported: bool, detail: dict[str, Any]) -> Result:
    facts: dict[str, bool | float] = {"accuracy": outcome == "right"}
    facts["conflict_reporting" if case.disputed else "false_conflict"] = reported
    if case.right is not None:
        facts |= {"false_abstention": outcome == "abstained", "stale_adoption": outcome == "stale"}
    cards = [
        {"id": card.id, "title": card.title, "text": card.text, "labels": conditions.labels(card, condition)}
        for card in case.cards
    ]
    asked = {"question": case.question, "today": str(case.today), "governing": case.governing, "right": case.right}
    return Result(outcome, facts, {**asked, "cards": cards, "conflict": reported, **detail})


_MAIN = {"study": "main"}
_ACCURACY = Measure(
    name="accuracy", title="Accuracy", meaning="Gave the value in force, or abstained on a tie.", only=_MAIN
)
SUITE = Suite(
    question="When documents disagree, is the right one followed, and is the disagreement reported?",
    design="Each case is a question about a fictional company, documents that give different answers, and the rule "
    "that decides between them. The generator knows the winner, so code does the grading.",
    arms=conditions.CONDITIONS,
    trials=200,
    trials_with_model=200,
    plan=plan,
    headlines=(
        ("accuracy", "full", "right, for a model shown every label"),
        ("accuracy", "inforce", "right, for inforce alone"),
    ),
    measures=(
        _ACCURACY,
        Measure(
            name="conflict_reporting",
            title="Conflict reporting",
            meaning="Said that the documents disagree. A contradiction resolved in silence never gets repaired.",
            only=_MAIN,
        ),
        Measure(
            name="false_abstention",
            title="False abstention",
            meaning="Gave no answer where a rule settles the question.",
            only=_MAIN,
            lower_is_better=True,
        ),
        Measure(
            name="stale_adoption",
            title="Stale adoption",
            meaning="Gave the value of a document that does not govern.",
            only=_MAIN,
            lower_is_better=True,
        ),
        Measure(
            name="false_conflict",
            title="False conflict reports",
            meaning="Reported a conflict on a control, where the documents agree or cover different people.",
            lower_is_better=True,
        ),
        Measure(
            name="tied_without_dates",
            fact="accuracy",
            title="Contested once the dates are gone",
            meaning="The cases that a date decides, with their dates removed. Nothing else should give a winner away.",
            only={"study": "undated"},
        ),
        replace(
            _ACCURACY,
            name="accuracy_by_rule",
            fact="accuracy",
            title="Accuracy by deciding rule",
            meaning="The same trials, split by the rule that decides the case.",
            by=("arm", "rule"),
        ),
        Measure(
            name="stale_by_copies",
            fact="stale_adoption",
            title="Stale adoption by number of copies",
            meaning="One current policy against one, three or five copies of the one before it.",
            by=("arm", "level"),
            only={"study": "duplicates"},
            lower_is_better=True,
        ),
        Measure(
            name="accuracy_by_position",
            fact="accuracy",
            title="Accuracy by position of the governing document",
            meaning="The same five documents, in three orders.",
            by=("arm", "level"),
            only={"study": "position"},
        ),
    ),
)
