"""Which sources supersede or amend which, laid out from the oldest on the left."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from inforce.core.sources import Source
from inforce.ledger.checkout import Checkout


@dataclass(frozen=True, slots=True)
class Link:
    earlier: str
    later: str
    is_partial: bool  # the later one only amends it


@dataclass(frozen=True, slots=True)
class Node:
    source: Source
    column: int
    row: int


@dataclass(frozen=True, slots=True)
class Family:
    nodes: list[Node]
    links: list[Link]


@dataclass(frozen=True, slots=True)
class SourceMap:
    families: list[Family]  # the largest first
    unlinked: int


def source_map(checkout: Checkout) -> SourceMap:
    sources = checkout.view().sources
    links = [link for path in sorted(sources) for link in _links_from(sources[path]) if link.later in sources]
    families = sorted((_laid_out(its, sources) for its in _connected(links)), key=lambda family: -len(family.nodes))
    return SourceMap(families, len(sources) - sum(len(family.nodes) for family in families))


def _links_from(source: Source) -> Iterator[Link]:
    if source.superseded_by:
        yield Link(source.path, source.superseded_by, is_partial=False)
    yield from (Link(source.path, later, is_partial=True) for later in source.partly_superseded_by)


def _connected(links: Sequence[Link]) -> Iterator[list[Link]]:
    touching = defaultdict(list)
    for link in links:
        touching[link.earlier].append(link)
        touching[link.later].append(link)
    while touching:
        family: dict[Link, None] = {}
        waiting = [next(iter(touching))]
        while waiting:
            for link in touching.pop(waiting.pop(), ()):
                family[link] = None
                waiting += link.earlier, link.later
        yield list(family)


def _laid_out(links: list[Link], sources: Mapping[str, Source]) -> Family:
    """Each source goes to the right of all that it replaces. In a circle, the first by path goes first."""
    replaces: dict[str, list[str]] = {path: [] for link in links for path in (link.earlier, link.later)}
    for link in links:
        replaces[link.later].append(link.earlier)
    columns: dict[str, int] = {}
    while left := sorted(replaces.keys() - columns.keys()):
        ready = [path for path in left if columns.keys() >= set(replaces[path])]
        columns |= dict.fromkeys(ready or left[:1], max(columns.values(), default=-1) + 1)
    filled, nodes = Counter[int](), []
    for path, column in columns.items():
        nodes.append(Node(sources[path], column, filled[column]))
        filled[column] += 1
    return Family(nodes, links)
