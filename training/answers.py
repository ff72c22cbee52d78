"""The adapters that tell whether a sentence answers a question, or bears on a task."""

import os
import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from inforce.ask.relevance import RANKER, VERIFIER, text_of
from inforce.models.catalogue import Adapter
from training.answers_data import (
    Query,
    family_queries,
    fused_queries,
    policy_queries,
    repository_queries,
    topic_queries,
)
from training.answers_figures import policy_figures, repository_figures
from training.documents import training_corpora
from training.fine_tuning import Example, averaging, ranking, train

_ANSWERED, _UNANSWERED = ("question", "task"), ("unanswerable", "routine")


def rebuild() -> None:
    train_ranker()
    refine(RANKER, _ANSWERED, _UNANSWERED, negatives=3, rate=8e-4)
    train_verifier()
    refine(VERIFIER, ("question",), ("unanswerable",), negatives=2, rate=5e-4)
    with averaging(VERIFIER, share=1 / 3):
        teach_attributes()


def figures() -> dict[str, float]:
    """On the held-out repositories and policy cases, on which the thresholds were chosen."""
    with TemporaryDirectory() as scratch, patch.dict(os.environ, INFORCE_HOME=f"{scratch}/home"):
        return repository_figures(Path(scratch)) | policy_figures(Path(scratch))


def train_ranker() -> None:
    chance, examples = random.Random(0), []
    for corpus in training_corpora():
        examples += [_example(query, 6, chance) for query in repository_queries(corpus, "question", "task")]
        examples += [_example(query, 3, chance) for query in repository_queries(corpus, "unanswerable", "routine")]
    examples += [_example(query, 3, chance) for query in policy_queries()]
    train(RANKER, [[example for example in examples if example.texts]], 1, ranking, rate=1e-3)


def train_verifier() -> None:
    train(VERIFIER, [_verifier_epoch(number) for number in range(2)], 1, ranking)


def refine(adapter: Adapter, answered: Sequence[str], unanswered: Sequence[str], negatives: int, rate: float) -> None:
    chance = random.Random(adapter.task)
    real = _real_examples(chance, answered, unanswered, answers=1, negatives=negatives)
    written = _written_examples(chance)
    train(adapter, [real + chance.sample(written, len(written) // 2)], 1, ranking, rate=rate, refine=True)


def teach_attributes() -> None:
    """A question names the attribute that it wants, such as a deadline, and its answer often only gives the value."""
    chance = random.Random(0)
    new = [_as_example(query) for _ in range(3) for query in family_queries(chance, "attributes")]
    real = _real_examples(chance, ("question",), ("unanswerable",), answers=1, negatives=2)
    known = [*chance.sample(real, len(new)), *chance.sample(_written_examples(chance), len(new) // 2)]
    train(VERIFIER, [new + known], 1, ranking, rate=4e-4, refine=True)


def _verifier_epoch(number: int) -> list[Example]:
    """It is the slower model, so it reads few negatives."""
    chance = random.Random(number)
    return _real_examples(chance, _ANSWERED, _UNANSWERED, answers=1 + number, negatives=3) + _written_examples(chance)


def _real_examples(
    chance: random.Random, answered: Sequence[str], unanswered: Sequence[str], answers: int, negatives: int
) -> list[Example]:
    """The queries with these kinds of label, against what the product's search fetches for them."""
    queries = []
    for corpus in training_corpora():
        queries += [_few(query, answers, negatives, chance) for query in fused_queries(corpus, chance, *answered)]
        queries += [_few(query, 0, 2, chance) for query in fused_queries(corpus, chance, *unanswered)]
    return list(map(_as_example, queries))


def _written_examples(chance: random.Random) -> list[Example]:
    """Written rules that are worded alike teach a model to mind the subject."""
    queries = [*topic_queries(chance), *{query.text: query for query in policy_queries()}.values()]
    queries = [replace(query, right=query.right[:2], wrong=query.wrong[:2]) for query in queries]
    queries += [query for _ in range(3) for query in family_queries(chance)]
    queries = [replace(query, right=()) if chance.random() < 0.2 else query for query in queries]
    return [_as_example(query) for query in queries if query.right or query.wrong]


def _few(query: Query, answers: int, negatives: int, chance: random.Random) -> Query:
    """The likeliest negatives, with one of the next few, or now and then the random one."""
    last = query.wrong[-1] if chance.random() < 0.15 else chance.choice(query.wrong[negatives - 1 : 8])
    return Query(query.text, query.right[:answers], (*query.wrong[: negatives - 1], last))


def _example(query: Query, negatives: int, chance: random.Random) -> Example:
    """Half the negatives are the likeliest, and the others are drawn from the rest."""
    hardest, rest = query.wrong[: (negatives + 1) // 2], query.wrong[(negatives + 1) // 2 : 3 * negatives]
    wrong = (*hardest, *chance.sample(rest, min(len(rest), negatives // 2)))
    return _as_example(Query(query.text, query.right[:2], wrong))


def _as_example(query: Query) -> Example:
    texts = tuple((query.text, text_of(claim)) for claim in (*query.right, *query.wrong))
    return Example(texts, (1,) * len(query.right) + (0,) * len(query.wrong))
