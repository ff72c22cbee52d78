"""Weigh a sentence's cues, and with the entailment model at hand its mood as well.

Both sets of weights are logistic regressions that scripts/fit_capture.py writes.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from inforce import models
from inforce.capture.features import features, has_substance, is_declared, is_only_described, is_unmarked
from inforce.core.documents import Passage
from inforce.text.markup import plain_text

WEIGHTS = Path(__file__).with_name("weights.json")

# In log odds. A false decision can hold up someone's work, so the bar stands above even chances.
_BAR, _BAR_UNMARKED = 0.4, 1.5
_HOPELESS = -3.5  # by cues alone: not worth the model's time
_MOST_MODEL_RUNS = 60


def decisions_among(said: Sequence[Passage], candidates: Sequence[int], by_agent: bool) -> list[int]:
    candidates = [at for at in candidates if has_substance(said[at])]
    shown = {at: features(said, at, by_agent) for at in candidates if not is_declared(said[at])}
    odds = {
        at: _HOPELESS if is_only_described(own) else _total(_weights()["cues alone"], own) for at, own in shown.items()
    }
    hopeful = sorted((at for at in odds if odds[at] > _HOPELESS), key=lambda at: -odds[at])[:_MOST_MODEL_RUNS]
    if hopeful and (entailer := models.entailer()):
        moods = entailer.states([plain_text(said[at].quote) for at in hopeful]) @ _weights()["states"]
        for at, mood in zip(hopeful, moods, strict=True):
            odds[at] = _total(_weights()["cues"], shown[at]) + mood
    return [at for at in candidates if at not in odds or odds[at] > (_BAR_UNMARKED if is_unmarked(shown[at]) else _BAR)]


def _total(weights: Mapping[str, float], names: set[str]) -> float:
    return sum(weights.get(name, 0) for name in sorted(names))


@cache
def _weights() -> dict[str, Any]:
    return dict(json.loads(WEIGHTS.read_bytes()))
