"""What the local models make of a pair."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from inforce.language.comparing.case import Case
from inforce.language.comparing.difference import Point
from inforce.language.comparing.evidence import Evidence
from inforce.language.comparing.subjects import Side
from inforce.language.reading.words import Part, Span, Word
from inforce.models.network import Floats
from inforce.models.tasks import Embedder, Entailer

PROBE = Path(__file__).with_name("probe.npy")
_CONTRADICTION, _ENTAILMENT, _NEITHER, _STATES = 0, 1, 2, slice(3, None)


def from_embeddings(case: Case, embedder: Embedder) -> Evidence:
    a, b = case.a, case.b
    ours, theirs = _equalised(case)
    gaps = [[1 - _nearness(word, other, embedder) for word in side.content] for side, other in ((a, b), (b, a))]
    widest = sorted(max(side, default=0.0) for side in gaps)
    found = {
        "likeness": 4 * (float(_vector(ours, embedder) @ _vector(theirs, embedder)) - 0.75),
        "lesser gap": widest[0],
        "greater gap": widest[1],
    }
    for side, other, gap in ((a, b, gaps[0]), (b, a, gaps[1])):
        if side.limits and not other.nouns and not other.reading.universal:
            found["gap of the limit"] = max(gap, default=1.0)
    return found


def from_entailment(case: Case, entailer: Entailer) -> Evidence:
    """Sentences on one setting contradict each other as written, and say the same once their values are made equal."""
    found = {"probe": float(states(case, entailer) @ _probe()[:-1] + _probe()[-1])}
    for name, sentences in (("as written", _as_written(case)), ("once equal", _equalised(case))):
        rows = _inspected(*sentences, entailer)
        for relation, column in (("contradiction", _CONTRADICTION), ("entailment", _ENTAILMENT)):
            less, more = sorted(float(odds) / 4 for odds in rows[:, column] - rows[:, _NEITHER])
            found |= {f"{name}, lesser {relation}": less, f"{name}, greater {relation}": more}
    return found


def states(case: Case, entailer: Entailer) -> Floats:
    """The model's middle layers know more than its three answers do. The probe is one fitted weight for each."""
    rows = [_inspected(*sentences, entailer) for sentences in (_as_written(case), _equalised(case))]
    return np.concatenate([both_ways[:, _STATES].sum(axis=0) for both_ways in rows])


def contradict(case: Case, entailer: Entailer) -> bool:
    return bool((_inspected(*_as_written(case), entailer)[:, :3].argmax(axis=1) == _CONTRADICTION).all())


def one_entails_the_other(case: Case, entailer: Entailer) -> bool:
    answers = _inspected(*_equalised(case), entailer)[:, :3].argmax(axis=1)
    return _ENTAILMENT in answers and _CONTRADICTION not in answers


def has_own_name(side: Side, embedder: Embedder) -> bool:
    """A capital shows nothing on the first word of a sentence, but a word that the model never saw is a name."""
    first = [word for word in side.nouns if word.opens]
    return bool(side.names) or any(not embedder.knows(word.text.removesuffix("s")) for word in first)


def _as_written(case: Case) -> tuple[str, str]:
    return _sentence(case.a.reading.text), _sentence(case.b.reading.text)


def _equalised(case: Case) -> tuple[str, str]:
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


def _nearness(word: Word, other: Side, embedder: Embedder) -> float:
    others = [each for each in other.reading.words if each.part not in (Part.GRAMMAR, Part.QUANTITY)]
    vector = _vector(word.text, embedder)
    return max((float(vector @ _vector(each.text, embedder)) for each in others), default=0.0)


@lru_cache(maxsize=10_000)
def _vector(text: str, embedder: Embedder) -> Floats:
    vector: Floats = embedder.embed([text])[0]
    return vector


@lru_cache(maxsize=1000)
def _inspected(ours: str, theirs: str, entailer: Entailer) -> Floats:
    return entailer.inspect([(ours, theirs), (theirs, ours)])


@cache
def _probe() -> Floats:
    weights: Floats = np.load(PROBE)
    return weights
