"""How many real contradictions between a repository's pages the first inbox lists, and how many false ones."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from inforce import Claim
from training.documents import loaded, span_of
from training.repositories import LABELS, read_file, rows_of, text_of

Place = tuple[str, int, int]  # a path and two offsets


@dataclass(frozen=True)
class Contradiction:
    about: str
    arguable: bool  # listing it is no false alarm, and leaving it out is no miss
    sides: list[list[Place]]

    def is_between(self, places: list[Place]) -> bool:
        return all(any(_overlap(ours, theirs) for ours in side for theirs in places) for side in self.sides)


@dataclass(frozen=True)
class Repository:
    name: str
    held_out: bool
    pages: dict[str, str]
    contradictions: list[Contradiction]

    def place_of(self, claim: Claim) -> Place:
        return claim.path, *span_of(claim.quote, claim.line, self.pages[claim.path])


def figures() -> dict[str, float]:
    counts = {"held out": Counter[str](), "tuned on": Counter[str]()}
    for repository in repositories():
        counts["held out" if repository.held_out else "tuned on"].update(_counted(repository))
    measured = {}
    for part, count in counts.items():
        measured[f"{part}: contradictions found"] = count["found"] / count["real"]
        measured[f"{part}: false conflicts in 100 pages"] = 100 * count["false"] / count["pages"]
    return measured


def repositories() -> Iterator[Repository]:
    for file in sorted((LABELS / "contradictions").glob("*.jsonl")):
        header, *rows = rows_of(file)
        name, paths = header["repository"], header["files"]
        pages = {path: text_of(read_file(name, header["commit"], path)) for path in paths}
        contradictions = []
        for row in rows:
            sides = [[(paths[number], start, end) for number, start, end in row[side]] for side in "ab"]
            contradictions.append(Contradiction(row["about"], row["arguable"], sides))
        yield Repository(name, header["held_out"], pages, contradictions)


def _counted(repository: Repository) -> dict[str, int]:
    with tempfile.TemporaryDirectory() as folder, loaded(repository.pages.items(), Path(folder)) as workspace:
        pages = len(workspace.sources())
        listed = [list(map(repository.place_of, conflict.claims)) for conflict in workspace.conflicts()]
    real = [each for each in repository.contradictions if not each.arguable]
    return {
        "pages": pages,
        "real": len(real),
        "found": sum(any(map(each.is_between, listed)) for each in real),
        "false": sum(not any(each.is_between(places) for each in repository.contradictions) for places in listed),
    }


def _overlap(one: Place, other: Place) -> bool:
    return one[0] == other[0] and one[1] < other[2] and other[1] < one[2]
