import json
import os
from collections import Counter
from itertools import count
from types import SimpleNamespace

import pytest
from filelock import FileLock

from inforce.bench import runner
from tests.bench.helpers import counts

TWO_ARMS = ("--arms", "baseline,dates")


def test_a_second_run_resumes_and_a_longer_one_extends(bench, model, out):
    bench("governance", "--trials", 2, *TWO_ARMS, *model.flags)
    bench("governance", "--trials", 2, *TWO_ARMS, *model.flags)
    assert len(model.requests) == 4
    summary = bench("governance", "--trials", 3, *TWO_ARMS, *model.flags)
    assert len(model.requests) == summary["trials"] == 6
    assert [run["trials"] for run in json.loads((out / "summary.json").read_bytes())["runs"]] == [6]


def test_runs_with_other_settings_stay_apart(bench, model, out):
    for seed in (1, 2):
        bench("governance", "--trials", 1, "--seed", seed, *TWO_ARMS, *model.flags)
    runs = json.loads((out / "summary.json").read_bytes())["runs"]
    assert sorted((run["config"]["seed"], run["trials"]) for run in runs) == [(1, 2), (2, 2)]


def test_a_record_cut_short_by_a_crash_is_run_again(bench, model, out):
    records = out / bench("governance", "--trials", 1, *TWO_ARMS, *model.flags)["run"] / "records.jsonl"
    records.write_bytes(records.read_bytes()[:-40])
    assert bench("governance", "--trials", 1, *TWO_ARMS, *model.flags)["trials"] == 2
    assert len(model.requests) == 3


def test_a_provider_failure_is_invalid_not_a_loss_and_is_tried_again(bench, model):
    working = model.script
    model.script = lambda request: 401 if len(model.requests) == 1 else working(request)
    summary = bench("governance", "--trials", 2, *TWO_ARMS, *model.flags)
    assert summary["invalid"] == 1 and "401" in next(iter(summary["invalid_reasons"]))
    assert counts(summary, "conflict_reporting") == {"baseline": (1, 1), "dates": (2, 2)}
    summary = bench("governance", "--trials", 2, *TWO_ARMS, *model.flags)
    assert summary["invalid"] == 0 and counts(summary, "conflict_reporting")["baseline"] == (2, 2)


def test_a_cut_off_reply_is_left_out_of_the_rates(bench, model):
    working = model.script
    model.script = lambda request: ... if len(model.requests) == 1 else working(request)
    summary = bench("governance", "--trials", 2, *TWO_ARMS, *model.flags)
    assert (summary["truncated"], summary["invalid"]) == ({"baseline": 1}, 0)
    assert counts(summary, "accuracy")["baseline"] == (0, 1)


@pytest.mark.parametrize(("trials", "requests"), [(1, 2), (200, 10)])
def test_an_endpoint_that_refuses_everything_ends_the_run_with_its_reason(cli, model, out, trials, requests):
    model.script = lambda request: 401
    result = cli("bench", "governance", "--out", out, "--trials", trials, *TWO_ARMS, *model.flags)
    assert result.status == 2 and "check the key" in result.err
    assert len(model.requests) == requests


def test_a_run_that_its_budget_cuts_off_is_balanced(bench, model, monkeypatch):
    monkeypatch.setattr(runner, "time", SimpleNamespace(monotonic=count(step=2).__next__))
    summary = bench("governance", "--minutes", 1, "--arms", "baseline,dates,both", *model.flags)
    trials = Counter(record["tags"]["arm"] for record in summary["records"])
    assert len(trials) == 3 and 2 < min(trials.values()) >= max(trials.values()) - 1 < 10


def test_the_key_is_sent_and_never_stored(bench, model, out, monkeypatch):
    monkeypatch.setenv("INFORCE_BENCH_KEY", "open-sesame")
    bench("governance", "--trials", 1, *TWO_ARMS, *model.flags[2:], "--endpoint", f"{model.flags[1]}?key=open-sesame")
    assert model.keys == {"Bearer open-sesame"}
    assert not any(b"open-sesame" in file.read_bytes() for file in out.rglob("*") if file.is_file())


def test_the_users_own_store_is_untouched(bench, scratch_home):
    assert "No model was tested" in bench("governance", "--trials", 1)["note"]
    assert os.environ["INFORCE_HOME"] == str(scratch_home) and not any(scratch_home.iterdir())


def test_one_run_at_a_time_writes_to_a_folder(bench, cli, model, out):
    flags = ("--trials", 1, *TWO_ARMS, *model.flags)
    with FileLock(out / bench("governance", *flags)["run"] / ".lock"):
        assert "already running" in cli("bench", "governance", "--out", out, *flags).err


@pytest.mark.parametrize(
    ("flags", "cure"),
    [
        (["--arms", "governd"], "choose from vanilla"),
        (["--arms", "vanilla"], "without --agent or --endpoint"),
        (["--endpoint", "localhost:8080", "--model", "m"], "takes a URL"),
        (["--endpoint", "http://localhost:8080"], "needs --model"),
        (["--endpoint", "http://localhost:8080", "--agent", "codex"], "only one"),
        (["--model", "m"], "add --agent or --endpoint"),
        (["--agent", "codex"], "not on PATH"),
        (["--trials", "0"], "--trials"),
    ],
)
def test_a_bad_request_gets_one_line_with_its_cure(cli, out, flags, cure, monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = cli("bench", "trust", "--out", out, *flags)
    assert result.status == 2 and cure in result.err and result.err.count("\n") == 1


def test_a_folder_with_no_run_a_damaged_one_or_a_newer_one_is_named(bench, cli, model, out):
    assert "holds no benchmark run" in cli("bench", "report", out).err
    config = out / bench("governance", "--trials", 1, *TWO_ARMS, *model.flags)["run"] / "config.json"
    stored = json.loads(config.read_bytes())
    for change, cause in (({"format": 2}, "newer release"), ({"suite": "other"}, "damaged")):
        config.write_text(json.dumps(stored | change), encoding="utf-8")
        assert cause in cli("bench", "report", out).err
