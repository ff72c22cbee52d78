"""Which of the facts on one subject cannot both be true."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from inforce.conflicts.facts.commands import breaks_a_ban
from inforce.conflicts.facts.fact import Fact, FactKind
from inforce.conflicts.facts.pages import component, is_front_page
from inforce.conflicts.facts.paths import looks_moved, paths_fit
from inforce.conflicts.facts.versions import versions_fit
from inforce.core.claims import Claim
from inforce.core.conflicts import PAGES_DIFFER
from inforce.documents.folder_names import is_among_records
from inforce.text.subjects import likeness

_LEAST_LIKENESS = {FactKind.PORT: 0.75, FactKind.LABEL: 0.4}
_USUAL_LEAST_LIKENESS = 0.5
# A page that names the other's command or path knows of both, so they are two things.
_NAMING_KINDS = (
    FactKind.RUNNER,
    FactKind.TASK,
    FactKind.SPELLING,
    FactKind.TOOL,
    FactKind.PATH,
    FactKind.PORT,
    FactKind.LABEL,
)
_MOST_PAIRS = 100  # of one difference


@dataclass(frozen=True, slots=True)
class StatedFact:
    claim: Claim
    path: str
    fact: Fact


@dataclass(frozen=True, slots=True)
class Difference:
    pairs: list[tuple[StatedFact, StatedFact]]

    @property
    def reason(self) -> str:
        facts = [side.fact for pair in self.pairs for side in pair]
        written = {fact.value: fact.written for fact in reversed(facts)}
        shown = sorted(written)[:2] if facts[0].kind is FactKind.BAN else sorted(written)  # one breach says enough
        values = " against ".join(f'"{written[value]}"' for value in shown)
        return f"{PAGES_DIFFER}{facts[0].title or facts[0].subject}: {values}"


def differences(stated: Sequence[StatedFact], text_of: Callable[[str], str]) -> list[Difference]:
    """The clashes among facts on one subject, with the pairs that share a value as one difference.

    ``text_of`` gives a page's text by its path.
    """
    found: list[tuple[set[tuple[str, str]], list[tuple[StatedFact, StatedFact]]]] = []
    for pair in _clashing(stated, text_of):
        values = {(component(side.path), side.fact.value) for side in pair}
        for known_values, pairs in found:
            if known_values & values:
                known_values.update(values)
                pairs.append(pair)
                break
        else:
            found.append((values, [pair]))
    return [Difference(pairs[:_MOST_PAIRS]) for _, pairs in found]


def _clashing(stated: Sequence[StatedFact], text_of: Callable[[str], str]) -> Iterator[tuple[StatedFact, StatedFact]]:
    by_value: defaultdict[str, list[StatedFact]] = defaultdict(list)
    for each in sorted(stated, key=lambda each: (each.fact.value, each.path, each.claim.line)):
        by_value[each.fact.value].append(each)
    for ours, theirs in combinations(by_value.values(), 2):
        if _fit(ours[0].fact, theirs[0].fact):
            continue
        with_both = {each.path for each in ours} & {each.path for each in theirs}
        for a, b in product(ours, theirs):
            if a.path in with_both or b.path in with_both or not _is_one_thing(a, b):
                continue
            knows_both = a.fact.kind in _NAMING_KINDS and (_knows(a, b, text_of) or _knows(b, a, text_of))
            if not knows_both:
                yield a, b


def _knows(one: StatedFact, other: StatedFact, text_of: Callable[[str], str]) -> bool:
    """Whether the first one's page names the other's value, and not so as to turn it down."""
    if other.fact.value in one.fact.ruled_out:
        return False
    name = re.escape(other.fact.written)
    pattern = rf"(?i)\b{name}" if other.fact.kind is FactKind.TOOL else rf"(?<![\w-]){name}(?![\w:/-])"
    return bool(re.search(pattern, text_of(one.path)))


def _is_one_thing(a: StatedFact, b: StatedFact) -> bool:
    """Whether two facts on one subject speak of the same thing, to judge by their pages and the words beside them."""
    globs = {each.claim.source.globs if each.claim.source else () for each in (a, b)}
    if len(globs - {()}) > 1 or component(a.path) != component(b.path):
        return False
    if is_among_records(a.path) and is_among_records(b.path):
        return False  # each gives the facts of its own day
    # On any other page, "the tests" or "the entry point" are those of its own topic.
    speak_for_the_whole = len(globs) == 1 and is_front_page(a.path) and is_front_page(b.path)
    if a.fact.kind is FactKind.PATH:
        return looks_moved(a.fact.value, b.fact.value) or (speak_for_the_whole and _are_alike(a.fact, b.fact))
    if a.fact.kind is FactKind.COUNT:
        return is_front_page(a.path) or is_front_page(b.path)
    return speak_for_the_whole if a.fact.kind is FactKind.TASK else _are_alike(a.fact, b.fact)


def _are_alike(a: Fact, b: Fact) -> bool:
    if a.about is None or b.about is None:
        return True
    shared = a.about & b.about
    cosine = likeness(a.about, b.about)
    return cosine >= _LEAST_LIKENESS.get(a.kind, _USUAL_LEAST_LIKENESS) and (len(shared) > 1 or a.about == b.about)


def _fit(a: Fact, b: Fact) -> bool:
    if a.kind is FactKind.VERSION:
        return versions_fit(a.value, b.value)
    if a.kind is FactKind.BAN:
        return not breaks_a_ban(a.value, b.value)
    if a.kind is FactKind.DEFAULT:
        return a.value.endswith(f":{b.value}") or b.value.endswith(f":{a.value}")  # an address, and its port alone
    return a.kind is FactKind.PATH and paths_fit(a.value, b.value)
