import json

from inforce.bench.cases.policies import policy_case
from tests.bench.helpers import counts, said


def test_each_condition_shows_its_own_labels(bench, model):
    records = bench("governance", "--trials", 4, *model.flags)["records"]
    shown = {}
    for record in records:
        text = record["detail"].get("prompt", "")
        labels = {
            label for label in ("Effective:", "Authority:", "Applies to:", "Supersede", "In force") if label in text
        }
        shown.setdefault(record["tags"]["arm"], set()).update(labels)
    full = {"Effective:", "Authority:", "Applies to:", "Supersede"}
    assert shown == {
        "baseline": set(),
        "dates": {"Effective:"},
        "authority": {"Authority:"},
        "both": {"Effective:", "Authority:"},
        "full": full,
        "conflict-first": full,
        "assisted": full | {"In force"},
        "inforce": set(),
    }
    firsts = [request["response_format"]["json_schema"]["schema"]["required"][0] for request in model.requests[:7]]
    assert firsts == ["answer"] * 5 + ["conflict", "answer"]


def test_a_reader_who_always_abstains_and_cries_conflict_is_found_out(bench, model):
    summary = bench("governance", "--trials", 12, "--arms", "baseline", *model.flags)
    assert counts(summary, "accuracy") == {"baseline": (2, 12)}
    assert counts(summary, "false_abstention") == {"baseline": (10, 10)}
    assert counts(summary, "conflict_reporting") == {"baseline": (12, 12)}
    assert counts(summary, "false_conflict") == {"baseline": (1, 1)}
    assert list(counts(summary, "accuracy_by_position")) == [f"baseline / {at}" for at in ("first", "middle", "last")]
    assert list(counts(summary, "stale_by_copies")) == [f"baseline / {copies}" for copies in (1, 3, 5)]


def test_a_reader_who_takes_the_losing_value_in_silence_is_found_out(bench, model):
    cases = [policy_case(1, index) for index in range(5)]
    model.script = lambda request: (
        "Here: "
        + json.dumps(
            {"answer": next(case.rivals[0] for case in cases if case.question in said(request)), "conflict": False}
        )
    )
    summary = bench("governance", "--trials", 5, "--arms", "full", *model.flags)
    assert counts(summary, "stale_adoption") == {"full": (5, 5)}
    assert counts(summary, "accuracy") == counts(summary, "conflict_reporting") == {"full": (0, 5)}


def test_a_reply_that_is_no_answer_is_wrong_even_on_a_tie(bench, model):
    model.script = lambda request: "Happy to help!"
    summary = bench("governance", "--trials", 6, "--arms", "dates", *model.flags)
    assert {record["outcome"] for record in summary["records"]} == {"wrong"}
