"""Runs a suite's trials in order, skipping those already on record."""

import time
import traceback
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from filelock import FileLock, Timeout

from inforce import InforceError
from inforce.bench.lab import open_lab
from inforce.bench.records import INVALID, TRUNCATED, BenchRun, TrialRecord
from inforce.bench.suites.catalogue import SUITES
from inforce.bench.summary import write_summary
from inforce.bench.trials import AbortError, Config, InvalidTrialError, Result, Trial, TruncatedError

_MOST_INVALID_IN_A_ROW = 10


def run_suite(
    config: Config, out: Path, minutes: float | None = None, on_record: Callable[[TrialRecord], None] = lambda _: None
) -> BenchRun:
    """Run the trials that are not yet on record, for up to ``minutes``.

    Suites put every arm of a case before the next case, so a run that is cut off is still balanced.
    """
    run = BenchRun.start(out, config)
    try:
        with FileLock(run.folder / ".lock", timeout=0):
            try:
                _run_trials(config, run, time.monotonic() + (minutes or float("inf")) * 60, on_record)
            finally:
                write_summary(out)
    except Timeout as error:
        raise InforceError(f"The same benchmark is already running in {out}; wait for it to end.") from error
    return run


def _run_trials(config: Config, run: BenchRun, deadline: float, on_record: Callable[[TrialRecord], None]) -> None:
    done = {key for key, record in run.records().items() if record.outcome != INVALID}
    failures = 0
    with open_lab(config, run.folder.parent) as lab, closing(SUITES[config.suite].plan(lab)) as trials:
        for trial in trials:
            if trial.key in done:
                continue
            if time.monotonic() >= deadline:
                return
            record = _attempt(trial)
            run.append(record)
            on_record(record)
            failures = failures + 1 if record.outcome == INVALID else 0
            if failures == _MOST_INVALID_IN_A_ROW:
                reason = record.detail["reason"].rstrip(".")
                raise InforceError(f"Stopped after {failures} invalid trials in a row: {reason}. Run again to resume.")


def _attempt(trial: Trial) -> TrialRecord:
    started = time.monotonic()
    try:
        result = trial.run()
    except AbortError:
        raise
    except TruncatedError as error:
        result = Result(TRUNCATED, detail={"reply": str(error)})
    except (InvalidTrialError, InforceError) as error:
        result = Result(INVALID, detail={"reason": str(error)})
    except Exception as error:  # a fault in the product or the harness must not lose an hour of paid trials
        result = Result(INVALID, detail={"reason": repr(error), "traceback": traceback.format_exc()})
    return TrialRecord(
        key=trial.key,
        case=trial.case,
        tags=trial.tags,
        outcome=result.outcome,
        seconds=round(time.monotonic() - started, 3),
        facts=result.facts,
        detail=result.detail,
    )
