"""From stored pairs of claims to clashes between wordings.

A claim is compared with only a few copies of each wording, so that pairs grow in step with the copies. A clash
brings in the others.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from inforce.core.claims import Claim
from inforce.core.copies import CopyKey, copy_key
from inforce.core.event_bodies import Pair

COMPARED_COPIES = 3  # of one wording, for each claim that disagrees with it


@dataclass(frozen=True, slots=True)
class Clash:
    """Every claim of one side disagrees with every claim of the other."""

    one: list[Claim]
    other: list[Claim]
    stored: list[Pair]

    @property
    def claims(self) -> list[Claim]:
        return [*self.one, *self.other]

    def among(self, counts: Callable[[Claim], bool]) -> "Clash | None":
        """What is left with only the claims that count, if both sides still have one."""
        one, other = list(filter(counts, self.one)), list(filter(counts, self.other))
        return Clash(one, other, self.stored) if one and other else None

    def pairs(self) -> list[Pair]:
        """At least one pair for each claim: those that were stored, and a like one for each other copy."""
        ids = {claim.id for claim in self.claims}
        pairs = [pair for pair in self.stored if pair.a in ids and pair.b in ids]
        paired = set(paired_ids(pairs))
        for side, rival in ((self.one, self.other[0]), (self.other, self.one[0])):
            for claim in side:
                if claim.id not in paired:
                    first, second = sorted((claim.id, rival.id))
                    pairs.append(replace(self.stored[0], a=first, b=second))
                    paired.update((first, second))
        return pairs


def paired_ids(pairs: Iterable[Pair]) -> list[str]:
    """The id of each claim in the pairs, once."""
    return list(dict.fromkeys(claim for pair in pairs for claim in (pair.a, pair.b)))


def clashes_of(pairs: Iterable[Pair], claims: Mapping[str, Claim]) -> Iterator[Clash]:
    """``claims`` has the claims of the pairs and their copies, in any state."""
    keys = {claim.id: copy_key(claim) for claim in claims.values()}
    copies = defaultdict(list)
    for claim in claims.values():
        copies[keys[claim.id]].append(claim)
    between: dict[frozenset[CopyKey], list[Pair]] = defaultdict(list)
    for pair in pairs:
        if pair.a in keys and pair.b in keys and keys[pair.a] != keys[pair.b]:
            between[frozenset((keys[pair.a], keys[pair.b]))].append(pair)
    for stored in between.values():
        paired = set(paired_ids(stored))
        one, other = (_side(copies[keys[claim]], paired) for claim in (stored[0].a, stored[0].b))
        yield Clash(one, other, stored)


def _side(copies: list[Claim], paired: set[str]) -> list[Claim]:
    """The copies that are in the clash.

    One under other headings may have been compared and found harmless, unless there were too many to compare.
    """
    compared = [claim for claim in copies if claim.id in paired]
    kinds, outlines = {claim.kind for claim in compared}, set(map(_outline, compared))
    of_same_kind = [claim for claim in copies if claim.kind in kinds]
    if len(compared) >= COMPARED_COPIES:
        return of_same_kind
    return [claim for claim in of_same_kind if _outline(claim) in outlines]


def _outline(claim: Claim) -> tuple[str, ...]:
    """The title and the headings above the claim."""
    return claim.source.title if claim.source else "", *claim.headings
