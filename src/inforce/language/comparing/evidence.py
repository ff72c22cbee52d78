"""What the words alone say about the odds of a conflict, as named measures."""

import math
from difflib import SequenceMatcher

from inforce.language.comparing.case import Case
from inforce.language.comparing.subjects import Side, contrast
from inforce.language.reading.words import Part, Word

Evidence = dict[str, float]


def from_words(case: Case) -> Evidence:
    a, b = case.a, case.b
    few, many = sorted((a, b), key=lambda side: (len(side.nouns), len(side.content), len(side.own)))
    shared = min(len({word.key for word in side.subject if word.part is Part.CONTENT}) for side in (a, b))
    covered = sorted(_coverage(side) for side in (a, b))
    parallel = SequenceMatcher(None, a.frame, b.frame, autojunk=False).ratio()
    found: Evidence = dict.fromkeys(case.difference.doubts | case.difference.signs, 1.0)
    found |= {
        "base": 1.0,
        "doubts": len(case.difference.doubts),
        "nothing shared": shared == 0,
        "only names shared": shared > 0
        and all(x.name or x.opens for x in a.subject if x.part is Part.CONTENT)
        and any(x.name for x in (*a.subject, *b.subject)),
        "words shared": math.log1p(shared),
        "least covered": 2 * covered[0],
        "most covered": 2 * covered[1],
        "one has own nouns": bool(many.nouns),
        "both have own nouns": bool(few.nouns),
        "fewer own nouns": math.log1p(len(few.nouns)),
        "more own nouns": math.log1p(len(many.nouns)),
        "own verbs": sum(len(side.content) > len(side.nouns) for side in (a, b)),
        "both have own attributes": all(len(side.own) > len(side.content) for side in (a, b)),
        "substitution": 2 * parallel * bool(few.own and many.content) / (1 + shared / 4),
        "insertion": 2 * parallel * bool(many.nouns and not few.own) / (1 + shared / 4),
        "one frame": parallel > 0.9 and bool(few.own),
        "both have own names": all("name" in side.limits for side in (a, b)),
        "both are limited": all(side.limits.keys() - {"subject"} for side in (a, b)),
        "both have own subjects": all(side.limits.keys() & {"subject", "modifier"} for side in (a, b)),
        "own amounts": sum(bool(side.own_amounts) for side in (a, b)),
        "values of own words": sum(map(_value_is_of_own_word, (a, b))),
        "each value of own word": all(map(_value_is_of_own_word, (a, b))),
        "length": math.log(min(len(a.reading.words), len(b.reading.words)) / 8),
        "long and loose": math.log1p(min(len(a.content), len(b.content))) * (1 - parallel),
        "other aspects": a.reading.aspects != b.reading.aspects,
        f"scope {'same' if case.scopes[0] == case.scopes[1] else 'differs'}": bool(case.scopes[0] or case.scopes[1]),
    }
    if contrasting := contrast(a, b):
        found[f"contrast {contrasting[0]}"] = 1.0
        found["terse contrast"] = contrasting[0] in ("before", "after") and shared < 3
    for side, other in ((a, b), (b, a)):
        found |= _narrowing(side, other)
    return found


def _value_is_of_own_word(side: Side) -> bool:
    """The word that the value most likely belongs to is one that the other sentence lacks."""
    before = [word for word in side.words if word.part is Part.CONTENT and side.value and word.end <= side.value[0][0]]
    return bool(before) and before[-1] in side.content


def _coverage(side: Side) -> float:
    def weight(words: list[Word]) -> float:
        return sum(0.3 if word.part is not Part.CONTENT else 0.6 if word.verb else 1.0 for word in words)

    return weight(side.subject) / (weight(side.subject) + weight(side.own) or 1.0)


def _narrowing(side: Side, other: Side) -> Evidence:
    if not side.limits:
        return {}
    if other.reading.universal and not other.nouns and not side.reading.defeasible:
        swept = [word.key for word in other.words if word.nominal][:1]
        within = all(place != "after" for place, _ in side.slots) and ("before", *swept) in side.slots
        return {
            "narrows a universal": 1.0,
            "names one of them all": within,
            "only narrows a universal": not other.content,
        }
    found: Evidence = {f"narrows by {way}": 1.0 for way in side.limits}
    if not other.nouns:
        found |= {"only narrows": 1.0} | {f"only narrows by {way}": 1.0 for way in side.limits}
    if other.reading.defeasible and not side.reading.defeasible:
        found["narrows a default"] = 1.0
    return found
