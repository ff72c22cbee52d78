"""Which pairs from documents deserve a closer look.

Pages on one topic share many words and disagree almost never, so there a difference must be plain to the rules.
"""

from inforce.language.comparing.case import Case
from inforce.language.comparing.difference import Point
from inforce.language.reading.gist import DENIAL, Gist, is_sentence

_SPELLED_OUT = 4  # shared words that leave little doubt of the subject
_UNCLEAR = frozenset(
    {
        "other kind",
        "far apart",
        "loose count",
        "several values differ",
        "floor and ceiling",
        "describes a noun",
        "uncertain name",
        "another pick",
    }
)


def overlap(a: Gist, b: Gist, one_page: bool) -> bool:
    """Cheap enough for every candidate."""
    if one_page:  # only a flagrant pair will count
        return set(a.words) == set(b.words)
    shared = len(set(a.words).intersection(b.words))
    fewer, more = sorted((len(a.words), len(b.words)))
    if shared + 2 >= more and 2 * shared >= fewer:
        return shared > 0 or not more
    if set(a.sorts).intersection(b.sorts) - {DENIAL}:
        return shared > 1 and 2 * shared >= fewer and (5 * shared >= more or shared >= max(3, fewer - 1))
    return (DENIAL in a.sorts) != (DENIAL in b.sorts) and shared > 1 and 1.7 * shared >= fewer and 3.5 * shared >= more


def is_plain(case: Case) -> bool:
    difference, a, b = case.difference, case.a, case.b
    if difference.doubts or difference.signs & _UNCLEAR or min(len(a.own_amounts), len(b.own_amounts)) > 0:
        return False
    shared = len(a.reading.keys & b.reading.keys)
    few, many = sorted(len(side.nouns) for side in (a, b))
    if difference.point is Point.AMOUNT:
        anchored = "no neighbour" not in difference.signs or (shared > 3 and few < 2)
        return anchored and few <= shared / 2 and many <= 3 * shared and len(a.own_amounts) + len(b.own_amounts) < 3
    if difference.point is Point.STANCE:
        conditional = "one is conditional" in difference.signs and any("opening" in side.limits for side in (a, b))
        return (
            (shared > 1 or not many)
            and few <= shared / 3
            and many <= 1.5 * shared
            and not conditional
            and a.reading.defeasible == b.reading.defeasible
        )
    if difference.point is Point.CHOICE and difference.signs & {"listed", "owner"}:
        return few <= shared / 3 and many <= shared
    return difference.point is Point.CHOICE and not many and bool(difference.signs & {"sole", "naming", "means"})


def is_retelling(case: Case) -> bool:
    """One gives another amount for a subject that the other spells out in full, whatever else that goes on to say."""
    difference, a, b = case.difference, case.a, case.b
    if difference.point is not Point.AMOUNT or difference.signs & _UNCLEAR or (a.own_amounts and b.own_amounts):
        return False
    shared, few = len(a.reading.keys & b.reading.keys), min(len(a.nouns), len(b.nouns))
    if shared < _SPELLED_OUT:
        return shared == _SPELLED_OUT - 1 and not (few or difference.doubts) and "same neighbour" in difference.signs
    return few <= shared / 5 and difference.doubts <= {"one denies"} and "no neighbour" not in difference.signs


def is_close(case: Case) -> bool:
    """One is all but the other in fewer words."""
    return len(case.a.reading.keys & case.b.reading.keys) >= _SPELLED_OUT and not (case.a.nouns and case.b.nouns)


def is_flagrant(case: Case, one_section: bool) -> bool:
    """One page that seems to say two things is nearly always listing cases."""
    a, b = case.a.reading, case.b.reading
    self_contained = all(map(is_sentence, (a, b))) and len(a.keys) > (1 if one_section else 2)
    return case.proven and case.difference.point is not Point.CHOICE and a.keys == b.keys and self_contained
