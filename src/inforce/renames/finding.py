"""Recognise a ruling that something has a new name.

Code proposes pairs of names, and a fine-tuned model says whether the text renames either to the other.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from statistics import fmean

from inforce import models
from inforce.core.documents import LONGEST_QUOTE, Passage
from inforce.models import catalogue
from inforce.renames.candidates import NamePair, can_rule, candidates
from inforce.renames.mentions import NameMention
from inforce.renames.plain_forms import is_plain, quoted_form
from inforce.second_opinion import assist
from inforce.text import sentences
from inforce.text.retired_names.forms import key_of

ADAPTER = catalogue.Adapter("renames", catalogue.ENTAILER)
_LEAST_CHANCE = 0.7


class Direction(IntEnum):
    """The adapter's classes."""

    NONE = 0
    FORWARD = 1  # the name that is written first is the old one
    BACKWARD = 2


@dataclass(frozen=True, slots=True, kw_only=True)
class FoundRename:
    first: int
    last: int
    old: str
    new: str
    quote: str


@dataclass(frozen=True, slots=True)
class _Scored:
    candidate: NamePair
    old: NameMention
    new: NameMention
    chance: float


def renames_in(text: str) -> list[FoundRename]:
    whole = " ".join(text.split())
    parts = [whole] if quoted_form(whole) else sentences.split(text)
    return find_renames([Passage(quote=sentence, line=1) for sentence in parts])


def find_renames(passages: Sequence[Passage]) -> list[FoundRename]:
    """In the order written, and one for each old name."""
    quoted = {
        index: FoundRename(first=index, last=index, old=names[0], new=names[1], quote=passage.quote)
        for index, passage in enumerate(passages)
        if (names := quoted_form(passage.quote)) and can_rule(passage)
    }
    proposed = [each for each in candidates(passages) if quoted.keys().isdisjoint(range(each.first, each.last + 1))]
    settled = {key_of(rename.old) for rename in quoted.values()}
    read = [_found(each, passages) for each in _best(_scored(proposed, passages))]
    read = [rename for rename in read if key_of(rename.old) not in settled and len(rename.quote) <= LONGEST_QUOTE]
    vetoed = assist.vetoed_renames([(_with_introduction(rename, passages), rename.old, rename.new) for rename in read])
    upheld = [rename for index, rename in enumerate(read) if index not in vetoed]
    return sorted([*quoted.values(), *upheld], key=lambda rename: rename.first)


def model_input(candidate: NamePair) -> tuple[str, str]:
    return candidate.text, f"{candidate.one.name} is renamed {candidate.other.name}"


def _scored(proposed: list[NamePair], passages: Sequence[Passage]) -> list[_Scored]:
    """Each pair with its chance. A plain form is certain with or without the model, which is not loaded for it."""
    plain = [_Scored(each, each.one, each.other, 1) for each in proposed if is_plain(each, passages[each.first])]
    settled = {each.candidate.first for each in plain}
    return plain + _by_model([each for each in proposed if settled.isdisjoint((each.first, each.last))])


def _by_model(proposed: list[NamePair]) -> list[_Scored]:
    model = models.tuned(ADAPTER) if proposed else None
    if model is None:
        return []
    chances = model.chances([model_input(each) for each in proposed])
    rows = list(zip(proposed, chances, strict=True))
    forward = [_Scored(each, each.one, each.other, float(row[Direction.FORWARD])) for each, row in rows]
    backward = [_Scored(each, each.other, each.one, float(row[Direction.BACKWARD])) for each, row in rows]
    return [*_by_table(forward), *_by_table(backward)]


def _by_table(scored: list[_Scored]) -> list[_Scored]:
    """The pairs, with each row's chance averaged with its table's mean: a table's rows say one kind of thing."""
    chances = defaultdict(list)
    for each in scored:
        chances[each.candidate.table].append(each.chance)
    means = {table: fmean(rows) for table, rows in chances.items() if table}
    return [replace(each, chance=(each.chance + means.get(each.candidate.table, each.chance)) / 2) for each in scored]


def _best(scored: list[_Scored]) -> list[_Scored]:
    """The likeliest readings that can all be true."""
    kept: list[_Scored] = []
    for each in sorted((each for each in scored if each.chance >= _LEAST_CHANCE), key=lambda each: -each.chance):
        if not any(_are_rivals(each, other) for other in kept):
            kept.append(each)
    return sorted(kept, key=lambda each: (each.candidate.first, each.old.start))


def _are_rivals(a: _Scored, b: _Scored) -> bool:
    """Whether they retire one name, or read the same words in two ways."""
    if key_of(a.old.name) == key_of(b.old.name):
        return True
    return any(
        at == other_at and name.start < other.end and other.start < name.end
        for at, name in a.candidate.places
        for other_at, other in b.candidate.places
    )


def _found(scored: _Scored, passages: Sequence[Passage]) -> FoundRename:
    first, last = scored.candidate.first, scored.candidate.last
    quote = " ".join(passage.quote for passage in passages[first : last + 1])
    return FoundRename(first=first, last=last, old=scored.old.name, new=scored.new.name, quote=quote)


def _with_introduction(rename: FoundRename, passages: Sequence[Passage]) -> str:
    opening = passages[rename.first]
    return "\n".join(filter(None, [*opening.headings[-1:], opening.lead, rename.quote]))
