"""A measure's estimates, laid out as bars or as a grid."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from inforce.bench.intervals import Estimate
from inforce.bench.records import TrialRecord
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


def charts(suite: Suite, records: Sequence[TrialRecord]) -> list[Chart]:
    found = ((measure, estimates(measure, records)) for measure in suite.measures)
    return [_chart(measure, cells, list(suite.arms)) for measure, cells in found if cells]


def _chart(measure: Measure, cells: dict[tuple[str, ...], Estimate], arms: list[str]) -> Chart:
    least = min(0.0, *(estimate.low for estimate in cells.values()))
    most = _axis_end(measure.unit, cells.values())
    rows: dict[str, dict[str, Bar]] = {}
    for row, *column in sorted(cells, key=lambda key: arms.index(key[0]) if key[0] in arms else 0):
        rows.setdefault(row, {})["".join(column)] = _bar(cells[row, *column], measure.unit, least, most)
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    return Chart(measure, rows, columns, (_amount(least, measure.unit), _amount(most, measure.unit)))


def _axis_end(unit: str, cells: Iterable[Estimate]) -> float:
    if not unit:
        return 1.0
    if unit == "%":
        return 100.0
    highest = max(estimate.high for estimate in cells)
    return highest if highest > 0 else 1.0


def _bar(estimate: Estimate, unit: str, least: float, most: float) -> Bar:
    def position(value: float) -> float:
        return round(100 * (value - least) / (most - least), 2)

    interval = f"{_number(estimate.low, unit)} to {_number(estimate.high, unit)}"
    return Bar(
        figure=_amount(estimate.value, unit),
        basis=f"mean of {estimate.of}" if unit else f"{estimate.count} of {estimate.of}",
        interval=interval if unit else f"{interval}%",
        start=position(min(0, estimate.value)),
        end=position(max(0, estimate.value)),
        low=position(estimate.low),
        high=position(estimate.high),
    )


def _amount(value: float, unit: str) -> str:
    number = _number(value, unit)
    return f"{number}%" if unit in ("", "%") else f"{number} {unit}"


def _number(value: float, unit: str) -> str:
    """The value without its unit. One that has no unit is a rate, and is given as a percentage."""
    if not unit:
        return f"{100 * value:.1f}".removesuffix(".0")
    return f"{value:,.0f}" if abs(value) >= 100 or not value else f"{value:.3g}"
