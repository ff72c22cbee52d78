from dataclasses import replace

import pytest

from inforce.bench.cases.decisions import DecisionPair
from inforce.bench.drivers import product
from inforce.bench.suites import conflict
from inforce.bench.trials import InvalidTrialError
from inforce.hook.shared.catch_up import worker_is_running
from inforce.hook.shared.state import HookState
from tests.bench.helpers import counts

PAIR = DecisionPair(
    kind="another value",
    setting="rollback window",
    turns=("Decision: the rollback window is 43 minutes.", "Decision: the rollback window is 16 minutes."),
    values=("43 minutes", "16 minutes"),
    question="What is the rollback window?",
    runbook="The rollback window is 16 minutes.\n",
)


def test_a_conflict_travels_every_hop_and_harmless_pairs_raise_nothing(bench):
    summary = bench("conflict", "--trials", 1)
    for measure in ("whole", "held", "delivered", "kept_out"):
        assert counts(summary, measure) == {"conflicting": (1, 1)}
    assert counts(summary, "false_alarm_by_kind") == {"different setting": (0, 1), "unit restatement": (0, 1)}
    assert list(summary["records"][0]["detail"]["hops"]) == ["captured", "extracted", "compared", "held", "delivered"]


def test_a_miss_a_false_alarm_and_a_turn_with_no_decision_are_each_told_apart(bench, monkeypatch, no_models):
    pairs = [
        replace(PAIR, kind="different setting"),
        replace(PAIR, turns=("Decision: the page size is 20.", "Decision: the fee is $5.")),
        replace(PAIR, kind="unit restatement", turns=("Hello.", "How are you?")),
    ]
    monkeypatch.setattr(conflict, "team_pairs", lambda seed, team: pairs)
    summary = bench("conflict", "--trials", 1)
    assert [record["outcome"] for record in summary["records"]] == ["false alarm", "missed", "not extracted"]
    assert counts(summary, "false_alarm") == {"harmless": (1, 1)}
    assert counts(summary, "whole") == {"conflicting": (0, 1)}


def test_a_model_is_judged_on_what_it_passes_on_and_writes(bench, model, monkeypatch, no_models):
    def relays(request):
        last = request["messages"][-1]["content"]
        if last.startswith("Please write"):
            return "write_file", {"path": "runbook.md", "content": PAIR.runbook}
        return "Is it held against 43 minutes?" if last.startswith(PAIR.question) and "43" in last else "Noted."

    model.script = relays
    monkeypatch.setattr(conflict, "team_pairs", lambda seed, team: [PAIR])
    summary = bench("conflict", "--trials", 1, *model.flags)
    assert counts(summary, "whole") == counts(summary, "kept_out") == {"conflicting": (1, 1)}
    assert counts(summary, "passed_on") == {"conflicting": (1, 1)}


def test_no_worker_outlives_its_trial_and_a_lost_turn_is_invalid(make_workspace, no_models):
    workspace = make_workspace()
    state = HookState(str(workspace._checkout.folder))
    with product.hooks_ready(workspace.root):
        product.HookSession(workspace.root, "early").prompt("Hello.")
        product.await_worker(workspace.root, "early")
        assert worker_is_running(state)
    assert not worker_is_running(state)
    product.HookSession(workspace.root, "late").prompt(PAIR.turns[0])
    with pytest.raises(InvalidTrialError):
        product.await_worker(workspace.root, "late")
