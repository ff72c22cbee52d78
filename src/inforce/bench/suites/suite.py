"""What a suite declares about itself."""

from collections.abc import Callable, Generator
from dataclasses import dataclass

from inforce.bench.lab import Lab
from inforce.bench.trials import Measure, Trial

Plan = Generator[Trial, None, None]


@dataclass(frozen=True, kw_only=True)
class Suite:
    question: str
    design: str
    arms: dict[str, str]  # each with what sets it apart
    trials: int
    trials_with_model: int
    plan: Callable[[Lab], Plan]
    measures: tuple[Measure, ...]
    # Each a measure, an arm and a caption. The report leads with the first that a run has.
    headlines: tuple[tuple[str, str, str], ...]
