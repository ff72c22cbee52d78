"""What an amount may mean beside the quantity that a rule gives, since code often leaves the unit out."""

from inforce.text.check_matcher.values.expressions import Amount
from inforce.text.quantities import Quantity
from inforce.text.quantities.units import DAY, DURATIONS

_MILLISECOND = 1e-3
# What a bare number may be in, each as a multiple of its kind's base unit.
_USUAL_UNITS = {"duration": (1, _MILLISECOND), "size": (1,), "percent": (100,), "money": (0.01,)}
_OTHER_UNITS = {"duration": (60, 3600, DAY), "size": (1e3, 1e6, 1e9)}
_FARTHEST = 150  # no one means a unit that puts the value this many times above or below the rule's


def possible_values(amount: Amount, target: Quantity, *, generously: bool = False) -> list[float]:
    """The values in the target's base unit that the amount may stand for. Empty if it measures something else."""
    if amount.kind:
        return [amount.value] if amount.kind == target.kind else []
    if amount.per and target.per:
        known = amount.per in DURATIONS and target.per in DURATIONS
        return [amount.value * DURATIONS[target.per][0] / DURATIONS[amount.per][0]] if known else []
    if target.kind == "number":
        return [] if amount.per else [amount.value]
    values = (amount.value * unit for unit in _possible_units(amount.value, target, generously))
    likely = [value for value in values if _is_near(value, target)]
    in_the_rules_unit = amount.value * target.low / (target.face or 1)
    if likely and not _is_near(in_the_rules_unit, target):
        return likely
    return [in_the_rules_unit, *likely]


def _possible_units(number: float, target: Quantity, generously: bool) -> list[float]:
    if target.kind == "percent" and number > 1:
        return []  # it is no fraction
    units: list[float] = list(_USUAL_UNITS.get(target.kind, ()))
    if generously:
        units += _OTHER_UNITS.get(target.kind, ())
    if target.kind == "duration" and target.low >= 60 and number % 1000:  # so long a time is in whole seconds
        units.remove(_MILLISECOND)
    return units


def _is_near(value: float, target: Quantity) -> bool:
    return target.low / _FARTHEST <= value <= target.low * _FARTHEST


def is_equal(value: float, target: Quantity) -> bool:
    """Whether the value is the target's. A megabyte may be 1000 or 1024 kilobytes, and a month has no one length."""
    scales = [1.024**power for power in range(-4, 5)] if target.kind == "size" else target.scales
    return any(abs(value - target.low * scale) <= 1e-9 * abs(value) for scale in scales)
