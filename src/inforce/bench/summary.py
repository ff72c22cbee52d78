"""From raw records to rates and means. Invalid and truncated trials are counted apart, never as losses."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from inforce.bench.intervals import Estimate, mean, rate
from inforce.bench.records import FORMAT, INVALID, MARK, TRUNCATED, BenchRun, TrialRecord, runs_in
from inforce.bench.suites.catalogue import SUITES
from inforce.bench.trials import Measure
from inforce.files import write_whole

NO_MODEL = "No model was tested. This is only what code can establish: what was served, delivered and blocked."


def write_summary(out: Path) -> None:
    summary = {"format": FORMAT, "mark": MARK, "runs": [summarise(run) for run in runs_in(out)]}
    write_whole(out / "summary.json", json.dumps(summary, indent=2) + "\n")


def summarise(run: BenchRun) -> dict[str, Any]:
    records = list(run.records().values())
    measures = {}
    for measure in SUITES[run.config["suite"]].measures:
        if rows := estimates(measure, records):
            measures[measure.name] = {" / ".join(row): asdict(estimate) for row, estimate in rows.items()}
    return {
        "run": run.folder.name,
        "suite": run.config["suite"],
        "subject": run.config["subject"],
        "note": NO_MODEL if run.config["agent"] == "none" else "",
        "config": run.config,
        "trials": len(records),
        "invalid": sum(record.outcome == INVALID for record in records),
        "invalid_reasons": dict(Counter(r.detail.get("reason") for r in records if r.outcome == INVALID)),
        "truncated": dict(Counter(r.tags["arm"] for r in records if r.outcome == TRUNCATED)),
        "measures": measures,
    }


def estimates(measure: Measure, records: Sequence[TrialRecord]) -> dict[tuple[str, ...], Estimate]:
    """The measure's rate or mean for each group of trials, by the group's tags."""
    fact = measure.fact or measure.name
    chosen = [record for record in records if fact in record.facts and measure.only.items() <= record.tags.items()]
    baseline = {record.case: record.facts[fact] for record in chosen if record.tags["arm"] == measure.against}
    groups: dict[tuple[str, ...], list[float]] = defaultdict(list)
    for record in chosen:
        is_paired = record.case in baseline and record.tags["arm"] != measure.against
        if is_paired or not measure.against:
            row = tuple(record.tags[tag] for tag in measure.by)
            groups[row].append(record.facts[fact] - baseline.get(record.case, 0))
    return {
        row: mean(values) if measure.unit else rate(int(sum(values)), len(values)) for row, values in groups.items()
    }
