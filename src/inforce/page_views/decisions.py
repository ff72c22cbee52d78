"""One screen of the register: a few decisions from each of a few groups, and what there is to filter by."""

from dataclasses import dataclass
from datetime import date

from inforce.ledger.checkout import Checkout
from inforce.register.entries import Grouping, RegisterEntry, RegisterFilter, RegisterGroup, admits, entries, grouped
from inforce.register.excerpts import Excerpt, found_in

_LEAST_OF_EACH_GROUP = 5


@dataclass(frozen=True, slots=True, kw_only=True)
class DecisionRow:
    excerpt: Excerpt
    copy_count: int
    since: date | None
    scope: str
    ruled_by: str
    is_enforced: bool


@dataclass(frozen=True, slots=True)
class ShownGroup:
    key: str
    title: str
    rows: list[DecisionRow]
    size: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Screen:
    groups: list[ShownGroup]
    total: int  # in force, whatever the filter
    matching: int
    next: int | None  # the `start` of the following screen
    scopes: list[str]
    rulers: list[str]


def screen(
    checkout: Checkout, wanted: RegisterFilter, grouping: Grouping, group: str | None, start: int, size: int
) -> Screen:
    """About ``size`` rows. ``start`` counts groups, or the rows of the one ``group`` that is asked for."""
    everything = entries(checkout.view(wanted.on))
    groups = grouped([entry for entry in everything if admits(wanted, entry)], grouping)
    groups = [each for each in groups if group in (None, each.key)]
    matching = sum(len(each.entries) for each in groups)
    if group is None:
        if matching <= size:
            rows_each, end = size, start + len(groups)
        else:
            rows_each = max(_LEAST_OF_EACH_GROUP, size // len(groups))
            end = start + max(1, size // rows_each)
        shown = [_shown(each, each.entries[:rows_each], wanted.text) for each in groups[start:end]]
        has_more = end < len(groups)
    else:
        end = start + size
        shown = [_shown(each, each.entries[start:end], wanted.text) for each in groups]
        has_more = end < matching
    return Screen(
        groups=shown,
        total=len(everything),
        matching=matching,
        next=end if has_more else None,
        scopes=sorted({entry.scope for entry in everything if entry.scope}),
        rulers=sorted({entry.ruling.actor for entry in everything if entry.ruling}),
    )


def _shown(group: RegisterGroup, rows: list[RegisterEntry], text: str) -> ShownGroup:
    return ShownGroup(group.key, group.title, [_row(entry, text) for entry in rows], len(group.entries))


def _row(entry: RegisterEntry, text: str) -> DecisionRow:
    return DecisionRow(
        excerpt=found_in(entry.claim, text),
        copy_count=len(entry.copies),
        since=entry.since,
        scope=entry.scope,
        ruled_by=entry.ruling.actor if entry.ruling else "",
        is_enforced=entry.is_enforced,
    )
