"""How much each sign counts."""

from collections.abc import Mapping

WORDS = {"prior": -6, "covered": 6, "said": 2, "value": 2, "no value": -3, "open question": 1.5}
NEARNESS = WORDS | {"nearness": 2}
RERANKED = NEARNESS
VERIFIED = NEARNESS
RIVAL_WORDS = {"prior": 2, "theirs alone": -4, "ours alone": -4}
RIVAL_MODELS = RIVAL_WORDS


def total(signs: Mapping[str, float], table: Mapping[str, float]) -> float:
    return sum(table.get(name, 0.0) * value for name, value in signs.items())
