"""Figures for findings that are a change of state. Each frame is a stored record, on cards that stay the same."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from inforce.bench.records import TrialRecord
from inforce.bench.suites.governance import POSITIONS


@dataclass
class FigureCard:
    title: str
    text: str
    labels: dict[str, list[int]] = field(default_factory=dict)  # each with the frames that show it
    governs: bool = False


@dataclass(frozen=True)
class Frame:
    name: str
    order: list[str]  # of the cards
    heading: str
    answer: str
    outcome: str = ""
    note: str = ""


@dataclass(frozen=True)
class Figure:
    name: str
    title: str
    question: str
    caption: str
    cards: dict[str, FigureCard]
    frames: list[Frame]


def figures(suite: str, records: Sequence[TrialRecord]) -> list[Figure]:
    makers = {"governance": (_dates, _position), "rename": (_verdict,), "conflict": (_hops,)}.get(suite, ())
    graded = [record for record in records if record.facts]
    return [figure for make in makers if (figure := make(graded))]


def _dates(records: Sequence[TrialRecord]) -> Figure | None:
    dated = [record for record in records if record.tags.get("rule") == "date"]
    undated = [record for record in records if record.tags["study"] == "undated"]
    inforce_alone = [*undated, *(record for record in dated if record.tags["arm"] == "inforce")]
    series = _series(dated, "arm", ("baseline", "dates")) or _series(inforce_alone, "study", ("undated", "main"))
    return _documents("dates", "The same cards gain their dates", ("Without dates", "With dates"), series)


def _position(records: Sequence[TrialRecord]) -> Figure | None:
    moved = [record for record in records if record.tags["study"] == "position"]
    by_arm = (_series([r for r in moved if r.tags["arm"] == a], "level", POSITIONS) for a in ("baseline", "inforce"))
    names = [position.capitalize() for position in POSITIONS]
    return _documents("position", "The governing card moves down the context", names, next(filter(None, by_arm), []))


def _series(records: Sequence[TrialRecord], tag: str, values: Sequence[str]) -> list[list[TrialRecord]]:
    """For each case that has them all, its records in the order of ``values``."""
    cases: dict[int, dict[str, TrialRecord]] = defaultdict(dict)
    for record in records:
        cases[record.case][record.tags[tag]] = record
    return [[case[value] for value in values] for case in cases.values() if case.keys() >= set(values)]


def _documents(name: str, title: str, steps: Sequence[str], series: list[list[TrialRecord]]) -> Figure | None:
    if not series:
        return None
    changed = [case for case in series if len({(r.outcome, r.detail["answer"] is None) for r in case}) > 1]
    shown = (changed or series)[0]
    frames = []
    cards: dict[str, FigureCard] = {}
    for number, (step, record) in enumerate(zip(steps, shown, strict=True)):
        for stored in record.detail["cards"]:
            governs = stored["id"] == shown[-1].detail["governing"]
            card = cards.setdefault(stored["id"], FigureCard(stored["title"], stored["text"], governs=governs))
            for label in stored["labels"].items():
                card.labels.setdefault(": ".join(label), []).append(number)
        frames.append(_answered(step, record))
    chosen = "the first case whose result changed" if changed else "the first case"
    caption = f"This is {chosen}; the result changed in {len(changed)} of {len(series)}. The marked card governs."
    question = f"Today is {shown[0].detail['today']}. {shown[0].detail['question']}"
    return Figure(name, title, question, caption, cards, frames)


def _answered(step: str, record: TrialRecord) -> Frame:
    detail, arm = record.detail, record.tags["arm"]
    heading = "inforce answered" if arm == "inforce" else f"The model answered ({arm})"
    answer = detail["answer"] or f"No answer: {detail.get('status', 'abstained')}."
    note = "Conflict reported." if detail["conflict"] else "No conflict reported."
    return Frame(step, [card["id"] for card in detail["cards"]], heading, answer, record.outcome, note)


def _verdict(records: Sequence[TrialRecord]) -> Figure | None:
    record = next((record for record in records if {"before", "notes"} <= record.detail.keys()), None)
    if record is None:
        return None
    detail = record.detail
    verdicts = {"canonical": "Rejected", "ruling": "Accepted"}
    cards = {
        role: FigureCard(
            title=note["path"],
            text=_line_naming(detail["old"], note["text"]),
            labels={verdicts[role]: [1]} if role in verdicts else {},
            governs=role == "ruling",
        )
        for role, note in detail["notes"].items()
    }
    frames = [
        _inforce_answered("Notes alone", list(cards), detail["before"]),
        _inforce_answered("With verdicts", list(cards), detail["answers"][0], record.outcome),
    ]
    caption = f"The first case: {detail['old']} became {detail['new']}. Every note not shown uses the old name."
    return Figure("verdict", "The same notes gain their verdicts", detail["question"], caption, cards, frames)


def _inforce_answered(step: str, order: list[str], answer: dict[str, Any], outcome: str = "") -> Frame:
    quote = answer["quote"] or f"No answer: {answer['status']}."
    note = f"Rule: {answer['rule']}." if answer["rule"] else ""
    return Frame(step, order, "inforce answered", quote, outcome, note)


def _line_naming(name: str, note: str) -> str:
    return next(line.removeprefix("- ") for line in note.splitlines() if name in line)


def _hops(records: Sequence[TrialRecord]) -> Figure | None:
    record = next((record for record in records if record.outcome == "held and delivered"), None)
    if record is None:
        return None
    detail = record.detail
    said = {
        "captured": ("The prompt hook queues the turn", detail["turns"][1]),
        "extracted": ("The worker finds the decision in it", detail["statements"][1]),
        "compared": ("It is compared with the claims on record", detail["reason"]),
        "held": ("A conflict opens", "Both claims are held until a person rules."),
        "delivered": ("On its next turn, session B is told", detail["told"][1]),
    }
    labels = {"Claim": [1, 2, 3, 4], "Held": [3, 4], "Told": [4]}
    cards = {
        "a": FigureCard("Session A", detail["turns"][0], labels | {"Claim": [0, 1, 2, 3, 4]}),
        "b": FigureCard("Session B", detail["turns"][1], labels),
    }
    frames = [
        Frame(hop.capitalize(), list(cards), *texts, note=f"{detail['hops'][hop]:.2f} s after session B decided.")
        for hop, texts in said.items()
    ]
    caption = "The first conflict that was held and delivered, with the time that each hop recorded."
    return Figure(
        "hops", "A conflict travels hop by hop", "Neither session knows of the other.", caption, cards, frames
    )
