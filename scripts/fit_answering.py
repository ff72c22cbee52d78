"""Fit the weights with which `ask` judges whether a claim answers a question.

    python scripts/fit_answering.py FOLDER...

The cases in tests/cases/answering/fitted.jsonl and the load decisions are always used.
Each FOLDER is a set of real documents, with FOLDER.questions.jsonl beside it. A line there has "question",
"path" (null if nothing answers), "any_of" (strings, one of which the answer contains) and perhaps
"also_in" (more paths).
"""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

from inforce import Workspace, models
from inforce.ask import model_signs, ranking, rivals, weights
from inforce.ask.evidence import Candidate
from inforce.ask.illustrations import mark_illustrations
from inforce.ask.question import read_question, weighted
from inforce.ask.search import Finder
from inforce.core.claims import Claim
from inforce.ledger.checkout import Checkout
from inforce.text.markup import plain_text

ROOT = Path(__file__).resolve().parent.parent
SHRINKAGE = 0.25
LENIENCY = 1.0
# Too rare in the cases to be fitted, and plainly no answer.
SET = {"swap contradicts": -2.5, "only introduces": -2.5, "sibling": -1.5}
# A sign may only count in the direction that it was meant to, which keeps a small sample from teaching nonsense.
EITHER_WAY = {"prior", "corpus", "open question", "many values"}
AGAINST = {
    *("background", "borrowed", "fragment", "illustration", "length", "only introduces", "no likely value", "no value"),
    *("missing coined name", "missing name", "only trimmings", "unheard of", "broken phrase"),
    *("other kind", "swap contradicts", "contradicts", "gap"),
    *("further", "lost name", "ours alone", "theirs alone", "worse fit"),
}


@dataclass(frozen=True)
class Case:
    checkout: Checkout
    question: str
    answers: Callable[[Claim], bool | None]  # None where the labels cannot say
    weight: float = 1.0
    as_of: date | None = None
    complete: float = 0.08  # how far to trust that no claim without a label answers too


@dataclass
class Choice:
    """The right ones among some candidates. With none, the right choice is to decline."""

    signs: list[dict[str, float]]
    right: list[bool]
    weight: float
    complete: float = 0.0


class Gathered:
    def __init__(self, case: Case) -> None:
        search = case.checkout.store.search
        self.case = case
        self.question = weighted(read_question(case.question), search.frequencies, search.size())
        self.view = case.checkout.view(case.as_of)
        found = Finder(search, self.view, self.question).candidates()
        self.candidates = [candidate for candidate in found if case.answers(candidate.claim) is not None]

    def choice(self, candidates: Sequence[Candidate], without: Iterable[str] = ()) -> Choice:
        distinct = list({candidate.sentence: candidate for candidate in candidates}.values())
        signs = [{name: value for name, value in c.signs.items() if name not in without} for c in distinct]
        return Choice(signs, [bool(self.case.answers(c.claim)) for c in distinct], self.case.weight, self.case.complete)


def fit(choices: Sequence[Choice]) -> dict[str, float]:
    names = sorted({name for choice in choices for signs in choice.signs for name in signs})
    while True:
        table = _logit(choices, names)
        backwards = [n for n in names if n not in EITHER_WAY and (table[n] > 0 if n in AGAINST else table[n] < 0)]
        if not backwards:
            return table
        names = [name for name in names if name not in backwards]


def _logit(choices: Sequence[Choice], names: Sequence[str]) -> dict[str, float]:
    """Declining scores zero, and a right candidate must beat both it and the wrong ones."""
    groups = []
    for choice in choices:
        rows = np.array([[signs.get(name, 0.0) for name in names] for signs in choice.signs]).reshape(-1, len(names))
        right, nothing = np.array(choice.right, dtype=bool), np.zeros((1, len(names)))
        groups.append(
            (rows[right], np.vstack([nothing, rows[~right]]), choice.weight)
            if right.any()
            else (nothing, rows, choice.weight)
        )
        if right.any() and not right.all():  # had the answer been missing, declining would have been right
            groups.append((nothing, rows[~right], choice.weight * choice.complete))
    penalty = np.diag([0.01 if name == "prior" else SHRINKAGE for name in names])
    fitted = np.zeros(len(names))
    for _ in range(60):
        slope, curve = penalty @ fitted, penalty.copy()
        for right, wrong, weight in groups:
            rows = np.vstack([right, wrong])
            chances = _softmax(rows @ fitted)
            mean = chances @ rows
            slope += weight * (mean - _softmax(right @ fitted) @ right)
            curve += weight * ((rows.T * chances) @ rows - np.outer(mean, mean))
        step = np.linalg.solve(curve, slope)
        fitted -= step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < 0.01:
            break
    return {name: round(float(value), 2) for name, value in zip(names, fitted, strict=True)}


