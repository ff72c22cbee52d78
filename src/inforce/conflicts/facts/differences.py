"""Which of the facts on one subject cannot both be true."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from inforce.conflicts.facts.commands import breaks_a_ban
from inforce.conflicts.facts.fact import Fact, Sort
from inforce.conflicts.facts.pages import component, is_front_page
from inforce.conflicts.facts.paths import looks_moved, paths_fit
from inforce.conflicts.facts.versions import versions_fit
from inforce.core.claims import Claim
from inforce.core.conflicts import PAGES_DIFFER
from inforce.documents.folder_names import is_among_records
from inforce.text.subjects import likeness

_ALIKE = {Sort.PORT: 0.75, Sort.LABEL: 0.4}
_USUALLY_ALIKE = 0.5
# A page that names the other's command or path knows of both, so they are two things.
_NAMES = (Sort.RUNNER, Sort.TASK, Sort.SPELLING, Sort.TOOL, Sort.PATH, Sort.PORT, Sort.LABEL)
_MOST_PAIRS = 100  # of one difference


@dataclass(frozen=True, slots=True)
class Stated:
    claim: Claim
    path: str
    fact: Fact


@dataclass(frozen=True, slots=True)
class Difference:
    pairs: list[tuple[Stated, Stated]]

    @property
    def reason(self) -> str:
        facts = [side.fact for pair in self.pairs for side in pair]
        written = {fact.value: fact.written for fact in reversed(facts)}
        shown = sorted(written)[:2] if facts[0].sort is Sort.BAN else sorted(written)  # one breach says enough
        values = " against ".join(f'"{written[value]}"' for value in shown)
        return f"{PAGES_DIFFER}{facts[0].title or facts[0].subject}: {values}"


def differences(stated: Sequence[Stated], text_of: Callable[[str], str]) -> list[Difference]:
    """``stated`` has one subject, and ``text_of`` gives a page's text. Pairs that share a value are one difference."""
    found: list[tuple[set[tuple[str, str]], list[tuple[Stated, Stated]]]] = []
    for pair in _clashing(stated, text_of):
        values = {(component(side.path), side.fact.value) for side in pair}
        joined = next((each for each in found if each[0] & values), None)
        if joined:
            joined[0].update(values)
            joined[1].append(pair)
        else:
            found.append((values, [pair]))
    return [Difference(pairs[:_MOST_PAIRS]) for _, pairs in found]


def _clashing(stated: Sequence[Stated], text_of: Callable[[str], str]) -> Iterator[tuple[Stated, Stated]]:
    by_value: defaultdict[str, list[Stated]] = defaultdict(list)
    for each in sorted(stated, key=lambda each: (each.fact.value, each.path, each.claim.line)):
        by_value[each.fact.value].append(each)
    for ours, theirs in combinations(by_value.values(), 2):
        if _fit(ours[0].fact, theirs[0].fact):
            continue
        with_both = {each.path for each in ours} & {each.path for each in theirs}
        for a, b in product(ours, theirs):
            if with_both.isdisjoint((a.path, b.path)) and _is_one_thing(a, b):
                knows_both = a.fact.sort in _NAMES and (_knows(a, b, text_of) or _knows(b, a, text_of))
                if not knows_both:
                    yield a, b


def _knows(one: Stated, other: Stated, text_of: Callable[[str], str]) -> bool:
    """Whether the first one's page names the other's value, and not so as to turn it down."""
    if other.fact.value in one.fact.over:
        return False
    name = re.escape(other.fact.written)
    pattern = rf"(?i)\b{name}" if other.fact.sort is Sort.TOOL else rf"(?<![\w-]){name}(?![\w:/-])"
    return bool(re.search(pattern, text_of(one.path)))


def _is_one_thing(a: Stated, b: Stated) -> bool:
    covered = {each.claim.source.globs if each.claim.source else () for each in (a, b)}
    if len(covered - {()}) > 1 or component(a.path) != component(b.path):
        return False
    if is_among_records(a.path) and is_among_records(b.path):
        return False  # each gives the facts of its own day
    # On any other page, "the tests" or "the entry point" are those of its own topic.
    speak_for_the_whole = len(covered) == 1 and is_front_page(a.path) and is_front_page(b.path)
    if a.fact.sort is Sort.PATH:
        return looks_moved(a.fact.value, b.fact.value) or (speak_for_the_whole and _are_alike(a.fact, b.fact))
    if a.fact.sort is Sort.COUNT:
        return is_front_page(a.path) or is_front_page(b.path)
    return speak_for_the_whole if a.fact.sort is Sort.TASK else _are_alike(a.fact, b.fact)


def _are_alike(a: Fact, b: Fact) -> bool:
    if a.about is None or b.about is None:
        return True
    shared = a.about & b.about
    cosine = likeness(a.about, b.about)
    return cosine >= _ALIKE.get(a.sort, _USUALLY_ALIKE) and (len(shared) > 1 or a.about == b.about)


def _fit(a: Fact, b: Fact) -> bool:
    if a.sort is Sort.VERSION:
        return versions_fit(a.value, b.value)
    if a.sort is Sort.BAN:
        return not breaks_a_ban(a.value, b.value)
    if a.sort is Sort.DEFAULT:
        return a.value.endswith(f":{b.value}") or b.value.endswith(f":{a.value}")  # an address, and its port alone
    return a.sort is Sort.PATH and paths_fit(a.value, b.value)
