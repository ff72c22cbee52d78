"""Fit the weights with which capture tells a decision from other talk, and score them on turns they were not fitted on.

python -m scripts.fit_capture
"""

import json

import numpy as np

from inforce import models
from inforce.capture.classifier import WEIGHTS
from inforce.capture.features import features, has_substance
from inforce.capture.turn import passages
from inforce.capture.vetoes import open_to_capture
from inforce.text.markup import plain_text
from tests.capture.labelled import recall_and_precision, shared_turns, turns

SHRINKAGE = 0.7
STATE_LENGTH = 4.5  # of the scaled state vector, against 1 for each cue


def examples():
    for turn in turns("training"):
        said, by_agent = passages(turn.text), turn.role != "user"
        for at in open_to_capture(said, by_agent):
            if has_substance(said[at]):
                yield features(said, at, by_agent), plain_text(said[at].quote), turn.decides(said[at].quote)


def logistic_regression(rows, labels):
    """By Newton's method."""
    weights = np.zeros(rows.shape[1])
    for _ in range(12):
        chances = 1 / (1 + np.exp(-rows @ weights))
        curvature = (rows.T * (chances * (1 - chances))) @ rows + SHRINKAGE * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, rows.T @ (chances - labels) + SHRINKAGE * weights)
    return weights


def named(names, weights):
    return {name: round(weight, 2) for name, weight in zip(names, weights, strict=True) if abs(weight) >= 0.005}


def main():
    shown, texts, labels = zip(*examples(), strict=True)
    names = sorted(set().union(*shown))
    cues = np.array([[name in own for name in names] for own in shown], dtype=float)
    states = models.entailer().states(texts).astype(float)
    centre, scale = states.mean(axis=0), STATE_LENGTH / states.std(axis=0) / np.sqrt(states.shape[1])
    joint = logistic_regression(np.hstack([cues, (states - centre) * scale]), np.array(labels))
    of_cues, of_states = joint[: len(names)], (joint[len(names) :] * scale).round(4)
    of_cues[names.index("bias")] -= centre @ of_states
    weights = {
        "cues alone": named(names, logistic_regression(cues, np.array(labels))),
        "cues": named(names, of_cues),
        "states": of_states.tolist(),
    }
    WEIGHTS.write_text(json.dumps(weights) + "\n", encoding="utf-8")
    for name, cases in (("held out", turns("held_out")), ("tests/cases", shared_turns())):
        print("{}: recall {:.3f}, precision {:.3f}".format(name, *recall_and_precision(cases)))


if __name__ == "__main__":
    main()
