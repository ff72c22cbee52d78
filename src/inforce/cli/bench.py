"""``inforce bench``: a command for each suite, and one for the report."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click

from inforce import InforceError
from inforce.bench.cases.renames import SMALLEST_CORPUS
from inforce.bench.records import INVALID, BenchRun
from inforce.bench.report.charts import charts
from inforce.bench.report.page import write_report
from inforce.bench.runner import run_suite
from inforce.bench.suites.catalogue import SUITES
from inforce.bench.summary import summarise, write_summary
from inforce.bench.trials import Config
from inforce.cli.output import ProgressLine, bold, counted, dim, emit, json_option, safe, table

_FOLDER = click.Path(file_okay=False, path_type=Path)
_POSITIVE = click.FloatRange(0, 100_000, min_open=True)


@click.group()
def bench() -> None:
    """Run the benchmarks. With neither --agent nor --endpoint, no model runs and nothing is spent."""


@bench.command()
@click.argument("folder", type=_FOLDER)
@json_option
def report(folder: Path, as_json: bool) -> None:
    """Write FOLDER/report.html from the stored records."""
    page = write_report(folder)
    write_summary(folder)
    emit({"report": str(page)}, as_json, lambda: [safe(f"Wrote {page}")])


def _add_suite(name: str) -> None:
    suite = SUITES[name]
    usual = f"{suite.trials}, or {suite.trials_with_model} with a model"

    @bench.command(name, help=f"{suite.question}\n\n{suite.design}", short_help=suite.question)
    @click.option("--out", type=_FOLDER, required=True, help="Where records go. Run again to resume.")
    @click.option("--seed", default=Config.seed, show_default=True, help="Chooses the cases.")
    @click.option("--trials", type=click.IntRange(1, 100_000), help=f"Cases for each arm.  [default: {usual}]")
    @click.option("--arms", default=",".join(suite.arms), show_default=True, help="Which to run.")
    @click.option(
        "--corpus",
        type=click.IntRange(SMALLEST_CORPUS, 5000),
        default=Config.corpus,
        help="Notes in a rename's history.",
    )
    @click.option("--minutes", type=_POSITIVE, help="Start no trial after this long.")
    @click.option("--agent", type=click.Choice(["claude-code", "codex"]), help="Run this client, on your account.")
    @click.option(
        "--endpoint", default="", help="Run the built-in agent on this URL, with INFORCE_BENCH_KEY as its key."
    )
    @click.option("--model", default="", help="The model's name.")
    @click.option(
        "--api", type=click.Choice(["openai", "anthropic"]), default=Config.api, help="The endpoint's protocol."
    )
    @click.option(
        "--tool-calls",
        type=click.Choice(["native", "json"]),
        default=Config.tool_calls,
        help="json suits a model that has no tool calls.",
    )
    @click.option(
        "--max-tokens",
        type=click.IntRange(1),
        default=Config.max_tokens,
        show_default=True,
        help="For each of the endpoint's replies.",
    )
    @click.option(
        "--timeout",
        type=_POSITIVE,
        default=Config.timeout,
        show_default=True,
        help="Seconds for each request, or each turn of a client.",
    )
    @json_option
    def command(out: Path, minutes: float | None, as_json: bool, **options: Any) -> None:
        config, progress = _config(name, **options), ProgressLine()
        run = run_suite(config, out, minutes, lambda record: progress("Case", record.case + 1, config.trials))
        summary, page = summarise(run), write_report(out)
        if summary["trials"] == summary[INVALID]:
            reason = next(iter(summary["invalid_reasons"]), "none of these arms runs without --agent or --endpoint")
            raise InforceError(f"No trial gave a result: {reason.rstrip('.')}.")
        emit(summary, as_json, lambda: [*_lines(run, summary), "", safe(f"Wrote {out / 'summary.json'} and {page}")])


def _config(name: str, *, trials: int | None, arms: str, agent: str | None, **options: Any) -> Config:
    suite, endpoint = SUITES[name], options["endpoint"]
    chosen = tuple(dict.fromkeys(arm.strip().lower() for arm in arms.split(",")))
    if unknown := [arm for arm in chosen if arm not in suite.arms]:
        raise InforceError(f"The {name} suite has no arm {unknown[0]!r}; choose from {', '.join(suite.arms)}.")
    if agent and endpoint:
        raise InforceError("--agent and --endpoint each choose who is tested; give only one.")
    if endpoint and not (options["model"] and _is_web_address(endpoint)):
        raise InforceError("--endpoint takes a URL such as http://localhost:8080/v1, and needs --model.")
    if options["model"] and not (agent or endpoint):
        raise InforceError("--model names no one to run it; add --agent or --endpoint.")
    options["agent"] = agent or ("built-in" if endpoint else "none")
    trials = trials or (suite.trials_with_model if agent or endpoint else suite.trials)
    return Config(suite=name, trials=trials, arms=chosen, **options)


def _is_web_address(text: str) -> bool:
    try:
        address = urlsplit(text)
    except ValueError:
        return False
    return address.scheme in ("http", "https") and bool(address.hostname)


def _lines(run: BenchRun, summary: dict[str, Any]) -> Iterator[str]:
    left_out = f"{summary[INVALID]} invalid, {sum(summary['truncated'].values())} truncated"
    yield f"{bold(summary['suite'])}, {safe(summary['subject'])}: {counted(summary['trials'], 'trial')}, {left_out}"
    yield from (safe(f"  {count} invalid: {reason}") for reason, count in summary["invalid_reasons"].items())
    if summary["note"]:
        yield dim(summary["note"])
    for chart in charts(SUITES[summary["suite"]], list(run.records().values())):
        if chart.columns == [""]:
            yield f"\n{bold(chart.measure.title)}"
            bars = {row: cells[""] for row, cells in chart.rows.items()}
            rows = [(row, bar.figure, f"{bar.basis}; 95% interval {bar.interval}") for row, bar in bars.items()]
            yield from table(("", "", ""), rows)


for _name in SUITES:
    _add_suite(_name)
