from inforce.bench.cases.tracker import chore
from tests.bench.helpers import counts


def test_with_no_model_the_hooks_add_far_less_than_an_instruction_file(bench, no_models):
    measures = bench("overhead", "--trials", 1, "--corpus", 20, "--arms", "static,guarded")["measures"]
    assert 0 < measures["context_tokens"]["guarded"]["value"] < measures["context_tokens"]["static"]["value"] / 2
    assert measures["prompt_tokens"]["guarded"]["value"] == measures["denied"]["guarded"]["count"] == 0
    assert measures["turn_ms"]["guarded"]["of"] == 1


def test_added_tokens_are_the_difference_from_vanilla_on_the_same_chore(bench, model):
    task = chore(1, 0)
    write = "write_file", {"path": task.path, "content": f"def {task.function}(): ..."}
    model.script = lambda request: write if len(request["messages"]) == 2 else "Done."
    summary = bench("overhead", "--trials", 1, "--arms", "vanilla,static,ungoverned", *model.flags)
    vanilla, static, _ = (record["facts"]["tokens"] for record in summary["records"])
    added = {arm: estimate["value"] for arm, estimate in summary["measures"]["added_tokens"].items()}
    assert added == {"static": static - vanilla, "ungoverned": 0} and static > vanilla
    assert set(counts(summary, "done").values()) == {(1, 1)}
