"""Pairs about one setting, from templates. They differ in one respect each, which real pairs seldom isolate."""

import json
import random
from collections.abc import Iterator

from inforce.language.pair_model import CONFLICT, NEITHER, SAME
from training.repositories import LABELS

_TABLE = json.loads((LABELS / "pairs" / "settings.json").read_bytes())
_SYLLABLES = [
    onset + rime for onset in ("b", "c", "h", "m", "p", "qu", "t", "tr", "w") for rime in ("a", "ix", "o", "um")
]


def generated_pairs(chance: random.Random, rounds: int) -> Iterator[tuple[str, str, int]]:
    for _ in range(rounds):
        yield from chance.sample(_variations(chance), 4)


def _variations(chance: random.Random) -> list[tuple[str, str, int]]:
    group = chance.choice(_TABLE["groups"] * 2 + _TABLE["choices"])
    (name, other_name), (value, other_value) = (chance.sample(group[key], 2) for key in ("settings", "values"))
    scope, (limit, other_limit) = chance.choice(_TABLE["scopes"]), chance.sample(_TABLE["limits"], 2)
    service, other_service = (f" for {''.join(chance.sample(_SYLLABLES, 3)).capitalize()}" for _ in range(2))

    def said(name: str, value: str, scope: str = "", frame: str = "{}") -> str:
        text = chance.choice(_TABLE["forms"]).format(name=name, value=value, scope=scope)
        return text if frame == "{}" else frame.format(text[0].lower() + text[1:].removesuffix("."))

    earlier, later = chance.choice(_TABLE["periods"])
    default, universal = chance.choice(_TABLE["defaults"]), chance.choice(_TABLE["universals"])
    return [
        (said(name, value, scope), said(name, other_value, scope), CONFLICT),
        (said(name, value, service), said(name, other_value, service), CONFLICT),
        (said(name, value, frame=universal), said(name, other_value, limit), CONFLICT),
        (said(name, value, frame=default), said(name, other_value), CONFLICT),
        (said(name, value, scope), said(name, value, scope), SAME),
        (said(name, value, scope), said(other_name, other_value, scope), NEITHER),
        (said(name, value, frame=universal), said(other_name, other_value, limit), NEITHER),
        (said(name, value, service), said(other_name, other_value, service), NEITHER),
        (said(name, value, service), said(name, other_value, other_service), NEITHER),
        (said(name, value, frame=default), said(name, other_value, limit), NEITHER),
        (said(name, value, limit), said(name, other_value, other_limit), NEITHER),
        (said(name, value, frame=earlier), said(name, other_value, frame=later), NEITHER),
    ]
