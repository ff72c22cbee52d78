"""What an amount may mean beside the quantity that a rule gives, since code often leaves the unit out."""

from inforce.text.check_matcher.values.expressions import Amount
from inforce.text.quantities import Quantity
from inforce.text.quantities.units import DAY, DURATIONS

_USUAL_UNITS = {"duration": (1, 1e-3), "size": (1,), "percent": (100,), "money": (0.01,)}
_OTHER_UNITS = {"duration": (60, 3600, DAY), "size": (1e3, 1e6, 1e9)}
_FARTHEST = 150  # no one means a unit that puts the value this many times above or below the rule's


def readings(amount: Amount, target: Quantity, *, generously: bool = False) -> list[float]:
    """The values in the target's base unit that it may stand for. Empty if it measures something else."""
    if amount.kind:
        return [amount.value] if amount.kind == target.kind else []
    if amount.per and target.per:
        known = amount.per in DURATIONS and target.per in DURATIONS
        return [amount.value * DURATIONS[target.per][0] / DURATIONS[amount.per][0]] if known else []
    if target.kind == "number":
        return [] if amount.per else [amount.value]
    units = _USUAL_UNITS.get(target.kind, ()) + (_OTHER_UNITS.get(target.kind, ()) if generously else ())
    if target.kind == "percent" and amount.value > 1:
        units = ()
    if target.kind == "duration" and target.low >= 60 and amount.value % 1000:
        units = tuple(unit for unit in units if unit != 1e-3)
    others = [amount.value * unit for unit in units]
    likely = [value for value in others if target.low / _FARTHEST <= value <= target.low * _FARTHEST]
    as_ruled = amount.value * target.low / (target.face or 1)
    is_farfetched = bool(likely) and not target.low / _FARTHEST <= as_ruled <= target.low * _FARTHEST
    return likely if is_farfetched else [as_ruled, *likely]


def is_equal(value: float, target: Quantity) -> bool:
    """A megabyte may be 1000 or 1024 kilobytes, and a month has no one length."""
    scales = [1.024**power for power in range(-4, 5)] if target.kind == "size" else target.scales
    return any(abs(value - target.low * scale) <= 1e-9 * abs(value) for scale in scales)
