"""Can two statements both hold? Exact code answers where it can, and the pair model where it cannot."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from inforce.core.claims import Claim, Kind
from inforce.core.results import Comparison, Label
from inforce.language import pair_model, proofs
from inforce.language.compare_amounts import match_amounts
from inforce.language.english import is_english
from inforce.language.pair_model import Chances
from inforce.language.sentence import is_default, read
from inforce.text.parsed_sentence import Sentence


@dataclass(frozen=True, slots=True)
class Thresholds:
    """The model's chances above which a pair is a conflict, or a possible one."""

    conflict: float
    possible: float
    were_searched: bool = True  # most pairs that search brings together are unrelated


SIDE_BY_SIDE = Thresholds(conflict=0.86, possible=0.4, were_searched=False)  # for a pair that someone chose to compare
_SAME_ABOVE = 0.6
_LESS_IF_CODE_AGREES, _IF_CODE_PROVES, _FOR_AN_EDIT = 0.15, 0.25, 0.15
_OPPOSING_PREFIX = re.compile(r"^(?:un|non|dis|en|in|ex)(?=.{3})")


def compare(a: str, b: str) -> Comparison:
    """Whether two statements conflict, say the same or can both hold, and why. Their order does not matter."""
    return compare_claims(Claim(id="a", quote=a, statement=a), Claim(id="b", quote=b, statement=b))


def compare_claims(a: Claim, b: Claim) -> Comparison:
    """Like ``compare``, but titles, headings and the scope of each source count too."""
    return compare_all([(a, b)], [SIDE_BY_SIDE])[0]


def compare_all(pairs: Sequence[tuple[Claim, Claim]], thresholds: Sequence[Thresholds]) -> list[Comparison]:
    """One result for each pair, by its own thresholds. The model reads, side by side, those that code leaves open."""
    ordered = [pair_model.in_order(*pair) for pair in pairs]
    settled = [_settled_by_code(*pair) for pair in ordered]
    left_open = [at for at, found in enumerate(settled) if found is None]
    needed = [thresholds[at].conflict - _LESS_IF_CODE_AGREES for at in left_open]
    chances = pair_model.chances([ordered[at] for at in left_open], needed)
    if chances is None:
        judged = (_without_model(*ordered[at]) for at in left_open)
    else:
        judged = (_by_model(*ordered[at], its, thresholds[at]) for at, its in zip(left_open, chances, strict=True))
    return [found or next(judged) for found in settled]


def answers_differ(a: str, b: str) -> bool | None:
    """Given that both answer one question, whether they give different answers. None if code cannot tell."""
    ours, theirs = read(a), read(b)
    amounts = match_amounts(ours, theirs)
    if amounts.exclusive or amounts.fitting:
        return bool(amounts.exclusive)
    one, other = set(ours.subject), set(theirs.subject)
    if ours.negated != theirs.negated:
        return True if one == other else None
    if one != other and _unprefixed(one) == _unprefixed(other):
        return True
    return False if amounts.equal or one <= other or other <= one else None


def _unprefixed(terms: set[str]) -> set[str]:
    return {_OPPOSING_PREFIX.sub("", term) for term in terms}


def _settled_by_code(a: Claim, b: Claim) -> Comparison | None:
    if a.kind is b.kind is Kind.RENAME:
        return _compare_renames(a, b)
    if not all(proofs.sentence_in(claim).subject for claim in (a, b)):
        return Comparison(Label.COMPATIBLE, "one of them names no subject")
    if not (is_english(a.statement) and is_english(b.statement)):
        return Comparison(Label.COMPATIBLE, "they were not compared, since only English is")
    # Like words under the headings of two pages may have two subjects, which only the model can see.
    between_pages = a.path is not None and b.path is not None
    return proofs.proof_of_harmony(a, b) or (None if between_pages else proofs.proof_of_conflict(a, b))


def _without_model(a: Claim, b: Claim) -> Comparison:
    return proofs.proof_of_conflict(a, b) or Comparison(Label.COMPATIBLE, "with no model, no clash can be shown")


def _by_model(a: Claim, b: Claim, chances: Chances, thresholds: Thresholds) -> Comparison:
    ours, theirs = proofs.sentence_in(a), proofs.sentence_in(b)
    if thresholds.were_searched:
        chances = pair_model.discounted(chances, a, b)
    needed = thresholds.conflict
    if proofs.proof_of_conflict(a, b):
        needed = _IF_CODE_PROVES
    elif not thresholds.were_searched and proofs.looks_like_an_edit(ours, theirs):
        needed = _FOR_AN_EDIT
    elif proofs.looks_like_a_clash(ours, theirs):
        needed -= _LESS_IF_CODE_AGREES
    if chances.conflict >= min(needed, thresholds.possible):
        return _clash(ours, theirs, chances.conflict, needed)
    amounts = match_amounts(ours, theirs)
    if chances.same >= _SAME_ABOVE and not amounts.exclusive:
        return proofs.sameness(amounts)
    if amounts.exclusive and (_narrows(ours, theirs) or _narrows(theirs, ours)):
        return Comparison(Label.EXCEPTION, "one is the default, and the other an exception to it")
    return Comparison(Label.COMPATIBLE, f"both can hold: the local model puts a clash at {chances.conflict:.0%}")


def _clash(ours: Sentence, theirs: Sentence, chance: float, needed: float) -> Comparison:
    """A conflict, or else a possible one with what leaves it in doubt."""
    doubt = ""
    if chance < needed:
        doubt = f", short of the {needed:.0%} that a conflict needs"
    elif proofs.looks_like_siblings(ours, theirs):
        doubt = ", but they may be two settings"
    elif proofs.looks_like_a_range(ours, theirs):
        doubt = ", but they may be the ends of one range"
    reason = f"{proofs.difference(ours, theirs)} (the local model puts a clash at {chance:.0%}{doubt})"
    return Comparison(Label.POSSIBLE if doubt else Label.CONFLICT, reason)


def _narrows(narrow: Sentence, wide: Sentence) -> bool:
    shared = set(narrow.subject) & set(wide.subject)
    return is_default(wide) and not is_default(narrow) and len(narrow.subject) > len(shared) >= len(wide.subject) / 2


def _compare_renames(a: Claim, b: Claim) -> Comparison:
    if not (a.old and b.old and a.new and b.new) or a.old.casefold() != b.old.casefold():
        return Comparison(Label.COMPATIBLE, "they do not rename the same thing")
    if a.new.casefold() == b.new.casefold():
        return Comparison(Label.SAME, f'both rename "{a.old}" to "{a.new}"')
    return Comparison(Label.CONFLICT, f'one renames "{a.old}" to "{a.new}", and the other to "{b.new}"')
