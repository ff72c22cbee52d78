"""Pairs that teach the model which tools and formats do one job, which a small model does not know."""

import random
import re
from collections.abc import Iterator

from inforce.language.pair_model import CONFLICT, NEITHER, SAME
from training.repositories import LABELS, rows_of

PARTS = """billing checkout admin reporting search gateway dashboard importer scheduler portal catalogue payroll
    inventory analytics onboarding booking relay console registry storefront"""
_ANY_JOB = (
    "use {pick} for {part}",
    "{part} uses {pick}",
    "{part} {job}: {pick}",
    "we're going with {pick} as the {part} {job}",
    "the {job} for {part} is {pick}",
    "switch {part} to {pick}",
)
_BEFORE_A_NOUN = re.compile(r"\{part\} (?:\{job\}|\w+ (?:are|is|go|run|live|with|using|in) )")
_SHARE_WITH_NO_PART = 0.3


def rival_pairs(chance: random.Random, count: int) -> Iterator[tuple[str, str, int]]:
    """For each of so many decisions: a rival pick, and a look-alike that can hold with it."""
    families = rows_of(LABELS / "pairs" / "rivals.jsonl")

    def said(family: dict, part: str, pick: str) -> str:
        wording = chance.choice(family["wordings"] if chance.random() < 0.6 else _ANY_JOB)
        if not part:  # "{part} logs are JSON" can do without one, and "{part} uses JSON" cannot
            part = "" if _BEFORE_A_NOUN.search(wording) else "the app"
        text = " ".join(wording.format(part=part, pick=pick, job=family["job"]).split())
        return f"{text[0].upper()}{text[1:]}." if chance.random() < 0.3 else text

    for _ in range(count):
        family = chance.choice(families)
        other = chance.choice([each for each in families if set(each["rivals"]).isdisjoint(family["rivals"])])
        pick, rival = chance.sample(family["rivals"], 2)
        part, other_part = chance.sample(PARTS.split(), 2)
        part = "" if chance.random() < _SHARE_WITH_NO_PART else part
        decision = said(family, part, pick)
        yield decision, said(family, part, rival), CONFLICT
        look_alikes = [(said(family, part, pick), SAME)]
        look_alikes += (
            [(said(other, part, chance.choice(other["rivals"])), NEITHER)] * 2 * (other["job"] != family["job"])
        )
        look_alikes += [(said(family, other_part, rival), NEITHER)] * 2 * bool(part)
        yield decision, *chance.choice(look_alikes)
