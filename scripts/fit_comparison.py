"""Fits the weights with which ``compare`` judges the pairs that rules cannot prove.

    python scripts/fit_comparison.py

Reads the labelled pairs in tests/cases, rewrites weights.json and probe.npy, and prints cross-validated figures.
Run it after any change to the evidence, the word lists or the models.
"""

import json
import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from inforce import models
from inforce.language.comparing import evidence, judge, model_evidence, odds
from inforce.language.comparing.case import Case, examine
from inforce.language.comparing.difference import Point
from inforce.language.comparing.surroundings import Placed
from inforce.language.reading import read

CASES = Path(__file__).parents[1] / "tests" / "cases"
STAGES = ("words", "embeddings", "entailment")
FOLDS = 10
STRANGERS = 300
TEMPLATED = 300
PROBE_PENALTY = 1.5
PENALTY = {odds.ANY_POINT: 0.5, **dict.fromkeys(Point, 2.0)}  # a weight for one point must earn its place


@dataclass(frozen=True)
class Example:
    pair: dict[str, str]
    point: str = ""
    stages: tuple[evidence.Evidence, ...] = ()  # empty if rules settle it
    proven: bool = False
    doubtful: bool = False
    states: np.ndarray | None = None

    @property
    def conflict(self) -> bool:
        return self.pair["label"] == "conflict"


def labelled_pairs() -> list[dict[str, str]]:
    files = [CASES / "pairs.jsonl", CASES / "comparisons" / "fitted.jsonl"]
    return [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]


def strangers(pairs: list[dict[str, str]]) -> list[dict[str, str]]:
    """Sentences drawn at random, as a workspace mixes them. Written pairs are nearly all on one topic."""
    draw = random.Random(0)
    drawn = (draw.sample(pairs, 2) for _ in range(STRANGERS * 2))
    mixed = [{"a": one["a"], "b": other["b"], "label": "compatible", "kind": "strangers"} for one, other in drawn]
    return [pair for pair in mixed if len(read(pair["a"]).keys & read(pair["b"]).keys) < 2][:STRANGERS]


def templated() -> list[dict[str, str]]:
    """Terse decisions on neighbouring settings, in every form and with the same scope or none."""
    draw = random.Random(0)
    table = json.loads((CASES / "comparisons" / "settings.json").read_text("utf-8"))
    pairs = []
    for number in range(TEMPLATED):
        group, scope = draw.choice(table["groups"]), draw.choice(table["scopes"])
        conflict = number % 5 == 0
        names = [draw.choice(group["settings"])] * 2 if conflict else draw.sample(group["settings"], 2)
        a, b = (
            form.format(name=name, value=value, scope=scope)
            for form, name, value in zip(
                draw.sample(table["forms"], 2), names, draw.sample(group["values"], 2), strict=True
            )
        )
        pairs.append({"a": a, "b": b, "label": "conflict" if conflict else "compatible", "kind": "templated"})
    return pairs


def example_of(pair: dict[str, str]) -> Example:
    case = examine(*(Placed(read(text)) for text in sorted((pair["a"], pair["b"]))))
    if not isinstance(case, Case) or case.excepted is not None:
        return Example(pair)
    embedder, entailer = models.embedder(), models.entailer()
    if embedder is None or entailer is None:
        raise SystemExit("Fitting needs the models; run `inforce doctor`.")
    words = evidence.from_words(case)
    embeddings = words | model_evidence.from_embeddings(case, embedder)
    entailment = embeddings | model_evidence.from_entailment(case, entailer)
    return Example(
        pair,
        case.difference.point,
        (words, embeddings, entailment),
        case.proven,
        case.doubtful,
        model_evidence.states(case, entailer),
    )


def fit_probe(examples: list[Example], labels: np.ndarray) -> None:
    """Ridge regression. Each example then gets the score of a probe fitted without it, as an unseen pair would."""
    states = np.array([example.states for example in examples], dtype=float)
    mean, spread = states.mean(axis=0), states.std(axis=0) * np.sqrt(states.shape[1])
    scaled, targets = (states - mean) / spread, 4 * (labels - labels.mean())
    inverse = np.linalg.inv(scaled @ scaled.T + PROBE_PENALTY * np.eye(len(labels)))
    weights = scaled.T @ (inverse @ targets) / spread
    np.save(model_evidence.PROBE, np.append(weights, -mean @ weights).astype(np.float32))
    for example, score in zip(examples, targets - inverse @ targets / np.diag(inverse), strict=True):
        example.stages[-1]["probe"] = score


def design(examples: list[Example], stage: int) -> tuple[list[tuple[str, str]], np.ndarray]:
    rows = [
        {
            (point, name): value
            for name, value in example.stages[stage].items()
            for point in (odds.ANY_POINT, example.point)
        }
        for example in examples
    ]
    columns = sorted({column for row in rows for column, value in row.items() if value})
    return columns, np.array([[row.get(column, 0.0) for column in columns] for row in rows], dtype=float)


def fit(columns: list[tuple[str, str]], rows: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Logistic regression with a ridge penalty, by Newton's method."""
    penalty = np.array([PENALTY[point] for point, _ in columns])
    weights = np.zeros(len(columns))
    for _ in range(10):
        chances = sigmoid(rows @ weights)
        curvature = (rows.T * (chances * (1 - chances))) @ rows + np.diag(penalty)
        weights -= np.linalg.solve(curvature, rows.T @ (chances - labels) + penalty * weights)
    return weights


def sigmoid(log_odds: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-log_odds))


def cross_validated(columns: list[tuple[str, str]], rows: np.ndarray, labels: np.ndarray) -> np.ndarray:
    folds = np.arange(len(labels)) % FOLDS
    chances = np.zeros(len(labels))
    for fold in range(FOLDS):
        chances[folds == fold] = sigmoid(rows[folds == fold] @ fit(columns, rows[folds != fold], labels[folds != fold]))
    return chances


def main() -> None:
    pairs = labelled_pairs()
    examples = [example_of(pair) for pair in pairs + strangers(pairs) + templated()]
    judged = [example for example in examples if example.stages]
    labels = np.array([example.conflict for example in judged], dtype=float)
    proven = np.array([example.proven for example in judged])
    eligible = np.array(
        [example.pair["kind"] not in ("strangers", "templated") and not example.doubtful for example in judged]
    )
    fit_probe(judged, labels)
    stages: dict[str, dict[str, dict[str, float]]] = {}
    for number, stage in enumerate(STAGES):
        columns, rows = design(judged, number)
        stages[stage] = {point: {} for point in PENALTY}
        for (point, name), weight in zip(columns, fit(columns, rows, labels), strict=True):
            stages[stage][point][name] = round(float(weight), 2)
        flagged = eligible & (proven | (cross_validated(columns, rows, labels) >= judge.FOR_A_PAIR.conflict))
        hits = labels[flagged].sum()
        recall = hits / sum(pair["label"] == "conflict" for pair in pairs)
        print(f"{stage}: recall {recall:.3f}, precision {hits / flagged.sum():.3f} on {len(pairs)} pairs")
    odds.WEIGHTS.write_text(json.dumps({"version": 1, "stages": stages}, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
