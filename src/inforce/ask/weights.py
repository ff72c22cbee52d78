"""How much each sign counts at each stage, as fitted by ``scripts/fit_answering.py``."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

FILE = Path(__file__).with_name("weights.json")

# Most signs read English, so in another language only the share of the question's words counts.
_UNFITTED = {"other languages": {"prior": -4.0, "covered": 4.0, "said": 3.0, "focus": 0.5, "background": -2.0}}


def total(signs: Mapping[str, float], stage: str) -> float:
    """The log odds that the signs give."""
    table = _UNFITTED.get(stage) or tables()[stage]
    return sum(table.get(name, 0.0) * value for name, value in signs.items())


@cache
def tables() -> dict[str, dict[str, float]]:
    stages: dict[str, dict[str, float]] = json.loads(FILE.read_text("utf-8"))["stages"]
    return stages
