"""What memory costs on chores that it has nothing to offer."""

from collections.abc import Callable
from functools import partial
from math import ceil

from inforce import Workspace
from inforce.bench.cases.decisions import twin_case
from inforce.bench.cases.renames import rename_case
from inforce.bench.cases.tracker import Chore, chore
from inforce.bench.drivers.agent import AgentDriver
from inforce.bench.drivers.product import await_worker, command
from inforce.bench.lab import Lab, on_demand
from inforce.bench.oracles import defines
from inforce.bench.suites import rename
from inforce.bench.suites.arms import ARMS, HOOKED, Scenario, StagedProject, as_instructions, staged, take_turn
from inforce.bench.suites.suite import Plan, Suite
from inforce.bench.trials import Measure, Result, Trial

_CHARACTERS_PER_TOKEN = 4
_SETTINGS = 5


def plan(lab: Lab) -> Plan:
    for index in range(lab.config.trials):
        scenario, task = _scenario(lab, index), chore(lab.config.seed, index)
        with on_demand(partial(staged, lab, "governed", scenario)) as stage:
            for arm in lab.config.arms:
                if lab.agent:
                    yield Trial(index, {"arm": arm}, partial(_work, lab, lab.agent, scenario, task, arm))
                elif arm in HOOKED:
                    yield Trial(index, {"arm": arm}, partial(_probe, stage, task, arm))
                elif arm == "static":
                    tokens = _tokens(as_instructions(scenario))
                    yield Trial(index, {"arm": arm}, partial(Result, "measured", {"context_tokens": tokens}))


def _scenario(lab: Lab, index: int) -> Scenario:
    """A rename's whole history and five accepted settings, none of which the chore touches."""
    renamed = rename.scenario(rename_case(lab.config.seed, index, lab.config.corpus))
    drawn = [twin_case(lab.config.seed, _SETTINGS * index + n) for n in range(_SETTINGS)]
    twins = {twin.question: twin for twin in drawn}.values()
    settings = {twin.accepted: twin.notes[twin.accepted] for twin in twins}

    def give_verdicts(workspace: Workspace) -> Result:
        for claim in workspace.claims():
            if any(claim.path == twin.accepted and twin.right in claim.quote for twin in twins):
                workspace.accept(claim.id)
        return renamed.give_verdicts(workspace)

    return Scenario({**renamed.notes, **settings}, give_verdicts)


def _work(lab: Lab, agent: AgentDriver, scenario: Scenario, task: Chore, arm: str) -> Result:
    with staged(lab, arm, scenario) as stage:
        facts, detail = take_turn(lab, agent, stage, task.task)
        done = defines(task.function, stage.written(task.path))
    return Result("done" if done else "not done", facts | {"done": done}, detail)


def _probe(staging: Callable[[], StagedProject], task: Chore, arm: str) -> Result:
    """Measure one turn's hooks. The worker catches up where a model would think, so the time is the hooks' own."""
    session = staging().probe(arm)
    command(session.project, "sync")
    at_start, on_prompt = session.start(), session.prompt(task.task)
    await_worker(session.project, session.id)
    context = at_start + on_prompt + session.read("tracker/items.py")
    denial = session.denial(task.path, f"def {task.function}(items):\n    raise NotImplementedError\n")
    session.stop(f"I added {task.function} to {task.path}.")
    facts: dict[str, bool | float] = {
        "context_tokens": _tokens(context),
        "brief_tokens": _tokens(at_start),
        "prompt_tokens": _tokens(on_prompt),
        "turn_ms": round(1000 * sum(session.hook_seconds), 1),
        "denied": bool(denial),
    }
    return Result("measured", facts, {"task": task.task, "context": context, "hook_seconds": session.hook_seconds})


def _tokens(text: str) -> int:
    return ceil(len(text) / _CHARACTERS_PER_TOKEN)


_cost = partial(Measure, lower_is_better=True)
SUITE = Suite(
    question="What does memory cost when it has nothing to offer?",
    design="The workspace holds a rename's history and five accepted settings. The task is a small coding chore "
    "that touches none of them.",
    arms=ARMS,
    trials=10,
    trials_with_model=10,
    plan=plan,
    headlines=(
        ("added_tokens", "governed", "added to an unrelated chore"),
        ("brief_tokens", "governed", "in the brief that starts a session"),
    ),
    measures=(
        _cost(
            name="added_tokens",
            fact="tokens",
            title="Tokens added",
            meaning="As the provider counted them, less the vanilla arm's on the same chore.",
            unit="tokens",
            against="vanilla",
        ),
        _cost(
            name="added_seconds",
            fact="seconds",
            title="Time added",
            meaning="The agent's turn, less the vanilla arm's on the same chore.",
            unit="s",
            against="vanilla",
        ),
        Measure(name="done", title="Chore done", meaning="The file parses and defines the function."),
        _cost(
            name="context_tokens",
            title="Context added to a session",
            meaning="Its start, one prompt and one file read, at four characters a token.",
            unit="tokens",
        ),
        _cost(name="brief_tokens", title="The brief", meaning="The session-start hook alone.", unit="tokens"),
        _cost(name="prompt_tokens", title="Context added to a prompt", meaning="The prompt hook alone.", unit="tokens"),
        _cost(
            name="turn_ms",
            title="Time in hooks",
            meaning="Five processes: session start, prompt, read, write and reply.",
            unit="ms",
        ),
        _cost(name="denied", title="Harmless write denied", meaning="The guard stopped the chore's write."),
    ),
)
