"""Puts the charts and figures of every stored run on one page."""

from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from inforce import InforceError
from inforce.bench.records import MARK, BenchRun, runs_in
from inforce.bench.report.charts import charts
from inforce.bench.report.figures import figures
from inforce.bench.suites.catalogue import SUITES
from inforce.bench.summary import summarise
from inforce.files import write_whole


def write_report(out: Path) -> Path:
    try:
        runs = [_drawn(run) for run in runs_in(out)]
    except (LookupError, TypeError, AttributeError) as error:
        raise InforceError(f"A run in {out} is damaged ({error!r}); delete its folder and run it again.") from error
    runs.sort(key=lambda run: (run["config"]["agent"] != "none", run["subject"]))
    sections = [
        {"name": name, "suite": suite, "runs": chosen}
        for name, suite in SUITES.items()
        if (chosen := [run for run in runs if run["suite"] == name])
    ]
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    page = environment.from_string(_asset("page.html")).render(
        sections=sections, style=_asset("page.css"), script=_asset("figures.js"), mark=MARK
    )
    write_whole(out / "report.html", page)
    return out / "report.html"


def _drawn(run: BenchRun) -> dict[str, Any]:
    name, records = run.config["suite"], list(run.records().values())
    suite, drawn = SUITES[name], charts(SUITES[name], records)
    headlines = (
        {"text": text, "bar": chart.rows[row][""]}
        for measure, row, text in suite.headlines
        for chart in drawn
        if chart.measure.name == measure and row in chart.rows
    )
    return {
        **summarise(run),
        "cases": len({record.case for record in records}),
        "arms": list({record.tags["arm"] for record in records}),
        "headline": next(headlines, None),
        "charts": drawn,
        "figures": figures(name, records),
    }


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text(encoding="utf-8")
