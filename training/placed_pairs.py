"""Pairs that teach the model to read a page's title: two services may each have their own value for one setting."""

import random
from collections.abc import Iterator

from inforce.core.claims import Claim
from inforce.core.sources import Source
from inforce.language.pair_model import CONFLICT, NEITHER
from training.edits import EDITS
from training.repositories import LABELS, rows_of
from training.rival_pairs import PARTS

_CODE_NAMES = """Falcon Juniper Nimbus Hermes Basalt Lyra Condor Tundra Sable Zephyr Mosaic Titan Willow Apollo
    Cobalt Osprey Sierra Quartz Phoenix Marlin Aurora Cedar Helix Pegasus Ember Triton Magpie Sirius Onyx Delta"""
_PAGES = ("{} runbook", "{} service", "{}", "Operating {}", "{} README", "{} configuration", "{} design")
_GENERAL = """Engineering guide, FAQ, Contributing, Team handbook, Operations policy, Onboarding, Conventions,
    Standards, Architecture, Agent instructions"""


def placed_pairs(chance: random.Random, count: int) -> Iterator[tuple[Claim, Claim, int]]:
    """For each of so many clashes: the two on pages about one thing, and on pages about two."""
    rows = [row for row in rows_of(LABELS / "pairs" / "decoys.jsonl") if len(row["decision"].split()) <= 7]
    edits = [edit for edit, label, _ in EDITS if label == CONFLICT]
    for row in chance.sample(rows, count):
        first = row["decision"]
        second = chance.choice(edits)(first, chance) or row["clash"]
        name, other = chance.sample(chance.choice([_CODE_NAMES, _CODE_NAMES, PARTS.title()]).split(), 2)
        ours, also_ours = (page.format(name) for page in chance.sample(_PAGES, 2))
        general = [title.strip() for title in chance.sample(_GENERAL.split(","), 2)]
        titles = chance.choice([(ours, also_ours), general])
        if second != first:
            yield _on_page(first, titles[0]), _on_page(second, titles[1]), CONFLICT
            yield (
                _on_page(first, ours),
                _on_page(second, chance.choice([ours, also_ours]).replace(name, other)),
                NEITHER,
            )


def _on_page(text: str, title: str) -> Claim:
    sentence = f"{text[0].upper()}{text[1:].removesuffix('.')}."
    return Claim(id=sentence, quote=sentence, statement=sentence, path=title, source=Source(path=title, title=title))