def fit_all(cases: Iterable[Case]) -> dict[str, dict[str, float]]:
    gathered = [each for each in map(Gathered, cases) if each.candidates]
    tables = weights.tables()
    tables["words"] = _lenient([each.choice(each.candidates, ["nearness"]) for each in gathered])
    tables["nearness"] = _lenient([each.choice(each.candidates) for each in gathered])
    shortlists = [ranking.leaders(ranking.scored(each.candidates, "nearness"), 14, 6) for each in gathered]
    for each, shortlist in zip(gathered, shortlists, strict=True):
        mark_illustrations(shortlist, partial(each.view.neighbours, reach=3))
        model_signs.add_relevance(each.question, shortlist, models.reranker())
    tables["reranked"] = _lenient(
        [each.choice(shortlist) for each, shortlist in zip(gathered, shortlists, strict=True)]
    )
    finals = [ranking.leaders(ranking.scored(shortlist, "reranked"), 5, 4) for shortlist in shortlists]
    for each, finalists in zip(gathered, finals, strict=True):
        model_signs.add_verification(each.question, finalists)
    tables["verified"] = _lenient([each.choice(finalists) for each, finalists in zip(gathered, finals, strict=True)])
    pairs = [pair for each in gathered for pair in _pairs(each)]
    tables["rival by words"] = fit([choice for choice, *_ in pairs])
    doubtful = [pair for pair in pairs if abs(weights.total(pair[0].signs[0], "rival by words")) < 5]
    for choice, question, best, other in doubtful:
        choice.signs[0] |= rivals.model_signs(question, best, other)
    tables["rival by models"] = fit([choice for choice, *_ in doubtful])
    return tables


def _lenient(choices: Sequence[Choice]) -> dict[str, float]:
    """Questions with no answer are much commoner in these cases than in use."""
    table = fit(choices)
    return table | SET | {"prior": round(table["prior"] + LENIENCY, 2)}


def _pairs(each: Gathered) -> Iterable[tuple[Choice, Candidate, Candidate]]:
    ranked = ranking.scored(each.candidates, "nearness")
    best = next((candidate for candidate in ranked if each.case.answers(candidate.claim)), None)
    for other in {candidate.sentence: candidate for candidate in ranked}.values() if best else ():
        if rivals.could_rival(best, other):
            signs = rivals.word_signs(each.question, best, other)
            yield Choice([signs], [bool(each.case.answers(other.claim))], each.case.weight), each.question, best, other


def _softmax(scores: np.ndarray) -> np.ndarray:
    raised = np.exp(scores - scores.max())
    return raised / raised.sum()


def save(tables: dict[str, dict[str, float]]) -> None:
    weights.FILE.write_text(json.dumps({"version": 1, "stages": tables}, indent=1) + "\n", encoding="utf-8")


def policy_cases(scratch: Path) -> Iterator[Case]:
    for case in _rows(ROOT / "tests/cases/answering/fitted.jsonl"):
        checkout = _ingested(scratch / case["id"], {each["path"]: each["text"] for each in case["documents"]})
        weight, day = 0.5 if case["expect"]["status"] != "unknown" else 1.0, date.fromisoformat(case["as_of"])
        yield Case(checkout, case["question"], partial(_says, case["answers"]), weight, day, complete=0.5)


def load_cases(scratch: Path) -> Iterator[Case]:
    sys.path.insert(0, str(ROOT))
    from tests import load

    checkout = _ingested(scratch / "load", {"notes/all.md": "\n".join(f"- {s}" for s in load.statements(1500, 7))})
    for question, statement in load.questions(1500, 7, 70):
        yield Case(checkout, question, partial(_says, [statement]), 0.6, complete=0.3)


def real_cases(scratch: Path, folder: Path) -> Iterator[Case]:
    def answers(case: dict, claim: Claim) -> bool | None:
        if not _says(case["any_of"], claim):
            return False
        return claim.path in (case["path"], *case.get("also_in", ())) or None

    checkout = _ingested(shutil.copytree(folder, scratch / folder.name), {})
    for case in _rows(Path(f"{folder}.questions.jsonl")):
        yield Case(checkout, case["question"], partial(answers, case))


def _says(any_of: Sequence[str], claim: Claim) -> bool:
    quote = " ".join(plain_text(claim.quote).casefold().split())
    return any(text.casefold() in quote for text in any_of)


def _rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def _ingested(root: Path, files: dict[str, str]) -> Checkout:
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    checkout = Checkout.create(root)
    Workspace(checkout).ingest([root])
    return checkout


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        place = Path(temporary)
        os.environ["INFORCE_HOME"] = str(place / "home")
        real = (case for folder in sys.argv[1:] for case in real_cases(place, Path(folder)))
        save(fit_all(chain(policy_cases(place), load_cases(place), real)))
