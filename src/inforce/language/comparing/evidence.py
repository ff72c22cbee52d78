"""The named measures from which the odds of a conflict are worked out."""

import math
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import TYPE_CHECKING

from inforce.language.comparing.case import Case
from inforce.language.comparing.difference import Point
from inforce.language.comparing.subjects import Side, contrast
from inforce.language.reading.words import Part, Span, Word

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from inforce.language.models.tasks import Embedder, Entailer

Evidence = dict[str, float]


def from_words(case: Case) -> Evidence:
    a, b = case.a, case.b
    few, many = sorted((a, b), key=lambda side: (len(side.nouns), len(side.content), len(side.own)))
    shared = min(len({word.key for word in side.shared if word.part is Part.CONTENT}) for side in (a, b))
    covered = sorted(_coverage(side) for side in (a, b))
    parallel = SequenceMatcher(None, a.frame, b.frame, autojunk=False).ratio()
    found: Evidence = dict.fromkeys(case.difference.doubts | case.difference.signs, 1.0)
    found |= {
        "base": 1.0,
        "doubts": len(case.difference.doubts),
        "nothing shared": shared == 0,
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
        "other aspects": a.reading.aspects != b.reading.aspects,
        f"scope {'same' if case.scopes[0] == case.scopes[1] else 'differs'}": bool(case.scopes[0] or case.scopes[1]),
    }
    if contrasting := contrast(a, b):
        found[f"contrast {contrasting[0]}"] = 1.0
    for side, other in ((a, b), (b, a)):
        found |= _narrowing(side, other)
    return found


def from_embeddings(case: Case, embedder: "Embedder") -> Evidence:
    a, b = case.a, case.b
    ours, theirs = equalised(case)
    gaps = [[1 - _nearness(word, other, embedder) for word in side.content] for side, other in ((a, b), (b, a))]
    widest = sorted(max(side, default=0.0) for side in gaps)
    summed = sorted(min(sum(side), 3.0) / 2 for side in gaps)
    coined = [any(not embedder.knows(word.text) and word.text.isalpha() for word in side.content) for side in (a, b)]
    found = {
        "likeness": 4 * (float(_vector(ours, embedder) @ _vector(theirs, embedder)) - 0.75),
        "lesser gap": widest[0],
        "greater gap": widest[1],
        "lesser gaps": summed[0],
        "greater gaps": summed[1],
        "coined words": sum(coined),
    }
    for side, other, gap in ((a, b, gaps[0]), (b, a, gaps[1])):
        if side.limits and not other.nouns and not other.reading.universal:
            found["gap of the limit"] = max(gap, default=1.0)
    return found


def from_entailment(case: Case, entailer: "Entailer") -> Evidence:
    """Asks whether the two say the same once their values are made equal, or else whether they contradict."""
    ours, theirs = equalised(case)
    rows = _judged(ours, theirs, entailer)
    contradiction, entailment = sorted(row[0] for row in rows), sorted(row[1] for row in rows)
    name = "once equal" if case.difference.point in (Point.AMOUNT, Point.CHOICE) else "as written"
    found = {
        f"{name}, both contradict": contradiction[0],
        f"{name}, one contradicts": contradiction[1],
        f"{name}, both entail": entailment[0],
        f"{name}, one entails": entailment[1],
    }
    for side, row in zip((case.a, case.b), rows, strict=True):
        if side.reading.universal:
            found[f"{name}, the universal entails"] = row[1]
    return found


def equalised(case: Case) -> tuple[str, str]:
    """Both sentences with the values of the first."""
    a, b = case.a.reading, case.b.reading
    swaps = [(y.span, x.span) for x, y in case.pairing.equal]
    if case.difference.point in (Point.AMOUNT, Point.CHOICE):
        swaps += zip(case.difference.theirs, case.difference.ours, strict=True)
    return _sentence(a.text), _sentence(_swapped(b.text, a.text, swaps))


def _swapped(text: str, source: str, swaps: Sequence[tuple[Span, Span]]) -> str:
    for (start, end), (first, last) in sorted(swaps, reverse=True):
        text = text[:start] + source[first:last] + text[end:]
    return text


def _sentence(text: str) -> str:
    text = text.replace("`", "").strip(" .,")
    return f"{text[:1].upper()}{text[1:]}."


def _coverage(side: Side) -> float:
    def weight(words: list[Word]) -> float:
        return sum(0.3 if word.part is not Part.CONTENT else 0.6 if word.verb else 1.0 for word in words)

    return weight(side.shared) / (weight(side.shared) + weight(side.own) or 1.0)


def _narrowing(side: Side, other: Side) -> Evidence:
    if not side.limits:
        return {}
    if other.reading.universal and not side.reading.defeasible:
        return {"narrows a universal": 1.0, "only narrows a universal": not other.nouns}
    found: Evidence = {f"narrows by {way}": 1.0 for way in side.limits}
    if not other.nouns:
        found |= {"only narrows": 1.0} | {f"only narrows by {way}": 1.0 for way in side.limits}
    if other.reading.defeasible and not side.reading.defeasible:
        found["narrows a default"] = 1.0
    return found


def _nearness(word: Word, other: Side, embedder: "Embedder") -> float:
    others = [each for each in other.reading.words if each.part not in (Part.GRAMMAR, Part.QUANTITY)]
    vector = _vector(word.text, embedder)
    return max((float(vector @ _vector(each.text, embedder)) for each in others), default=0.0)


@lru_cache(maxsize=20_000)
def _vector(text: str, embedder: "Embedder") -> "NDArray[np.float32]":
    vector: NDArray[np.float32] = embedder.embed([text])[0]
    return vector


@lru_cache(maxsize=20_000)
def _judged(ours: str, theirs: str, entailer: "Entailer") -> list[list[float]]:
    return [[float(share) for share in row] for row in entailer.judge([(ours, theirs), (theirs, ours)])]
