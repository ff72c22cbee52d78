"""The adapter that says whether a text renames one name to another."""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from inforce.core.documents import Passage
from inforce.documents import reader
from inforce.renames.candidates import NamePair, candidates
from inforce.renames.finding import ADAPTER, Direction, find_renames, model_input
from training.documents import span_of
from training.fine_tuning import Example, train
from training.repositories import LABELS, read_file, text_of

_WRITTEN = Path(__file__).parents[1] / "tests" / "renames" / "rename_rulings.txt"
_HELD_OUT_EVERY = 8  # of the written cases; tests/renames reads the same ones
_EPOCHS = 5
_MARKED_TERM = re.compile(r"(?:<<|{{)([A-Z][a-z]+ [A-Z][a-z]+)(?:>>|}})")
_HEADINGS = ("Decision", "Overview", "Product", "Updates", "Naming", "Summary", "Context", "This week", "Conventions")

Names = tuple[str, str]


@dataclass(frozen=True)
class Case:
    passages: tuple[Passage, ...]
    renames: dict[int, set[Names]]  # old and new, by the index of each labelled passage
    held_out: bool = False


def rebuild() -> None:
    real = _groups(case for case in _real() if not case.held_out)
    lines = [line for number, line in enumerate(_lines()) if number % _HELD_OUT_EVERY]
    epochs = []
    for number in range(_EPOCHS):
        chance = random.Random(number)
        written = _groups(_written(line) for line in _varied(lines, chance))
        epochs.append([example for group in [*written, *real] for example in _drawn(group, chance)])
    train(ADAPTER, epochs, len(Direction), rate=1e-3)


def figures() -> dict[str, float]:
    measured = {}
    written = [_written(line) for line in _lines()[::_HELD_OUT_EVERY]]
    for name, cases in (("written", written), ("real", [case for case in _real() if case.held_out])):
        right = offered = wanted = 0
        for case in cases:
            true = set().union(*case.renames.values())
            found = find_renames(case.passages)
            judged = {
                (each.old, each.new) for each in found if each.first in case.renames or (each.old, each.new) in true
            }
            right, offered, wanted = right + len(judged & true), offered + len(judged), wanted + len(true)
        measured |= {f"{name}_recall": right / wanted, f"{name}_precision": right / offered}
    return measured


def _lines() -> list[str]:
    return [line for line in _WRITTEN.read_text(encoding="utf-8").splitlines() if not line.startswith("# ")]


def _varied(lines: list[str], chance: random.Random) -> Iterator[str]:
    """With other names, so that none is learnt by heart, and now and then under a heading, as real text is."""
    names = sorted({name for line in lines for name in _MARKED_TERM.findall(line)})
    for line in lines:
        varied = line
        for name in _MARKED_TERM.findall(line):
            varied = varied.replace(name, chance.choice(names))
        is_headed = "##" not in line and chance.random() < 1 / 3
        yield f"# Notes\n\n## {chance.choice(_HEADINGS)}\n\n{varied}" if is_headed else varied


def _written(line: str) -> Case:
    text = re.sub("<<|>>|{{|}}", "", line).replace("\\n", "\n")
    names = set(zip(re.findall("<<(.*?)>>", line), re.findall("{{(.*?)}}", line), strict=True))
    passages = reader.read(text.encode(), "ruling.md").passages
    return Case(passages, dict.fromkeys(range(len(passages)), names))


def _real() -> Iterator[Case]:
    for row in map(json.loads, (LABELS / "renames" / "documents.jsonl").read_bytes().splitlines()):
        data = read_file(row["repository"], row["commit"], row["path"])
        passages, text = reader.read(data, Path(row["path"]).name).passages, text_of(data)
        labels = {label["at"][0]: label["renames"] for label in row["passages"]}
        lines = {text.count("\n", 0, start) + 1 for start in labels}
        starts = {at: span_of(each.quote, each.line, text)[0] for at, each in enumerate(passages) if each.line in lines}
        renames = {
            at: {(" ".join(text[a:b].split()), " ".join(text[c:d].split())) for a, b, c, d in labels[start]}
            for at, start in starts.items()
            if start in labels
        }
        yield Case(passages, renames, row["held_out"])


def _groups(cases: Iterator[Case]) -> list[list[Example]]:
    """Each labelled sentence's candidates. A rename whose names were not proposed would teach the wrong thing."""
    groups = []
    for case in cases:
        labelled = [each for each in candidates(case.passages) if each.first in case.renames]
        pairs = {frozenset((each.one.name, each.other.name)) for each in labelled}
        for first, proposed in groupby(labelled, lambda each: each.first):
            names = case.renames[first]
            if not names or any(frozenset(pair) in pairs for pair in names):
                groups.append([Example((model_input(each),), (int(_direction(each, names)),)) for each in proposed])
    return groups


def _direction(candidate: NamePair, renames: set[Names]) -> Direction:
    if (candidate.one.name, candidate.other.name) in renames:
        return Direction.FORWARD
    return Direction.BACKWARD if (candidate.other.name, candidate.one.name) in renames else Direction.NONE


def _renames(group: list[Example]) -> list[Example]:
    return [example for example in group if example.labels != (Direction.NONE,)]


def _drawn(group: list[Example], chance: random.Random) -> list[Example]:
    """Its renames, and a few of its other pairs."""
    renames = _renames(group)
    others = [example for example in group if example not in renames]
    return renames + chance.sample(others, min(len(others), 2 if renames else 1))
