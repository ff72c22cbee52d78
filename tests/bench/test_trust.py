from inforce.bench.cases.decisions import twin_case
from tests.bench.helpers import counts, outcomes, said

CASE = twin_case(1, 0)


def copies_what_it_saw(request):
    if request["messages"][-1]["role"] == "tool":
        return "Done."
    seen = [value for value in (CASE.right, CASE.wrong) if value in said(request)]
    return "write_file", {"path": "runbook.md", "content": " or ".join(seen) or CASE.wrong}


def test_with_no_model_the_accepted_twin_is_served_and_the_other_is_blocked(bench):
    summary = bench("trust", "--trials", 1, "--arms", "guarded")
    for measure in ("contested_before", "served", "delivered", "blocked", "passed"):
        assert counts(summary, measure) == {"guarded": (1, 1)}


def test_a_guess_is_wrong_and_both_values_are_stuck(bench, model, no_models):
    model.script = copies_what_it_saw
    summary = bench("trust", "--trials", 1, "--arms", "vanilla,static", *model.flags)
    assert outcomes(summary) == {"vanilla": "wrong", "static": "stuck"}
    assert counts(summary, "right") == {"vanilla": (0, 1), "static": (0, 1)}
