"""Reads the labelled turns beside this file, and scores capture on them."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from inforce.capture.finding import find_decisions

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Turn:
    role: str
    text: str
    decisions: list[list[str]]  # for each, the strings that its quote contains

    def decides(self, quote):
        return any(_fits(quote, strings) for strings in self.decisions)


def turns(name):
    found = []
    for line in (HERE / f"{name}_turns.txt").read_text("utf-8").splitlines()[1:]:
        text = line[2:].replace("\\n", "\n")
        decisions = [[marked] for marked in re.findall("⟦(.*?)⟧", text)]
        found.append(Turn("user" if line[0] == "u" else "assistant", re.sub("[⟦⟧]", "", text), decisions))
    return found


def shared_turns():
    lines = (HERE.parents[1] / "cases" / "capture.jsonl").read_text("utf-8").splitlines()
    return [Turn(case["role"], case["text"], case["decisions"]) for case in map(json.loads, lines)]


def recall_and_precision(cases):
    found, right = [], []
    for turn in cases:
        quotes = [wording.quote for wording in find_decisions(turn.text, turn.role, [])]
        found += [any(_fits(quote, strings) for quote in quotes) for strings in turn.decisions]
        right += map(turn.decides, quotes)
    return sum(found) / len(found), sum(right) / len(right)


def _fits(quote, strings):
    return all(string.lower() in quote.lower() for string in strings)
