"""Fit the weights with which the words around two names vote on a rename, and cross-validate them.

python -m scripts.fit_renames
"""

import json
import re
from collections import Counter
from pathlib import Path

import numpy as np

from inforce.documents.reader import read
from inforce.renames.ballots import ballots
from inforce.renames.reading import Reading
from inforce.renames.vote import WEIGHTS, features

CASES = Path(__file__).parents[1] / "tests" / "language" / "rename_rulings.txt"
SHRINKAGE = 1.0
FOLDS = 5
FORWARD, BACKWARD, NEITHER = range(3)


def examples():
    """The features of each direction, and which is right."""
    for line in CASES.read_text(encoding="utf-8").splitlines():
        if line.startswith("# "):
            continue
        names = [match[1] for mark in ("<<(.*?)>>", "{{(.*?)}}") if (match := re.search(mark, line))]
        text = re.sub("<<|>>|{{|}}", "", line).replace("\\n", "\n")
        passages = read(text.encode(), "ruling.md").passages
        for pair, words, _ in ballots([Reading(*each) for each in enumerate(passages)]):
            written = [pair.first.mention.name, pair.last.mention.name]
            if not names or sorted(names) == sorted(written):
                label = NEITHER if not names else FORWARD if names == written else BACKWARD
                yield (features(pair.first, pair.last, words), features(pair.last, pair.first, words)), label


def chances(rows, weights):
    odds = np.hstack([np.exp(rows @ weights), np.ones((len(rows), 1))])
    return odds / odds.sum(axis=1, keepdims=True)


def fitted(rows, labels, is_cue):
    """The cues were written for these cases, so each is also shown without them: the vote is for when they fail."""
    rows, truth = np.concatenate([rows, rows * ~is_cue]), np.eye(3)[np.tile(labels, 2)]
    flat = rows.reshape(-1, rows.shape[2])
    weights = step = np.zeros(rows.shape[2], dtype=np.float32)
    for _ in range(300):
        errors = (chances(rows, weights) - truth)[:, :NEITHER].astype(np.float32)
        step = 0.9 * step - (errors.ravel() @ flat + SHRINKAGE * weights) / len(rows)
        weights = weights + step
    return weights


def main():
    shown, labels = zip(*examples(), strict=True)
    counts = Counter(feature for forward, backward in shown for feature in forward | backward)
    names = sorted(name for name, count in counts.items() if count > 2)
    rows = np.array([[[name in own for name in names] for own in both] for both in shown], dtype=np.float32)
    labels, is_cue = np.array(labels), np.array([" cue for " in name for name in names])
    guesses = np.zeros_like(labels)
    for fold in range(FOLDS):
        held = np.arange(len(labels)) % FOLDS == fold
        guesses[held] = chances(rows[held] * ~is_cue, fitted(rows[~held], labels[~held], is_cue)).argmax(axis=1)
    for kind, cases in (("rulings", labels != NEITHER), ("near-misses", labels == NEITHER)):
        print(f"{kind}, with no cues or vetoes: {(guesses == labels)[cases].sum()} of {cases.sum()} right")
    weights = zip(names, fitted(rows, labels, is_cue).tolist(), strict=True)
    kept = {name: round(weight, 2) for name, weight in weights if abs(weight) >= 0.03}
    WEIGHTS.write_text(json.dumps(kept, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
