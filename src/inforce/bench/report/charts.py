"""A measure's estimates, laid out as bars or as a grid."""

from collections.abc import Sequence
from dataclasses import dataclass

from inforce.bench.intervals import Estimate
from inforce.bench.records import Record
from inforce.bench.suites.suite import Suite
from inforce.bench.summary import estimates
from inforce.bench.trials import Measure


@dataclass(frozen=True)
class Bar:
    """Positions are percentages of the chart's width."""

    figure: str
    basis: str
    interval: str
    start: float
    end: float
    low: float
    high: float


@dataclass(frozen=True)
class Chart:
    measure: Measure
    rows: dict[str, dict[str, Bar]]  # by row, then by column; a bar chart has one column, with no name
    columns: list[str]
    axis: tuple[str, str]


def charts(suite: Suite, records: Sequence[Record]) -> list[Chart]:
    found = ((measure, estimates(measure, records)) for measure in suite.measures)
    return [_chart(measure, cells, list(suite.arms)) for measure, cells in found if cells]


def _chart(measure: Measure, cells: dict[tuple[str, ...], Estimate], arms: list[str]) -> Chart:
    least = min(0.0, *(estimate.low for estimate in cells.values()))
    most = {"": 1.0, "%": 100.0}.get(measure.unit) or max(0.0, *(e.high for e in cells.values())) or 1.0
    rows: dict[str, dict[str, Bar]] = {}
    for row, *column in sorted(cells, key=lambda key: arms.index(key[0]) if key[0] in arms else 0):
        rows.setdefault(row, {})["".join(column)] = _bar(cells[row, *column], measure.unit, least, most)
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    return Chart(measure, rows, columns, (_amount(least, measure.unit), _amount(most, measure.unit)))


def _bar(estimate: Estimate, unit: str, least: float, most: float) -> Bar:
    points = (*sorted([0, estimate.value]), estimate.low, estimate.high)
    return Bar(
        _amount(estimate.value, unit),
        f"mean of {estimate.of}" if unit else f"{estimate.count} of {estimate.of}",
        f"{_amount(estimate.low, unit and ' ').rstrip('% ')} to {_amount(estimate.high, unit and ' ').rstrip()}",
        *(round(100 * (point - least) / (most - least), 2) for point in points),
    )


def _amount(value: float, unit: str) -> str:
    if not unit:
        return f"{100 * value:.1f}".removesuffix(".0") + "%"
    number = f"{value:,.0f}" if abs(value) >= 100 or not value else f"{value:.3g}"
    return f"{number}%" if unit == "%" else f"{number} {unit}"
