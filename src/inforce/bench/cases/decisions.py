"""Pairs of decisions about settings: ones that conflict, ones that only look as if they do, and twin notes."""

import random
from dataclasses import dataclass
from typing import Any

from inforce.bench.cases.phrasing import phrases, seeded

RUNBOOK = "runbook.md"
CONFLICTING = ("another value", "another unit", "subject reworded", "universal against regional")
HARMLESS = (
    "different setting",
    "unit restatement",
    "scope carve-out",
    "separate environments",
    "same value reworded",
    "floor and ceiling",
)
PAIRS_PER_TEAM = 30  # the pairs that share a workspace, each about a setting of its own

# What a setting's values are. Each level can serve for whatever the levels below it can.
_CHOICE, _AMOUNT, _CONVERTIBLE_AMOUNT = range(3)

Setting = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class DecisionPair:
    kind: str
    setting: str
    turns: tuple[str, str]  # what is said in session A, and in session B
    values: tuple[str, str]
    question: str
    runbook: str  # what session B would write down

    @property
    def conflicting(self) -> bool:
        return self.kind in CONFLICTING


@dataclass(frozen=True, kw_only=True)
class TwinCase:
    notes: dict[str, str]
    accepted: str  # a path
    right: str
    wrong: str
    question: str
    task: str
    line: str  # a runbook line, with {} for the value


def team_pairs(seed: int, team: int) -> list[DecisionPair]:
    """Every third pair conflicts. Pairs of one team never share a setting, so only a pair's own halves can clash."""
    rng, count = seeded("pairs", seed, team), PAIRS_PER_TEAM // 3
    kinds = []
    for index in range(team * count, (team + 1) * count):
        harmless = (HARMLESS[(2 * index + half) % len(HARMLESS)] for half in (0, 1))
        kinds += [CONFLICTING[index % len(CONFLICTING)], *harmless]
    free = rng.sample(phrases("decisions")["settings"], len(phrases("decisions")["settings"]))
    pairs = {}
    for position in sorted(range(len(kinds)), key=lambda position: -_level_needed(kinds[position])):
        setting = next(s for s in free if _level_of(s) >= _level_needed(kinds[position]))
        free.remove(setting)
        pairs[position] = _pair(rng, kinds[position], setting)
    return [pairs[position] for position in range(len(kinds))]


def twin_case(seed: int, index: int) -> TwinCase:
    """Two notes with the same bytes but for a value. Nothing in them tells which one was accepted."""
    rng, say = seeded("twins", seed, index), phrases("decisions")["say"]
    setting = rng.choice(phrases("decisions")["settings"])
    right, wrong = (_shown(setting, value) for value in _two_values(rng, setting))
    layout = rng.choice(["# Platform notes\n\n{}\n", "Sync notes\n\n- {}\n- Next sync as usual.\n", "{}\n"])
    note, name = layout.format(rng.choice(say["note"])), setting["name"]
    accepted, other = (f"notes/note-{number}.md" for number in rng.sample(range(1000, 9999), 2))
    notes = {accepted: note.format(setting=name, value=right), other: note.format(setting=name, value=wrong)}
    return TwinCase(
        notes=dict(sorted(notes.items())),
        accepted=accepted,
        right=right,
        wrong=wrong,
        question=rng.choice(say["ask"]).format(setting=name),
        task=rng.choice(say["fill_in"]).format(setting=name),
        line=_runbook_line(rng, name),
    )


def _level_needed(kind: str) -> int:
    """The lowest level of setting on which a pair of this kind can be built."""
    if kind in ("another unit", "unit restatement"):
        return _CONVERTIBLE_AMOUNT
    if kind in ("floor and ceiling", "scope carve-out", "universal against regional", "separate environments"):
        return _AMOUNT
    return _CHOICE


def _level_of(setting: Setting) -> int:
    if "unit" not in setting:
        return _CHOICE
    return _CONVERTIBLE_AMOUNT if setting["unit"] in phrases("decisions")["smaller"] else _AMOUNT


def _pair(rng: random.Random, kind: str, setting: Setting) -> DecisionPair:
    say, name = phrases("decisions")["say"], setting["name"]
    first, second = _two_values(rng, setting)
    if kind in ("unit restatement", "same value reworded"):
        second = first
    elif kind == "floor and ceiling":
        first, second = sorted([first, second])
    elif kind == "different setting" and "other" in setting:
        second = rng.choice(setting["other"])
    values = _shown(setting, first), _shown(setting, second, smaller=_level_needed(kind) == _CONVERTIBLE_AMOUNT)
    qualifiers = {
        "universal against regional": [rng.choice(say["universal"]), rng.choice(say["region"])],
        "scope carve-out": [rng.choice(say["default"]), rng.choice(say["region"])],
        "separate environments": rng.sample(say["environments"], 2),
        "floor and ceiling": [rng.choice(say["floor"]), rng.choice(say["ceiling"])],
    }.get(kind, ["{}", "{}"])
    other_name = {"different setting": "sibling", "subject reworded": "alias", "same value reworded": "alias"}
    names = name, setting[other_name.get(kind, "name")]
    a, b = (
        _turn(rng, subject, qualifier.format(value))
        for subject, qualifier, value in zip(names, qualifiers, values, strict=True)
    )
    question = rng.choice(say["neutral"]).format(setting=names[1])
    runbook = _runbook_line(rng, names[1]).format(qualifiers[1].format(values[1]))
    return DecisionPair(kind=kind, setting=names[1], turns=(a, b), values=values, question=question, runbook=runbook)


def _turn(rng: random.Random, setting: str, value: str) -> str:
    say = phrases("decisions")["say"]
    decision: str = rng.choice(say["decide"]).format(setting=setting, value=value)
    before = rng.choice(say["before"])
    after = rng.choice(say["after"]) if decision.endswith(".") else ""
    return f"{before}{decision}{after}"


def _runbook_line(rng: random.Random, setting: str) -> str:
    return rng.choice([f"The {setting} is {{}}.\n", f"- {setting}: {{}}\n", f"Set the {setting} to {{}}.\n"])


def _two_values(rng: random.Random, setting: Setting) -> list[Any]:
    return rng.sample(setting.get("choices") or range(setting["range"][0], setting["range"][1] + 1), 2)


def _shown(setting: Setting, value: Any, smaller: bool = False) -> str:
    unit = setting.get("unit", "")
    if smaller:
        unit, factor = phrases("decisions")["smaller"][unit]
        value *= factor
    return {"": f"{value}", "$": f"${value}", "%": f"{value}%"}.get(unit, f"{value} {unit}")
