"""Turns evidence into the chance of a conflict, with weights fitted by ``scripts/fit_comparison.py``."""

import json
import math
from functools import cache
from pathlib import Path

from inforce.language.comparing.difference import Point
from inforce.language.comparing.evidence import Evidence

WEIGHTS = Path(__file__).with_name("weights.json")
ANY_POINT = "any"


def chance(stage: str, point: Point, evidence: Evidence) -> float:
    """Each stage weighs the evidence of those before it too: words, then embeddings, then entailment."""
    common, particular = _weights()[stage][ANY_POINT], _weights()[stage][point]
    log_odds = sum(value * (common.get(name, 0.0) + particular.get(name, 0.0)) for name, value in evidence.items())
    return 1 / (1 + math.exp(-log_odds))


@cache
def _weights() -> dict[str, dict[str, dict[str, float]]]:
    stages: dict[str, dict[str, dict[str, float]]] = json.loads(WEIGHTS.read_text("utf-8"))["stages"]
    return stages
